//! One sphere or box against many, in 2D or 3D.

use crate::engine::{passes, sealed};
use crate::geometry::{Dimension, Point};
use crate::lanes::{Aabb2xN, AabbxN, CirclexN, SpherexN};
use crate::{Aabb, Aabb2, Circle, Sphere, Vec2, Vec3};

passes! {
    /// Sets each shape's bit to [`Sphere::overlaps`] or [`Sphere::overlaps_aabb`]. In 2D the sphere
    /// is a [`Circle`]. For points, there is [`points_in_range`](Self::points_in_range).
    ///
    /// ```
    /// # use swathe::{Kernels, Mask, Sphere, Vec3};
    /// let barrels = [2.0, 4.0, 6.0].map(|x| Sphere::new(Vec3::X * x, 1.0));
    /// let mut caught = Mask::new(3);
    /// Kernels::detect().shapes_in_sphere(&Sphere::new(Vec3::ZERO, 3.0), &barrels, &mut caught);
    /// assert!(caught.iter_ones().eq([0, 1]));
    /// ```
    #[doc(alias = "OverlapSphere", alias = "OverlapCircle")]
    pub fn shapes_in_sphere<T: Solid>(
        sphere: &<T as Dimension>::Sphere,
        shapes: in T,
        overlap: out bool,
    ) {
        Light for [Sphere] => sphere.overlaps(shapes),
        lanes => SpherexN::splat(*sphere).overlaps(shapes);
        Light for [Aabb] => sphere.overlaps_aabb(shapes),
        lanes => SpherexN::splat(*sphere).overlaps_aabb(shapes);
        Light for [Circle] => sphere.overlaps(shapes),
        lanes => CirclexN::splat(*sphere).overlaps(shapes);
        Light for [Aabb2] => sphere.overlaps_aabb(shapes),
        lanes => CirclexN::splat(*sphere).overlaps_aabb(shapes);
    }

    /// Sets each shape's bit to [`Aabb::overlaps`] or [`Aabb::overlaps_sphere`], or to their forms on [`Aabb2`].
    #[doc(alias = "OverlapBox", alias = "OverlapArea")]
    pub fn shapes_in_aabb<T: Solid>(
        aabb: &<T as Dimension>::Aabb,
        shapes: in T,
        overlap: out bool,
    ) {
        Light for [Sphere] => aabb.overlaps_sphere(shapes),
        lanes => AabbxN::splat(*aabb).overlaps_sphere(shapes);
        Bulky for [Aabb] => aabb.overlaps(shapes),
        lanes => AabbxN::splat(*aabb).overlaps(shapes);
        Light for [Circle] => aabb.overlaps_circle(shapes),
        lanes => Aabb2xN::splat(*aabb).overlaps_circle(shapes);
        Light for [Aabb2] => aabb.overlaps(shapes),
        lanes => Aabb2xN::splat(*aabb).overlaps(shapes);
    }

    /// Sets each point's bit to [`Aabb::contains`] or [`Aabb2::contains`].
    #[doc(alias = "points_in_rect")]
    pub fn points_in_aabb<T: Point>(aabb: &<T as Dimension>::Aabb, points: in T, inside: out bool) {
        Light for [Vec2] => aabb.contains(points),
        lanes => Aabb2xN::splat(*aabb).contains(points);
        Light for [Vec3] => aabb.contains(points),
        lanes => AabbxN::splat(*aabb).contains(points);
    }
}

sealed! {
    /// A shape that a pass can test for overlap.
    #[diagnostic::on_unimplemented(
        message = "`{Self}` is not a sphere, a circle or a box",
        note = "for points, use `points_in_range` or `points_in_aabb`"
    )]
    pub trait Solid: Dimension for [Sphere, Aabb, Circle, Aabb2]: shapes_in_sphere + shapes_in_aabb {}
}
