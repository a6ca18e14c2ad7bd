//! Moving the world's origin.

use crate::engine::{passes, sealed};
use crate::lanes::AabbxN;
use crate::{Aabb, Affine3, Sphere, Transform, Vec3, Vec3xN};

passes! {
    /// Moves the world's origin to the point that is now at `origin`, by subtracting that from each
    /// point, translation, centre or corner. Nothing else changes by a bit.
    ///
    /// The subtraction is exact for a coordinate within a factor of two of the origin's, so what is
    /// near the new origin keeps its place exactly. A point in a box stays in it.
    ///
    /// Of the local transforms of a [`Hierarchy`](crate::Hierarchy), only those of the
    /// [`roots`](crate::Hierarchy::roots) are in world space.
    ///
    /// ```
    /// # use swathe::{Kernels, Transform, Vec3};
    /// let mut ships = [Transform::from_xyz(1e6 + 0.5, 0.0, 0.0)];
    /// Kernels::detect().shift_origin(&mut ships, Vec3::X * 1e6);
    /// assert_eq!(ships[0].translation, Vec3::X * 0.5);
    /// ```
    #[doc(alias = "rebase", alias = "floating origin")]
    pub fn shift_origin<T: Placed>(values: inout T, origin: Vec3) {
        Light for [Vec3] => values - origin;
        Bulky for [Transform, Affine3] => {
            values.translation -= origin;
            values
        };
        Light for [Sphere] => {
            values.center -= origin;
            values
        };
        Light for [Aabb] => Aabb::new(values.min - origin, values.max - origin),
        lanes => {
            AabbxN::new(values.min - Vec3xN::splat(origin), values.max - Vec3xN::splat(origin))
        };
    }
}

sealed! {
    /// A value with a place, which [`shift_origin`](crate::Kernels::shift_origin) can move.
    pub trait Placed for [Vec3, Transform, Affine3, Sphere, Aabb]: shift_origin {}
}
