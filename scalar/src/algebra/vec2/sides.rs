//! Which side of an observer a 2D point is on.

use super::Vec2;
use crate::algebra::vector::length;

impl Vec2 {
    /// Returns whether this point is ahead of an observer at `origin` who faces `forward`. A point
    /// level with the observer is neither in front nor behind, nor is any if `forward` is zero.
    #[inline]
    #[must_use]
    pub fn is_in_front_of(self, origin: Self, forward: Self) -> bool {
        length::alignment(self - origin, forward) > 0.0
    }

    /// The opposite side to [`is_in_front_of`](Self::is_in_front_of).
    #[inline]
    #[must_use]
    pub fn is_behind(self, origin: Self, forward: Self) -> bool {
        self.is_in_front_of(origin, -forward)
    }

    /// Returns whether this point is to the left of an observer at `origin` who faces `forward`,
    /// with +X to the right and +Y up. A point dead ahead or behind is on neither side.
    #[inline]
    #[must_use]
    pub fn is_left_of(self, origin: Self, forward: Self) -> bool {
        self.is_in_front_of(origin, forward.perp())
    }

    /// The opposite side to [`is_left_of`](Self::is_left_of).
    #[inline]
    #[must_use]
    pub fn is_right_of(self, origin: Self, forward: Self) -> bool {
        self.is_left_of(origin, -forward)
    }
}
