//! Moving the world's origin.

use crate::engine::{Compiled, Current, compile, formula};
use crate::lanes::AabbxN;
use crate::{Aabb, Affine3, Kernels, Output, Sphere, Transform, Vec3, Vec3xN};

impl Kernels {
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
    pub fn shift_origin<T: Placed>(self, values: &mut (impl Output<T> + ?Sized), origin: Vec3) {
        T::run(self, "shift_origin", ShiftOrigin(origin), Current, values.view_mut());
    }
}

#[derive(Clone, Copy)]
struct ShiftOrigin(Vec3);

formula! { ShiftOrigin: |this, point: Vec3| -> Vec3 { point - this.0 } }

formula! {
    bulky ShiftOrigin for [Transform, Affine3]: |this, placement: T| -> T {
        let mut shifted = placement;
        shifted.translation -= this.0;
        shifted
    }
}

formula! {
    ShiftOrigin: |this, sphere: Sphere| -> Sphere {
        let mut shifted = sphere;
        shifted.center -= this.0;
        shifted
    }
}

formula! {
    ShiftOrigin: |this, bounds: Aabb| -> Aabb { Aabb::new(bounds.min - this.0, bounds.max - this.0) }
    lanes { AabbxN::new(bounds.min - Vec3xN::splat(this.0), bounds.max - Vec3xN::splat(this.0)) }
}

compile! {
    /// A value that [`Kernels::shift_origin`] can move: a [`Vec3`], [`Transform`], [`Affine3`],
    /// [`Sphere`] or [`Aabb`].
    pub trait Placed for [Vec3, Transform, Affine3, Sphere, Aabb]:
        Compiled<ShiftOrigin, Current, Self>
}
