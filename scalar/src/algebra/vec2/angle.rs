//! Angles and rotation in 2D. A positive angle turns +X towards +Y.

use super::Vec2;
use crate::algebra::vector::length;
use crate::math;

impl Vec2 {
    /// Creates the unit vector at `angle` from +X towards +Y.
    #[inline]
    #[must_use]
    pub fn from_angle(angle: f32) -> Self {
        let (sin, cos) = math::sin_cos(angle);
        Self::new(cos, sin)
    }

    /// Returns the angle in `-pi..=pi` from +X to this vector, by [`math::atan2`]. Zero gives zero.
    #[inline]
    #[must_use]
    pub fn to_angle(self) -> f32 {
        math::atan2(self.y, self.x)
    }

    /// Returns the angle in `-pi..=pi` that turns this direction to `rhs`: positive from +X towards
    /// +Y.
    ///
    /// Within `4e-7` at any finite magnitude. Opposite vectors give pi, and a zero vector gives
    /// zero.
    #[doc(alias = "SignedAngle")]
    #[inline]
    #[must_use]
    pub fn angle_to(self, rhs: Self) -> f32 {
        let (from, to) = length::moderate(self, rhs);
        // Adding zero turns -0 into +0, and so -pi into pi.
        math::atan2(from.perp_dot(to) + 0.0, from.dot(to))
    }

    /// Returns the size of [`angle_to`](Self::angle_to), in `0..=pi`.
    #[doc(alias = "Angle")]
    #[inline]
    #[must_use]
    pub fn angle_between(self, rhs: Self) -> f32 {
        self.angle_to(rhs).abs()
    }

    /// Returns `rhs` turned by this vector's angle and scaled by its length: the complex product.
    /// With [`from_angle`](Self::from_angle), it turns many vectors for one sine and cosine.
    #[inline]
    #[must_use]
    pub fn rotate(self, rhs: Self) -> Self {
        rhs * self.x + rhs.perp() * self.y
    }

    /// Returns the vector turned by `angle`, from +X towards +Y.
    #[inline]
    #[must_use]
    pub fn rotate_angle(self, angle: f32) -> Self {
        Self::from_angle(angle).rotate(self)
    }

    /// Turns towards the direction of `target` by at most `max_angle`, keeping its own length.
    ///
    /// Opposite vectors turn from +X towards +Y. If either is zero, or `max_angle` is zero,
    /// negative or NaN, the result is `self`. The error bound is that of [`slerp`](Self::slerp).
    #[doc(alias = "RotateTowards")]
    #[inline]
    #[must_use]
    pub fn rotate_towards(self, target: Self, max_angle: f32) -> Self {
        let angle = self.angle_to(target);
        if max_angle > 0.0 && angle != 0.0 {
            if angle.abs() <= max_angle {
                target.normalize() * self.length()
            } else {
                self.rotate_angle(if angle < 0.0 { -max_angle } else { max_angle })
            }
        } else {
            self
        }
    }

    /// Turns from `self` at 0 to `rhs` at 1 at a steady rate, while the length changes linearly.
    /// It extrapolates beyond them.
    ///
    /// Opposite vectors turn from +X towards +Y. If either is zero, this is [`lerp`](Self::lerp).
    /// For `t` in `0..=1` it is within `1e-6` of the greater length.
    #[doc(alias = "SlerpUnclamped")]
    #[inline]
    #[must_use]
    pub fn slerp(self, rhs: Self, t: f32) -> Self {
        let (direction, from_length) = self.normalize_and_length();
        let to_length = rhs.length();
        if from_length == 0.0 || to_length == 0.0 || t == 0.0 || t == 1.0 {
            return self.lerp(rhs, t);
        }
        direction.rotate_angle(self.angle_to(rhs) * t) * math::lerp(from_length, to_length, t)
    }

    /// Like [`slerp`](Self::slerp), with `t` held within `0..=1`.
    #[doc(alias = "Slerp")]
    #[inline]
    #[must_use]
    pub fn slerp_clamped(self, rhs: Self, t: f32) -> Self {
        self.slerp(rhs, math::saturate(t))
    }
}
