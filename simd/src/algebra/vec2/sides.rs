//! Which side of an observer a 2D point is on.

#[cfg(doc)]
use swathe_scalar::Vec2;

use super::Vec2xN;
use crate::Lanes;
use crate::algebra::vector::length;

impl<L: Lanes> Vec2xN<L> {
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
