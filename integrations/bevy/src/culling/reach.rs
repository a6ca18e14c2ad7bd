//! Finding every entity that may pass Bevy's test against a lamp's reach.
//!
//! That test lets through some long boxes which do not touch the lamp's sphere, but none whose
//! enclosing sphere does not.

use bevy_camera::primitives::Sphere;
use swathe::{Aabb, AabbTree, Cone, Frustum, Plane, Vec3, kernel};

use crate::convert::vector;

/// How much further than a lamp's range is searched, to allow for rounding.
const OVERREACH: f32 = 1.001;

kernel! {
    /// Keeps the boxes that a lamp may reach, and those that are not finite.
    pub(super) struct Reach { center: Vec3, range: f32 }

    fn apply(&self, aabb: Aabb, is_kept: &mut bool) {
        let offset = (aabb.min + aabb.max) * 0.5 - self.center;
        let limit = (aabb.max - aabb.min).length() * (0.5 * OVERREACH) + self.range;
        *is_kept = !offset.length_squared().cmpgt(limit * limit);
    }
}

impl Reach {
    pub(super) fn new(sphere: Sphere) -> Self {
        Self { center: vector(sphere.center), range: sphere.radius * OVERREACH }
    }

    /// A cone that opens all the way round tests the sphere that encloses a box.
    pub(super) fn search(self, tree: &AabbTree, list: &mut Vec<u32>) {
        let tree = tree.in_any_order();
        let beyond = |plane: Option<Plane>| Frustum::from_planes(plane).expect("it is finite");
        let Ok(all_round) = Cone::new(self.center, Vec3::X, std::f32::consts::PI, self.range)
        else {
            return tree.in_frustum(&beyond(None), list);
        };
        // Only a frustum finds the boxes that are not finite, and this one finds no others.
        let mut boundless = Vec::new();
        tree.in_frustum(&beyond(Some(Plane { normal: Vec3::X, d: -1e37 })), &mut boundless);
        tree.in_cone(&all_round, list);
        list.append(&mut boundless);
    }
}
