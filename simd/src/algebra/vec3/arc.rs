//! Turning 3D directions to others.

use swathe_scalar::Vec3;
use swathe_scalar::shared::PARALLEL_SINE_SQUARED;

use super::Vec3xN;
use crate::{LaneMask, Lanes, math};

impl<L: Lanes> Vec3xN<L> {
    /// [`Vec3::slerp`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn slerp(self, rhs: Self, t: impl Into<L>) -> Self {
        let t = t.into();
        let (from, from_length) = self.normalize_and_length();
        let (to, to_length) = rhs.normalize_and_length();
        let arc = Arc::between(from, to);
        let turned = arc.at(arc.angle * t);
        let straight = from_length.cmpeq(0.0) | to_length.cmpeq(0.0) | t.cmpeq(0.0) | t.cmpeq(1.0);
        Self::select(straight, self.lerp(rhs, t), turned * math::lerp(from_length, to_length, t))
    }

    /// [`Vec3::slerp_clamped`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn slerp_clamped(self, rhs: Self, t: impl Into<L>) -> Self {
        self.slerp(rhs, math::saturate(t.into()))
    }

    /// [`Vec3::rotate_towards`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn rotate_towards(self, target: Self, max_angle: impl Into<L>) -> Self {
        let max_angle = max_angle.into();
        let (from, length) = self.normalize_and_length();
        let to = target.normalize();
        let arc = Arc::between(from, to);
        let arrives = arc.angle.cmple(max_angle);
        // An unused angle is zeroed, since a large one would send the sine down its slow path.
        let turned = Self::select(arrives, to, arc.at(arrives.select(0.0, max_angle)));
        Self::select(max_angle.cmpgt(0.0) & arc.angle.cmpne(0.0), turned * length, self)
    }

    #[inline(always)]
    pub(crate) fn is_opposite(self, rhs: Self) -> L::Mask {
        self.cross(rhs).length_squared().cmplt(PARALLEL_SINE_SQUARED) & self.dot(rhs).cmplt(0.0)
    }

    #[inline(always)]
    pub(crate) fn about_turn_tangent(self) -> Self {
        Self::new(self.z, L::splat(0.0), -self.x).normalize_or(Vec3::Z.into())
    }
}

struct Arc<L> {
    start: Vec3xN<L>,
    tangent: Vec3xN<L>,
    angle: L,
}

impl<L: Lanes> Arc<L> {
    #[inline(always)]
    fn between(start: Vec3xN<L>, end: Vec3xN<L>) -> Self {
        let (mut tangent, sine) = start.cross(end).cross(start).normalize_and_length();
        let opposite = start.is_opposite(end);
        if opposite.any() {
            tangent = Vec3xN::select(opposite, start.about_turn_tangent(), tangent);
        }
        Self { start, tangent, angle: math::atan2(sine, start.dot(end)) }
    }

    #[inline(always)]
    fn at(&self, angle: L) -> Vec3xN<L> {
        let (sin, cos) = math::sin_cos(angle);
        self.start * cos + self.tangent * sin
    }
}
