//! Local boxes and spheres to the world.

use crate::engine::{Compiled, compile, formula};
use crate::{Aabb, Affine3, Input, Kernels, Output, Sphere};

impl Kernels {
    /// Applies [`Affine3::transform_aabb`] to each entity. Either side may be one value for all.
    ///
    /// ```
    /// # use swathe::{Aabb, Affine3, Kernels, Vec3};
    /// let world = [Vec3::X, Vec3::Y * 5.0].map(Affine3::from_translation);
    /// let mut bounds = [Aabb::EMPTY; 2];
    /// Kernels::detect().transform_aabbs(&world, Aabb::new(-Vec3::ONE, Vec3::ONE), &mut bounds);
    /// assert!(bounds[1].max.abs_diff_eq(Vec3::new(1.0, 6.0, 1.0), 1e-5));
    /// ```
    #[track_caller]
    pub fn transform_aabbs(
        self,
        maps: impl Input<Affine3>,
        boxes: impl Input<Aabb>,
        out: &mut (impl Output<Aabb> + ?Sized),
    ) {
        let input = (maps.view(), boxes.view());
        Aabb::run(self, "transform_aabbs", TransformAabbs, input, out.view_mut());
    }

    /// Applies [`Affine3::transform_sphere`] to each entity. Either side may be one value for all.
    #[track_caller]
    pub fn transform_spheres(
        self,
        maps: impl Input<Affine3>,
        spheres: impl Input<Sphere>,
        out: &mut (impl Output<Sphere> + ?Sized),
    ) {
        let input = (maps.view(), spheres.view());
        Sphere::run(self, "transform_spheres", TransformSpheres, input, out.view_mut());
    }
}

#[derive(Clone, Copy)]
struct TransformAabbs;

#[derive(Clone, Copy)]
struct TransformSpheres;

formula! { TransformAabbs: |_, map: Affine3, local: Aabb| -> Aabb { map.transform_aabb(local) } }
formula! {
    TransformSpheres: |_, map: Affine3, local: Sphere| -> Sphere { map.transform_sphere(local) }
}

compile!(Aabb: Compiled<TransformAabbs, (Affine3, Aabb), Aabb>);
compile!(Sphere: Compiled<TransformSpheres, (Affine3, Sphere), Sphere>);
