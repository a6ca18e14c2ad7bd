//! Culling. One index of the scene serves every camera and light, and the game's own queries.

mod bounds;
mod cameras;
mod edges;
mod finder;
mod groups;
mod index;
#[cfg(feature = "light")]
mod lights;
mod seen;
#[cfg(feature = "light")]
mod shadow_maps;
mod view;

use bevy_camera::visibility::{
    VisibilitySystems, check_visibility_cpu_culling, check_visibility_ranges,
};
use bevy_ecs::prelude::*;
use bevy_transform::TransformSystems;

use crate::SwathePlugin;
use crate::takeover::Takeover;
pub(crate) use index::SceneIndex;

pub(crate) fn install(takeover: &mut Takeover<'_>, plugin: SwathePlugin) {
    let update = if plugin.camera_culling && takeover.remove(check_visibility_cpu_culling) {
        // Whatever was ordered after Bevy's system then runs after this one.
        cameras::cull_for_cameras
            .after(check_visibility_ranges)
            .before(check_visibility_cpu_culling)
    } else {
        if plugin.camera_culling {
            log::info!(
                "SwathePlugin found no camera culling to replace: that needs `CameraPlugin`."
            );
        }
        index::update_index.into_configs()
    };
    takeover.schedule.add_systems(
        update.in_set(VisibilitySystems::CheckVisibility).after(TransformSystems::Propagate),
    );
    #[cfg(feature = "light")]
    if plugin.shadow_culling {
        lights::install(takeover);
    }
}
