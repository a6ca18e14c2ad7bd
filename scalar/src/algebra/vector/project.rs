//! The part of one vector along another.

use super::thresholds::MODERATE_SQUARE;
use super::{Vector, length};
use crate::{Vec2, Vec3, Vec4};

macro_rules! projection_methods {
    ($($vector:ident),+) => {$(
        impl $vector {
            /// Returns the part of this vector along `rhs`, which may have any length. A zero `rhs` gives
            /// zero.
            ///
            /// Within `6e-7` of this vector's length, which must fit in an `f32`, plus `1e-38`.
            #[doc(alias = "Project")]
            #[inline]
            #[must_use]
            pub fn project_onto(self, rhs: Self) -> Self {
                onto(self, rhs)
            }

            /// Returns how far this vector reaches along `rhs`, which may have any length: the signed
            /// length of [`project_onto`](Self::project_onto), with its bound. A zero `rhs` gives zero.
            #[inline]
            #[must_use]
            pub fn scalar_projection(self, rhs: Self) -> f32 {
                self.dot(rhs.normalize())
            }

            /// Like [`project_onto`](Self::project_onto), but faster, for an `rhs` of unit length.
            #[inline]
            #[must_use]
            pub fn project_onto_normalized(self, rhs: Self) -> Self {
                rhs * self.dot(rhs)
            }

            /// Returns what [`project_onto`](Self::project_onto) leaves: the part at right angles to
            /// `rhs`. A zero `rhs` gives `self`.
            #[doc(alias = "ProjectOnPlane")]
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

            /// Returns the vector bounced off a surface, whose `normal` may have any length. A zero
            /// `normal` gives `self`.
            ///
            /// Within `5e-7` of this vector's length for a unit normal, and `2e-6` for another. That length
            /// must be below `1e38`.
            #[doc(alias = "Reflect")]
            #[inline]
            #[must_use]
            pub fn reflect(self, normal: Self) -> Self {
                let normal = if normal.is_normalized() { normal } else { normal.normalize_or(normal) };
                self - normal * (2.0 * self.dot(normal))
            }
        }
    )+};
}

projection_methods!(Vec2, Vec3, Vec4);

#[inline]
fn onto<V: Vector>(vector: V, line: V) -> V {
    let square = line.dot(line);
    let ratio = vector.dot(line) / square;
    if MODERATE_SQUARE.contains(&square) && ratio.is_finite() {
        return line * ratio;
    }
    let (direction, _) = length::split(line, V::ZERO);
    direction * vector.dot(direction)
}
