//! Moving one rotation towards another, always the short way round.

use core::hint::select_unpredictable;

use super::Quat;
use super::axis_angle::short_way;
use super::coefficients::{ARC_SQUARED_EVEN, ARC_SQUARED_ODD, SINC};
use crate::algebra::vector::Vector;
use crate::math;
use crate::math::basic::polynomial;
use crate::motion::damp::{Damping, Rate};

impl Quat {
    /// Blends the components and normalizes the result.
    ///
    /// It follows the arc of [`slerp`](Self::slerp), but runs up to 8 degrees ahead or behind on a
    /// half turn, and 1 degree on a quarter turn. Each component is within `3e-7` for `t` in
    /// `0..=1`.
    #[doc(alias = "nlerp", alias = "LerpUnclamped")]
    #[inline]
    #[must_use]
    pub fn lerp(self, end: Self, t: f32) -> Self {
        (self * (1.0 - t) + end * (t * short_way(self.dot(end)))).normalize()
    }

    /// Like [`lerp`](Self::lerp), with `t` held within `0..=1`.
    #[doc(alias = "Lerp")]
    #[inline]
    #[must_use]
    pub fn lerp_clamped(self, end: Self, t: f32) -> Self {
        self.lerp(end, math::saturate(t))
    }

    /// Turns at a steady rate, the short way round, from `self` at 0 to `end` or `-end` at 1.
    ///
    /// Both ends are exact, and between them each component is within `4e-7`. Beyond them it
    /// carries on along the arc, more slowly computed, and the bound grows to `5e-7 * (1 + |t|)`.
    #[doc(alias = "SlerpUnclamped")]
    #[inline]
    #[must_use]
    pub fn slerp(self, end: Self, t: f32) -> Self {
        if (0.0..=1.0).contains(&t) { self.interpolate(end, t) } else { self.extrapolate(end, t) }
    }

    /// Like [`slerp`](Self::slerp), with `t` held within `0..=1`.
    #[doc(alias = "Slerp")]
    #[inline]
    #[must_use]
    pub fn slerp_clamped(self, end: Self, t: f32) -> Self {
        self.interpolate(end, math::saturate(t))
    }

    /// Turns towards `target` by `max_angle`, and lands on it exactly once it is within reach.
    ///
    /// Each step is normalized, so none drifts. If `max_angle` is zero, negative or NaN, the result
    /// is `self`.
    #[doc(alias = "RotateTowards")]
    #[inline]
    #[must_use]
    pub fn rotate_towards(self, target: Self, max_angle: f32) -> Self {
        if max_angle > 0.0 {
            let angle = self.angle_between(target);
            if angle <= max_angle {
                target
            } else {
                self.interpolate(target, max_angle / angle).normalize()
            }
        } else {
            self
        }
    }

    /// Turns towards `target` so that the angle left shrinks by `e^(-sharpness * dt)`, the same at
    /// any frame rate.
    ///
    /// Each step is normalized, so none drifts. The rest is as in [`math::damp()`], except that the
    /// rotation may settle on `-target`.
    #[inline]
    #[must_use]
    pub fn damp(self, target: Self, sharpness: f32, dt: f32) -> Self {
        Damping::new(Rate::Sharpness, sharpness, dt).map_or(self, |step| step.turn(self, target))
    }

    /// Like [`damp`](Self::damp), but the angle halves every `half_life` seconds, as in
    /// [`math::damp_half_life`].
    #[inline]
    #[must_use]
    pub fn damp_half_life(self, target: Self, half_life: f32, dt: f32) -> Self {
        Damping::new(Rate::HalfLife, half_life, dt).map_or(self, |step| step.turn(self, target))
    }

    /// Slerp for `t` in `0..=1`.
    ///
    /// The weight `sin(t * arc) / sin(arc)` is `t * sinc(t * arc) / sinc(arc)`. That needs only the
    /// square of the arc, which is smooth in the cosine: no root, and no special case near zero.
    #[inline]
    fn interpolate(self, end: Self, t: f32) -> Self {
        let cosine = self.dot(end);
        let versine = math::max(1.0 - cosine.abs(), 0.0);
        // Two short chains of arithmetic finish sooner than one long one.
        let square = versine * versine;
        let arc_squared = versine * polynomial(square, &ARC_SQUARED_ODD)
            + square * polynomial(square, &ARC_SQUARED_EVEN);
        let whole = polynomial(arc_squared, &SINC);
        let weight = |t: f32| t * polynomial(t * t * arc_squared, &SINC) / whole;
        self * weight(1.0 - t) + end * (weight(t) * short_way(cosine))
    }

    /// Slerp for any `t`. Far out, the two weights of `interpolate` would cancel.
    fn extrapolate(self, end: Self, t: f32) -> Self {
        let (axis, angle) = self.turn_to(end).to_axis_angle();
        // The clamp keeps the largest finite `t` finite.
        self * Self::from_half_angle(axis, math::clamp(angle * 0.5 * t, f32::MIN, f32::MAX))
    }
}

impl Damping {
    /// Returns the rotation `current` after the step.
    #[inline]
    #[must_use]
    pub fn turn(self, current: Quat, target: Quat) -> Quat {
        let moved = current.interpolate(target, self.fraction).normalize().to_vec4();
        Quat::from_vec4(moved.zip(target.nearest_sign(current).to_vec4(), |moved, target| {
            // Once settled, a component is on its target or beside it at random.
            select_unpredictable((target - moved).abs() <= self.arrival_gap, target, moved)
        }))
    }
}
