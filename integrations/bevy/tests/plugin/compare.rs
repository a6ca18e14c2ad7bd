//! What a frame leaves for the renderer, and the comparison of two frames.

use std::collections::BTreeMap;

use bevy_camera::visibility::*;
use bevy_ecs::change_detection::Tick;
use bevy_ecs::prelude::*;

/// Returns a component, and whether it was marked as changed after `since`.
pub fn marked<C: Component + Copy>(
    world: &World,
    entity: Entity,
    since: Tick,
) -> Option<(C, bool)> {
    let component = world.entity(entity).get_ref::<C>()?;
    Some((*component, component.last_changed().is_newer_than(since, world.read_change_tick())))
}

/// Returns each list of a camera or a light, by its kind and by a name within that.
pub fn lists(world: &World, viewer: Entity) -> BTreeMap<(&'static str, String), &[Entity]> {
    let mut lists = BTreeMap::new();
    for (class, list) in world.get::<VisibleEntities>(viewer).iter().flat_map(|it| &it.entities) {
        lists.insert(("camera", format!("{class:?}")), &list[..]);
    }
    let suns = world.get::<CascadesVisibleEntities>(viewer);
    for (camera, cascades) in suns.iter().flat_map(|it| &it.entities) {
        for (cascade, list) in cascades.iter().enumerate() {
            lists.insert(("cascade", format!("{cascade} of {camera}")), &list.entities[..]);
        }
    }
    let cubemap = world.get::<CubemapVisibleEntities>(viewer);
    for (face, list) in cubemap.iter().flat_map(|it| it.iter()).enumerate() {
        lists.insert(("face", face.to_string()), &list.entities[..]);
    }
    if let Some(list) = world.get::<VisibleMeshEntities>(viewer) {
        lists.insert(("spot", String::new()), &list.entities[..]);
    }
    lists
}

pub fn assert_same_list(ours: &[Entity], stock: &[Entity], context: impl Fn() -> String) {
    assert!(ours.is_sorted(), "{} is not sorted", context());
    let lacking = |from: &[Entity], all: &[Entity]| -> Vec<Entity> {
        all.iter().copied().filter(|entity| from.binary_search(entity).is_err()).collect()
    };
    assert!(
        ours == stock,
        "{} lacks {:?}, and has {:?} too",
        context(),
        lacking(ours, stock),
        lacking(stock, ours)
    );
}
