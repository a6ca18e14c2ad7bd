//! The parts of 2D vectors along and across others.

#[cfg(doc)]
use swathe_scalar::Vec2;

use super::Vec2xN;
use crate::Lanes;
use crate::algebra::vector::{length, project};

impl<L: Lanes> Vec2xN<L> {
    /// [`Vec2::project_onto`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn project_onto(self, rhs: Self) -> Self {
        project::onto(self, rhs)
    }

    /// [`Vec2::project_onto_normalized`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn project_onto_normalized(self, rhs: Self) -> Self {
        rhs * self.dot(rhs)
    }

    /// [`Vec2::reject_from`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn reject_from(self, rhs: Self) -> Self {
        self - self.project_onto(rhs)
    }

    /// [`Vec2::reject_from_normalized`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn reject_from_normalized(self, rhs: Self) -> Self {
        self - self.project_onto_normalized(rhs)
    }

    /// [`Vec2::reflect`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn reflect(self, normal: Self) -> Self {
        self - normal * (self.dot(normal) * 2.0)
    }

    /// [`Vec2::is_in_front_of`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn is_in_front_of(self, origin: Self, forward: Self) -> L::Mask {
        length::alignment::<L, _>(self - origin, forward).cmpgt(0.0)
    }

    /// [`Vec2::is_behind`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn is_behind(self, origin: Self, forward: Self) -> L::Mask {
        self.is_in_front_of(origin, -forward)
    }

    /// [`Vec2::is_left_of`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn is_left_of(self, origin: Self, forward: Self) -> L::Mask {
        self.is_in_front_of(origin, forward.perp())
    }

    /// [`Vec2::is_right_of`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn is_right_of(self, origin: Self, forward: Self) -> L::Mask {
        self.is_left_of(origin, -forward)
    }
}
