//! Angles and rotation in 2D.

#[cfg(doc)]
use swathe_scalar::Vec2;

use super::Vec2xN;
use crate::algebra::vector::length;
use crate::{LaneMask, Lanes, math};

impl<L: Lanes> Vec2xN<L> {
    /// [`Vec2::from_angle`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn from_angle(angle: L) -> Self {
        let (sin, cos) = math::sin_cos(angle);
        Self::new(cos, sin)
    }

    /// [`Vec2::to_angle`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn to_angle(self) -> L {
        math::atan2(self.y, self.x)
    }

    /// [`Vec2::angle_to`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn angle_to(self, rhs: Self) -> L {
        let (from, to) = length::moderate(self, rhs);
        math::atan2(from.perp_dot(to) + 0.0, from.dot(to))
    }

    /// [`Vec2::angle_between`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn angle_between(self, rhs: Self) -> L {
        self.angle_to(rhs).abs()
    }

    /// [`Vec2::rotate`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn rotate(self, rhs: Self) -> Self {
        rhs * self.x + rhs.perp() * self.y
    }

    /// [`Vec2::rotate_angle`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn rotate_angle(self, angle: impl Into<L>) -> Self {
        Self::from_angle(angle.into()).rotate(self)
    }

    /// [`Vec2::rotate_towards`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn rotate_towards(self, target: Self, max_angle: impl Into<L>) -> Self {
        let (angle, max_angle) = (self.angle_to(target), max_angle.into());
        let (moves, arrives) =
            (max_angle.cmpgt(0.0) & angle.cmpne(0.0), angle.abs().cmple(max_angle));
        // An unused angle is zeroed, since a large one would send the sine down its slow path.
        let step = arrives.select(0.0, angle.cmplt(0.0).select(-max_angle, max_angle));
        let turned =
            Self::select(arrives, target.normalize() * self.length(), self.rotate_angle(step));
        Self::select(moves, turned, self)
    }

    /// [`Vec2::slerp`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn slerp(self, rhs: Self, t: impl Into<L>) -> Self {
        let t = t.into();
        let (direction, from_length) = self.normalize_and_length();
        let to_length = rhs.length();
        let turned = direction.rotate_angle(self.angle_to(rhs) * t);
        let straight = from_length.cmpeq(0.0) | to_length.cmpeq(0.0) | t.cmpeq(0.0) | t.cmpeq(1.0);
        Self::select(straight, self.lerp(rhs, t), turned * math::lerp(from_length, to_length, t))
    }

    /// [`Vec2::slerp_clamped`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn slerp_clamped(self, rhs: Self, t: impl Into<L>) -> Self {
        self.slerp(rhs, math::saturate(t.into()))
    }
}
