//! What a draw list is made for.

use crate::{Camera, Cascade, Cone, Flags, Frustum, LodBands, OcclusionBuffer, Vec3};

#[derive(Clone, Debug)]
pub(super) enum Volume {
    Frustum(Frustum),
    Cone(Cone),
}

/// The order of a view's instances. A vector is the direction in which depth grows.
#[derive(Clone, Copy, Debug)]
pub(super) enum Order {
    ByMesh,
    FrontToBack(Vec3),
    BackToFront(Vec3),
}

/// A camera, a shadow cascade or a spot light, for [`SceneQuery::draw`](super::SceneQuery::draw).
///
/// A node's depth and its level of detail are measured from the view's eye to the centre of its
/// box, under its world transform. Its matrix is packed relative to that eye, so draw by a `relative_view_projection`.
/// A node whose box is infinite, such as the sky, is farther than all others.
#[derive(Clone, Debug)]
#[must_use]
pub struct DrawView<'a> {
    pub(super) volume: Volume,
    pub(super) eye: Vec3,
    pub(super) order: Order,
    pub(super) bands: Option<&'a LodBands>,
    pub(super) layers: Option<u32>,
    pub(super) occlusion: Option<&'a OcclusionBuffer>,
}

impl<'a> DrawView<'a> {
    /// Creates a view of any frustum, sorted by mesh and level of detail alone.
    #[inline]
    pub fn new(frustum: Frustum, eye: Vec3) -> Self {
        Self::of(Volume::Frustum(frustum), eye)
    }

    /// Creates a camera's view of opaque meshes, which are [`front_to_back`](Self::front_to_back).
    #[inline]
    pub fn camera(camera: &Camera) -> Self {
        Self::new(Frustum::from_camera(camera), camera.position()).front_to_back(camera.forward())
    }

    /// Creates the view of a cascade's shadow casters. Its eye is the camera's, so a node casts its
    /// shadow with the level of detail that it is seen with.
    #[inline]
    pub fn cascade(cascade: &Cascade) -> Self {
        Self::new(cascade.frustum().clone(), cascade.eye())
    }

    /// Creates the view of a spot light's shadow casters, which are those of
    /// [`in_cone`](super::SceneQuery::in_cone) and any that are not finite. Its eye is the apex.
    #[inline]
    pub fn spot_light(cone: &Cone) -> Self {
        Self::of(Volume::Cone(*cone), cone.apex())
    }

    #[inline]
    fn of(volume: Volume, eye: Vec3) -> Self {
        Self { volume, eye, order: Order::ByMesh, bands: None, layers: None, occlusion: None }
    }

    /// Returns it with another eye, such as a light's view with the camera's.
    #[inline]
    pub fn with_eye(self, eye: Vec3) -> Self {
        Self { eye, ..self }
    }

    /// Returns it with levels of detail. Without these, every instance is at level 0.
    #[doc(alias = "LOD")]
    #[inline]
    pub fn with_detail(self, bands: &'a LodBands) -> Self {
        Self { bands: Some(bands), ..self }
    }

    /// Returns it with only the nodes that are in at least one of the `wanted` layers.
    #[doc(alias = "cullingMask")]
    #[inline]
    pub fn with_layers(self, wanted: impl Into<Flags>) -> Self {
        Self { layers: Some(wanted.into().to_bits()), ..self }
    }

    /// Returns it with only the nodes whose world boxes `buffer` does not hide. Draw that for the
    /// same camera or cascade first. Hidden parts of the scene are skipped whole.
    #[inline]
    pub fn with_occlusion(self, buffer: &'a OcclusionBuffer) -> Self {
        Self { occlusion: Some(buffer), ..self }
    }

    /// Returns it with the nearest instance first in each draw, by [`DrawKeys::opaque`](crate::DrawKeys::opaque).
    #[inline]
    pub fn front_to_back(self, forward: Vec3) -> Self {
        Self { order: Order::FrontToBack(forward), ..self }
    }

    /// Returns it with the farthest instance first whatever its mesh, as blending needs, by
    /// [`DrawKeys::blended`](crate::DrawKeys::blended). A mesh may then have many draws.
    #[doc(alias = "blended", alias = "transparent")]
    #[inline]
    pub fn back_to_front(self, forward: Vec3) -> Self {
        Self { order: Order::BackToFront(forward), ..self }
    }

    #[inline]
    pub(super) fn levels(&self) -> usize {
        self.bands.map_or(1, |bands| bands.limits().len() + 1)
    }
}
