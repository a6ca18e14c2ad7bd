//! The parts of 3D vectors along and across others.

use swathe_scalar::Handedness;
#[cfg(doc)]
use swathe_scalar::Vec3;

use super::Vec3xN;
use crate::Lanes;
use crate::algebra::vector::{length, project};

impl<L: Lanes> Vec3xN<L> {
    /// [`Vec3::project_onto`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn project_onto(self, rhs: Self) -> Self {
        project::onto(self, rhs)
    }

    /// [`Vec3::project_onto_normalized`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn project_onto_normalized(self, rhs: Self) -> Self {
        rhs * self.dot(rhs)
    }

    /// [`Vec3::reject_from`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn reject_from(self, rhs: Self) -> Self {
        self - self.project_onto(rhs)
    }

    /// [`Vec3::reject_from_normalized`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn reject_from_normalized(self, rhs: Self) -> Self {
        self - self.project_onto_normalized(rhs)
    }

    /// [`Vec3::reflect`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn reflect(self, normal: Self) -> Self {
        self - normal * (self.dot(normal) * 2.0)
    }

    /// [`Vec3::is_in_front_of`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn is_in_front_of(self, origin: Self, forward: Self) -> L::Mask {
        length::alignment::<L, _>(self - origin, forward).cmpgt(0.0)
    }

    /// [`Vec3::is_behind`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn is_behind(self, origin: Self, forward: Self) -> L::Mask {
        self.is_in_front_of(origin, -forward)
    }

    /// [`Vec3::is_left_of`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn is_left_of(
        self,
        origin: Self,
        forward: Self,
        up: Self,
        handedness: Handedness,
    ) -> L::Mask {
        let (forward, up) = length::moderate(forward, up);
        self.is_in_front_of(origin, forward.cross(up) * handedness.forward().z)
    }

    /// [`Vec3::is_right_of`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn is_right_of(
        self,
        origin: Self,
        forward: Self,
        up: Self,
        handedness: Handedness,
    ) -> L::Mask {
        self.is_left_of(origin, -forward, up, handedness)
    }
}
