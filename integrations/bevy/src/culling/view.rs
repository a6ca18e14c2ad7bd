//! What a camera or a light may see, and Bevy's own test of an entity against a frustum.

use bevy_camera::primitives::{Aabb, Frustum, Sphere};
use bevy_camera::visibility::{RenderLayers, VisibleEntityRanges};
use bevy_ecs::entity::Entity;
use bevy_shape::ViewFrustum;
use bevy_transform::components::GlobalTransform;
use swathe::{Mask, Plane};

use crate::convert::vector;

/// All that decides what a camera or a light sees, apart from where things are.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub(super) layers: &'a RenderLayers,
    /// The entities that it may see, and those that it sees wherever they are.
    pub(super) eligible: &'a Mask,
    pub(super) unculled: &'a Mask,
    pub(super) ranges: Option<&'a VisibleEntityRanges>,
    /// The entity that visibility ranges are measured from.
    pub(super) origin: Option<Entity>,
}

impl View<'_> {
    /// Returns whether an entity that has a `VisibilityRange` is within it.
    pub(super) fn has_in_range(&self, entity: Entity) -> bool {
        self.ranges.is_none_or(|ranges| {
            self.origin.is_some_and(|origin| ranges.entity_is_in_range_of_view(entity, origin))
        })
    }
}

/// A frustum that is open at one end.
#[derive(Clone, Copy)]
pub(super) enum Volume<'a> {
    /// It has no far plane.
    Camera(&'a Frustum),
    /// It has no near plane, since what is nearer the sun casts a shadow too.
    #[cfg(feature = "light")]
    Cascade(&'a Frustum),
}

impl Volume<'_> {
    /// Iterates over the planes that cull. It gives `None` for one that a search cannot use, such
    /// as the zeros of a frustum that was never worked out.
    pub(super) fn planes(self) -> impl Iterator<Item = Option<Plane>> {
        let (frustum, unused) = match self {
            Self::Camera(frustum) => (frustum, ViewFrustum::FAR_PLANE_IDX),
            #[cfg(feature = "light")]
            Self::Cascade(frustum) => (frustum, ViewFrustum::NEAR_PLANE_IDX),
        };
        let sides = frustum.half_spaces.iter().enumerate();
        // Nothing fails a test against NaN, which is how Bevy's plane at infinity comes out.
        let sides = sides.filter(move |(at, side)| *at != unused && !side.normal_d().is_nan());
        sides.map(|(_, side)| {
            let is_sound = side.normal().is_normalized() && side.d().is_finite();
            is_sound.then(|| Plane { normal: vector(side.normal()), d: side.d() })
        })
    }

    /// Returns the frustum of the usable planes, and of one more.
    pub(super) fn frustum(self, extra: Option<Plane>) -> swathe::Frustum {
        swathe::Frustum::from_planes(self.planes().flatten().chain(extra)).expect("each is sound")
    }

    /// Returns whether Bevy would keep an entity with this box.
    pub(super) fn keeps(self, aabb: &Aabb, global: &GlobalTransform) -> bool {
        let affine = global.affine();
        match self {
            Self::Camera(frustum) => {
                let center = affine.transform_point3a(aabb.center);
                let sphere = Sphere { center, radius: global.radius_vec3a(aabb.half_extents) };
                frustum.intersects_sphere(&sphere, false)
                    && frustum.intersects_obb(aabb, &affine, true, false)
            }
            #[cfg(feature = "light")]
            Self::Cascade(frustum) => frustum.intersects_obb(aabb, &affine, false, true),
        }
    }
}
