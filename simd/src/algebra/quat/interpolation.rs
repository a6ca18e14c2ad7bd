//! Moving rotations towards others.

#[cfg(doc)]
use swathe_scalar::Quat;
use swathe_scalar::shared::{ARC_SQUARED_EVEN, ARC_SQUARED_ODD, Rate, SINC};

use super::QuatxN;
use super::axis_angle::short_way;
use crate::math::basic::polynomial;
use crate::motion::damp::DampingxN;
use crate::{LaneMask, Lanes, math};

impl<L: Lanes> QuatxN<L> {
    /// [`Quat::lerp`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn lerp(self, end: Self, t: impl Into<L>) -> Self {
        let t = t.into();
        (self * (L::splat(1.0) - t) + end * (t * short_way(self.dot(end)))).normalize()
    }

    /// [`Quat::lerp_clamped`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn lerp_clamped(self, end: Self, t: impl Into<L>) -> Self {
        self.lerp(end, math::saturate(t.into()))
    }

    /// [`Quat::slerp`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn slerp(self, end: Self, t: impl Into<L>) -> Self {
        let t = t.into();
        // NaN gives NaN either way, so it takes the quick one.
        let beyond = t.cmplt(0.0) | t.cmpgt(1.0);
        let interpolated = self.interpolate(end, t);
        if !beyond.any() {
            return interpolated;
        }
        Self::select(beyond, self.extrapolate(end, t), interpolated)
    }

    /// [`Quat::slerp_clamped`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn slerp_clamped(self, end: Self, t: impl Into<L>) -> Self {
        self.interpolate(end, math::saturate(t.into()))
    }

    /// [`Quat::rotate_towards`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn rotate_towards(self, target: Self, max_angle: impl Into<L>) -> Self {
        let (angle, max_angle) = (self.angle_between(target), max_angle.into());
        let arrives = angle.cmple(max_angle);
        // An unused part is zeroed, since a large one would send `normalize` down its slow path.
        let turned = self.interpolate(target, arrives.select(0.0, max_angle / angle)).normalize();
        Self::select(max_angle.cmpgt(0.0), Self::select(arrives, target, turned), self)
    }

    /// [`Quat::damp`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn damp(self, target: Self, sharpness: impl Into<L>, dt: impl Into<L>) -> Self {
        let (step, moves) = DampingxN::new(Rate::Sharpness, sharpness.into(), dt.into());
        Self::select(moves, step.turn(self, target), self)
    }

    /// [`Quat::damp_half_life`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn damp_half_life(self, target: Self, half_life: impl Into<L>, dt: impl Into<L>) -> Self {
        let (step, moves) = DampingxN::new(Rate::HalfLife, half_life.into(), dt.into());
        Self::select(moves, step.turn(self, target), self)
    }

    #[inline(always)]
    fn interpolate(self, end: Self, t: L) -> Self {
        let one = L::splat(1.0);
        let cosine = self.dot(end);
        let versine = math::max(one - cosine.abs(), 0.0);
        let square = versine * versine;
        let arc_squared = versine * polynomial(square, &ARC_SQUARED_ODD)
            + square * polynomial(square, &ARC_SQUARED_EVEN);
        let whole = polynomial(arc_squared, &SINC);
        let rest = one - t;
        let self_weight = rest * polynomial(rest * rest * arc_squared, &SINC) / whole;
        let end_weight = t * polynomial(t * t * arc_squared, &SINC) / whole;
        self * self_weight + end * (end_weight * short_way(cosine))
    }

    #[inline(always)]
    fn extrapolate(self, end: Self, t: L) -> Self {
        let (axis, angle) = self.turn_to(end).to_axis_angle();
        self * Self::from_half_angle(axis, math::clamp(angle * 0.5 * t, f32::MIN, f32::MAX))
    }
}

impl<L: Lanes> DampingxN<L> {
    /// Returns the rotations `current` after the step.
    #[inline(always)]
    #[must_use]
    pub fn turn(self, current: QuatxN<L>, target: QuatxN<L>) -> QuatxN<L> {
        let moved = current.interpolate(target, self.fraction).normalize();
        let target = target.nearest_sign(current);
        let gap = (target - moved).to_vec4().abs();
        QuatxN::from_xyzw(
            gap.x.cmple(self.arrival_gap).select(target.x, moved.x),
            gap.y.cmple(self.arrival_gap).select(target.y, moved.y),
            gap.z.cmple(self.arrival_gap).select(target.z, moved.z),
            gap.w.cmple(self.arrival_gap).select(target.w, moved.w),
        )
    }
}
