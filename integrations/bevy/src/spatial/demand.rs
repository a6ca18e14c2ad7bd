//! Keeping the index while the plugin is switched off, but only for a game that searches it.

use bevy_ecs::prelude::*;
use bevy_ecs::system::RunSystemOnce;

use crate::culling::{Members, SceneIndex, index_node, update_index};
use crate::switch::Switch;
use crate::tables::can_be_read_whole;
use crate::takeover::Takeover;

/// Exists once the game has made a `SpatialQuery`.
#[derive(Resource)]
struct IsSearched;

/// Tells the plugin, as a `SpatialQuery` is made, that the game needs the index.
pub(super) struct Demand;

impl FromWorld for Demand {
    fn from_world(world: &mut World) -> Self {
        if !world.contains_resource::<IsSearched>() {
            world.insert_resource(IsSearched);
            let may_be_stale = world.get_resource::<Switch>().is_some_and(|it| it.has_been_off);
            if may_be_stale && can_be_read_whole(world) {
                world.run_system_once(update_index).expect("the plugin has made the index");
            }
        }
        Self
    }
}

pub(crate) fn keep_index_on_demand(takeover: &mut Takeover<'_, '_>) {
    let Some(node) = index_node(takeover) else { return };
    takeover.put(node, |_: If<Res<IsSearched>>, index: ResMut<SceneIndex>, members: Members| {
        update_index(index, members);
    });
}
