//! Boxes for the meshes that Bevy gives no `Aabb`, so that `SpatialQuery` finds them.

use bevy_asset::prelude::AssetChanged;
use bevy_asset::{AsAssetId, Assets};
use bevy_camera::primitives::{Aabb, MeshAabb};
use bevy_camera::visibility::NoFrustumCulling;
use bevy_ecs::prelude::*;
use bevy_mesh::{Mesh, Mesh2d, Mesh3d};

/// The box of a mesh that has `NoFrustumCulling`. An `Aabb` would change how Bevy draws it.
#[derive(Component)]
pub(crate) struct MeshBounds(pub(crate) Aabb);

type Outdated<M> =
    (With<NoFrustumCulling>, Without<Aabb>, Or<(Without<MeshBounds>, Changed<M>, AssetChanged<M>)>);
type Needless = Or<(Without<NoFrustumCulling>, With<Aabb>, (Without<Mesh3d>, Without<Mesh2d>))>;

pub(super) fn measure_meshes<M: AsAssetId<Asset = Mesh>>(
    outdated: Query<(Entity, &M, Has<MeshBounds>), Outdated<M>>,
    meshes: If<Res<Assets<Mesh>>>,
    mut commands: Commands,
) {
    for (entity, mesh, has_bounds) in &outdated {
        match meshes.get(mesh.as_asset_id()).and_then(MeshAabb::get_aabb) {
            Some(aabb) => _ = commands.entity(entity).try_insert(MeshBounds(aabb)),
            None if has_bounds => _ = commands.entity(entity).try_remove::<MeshBounds>(),
            None => {}
        }
    }
}

pub(super) fn drop_needless_bounds(
    needless: Query<Entity, (With<MeshBounds>, Needless)>,
    mut commands: Commands,
) {
    needless.iter().for_each(|entity| _ = commands.entity(entity).try_remove::<MeshBounds>());
}
