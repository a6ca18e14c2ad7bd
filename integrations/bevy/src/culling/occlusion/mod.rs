//! Taking out of each camera's lists what is behind occluders.
//!
//! Wherever it is in doubt whether the renderer draws an occluder solid, that one hides nothing.

mod eye;
mod shapes;

use bevy_asset::{AssetEvent, Assets};
use bevy_camera::primitives::Aabb;
use bevy_camera::visibility::{NoCpuCulling, VisibilityRange};
use bevy_camera::{Camera, Projection};
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::Vec3A;
use bevy_mesh::skinning::SkinnedMesh;
use bevy_mesh::{Mesh, Mesh3d};
use bevy_transform::components::GlobalTransform;
use swathe::OcclusionBuffer;

use super::finder::Finder;
use super::index::SceneIndex;
use crate::convert;
use crate::tables::index_of;
use crate::threads::Pool;
use eye::Eye;
use shapes::Shapes;

const BUFFER_SIZE: [u32; 2] = [512, 288];

/// Marks a [`Mesh3d`] as solid, so that cameras leave out the meshes that are wholly behind it.
/// Those still cast their shadows.
///
/// Put it on large opaque things, such as walls, buildings and terrain. The plugin cannot see
/// materials, so keep it off glass, cut-out foliage and whatever a shader moves. Only front faces
/// hide anything, unless the entity is a [`TwoSidedOccluder`].
///
/// ```
/// # use bevy_ecs::prelude::*;
/// # use bevy_mesh::Mesh3d;
/// # #[derive(Component)] struct Building;
/// fn mark_buildings(new: Query<Entity, (Added<Mesh3d>, With<Building>)>, mut commands: Commands) {
///     for building in &new {
///         commands.entity(building).insert(swathe_bevy::Occluder);
///     }
/// }
/// # bevy_ecs::system::assert_is_system(mark_buildings);
/// ```
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Occluder;

/// An [`Occluder`] whose material culls neither face, so that it hides things from both sides.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[require(Occluder)]
pub struct TwoSidedOccluder;

type Parts = (
    Entity,
    &'static Mesh3d,
    Has<TwoSidedOccluder>,
    &'static GlobalTransform,
    Option<&'static VisibilityRange>,
    Option<&'static Aabb>,
);
type CameraParts = (&'static Camera, Option<&'static Projection>, &'static GlobalTransform);

#[derive(SystemParam)]
pub(super) struct Occlusion<'w, 's> {
    occluders: Query<'w, 's, Parts, (With<Occluder>, Without<SkinnedMesh>)>,
    cameras: Query<'w, 's, CameraParts, Without<NoCpuCulling>>,
    handles: Query<'w, 's, &'static Mesh3d>,
    meshes: Option<Res<'w, Assets<Mesh>>>,
    events: Option<MessageReader<'w, 's, AssetEvent<Mesh>>>,
    shapes: Local<'s, Shapes>,
    buffer: Local<'s, Option<OcclusionBuffer>>,
}

impl Occlusion<'_, '_> {
    pub(super) fn follow_assets(&mut self) {
        let (Some(meshes), Some(events)) = (&self.meshes, &mut self.events) else { return };
        let leaving = self.shapes.follow(meshes, events.read());
        if !leaving.is_empty() {
            for (_, mesh, is_two_sided, ..) in
                self.occluders.iter().filter(|it| leaving.contains(&it.1.id()))
            {
                self.shapes.prepare(meshes, (mesh.id(), is_two_sided));
            }
        }
    }

    /// Hides what it can of all that `finder` has found for `camera`.
    pub(super) fn apply(&mut self, camera: Entity, scene: &SceneIndex, finder: &mut Finder) {
        let Some(meshes) = self.meshes.as_ref().filter(|_| !self.occluders.is_empty()) else {
            return;
        };
        let Some(eye) = self.cameras.get(camera).ok().and_then(Eye::new) else { return };
        let mut drawn = Vec::new();
        for (entity, mesh, is_two_sided, global, range, aabb) in &self.occluders {
            if finder.has_found(index_of(entity))
                && (is_two_sided || eye.draws_fronts_of(global))
                && range.is_none_or(|range| !is_fading(range, eye.position, global, aabb))
                && self.shapes.prepare(meshes, (mesh.id(), is_two_sided))
            {
                drawn.push(((mesh.id(), is_two_sided), global));
            }
        }
        if drawn.is_empty() {
            return;
        }

        let [width, height] = BUFFER_SIZE;
        let new = || OcclusionBuffer::new(Pool::Compute.kernels(), width, height);
        let buffer = self.buffer.get_or_insert_with(|| new().expect("the size is allowed"));
        let drawn = drawn.into_iter().filter_map(|(key, global)| {
            Some((self.shapes.get(key)?, convert::affine(global.affine())))
        });
        buffer.draw(&eye.camera, drawn);

        // A morph target may take a mesh out of its box.
        let morphed = &self.shapes.morphed;
        let is_morphed = |index| {
            self.handles.get(scene.roster.entity(index)).is_ok_and(|it| morphed.contains(&it.id()))
        };
        finder.drop_hidden(scene, buffer, (!morphed.is_empty()).then_some(is_morphed));
    }
}

/// Returns whether the renderer may dither a mesh, by the distance to its origin or to its box.
fn is_fading(
    range: &VisibilityRange,
    eye: Vec3A,
    global: &GlobalTransform,
    aabb: Option<&Aabb>,
) -> bool {
    let solid = range.start_margin.end..range.end_margin.start;
    let points = [Vec3A::ZERO, aabb.map_or(Vec3A::ZERO, |it| it.center)];
    let is_solid_at =
        |point| solid.contains(&global.affine().transform_point3a(point).distance(eye));
    !range.is_abrupt() && !points.into_iter().all(is_solid_at)
}
