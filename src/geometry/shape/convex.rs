//! Spheres and capsules against many convex shapes.

use crate::engine::{passes, sealed};
use crate::lanes::CapsulexN;
use crate::{Aabb, Capsule, Obb, Sphere, Triangle, Vec3};

passes! {
    /// Gives each pair the distance of [`Capsule::cast`], or infinity for a miss. Either side may be
    /// shared: one sword against many limbs, or many bodies against one trigger.
    ///
    /// ```
    /// # use swathe::{Capsule, Kernels, Sphere, Vec3};
    /// let blade = Capsule::new(Vec3::ZERO, Vec3::Y, 0.25);
    /// let heads = [2.0, 9.0].map(|x| Sphere::new(Vec3::new(x, 1.0, 0.0), 0.25));
    /// let mut distances = [0.0; 2];
    /// Kernels::detect().cast_capsules(blade, Vec3::X, 3.0, &heads, &mut distances);
    /// assert_eq!(distances, [1.5, f32::INFINITY]);
    /// ```
    #[doc(alias = "CapsuleCastAll")]
    pub fn cast_capsules<T: CastTarget>(
        capsules: in Capsule,
        directions: in Vec3,
        max_distance: in f32,
        targets: in T,
        distances: out f32,
    ) {
        Heavy for [Sphere, Capsule, Aabb, Obb, Triangle] => {
            capsules.cast(directions, max_distance, targets).map_or(f32::INFINITY, |hit| hit.distance)
        },
        lanes => capsules.cast(directions, max_distance, targets).0;
    }

    /// Gives each pair the distance of [`Sphere::cast`], or infinity for a miss.
    #[doc(alias = "SphereCastAll")]
    pub fn cast_spheres<T: CastTarget>(
        spheres: in Sphere,
        directions: in Vec3,
        max_distance: in f32,
        targets: in T,
        distances: out f32,
    ) {
        Heavy for [Sphere, Capsule, Aabb, Obb, Triangle] => {
            spheres.cast(directions, max_distance, targets).map_or(f32::INFINITY, |hit| hit.distance)
        },
        lanes => CapsulexN::from(spheres).cast(directions, max_distance, targets).0;
    }

    /// Sets each shape's bit to [`Capsule::overlaps`]. For a sphere, give `Capsule::from(sphere)`.
    #[doc(alias = "OverlapCapsule")]
    pub fn shapes_in_capsule<T: CastTarget>(capsule: in Capsule, shapes: in T, overlap: out bool) {
        Heavy for [Sphere, Capsule, Aabb, Obb, Triangle] => capsule.overlaps(shapes);
    }

    /// Gives each shape [`Capsule::distance_to`], or infinity if that is more than `max_distance`. The
    /// limit may be infinite, but the pass is quick only for the shapes beyond it.
    pub fn distance_to_capsule<T: CastTarget>(
        capsule: in Capsule,
        max_distance: f32,
        shapes: in T,
        distances: out f32,
    ) {
        Heavy for [Sphere, Capsule, Aabb, Obb, Triangle] => {
            Some(capsule.distance_to(shapes)).filter(|&it| it <= max_distance).unwrap_or(f32::INFINITY)
        },
        lanes => {
            let (distance, is_within) = capsule.distance_within(max_distance, shapes);
            is_within.select(distance, f32::INFINITY)
        };
    }
}

sealed! {
    /// A shape that a pass can test a sphere or a capsule against.
    pub trait CastTarget for [Sphere, Capsule, Aabb, Obb, Triangle]:
        cast_capsules + cast_spheres + shapes_in_capsule + distance_to_capsule {}
}
