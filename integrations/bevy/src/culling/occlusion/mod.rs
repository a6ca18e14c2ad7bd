//! Taking out of each camera's lists what is behind occluders.
//!
//! Wherever it is in doubt whether the renderer draws an occluder solid, that one hides nothing.

mod eye;
mod shapes;

use bevy_app::{App, PostUpdate};
use bevy_asset::{AssetEvent, AssetEventSystems, Assets};
use bevy_camera::primitives::Aabb;
use bevy_camera::visibility::{NoCpuCulling, VisibilityRange, VisibilitySystems};
use bevy_camera::{Camera, Projection};
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::Vec3A;
use bevy_mesh::skinning::SkinnedMesh;
use bevy_mesh::{Mesh, Mesh3d};
use bevy_reflect::Reflect;
use bevy_reflect::std_traits::ReflectDefault;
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
/// Those still cast their shadows, and keep their `ViewVisibility`.
///
/// Put it on large opaque things, such as walls, buildings and terrain. The plugin cannot see
/// materials, so keep it off glass, cut-out foliage and whatever a shader moves. Only front faces
/// hide anything; see [`TwoSidedOccluder`]. It does not apply to an entity's children.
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
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Default, no_auto_register)]
pub struct Occluder;

/// Stands for [`Occluder`] on a mesh whose material culls neither face, and hides from both sides.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Default, no_auto_register)]
pub struct TwoSidedOccluder;

type IsOccluder = Or<(With<Occluder>, With<TwoSidedOccluder>)>;
type Parts = (
    Entity,
    &'static Mesh3d,
    Has<TwoSidedOccluder>,
    &'static GlobalTransform,
    Option<&'static VisibilityRange>,
    Option<&'static Aabb>,
);
type CameraParts = (&'static Camera, Option<&'static Projection>, &'static GlobalTransform);

pub(super) fn prepare(app: &mut App) {
    app.register_type::<Occluder>().register_type::<TwoSidedOccluder>().init_resource::<Shapes>();
    // It is in no set, so that it misses no event while culling is paused or switched off.
    let follow = follow_assets.after(AssetEventSystems).before(VisibilitySystems::CheckVisibility);
    app.add_systems(PostUpdate, follow);
}

fn follow_assets(
    meshes: If<Res<Assets<Mesh>>>,
    mut events: If<MessageReader<AssetEvent<Mesh>>>,
    occluders: Query<(&Mesh3d, Has<TwoSidedOccluder>), IsOccluder>,
    meshless: Query<Entity, (IsOccluder, Without<Mesh3d>)>,
    (mut shapes, mut has_warned): (ResMut<Shapes>, Local<bool>),
) {
    let leaving = shapes.follow(&meshes, events.read());
    if !leaving.is_empty() {
        for (mesh, is_two_sided) in occluders.iter().filter(|it| leaving.contains(&it.0.id())) {
            shapes.prepare(&meshes, (mesh.id(), is_two_sided));
        }
    }
    if let Some(entity) = meshless.iter().next().filter(|_| !*has_warned) {
        *has_warned = true;
        log::warn!(
            "The `Occluder` on {entity} hides nothing, since that entity has no `Mesh3d`. For a \
             scene, put it on each of the opaque meshes below the root."
        );
    }
}

#[derive(SystemParam)]
pub(super) struct Occlusion<'w, 's> {
    occluders: Query<'w, 's, Parts, (IsOccluder, Without<SkinnedMesh>)>,
    cameras: Query<'w, 's, CameraParts, Without<NoCpuCulling>>,
    handles: Query<'w, 's, &'static Mesh3d>,
    meshes: Option<Res<'w, Assets<Mesh>>>,
    shapes: ResMut<'w, Shapes>,
    buffer: Local<'s, Option<OcclusionBuffer>>,
}

impl Occlusion<'_, '_> {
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
