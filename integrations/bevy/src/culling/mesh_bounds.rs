//! Boxes for the meshes whose `Aabb` Bevy does not keep, so that `SpatialQuery` finds them.

use bevy_asset::prelude::AssetChanged;
use bevy_asset::{AsAssetId, Assets};
use bevy_camera::primitives::{Aabb, MeshAabb, Sphere};
use bevy_camera::visibility::{NoAutoAabb, NoFrustumCulling};
use bevy_ecs::prelude::*;
use bevy_mesh::{Mesh, Mesh2d, Mesh3d};

/// The box of a mesh that no view culls, and that has no `Aabb` or has changed since it got one. It
/// takes the place of the `Aabb`, since writing that would change how Bevy draws the mesh.
#[derive(Component)]
pub(crate) struct MeshBounds(pub(crate) Aabb);

type IsUnmeasured = Or<(
    (With<NoFrustumCulling>, Or<(Without<NoAutoAabb>, Without<Aabb>)>),
    (With<NoAutoAabb>, Without<Aabb>, Without<Sphere>),
)>;
type IsOutdated<M> = Or<((Without<Aabb>, Without<MeshBounds>), Changed<M>, AssetChanged<M>)>;
type Parts<M> = (Entity, &'static M, Option<Ref<'static, Aabb>>, Has<MeshBounds>);

pub(super) fn measure_meshes<M: AsAssetId<Asset = Mesh>>(
    outdated: Query<Parts<M>, (IsUnmeasured, IsOutdated<M>)>,
    meshes: If<Res<Assets<Mesh>>>,
    mut commands: Commands,
) {
    for (entity, mesh, aabb, has_bounds) in &outdated {
        if aabb.is_some_and(|aabb| aabb.is_changed()) {
            continue;
        }
        match meshes.get(mesh.as_asset_id()).and_then(MeshAabb::get_aabb) {
            Some(aabb) => _ = commands.entity(entity).try_insert(MeshBounds(aabb)),
            None if has_bounds => _ = commands.entity(entity).try_remove::<MeshBounds>(),
            None => {}
        }
    }
}

type IsNeedless = Or<(
    Changed<Aabb>,
    (With<Aabb>, With<NoAutoAabb>),
    (Without<NoFrustumCulling>, Or<(Without<NoAutoAabb>, With<Sphere>)>),
    (Without<Mesh3d>, Without<Mesh2d>),
)>;

pub(super) fn drop_needless_bounds(
    needless: Query<Entity, (With<MeshBounds>, IsNeedless)>,
    mut commands: Commands,
) {
    needless.iter().for_each(|entity| _ = commands.entity(entity).try_remove::<MeshBounds>());
}
