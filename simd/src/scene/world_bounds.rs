//! Boxes and spheres carried from local space to the world.

use swathe_scalar::shared::{BOUNDS_FLOOR, BOUNDS_SLACK, SQUARED_SCALE_FLOOR};
use swathe_scalar::{Aabb, Sphere, Vec3};

use crate::math::max;
use crate::{AabbxN, Affine3xN, LaneMask, Lanes, Mat3xN, SpherexN, Vec3xN};

impl<L: Lanes> Affine3xN<L> {
    /// [`Affine3::transform_aabb`](swathe_scalar::Affine3::transform_aabb) on each lane.
    #[inline(always)]
    #[must_use]
    pub fn transform_aabb(&self, local: AabbxN<L>) -> AabbxN<L> {
        let Mat3xN { x_axis, y_axis, z_axis } = self.matrix3;
        let (center, half_size) = (local.center(), local.half_size());
        let padded = half_size + ((center.abs() + half_size) * BOUNDS_SLACK + BOUNDS_FLOOR);
        let reach = Mat3xN::from_cols(x_axis.abs(), y_axis.abs(), z_axis.abs()).mul_vec3(padded)
            + (self.translation.abs() * BOUNDS_SLACK + BOUNDS_FLOOR);
        let world = AabbxN::from_center_half_size(self.transform_point3(center), reach);

        let (empty, bounded) = (local.is_empty(), world.size().element_sum().cmplt(f32::INFINITY));
        if (bounded & !empty).all() {
            return world;
        }
        let known = self.is_finite() & !local.min.is_nan() & !local.max.is_nan();
        let limit = known.select(f32::INFINITY, f32::NAN);
        let corner = Vec3xN::new(limit, limit, limit);
        let world = AabbxN::select(bounded, world, AabbxN::new(-corner, corner));
        AabbxN::select(empty, Aabb::EMPTY.into(), world)
    }

    /// [`Affine3::transform_sphere`](swathe_scalar::Affine3::transform_sphere) on each lane.
    #[inline(always)]
    #[must_use]
    pub fn transform_sphere(&self, local: SpherexN<L>) -> SpherexN<L> {
        let center = self.transform_point3(local.center);
        let Mat3xN { x_axis: x, y_axis: y, z_axis: z } = self.matrix3;
        let (xy, xz, yz) = (x.dot(y).abs(), x.dot(z).abs(), y.dot(z).abs());
        let sums = Vec3xN::new(x.dot(x) + (xy + xz), y.dot(y) + (xy + yz), z.dot(z) + (xz + yz));
        let stretch = (max(max(sums.x, sums.y), sums.z) + SQUARED_SCALE_FLOOR).sqrt();

        let extent = local.center.abs().element_sum() + (local.radius + local.radius);
        let radius = stretch * (local.radius + (extent * BOUNDS_SLACK + BOUNDS_FLOOR))
            + (self.translation.abs().element_sum() * BOUNDS_SLACK + BOUNDS_FLOOR);
        let world = SpherexN::new(center, radius);

        let negative = local.radius.cmplt(0.0);
        let bounded = ((sums + center.abs()).element_sum() + radius).cmplt(f32::INFINITY);
        if (bounded & !negative).all() {
            return world;
        }
        let known = self.is_finite() & local.center.is_finite() & local.radius.cmpge(0.0);
        let everything = Sphere::new(Vec3::ZERO, f32::INFINITY).into();
        let unknown = SpherexN::new(center, negative.select(local.radius, f32::NAN));
        SpherexN::select(bounded & !negative, world, SpherexN::select(known, everything, unknown))
    }
}
