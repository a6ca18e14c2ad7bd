//! Culling. One index of the scene serves every camera and light, and the game's own queries.

mod bounds;
mod cameras;
mod edges;
mod finder;
mod groups;
mod index;
#[cfg(feature = "light")]
mod lights;
mod mesh_bounds;
mod occlusion;
#[cfg(feature = "light")]
mod reach;
mod scan;
mod seen;
#[cfg(feature = "light")]
mod shadow_maps;
mod skins;
mod view;
mod visibility;

use bevy_app::{App, PostUpdate};
use bevy_camera::visibility::{VisibilitySystems, check_visibility_cpu_culling};
use bevy_ecs::entity_disabling::DefaultQueryFilters;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::SystemKey;
use bevy_mesh::{Mesh2d, Mesh3d};
use bevy_transform::TransformSystems;

use crate::SwathePlugin;
use crate::takeover::{Takeover, copies_of};
pub(crate) use index::{Members, SceneIndex, update_index};
pub(crate) use mesh_bounds::MeshBounds;
use mesh_bounds::{drop_needless_bounds, measure_meshes};
pub use occlusion::{Occluder, TwoSidedOccluder};

pub(crate) fn prepare(app: &mut App) {
    occlusion::prepare(app);
    let measure = (measure_meshes::<Mesh3d>, measure_meshes::<Mesh2d>, drop_needless_bounds);
    app.init_resource::<SceneIndex>().add_systems(
        PostUpdate,
        (
            measure
                .in_set(VisibilitySystems::CalculateBounds)
                .before(VisibilitySystems::CheckVisibility),
            place_for_index
                .in_set(VisibilitySystems::CheckVisibility)
                .after(TransformSystems::Propagate),
        ),
    );
}

/// Holds a node for the index's upkeep, in case Bevy culls for the cameras.
fn place_for_index() {}

pub(crate) fn install(takeover: &mut Takeover<'_, '_>, plugin: SwathePlugin) {
    if plugin.skinned_bounds {
        skins::install(takeover);
    }
    let functions = [copies_of(check_visibility_cpu_culling)];
    let cameras = takeover.find(VisibilitySystems::CheckVisibility, functions);
    if plugin.camera_culling && cameras.is_none() {
        log::info!("SwathePlugin found no camera culling to replace: that needs `CameraPlugin`.");
    }
    let upkeep = match cameras.filter(|_| plugin.camera_culling) {
        Some([node]) => {
            takeover.put(node, cameras::cull_for_cameras);
            visibility::install(takeover, node);
            Some(node)
        }
        None => keep_index(takeover),
    };
    #[cfg(feature = "light")]
    if let Some(upkeep) = upkeep.filter(|_| plugin.shadow_culling) {
        lights::install(takeover, upkeep);
    }
    #[cfg(not(feature = "light"))]
    let _ = upkeep;
}

/// Keeps the index for `SpatialQuery` where a sparse set disables entities.
///
/// A query that is made while the world has no default filters can still be read a table at a time.
/// The index then holds disabled entities too, and `SpatialQuery` passes over them.
pub(crate) fn install_index_alone(takeover: &mut Takeover<'_, '_>) {
    let Some(filters) = takeover.world.remove_resource::<DefaultQueryFilters>() else { return };
    if let Some(node) = index_node(takeover) {
        // The closure makes it a type of its own, and so never a spare that was made with the filters.
        takeover.put(node, |index: ResMut<SceneIndex>, members: Members| {
            update_index(index, members);
        });
    }
    takeover.world.insert_resource(filters);
}

fn keep_index(takeover: &mut Takeover<'_, '_>) -> Option<SystemKey> {
    index_node(takeover).inspect(|&node| takeover.put(node, update_index))
}

pub(crate) fn index_node(takeover: &Takeover<'_, '_>) -> Option<SystemKey> {
    let [node] = takeover.find(VisibilitySystems::CheckVisibility, [copies_of(place_for_index)])?;
    Some(node)
}
