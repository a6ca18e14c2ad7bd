//! The parts of 4D vectors along and across others.

#[cfg(doc)]
use swathe_scalar::Vec4;

use super::Vec4xN;
use crate::Lanes;
use crate::algebra::vector::project;

impl<L: Lanes> Vec4xN<L> {
    /// [`Vec4::project_onto`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn project_onto(self, rhs: Self) -> Self {
        project::onto(self, rhs)
    }

    /// [`Vec4::project_onto_normalized`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn project_onto_normalized(self, rhs: Self) -> Self {
        rhs * self.dot(rhs)
    }

    /// [`Vec4::reject_from`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn reject_from(self, rhs: Self) -> Self {
        self - self.project_onto(rhs)
    }

    /// [`Vec4::reject_from_normalized`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn reject_from_normalized(self, rhs: Self) -> Self {
        self - self.project_onto_normalized(rhs)
    }

    /// [`Vec4::reflect`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn reflect(self, normal: Self) -> Self {
        self - normal * (self.dot(normal) * 2.0)
    }
}
