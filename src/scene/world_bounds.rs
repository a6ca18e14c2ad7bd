//! Local boxes and spheres to the world.

use crate::engine::passes;
use crate::{Aabb, Affine3, Sphere};

passes! {
    /// Applies [`Affine3::transform_aabb`] to each entity. Either side may be one value for all.
    ///
    /// ```
    /// # use swathe::{Aabb, Affine3, Kernels, Vec3};
    /// let world = [Vec3::X, Vec3::Y * 5.0].map(Affine3::from_translation);
    /// let mut bounds = [Aabb::EMPTY; 2];
    /// Kernels::detect().transform_aabbs(&world, Aabb::new(-Vec3::ONE, Vec3::ONE), &mut bounds);
    /// assert!(bounds[1].max.abs_diff_eq(Vec3::new(1.0, 6.0, 1.0), 1e-5));
    /// ```
    pub fn transform_aabbs(maps: in Affine3, boxes: in Aabb, out: out Aabb) {
        Light => maps.transform_aabb(boxes);
    }

    /// Applies [`Affine3::transform_sphere`] to each entity. Either side may be one value for all.
    pub fn transform_spheres(maps: in Affine3, spheres: in Sphere, out: out Sphere) {
        Light => maps.transform_sphere(spheres);
    }
}
