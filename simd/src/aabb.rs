//! The packet of axis-aligned boxes.

use swathe_scalar::Aabb;

use crate::packet::packet;
use crate::{Lanes, Vec3xN, f32x8};

/// An [`Aabb`] in each lane. Its methods give the bits of their namesakes there.
///
/// ```
/// # use swathe_scalar::{Aabb, Vec3};
/// # use swathe_simd::{Aabbx8, Vec3x8};
/// let trails = Aabbx8::splat(Aabb::EMPTY).including(Vec3x8::splat(Vec3::X));
/// assert_eq!(trails.lane(5), Aabb { min: Vec3::X, max: Vec3::X });
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct AabbxN<L> {
    /// The lowest corners.
    pub min: Vec3xN<L>,
    /// The highest corners.
    pub max: Vec3xN<L>,
}

/// Eight [`Aabb`]s. See [`Vec3x8`](crate::Vec3x8) for the instructions that it uses.
pub type Aabbx8 = AabbxN<f32x8>;

packet!(AabbxN of Aabb);

impl<L: Lanes> AabbxN<L> {
    /// [`Aabb::including`] on each lane.
    #[inline(always)]
    #[must_use]
    #[expect(clippy::eq_op, reason = "x - x tells finite from not")]
    pub fn including(self, point: Vec3xN<L>) -> Self {
        // This is +0 for a finite point. For any other it is NaN, which loses every comparison.
        let zero_or_nan = (point.x - point.x) + (point.y - point.y) + (point.z - point.z);
        let point = point + zero_or_nan;
        self.union(Self { min: point, max: point })
    }

    /// [`Aabb::union`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self { min: other.min.min(self.min), max: other.max.max(self.max) }
    }
}
