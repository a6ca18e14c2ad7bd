//! The parts of a 4D vector along and across another.

use super::Vec4;
use crate::algebra::vector::project;

impl Vec4 {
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

    /// Returns what [`project_onto`](Self::project_onto) leaves: the part in the hyperplane whose
    /// normal is `rhs`. A zero `rhs` gives `self`.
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

    /// Returns the vector bounced off a hyperplane, whose `normal` must be of unit length. A zero
    /// `normal` gives `self`.
    ///
    /// Within `5e-7` of this vector's length, which must be below `1e38`.
    #[doc(alias = "Reflect")]
    #[inline]
    #[must_use]
    pub fn reflect(self, normal: Self) -> Self {
        self - normal * (2.0 * self.dot(normal))
    }
}
