//! The parts of a 2D vector along and across another.

use super::Vec2;
use crate::algebra::vector::{length, project};

impl Vec2 {
    /// Returns the part of this vector along `rhs`, which may have any length. A zero `rhs` gives
    /// zero.
    ///
    /// Within `6e-7` of this vector's length, which must fit in an `f32`, plus `1e-38`.
    #[doc(alias = "Project")]
    #[inline]
    #[must_use]
    pub fn project_onto(self, rhs: Self) -> Self {
        project::onto(self, rhs)
    }

    /// Like [`project_onto`](Self::project_onto), but faster, for an `rhs` of unit length.
    #[inline]
    #[must_use]
    pub fn project_onto_normalized(self, rhs: Self) -> Self {
        rhs * self.dot(rhs)
    }

    /// Returns what [`project_onto`](Self::project_onto) leaves: the part in the line whose normal
    /// is `rhs`. A zero `rhs` gives `self`.
    #[inline]
    #[must_use]
    pub fn reject_from(self, rhs: Self) -> Self {
        self - self.project_onto(rhs)
    }

    /// Like [`reject_from`](Self::reject_from), but faster, for an `rhs` of unit length.
    #[inline]
    #[must_use]
    pub fn reject_from_normalized(self, rhs: Self) -> Self {
        self - self.project_onto_normalized(rhs)
    }

    /// Returns the vector bounced off a line, whose `normal` must be of unit length. A zero
    /// `normal` gives `self`.
    ///
    /// Within `5e-7` of this vector's length, which must be below `1e38`.
    #[doc(alias = "Reflect")]
    #[inline]
    #[must_use]
    pub fn reflect(self, normal: Self) -> Self {
        self - normal * (2.0 * self.dot(normal))
    }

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
