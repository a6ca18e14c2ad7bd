//! Turning one 3D direction to another.

use super::Vec3;
use crate::algebra::vector::thresholds::PARALLEL_SINE_SQUARED;
use crate::math;

impl Vec3 {
    /// Turns from `self` at 0 to `rhs` at 1 at a steady rate, while the length changes linearly.
    /// It extrapolates beyond them.
    ///
    /// Opposite vectors turn about +Y, or the nearest axis that serves, so that a character turns
    /// round rather than over. If either is zero, this is [`lerp`](Self::lerp). For `t` in `0..=1`
    /// it is within `1e-6` of the greater length, plus what nearly opposite vectors make of their
    /// own rounding.
    #[doc(alias = "SlerpUnclamped")]
    #[inline]
    #[must_use]
    pub fn slerp(self, rhs: Self, t: f32) -> Self {
        let (from, from_length) = self.normalize_and_length();
        let (to, to_length) = rhs.normalize_and_length();
        if from_length == 0.0 || to_length == 0.0 || t == 0.0 || t == 1.0 {
            return self.lerp(rhs, t);
        }
        let arc = Arc::between(from, to);
        arc.at(arc.angle * t) * math::lerp(from_length, to_length, t)
    }

    /// Like [`slerp`](Self::slerp), with `t` held within `0..=1`.
    #[doc(alias = "Slerp")]
    #[inline]
    #[must_use]
    pub fn slerp_clamped(self, rhs: Self, t: f32) -> Self {
        self.slerp(rhs, math::saturate(t))
    }

    /// Turns towards the direction of `target` by at most `max_angle`, keeping its own length.
    ///
    /// Opposite vectors turn as in [`slerp`](Self::slerp). If either is zero, or `max_angle` is
    /// zero, negative or NaN, the result is `self`. The error bound is that of
    /// [`slerp`](Self::slerp).
    #[doc(alias = "RotateTowards")]
    #[inline]
    #[must_use]
    pub fn rotate_towards(self, target: Self, max_angle: f32) -> Self {
        let (from, length) = self.normalize_and_length();
        let to = target.normalize();
        let arc = Arc::between(from, to);
        if max_angle > 0.0 && arc.angle != 0.0 {
            (if arc.angle <= max_angle { to } else { arc.at(max_angle) }) * length
        } else {
            self
        }
    }

    /// Returns whether two unit vectors are so nearly opposite that no one arc joins them.
    #[inline]
    #[must_use]
    pub(crate) fn is_opposite(self, rhs: Self) -> bool {
        self.cross(rhs).length_squared() < PARALLEL_SINE_SQUARED && self.dot(rhs) < 0.0
    }

    /// Returns the way in which a unit vector sets off for its opposite: level, if it can.
    #[inline]
    #[must_use]
    pub(crate) fn about_turn_tangent(self) -> Self {
        Self::new(self.z, 0.0, -self.x).normalize_or(Self::Z)
    }
}

/// The shortest way between two unit vectors.
struct Arc {
    start: Vec3,
    /// The unit vector along which the arc leaves `start`, or zero if it has no length.
    tangent: Vec3,
    angle: f32,
}

impl Arc {
    #[inline]
    fn between(start: Vec3, end: Vec3) -> Self {
        // Two cross products give a tangent at right angles to `start` however the first rounds.
        let (tangent, sine) = start.cross(end).cross(start).normalize_and_length();
        let tangent = if start.is_opposite(end) { start.about_turn_tangent() } else { tangent };
        Self { start, tangent, angle: math::atan2(sine, start.dot(end)) }
    }

    #[inline]
    fn at(&self, angle: f32) -> Vec3 {
        let (sin, cos) = math::sin_cos(angle);
        self.start * cos + self.tangent * sin
    }
}
