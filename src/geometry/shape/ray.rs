//! One ray against many shapes, and many rays against a plane.

use super::nearest::{Limit, Measure, Nearest, Search, search};
use crate::data::Element;
use crate::engine::{Compiled, Packet, compile, formula};
use crate::lanes::RayxN;
use crate::{Aabb, Input, Kernels, Lanes, Mask, MaskOutput, Output, Plane, Ray, Sphere, Triangle};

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
        ray: &Ray,
        max_distance: f32,
        shapes: impl Input<T>,
        hit: &mut impl MaskOutput,
    ) {
        T::run(self, "ray_hits", Hits { ray: *ray, max_distance }, shapes.view(), hit.view_mut());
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
        ray: &Ray,
        max_distance: f32,
        shapes: impl Input<T>,
    ) -> Option<Nearest> {
        search(self, "nearest_hit", (*ray, max_distance), shapes.view(), None)
    }

    /// [`nearest_hit`](Self::nearest_hit) among the shapes whose bits are set in `candidates`: one
    /// layer, say, or all but the shooter.
    #[must_use]
    #[track_caller]
    pub fn nearest_hit_among<T: RayTarget>(
        self,
        ray: &Ray,
        max_distance: f32,
        shapes: impl Input<T>,
        candidates: &Mask,
    ) -> Option<Nearest> {
        search(self, "nearest_hit_among", (*ray, max_distance), shapes.view(), Some(candidates))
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
    #[track_caller]
    pub fn intersect_plane(
        self,
        rays: impl Input<Ray>,
        plane: &Plane,
        distances: &mut (impl Output<f32> + ?Sized),
    ) {
        Ray::run(self, "intersect_plane", ToPlane(*plane), rays.view(), distances.view_mut());
    }
}

/// A shape that a pass can cast a ray at: a [`Sphere`], an [`Aabb`] or a [`Triangle`].
///
/// The distances are those of [`Ray::intersect_sphere`], [`Ray::intersect_aabb`] and
/// [`Ray::intersect_triangle`].
///
/// ```
/// # use swathe::{Aabb, data::Element, Input, Kernels, Ray, Vec3, geometry::RayTarget};
/// fn is_clear<T: RayTarget>(from: Vec3, to: Vec3, obstacles: impl Input<T>) -> bool {
///     let Ok(sight) = Ray::from_points(from, to) else { return true };
///     Kernels::detect().nearest_hit(&sight, from.distance(to), obstacles).is_none()
/// }
/// assert!(!is_clear(-Vec3::ONE, Vec3::ONE, &[Aabb::new(Vec3::ZERO, Vec3::ONE)]));
/// ```
#[expect(private_bounds, reason = "it seals the trait")]
pub trait RayTarget:
    Element + for<'a> Compiled<Search<'a, Self, Ray>, Self, ()> + Compiled<Hits<Ray>, Self, bool>
{
}

/// The test of `ray_hits`, for a ray in either dimension.
#[derive(Clone, Copy)]
pub(super) struct Hits<R> {
    pub(super) ray: R,
    pub(super) max_distance: f32,
}

/// Lets a kind of ray be cast at some shapes, each by a method of the ray and one of its packet.
macro_rules! targets {
    ($target:ident of $ray:ident, $packet:ident: $($shape:ident by $single:ident, $lanes:ident;)+) => {$(
        impl $target for $shape {}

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

        formula! {
            Hits<$ray>: |this, shape: $shape| -> bool {
                this.ray.$single(shape).is_some_and(|distance| distance <= this.max_distance)
            } lanes {
                let (distance, hit) = $packet::splat(this.ray).$lanes(shape);
                hit & distance.cmple(this.max_distance)
            }
        }

        compile!($shape: Compiled<Hits<$ray>, $shape, bool> + Compiled<Search<'_, $shape, $ray>, $shape, ()>);
    )+};
}

pub(super) use targets;

targets! {
    RayTarget of Ray, RayxN:
    Sphere by intersect_sphere, intersect_sphere;
    Aabb by intersect_aabb, intersect_aabb;
    Triangle by intersect_triangle, intersect_triangle;
}

#[derive(Clone, Copy)]
struct ToPlane(Plane);

formula! {
    heavy ToPlane: |this, ray: Ray| -> f32 { ray.intersect_plane(this.0).unwrap_or(f32::INFINITY) }
    lanes {
        let (distance, hit) = ray.intersect_plane(this.0.into());
        hit.select(distance, f32::INFINITY)
    }
}

compile!(Ray: Compiled<ToPlane, Ray, f32>);
