//! One sphere or box against many.

use crate::engine::{Compiled, compile, formula};
use crate::lanes::{AabbxN, SpherexN};
use crate::{Aabb, Input, Kernels, MaskOutput, Sphere, Vec3};

impl Kernels {
    /// Sets each shape's bit to [`Sphere::overlaps`] or [`Sphere::overlaps_aabb`]. For points, there is
    /// [`points_in_range`](Self::points_in_range).
    ///
    /// ```
    /// # use swathe::{Kernels, Mask, Sphere, Vec3};
    /// let barrels = [2.0, 4.0, 6.0].map(|x| Sphere::new(Vec3::X * x, 1.0));
    /// let mut caught = Mask::new(3);
    /// Kernels::detect().shapes_in_sphere(&Sphere::new(Vec3::ZERO, 3.0), &barrels, &mut caught);
    /// assert!(caught.iter_ones().eq([0, 1]));
    /// ```
    #[doc(alias = "OverlapSphere")]
    #[track_caller]
    pub fn shapes_in_sphere<T: Solid>(
        self,
        sphere: &Sphere,
        shapes: impl Input<T>,
        overlap: &mut impl MaskOutput,
    ) {
        T::run(self, "shapes_in_sphere", WithSphere(*sphere), shapes.view(), overlap.view_mut());
    }

    /// Sets each shape's bit to [`Aabb::overlaps`] or [`Aabb::overlaps_sphere`].
    #[doc(alias = "OverlapBox")]
    #[track_caller]
    pub fn shapes_in_aabb<T: Solid>(
        self,
        aabb: &Aabb,
        shapes: impl Input<T>,
        overlap: &mut impl MaskOutput,
    ) {
        T::run(self, "shapes_in_aabb", WithAabb(*aabb), shapes.view(), overlap.view_mut());
    }

    /// Sets each point's bit to [`Aabb::contains`].
    #[track_caller]
    pub fn points_in_aabb(
        self,
        aabb: &Aabb,
        points: impl Input<Vec3>,
        inside: &mut impl MaskOutput,
    ) {
        Vec3::run(self, "points_in_aabb", WithAabb(*aabb), points.view(), inside.view_mut());
    }
}

#[derive(Clone, Copy)]
struct WithSphere(Sphere);
#[derive(Clone, Copy)]
struct WithAabb(Aabb);

formula! {
    WithSphere: |this, other: Sphere| -> bool { this.0.overlaps(other) }
    lanes { SpherexN::splat(this.0).overlaps(other) }
}

formula! {
    WithSphere: |this, aabb: Aabb| -> bool { this.0.overlaps_aabb(aabb) }
    lanes { SpherexN::splat(this.0).overlaps_aabb(aabb) }
}

formula! {
    bulky WithAabb: |this, other: Aabb| -> bool { this.0.overlaps(other) }
    lanes { AabbxN::splat(this.0).overlaps(other) }
}

formula! {
    WithAabb: |this, sphere: Sphere| -> bool { this.0.overlaps_sphere(sphere) }
    lanes { AabbxN::splat(this.0).overlaps_sphere(sphere) }
}

formula! {
    WithAabb: |this, point: Vec3| -> bool { this.0.contains(point) }
    lanes { AabbxN::splat(this.0).contains(point) }
}

compile!(Vec3: Compiled<WithAabb, Vec3, bool>);
compile! {
    /// A shape that a pass can test for overlap: a [`Sphere`] or an [`Aabb`].
    pub trait Solid for [Sphere, Aabb]:
        Compiled<WithSphere, Self, bool> + Compiled<WithAabb, Self, bool>
}
