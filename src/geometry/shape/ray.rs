//! One ray against many shapes, and many rays or segments against one, in 2D or 3D.

use super::nearest::{Limit, Measure, Nearest, search};
use crate::data::View;
use crate::engine::{Packet, compiled, passes, sealed};
use crate::geometry::{Dimension, Segment2};
use crate::lanes::{Ray2xN, RayxN};
use crate::{
    Aabb, Aabb2, Capsule, Circle, Input, Kernels, Lanes, Mask, MaskOutput, Obb, Plane, Ray, Ray2,
    Sphere, Triangle,
};

passes! {
    fn mark_hits<T: RayTarget>(
        name: &str,
        ray: &<T as Dimension>::Ray,
        max_distance: f32,
        shapes: in T,
        hit: out bool,
    ) {
        Light for [Sphere, Aabb, Triangle, Circle, Aabb2, Segment2] => {
            Measure::single(ray, shapes).is_some_and(|distance| distance <= max_distance)
        },
        lanes => {
            let (distance, hit) = Measure::<T>::lanes::<L>(ray, shapes, Limit::new(max_distance));
            hit & distance.cmple(max_distance)
        };
        Heavy for [Capsule, Obb] => {
            Measure::single(ray, shapes).is_some_and(|distance| distance <= max_distance)
        },
        lanes => {
            let (distance, hit) = Measure::<T>::lanes::<L>(ray, shapes, Limit::new(max_distance));
            hit & distance.cmple(max_distance)
        };
    }

    /// Applies [`Ray::intersect_plane`] to each ray. One that misses gets an infinite distance.
    ///
    /// ```
    /// # use swathe::{Kernels, Plane, Ray, Vec3};
    /// let rays = [Ray::new(Vec3::Y * 2.0, -Vec3::Y)?, Ray::new(Vec3::Y, Vec3::X)?];
    /// let mut distances = [0.0; 2];
    /// Kernels::detect().intersect_plane(&rays, &Plane { normal: Vec3::Y, d: 0.0 }, &mut distances);
    /// assert_eq!(distances, [2.0, f32::INFINITY]);
    /// # Ok::<(), swathe::ShapeError>(())
    /// ```
    pub fn intersect_plane(rays: in Ray, plane: &Plane, distances: out f32) {
        Heavy => rays.intersect_plane(*plane).unwrap_or(f32::INFINITY),
        lanes => {
            let (distance, hit) = rays.intersect_plane((*plane).into());
            hit.select(distance, f32::INFINITY)
        };
    }

    /// Applies [`Segment2::intersect`] to each pair: how far along `paths` they first meet, from 0
    /// to 1, or infinity if they do not. Either side may be shared.
    ///
    /// ```
    /// # use swathe::{Kernels, geometry::Segment2, Vec2};
    /// let steps = [1.0, 8.0].map(|x| Segment2::new(Vec2::ZERO, Vec2::X * x));
    /// let wall = Segment2::new(Vec2::new(2.0, -1.0), Vec2::new(2.0, 1.0));
    /// let mut fractions = [0.0; 2];
    /// Kernels::detect().intersect_segments(&steps, wall, &mut fractions);
    /// assert_eq!(fractions, [f32::INFINITY, 0.25]);
    /// ```
    #[doc(alias = "Linecast")]
    pub fn intersect_segments(paths: in Segment2, walls: in Segment2, fractions: out f32) {
        Heavy => paths.intersect(walls).unwrap_or(f32::INFINITY),
        lanes => {
            let (fraction, crosses) = paths.intersect_segment(walls);
            crosses.select(fraction, f32::INFINITY)
        };
    }
}

impl Kernels {
    /// Sets each shape's bit to whether the ray hits it within `max_distance`, which may be infinite.
    ///
    /// ```
    /// # use swathe::{Kernels, Mask, Ray, Sphere, Vec3};
    /// let targets = [3.0, -3.0, 30.0].map(|x| Sphere::new(Vec3::X * x, 1.0));
    /// let mut hit = Mask::new(3);
    /// Kernels::detect().ray_hits(&Ray::new(Vec3::ZERO, Vec3::X)?, 10.0, &targets, &mut hit);
    /// assert!(hit.iter_ones().eq([0]));
    /// # Ok::<(), swathe::ShapeError>(())
    /// ```
    #[doc(alias = "RaycastAll")]
    #[track_caller]
    pub fn ray_hits<T: RayTarget>(
        self,
        ray: &T::Ray,
        max_distance: f32,
        shapes: impl Input<T>,
        hit: &mut impl MaskOutput,
    ) {
        self.mark_hits("ray_hits", ray, max_distance, shapes, hit);
    }

    /// [`ray_hits`](Self::ray_hits), for 2D shapes only.
    #[track_caller]
    pub fn ray_hits2<T: RayTarget<Ray = Ray2>>(
        self,
        ray: &Ray2,
        max_distance: f32,
        shapes: impl Input<T>,
        hit: &mut impl MaskOutput,
    ) {
        self.mark_hits("ray_hits2", ray, max_distance, shapes, hit);
    }

    /// Returns the first shape that the ray hits within `max_distance`, which may be infinite.
    /// Ties go to the lowest index, and shapes that are empty or not finite are skipped.
    ///
    /// ```
    /// # use swathe::{Aabb, Kernels, Ray, Vec3};
    /// let crates = [9.0, 4.0].map(|x| Aabb::from_center_half_size(Vec3::X * x, Vec3::ONE));
    /// let shot = Ray::new(Vec3::ZERO, Vec3::X)?;
    /// let hit = Kernels::detect().nearest_hit(&shot, f32::INFINITY, &crates).unwrap();
    /// assert_eq!((hit.index, hit.distance), (1, 3.0));
    /// # Ok::<(), swathe::ShapeError>(())
    /// ```
    #[doc(alias = "Raycast")]
    #[must_use]
    pub fn nearest_hit<T: RayTarget>(
        self,
        ray: &T::Ray,
        max_distance: f32,
        shapes: impl Input<T>,
    ) -> Option<Nearest> {
        search_shapes(self, "nearest_hit", ray, max_distance, shapes.view(), None)
    }

    /// [`nearest_hit`](Self::nearest_hit) among the shapes whose bits are set in `candidates`: one
    /// layer, say, or all but the shooter.
    #[must_use]
    #[track_caller]
    pub fn nearest_hit_among<T: RayTarget>(
        self,
        ray: &T::Ray,
        max_distance: f32,
        shapes: impl Input<T>,
        candidates: &Mask,
    ) -> Option<Nearest> {
        search_shapes(self, "nearest_hit_among", ray, max_distance, shapes.view(), Some(candidates))
    }
}

compiled! {
    fn search_shapes<T: RayTarget>(
        kernels: Kernels,
        name: &str,
        ray: &<T as Dimension>::Ray,
        max_distance: f32,
        shapes: View<'_, T>,
        candidates: Option<&Mask>,
    ) -> Option<Nearest>
    where T in [Sphere, Aabb, Triangle, Capsule, Obb, Circle, Aabb2, Segment2] {
        search(kernels, name, (*ray, max_distance), shapes, candidates)
    }
}

sealed! {
    /// A shape that a pass can cast a ray at. The distances are those of the ray's own methods, such
    /// as [`Ray::intersect_sphere`] and [`Ray2::intersect_circle`].
    pub trait RayTarget: Dimension for [Sphere, Aabb, Triangle, Capsule, Obb, Circle, Aabb2, Segment2]:
        mark_hits + search_shapes {}
}

/// Lets a kind of ray be cast at some shapes, each by a method of the ray and one of its packet.
macro_rules! targets {
    ($ray:ident, $packet:ident: $($shape:ident by $single:ident, $lanes:ident;)+) => {$(
        impl Measure<$shape> for $ray {
            #[inline(always)]
            fn single(&self, shape: $shape) -> Option<f32> {
                self.$single(shape)
            }

            #[inline(always)]
            fn lanes<L: Lanes>(&self, shapes: Packet<$shape, L>, _: Limit) -> (L, L::Mask) {
                $packet::splat(*self).$lanes(shapes)
            }
        }
    )+};
}

targets! {
    Ray, RayxN:
    Sphere by intersect_sphere, intersect_sphere;
    Aabb by intersect_aabb, intersect_aabb;
    Triangle by intersect_triangle, intersect_triangle;
    Capsule by intersect_capsule, intersect_capsule;
    Obb by intersect_obb, intersect_obb;
}

targets! {
    Ray2, Ray2xN:
    Circle by intersect_circle, intersect_circle;
    Aabb2 by intersect_aabb, intersect_aabb;
    Segment2 by intersect, intersect_segment;
}
