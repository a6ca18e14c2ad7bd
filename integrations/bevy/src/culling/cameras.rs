//! Culling for cameras.

use bevy_camera::Camera;
use bevy_camera::primitives::{Aabb, Frustum, Sphere};
use bevy_camera::visibility::{NoCpuCulling, RenderLayers, VisibleEntities, VisibleEntityRanges};
use bevy_ecs::prelude::*;

use super::edges::Shapes;
use super::finder::Finder;
use super::index::{Members, SceneIndex};
use super::occlusion::Occlusion;
use super::seen::Visibilities;
use super::view::{View, Volume};
use crate::threads::Pool;

/// One step for one camera is about as much work as scanning one entity in this many.
const STEP_SHARE: usize = 2;

type CameraParts = (
    Entity,
    &'static Camera,
    &'static Frustum,
    Option<&'static RenderLayers>,
    Has<NoCpuCulling>,
    &'static mut VisibleEntities,
);

/// Updates the index too, so that no entity can change its row before it is set visible.
pub(super) fn cull_for_cameras(
    mut scene: ResMut<SceneIndex>,
    (members, shapes): (Members, Shapes),
    mut cameras: Query<CameraParts>,
    spheres: Query<(Entity, &Sphere), Without<Aabb>>,
    mut visibilities: Visibilities,
    ranges: Option<Res<VisibleEntityRanges>>,
    (mut finders, mut occlusion): (Local<Vec<Finder>>, Occlusion),
) {
    scene.update(&members);
    let scene = &mut *scene;
    let eligible = &scene.for_cameras.eligible;
    let (pool, for_steps) = (scene.pool(), Pool::for_entities(eligible.len() / STEP_SHARE));
    let mut active = Vec::from_iter(cameras.iter_mut().filter(|(_, camera, ..)| camera.is_active));
    if scene.has_shrunk {
        finders.clear();
    }
    finders.resize_with(active.len(), Finder::default);

    pool.for_each(finders.iter_mut().zip(&active), |(finder, camera)| {
        let &(entity, _, frustum, layers, sees_everywhere, _) = camera;
        let view = View {
            layers: layers.unwrap_or_default(),
            eligible,
            unculled: if sees_everywhere { eligible } else { &scene.for_cameras.unculled },
            ranges: ranges.as_deref(),
            origin: Some(entity),
        };
        let spheres = spheres.iter().filter(|(_, sphere)| frustum.intersects_sphere(sphere, false));
        let spheres = spheres.map(|(entity, _)| entity.index_u32());
        let spheres = Vec::from_iter(spheres.filter(|&index| eligible.contains(index as usize)));
        finder.find((scene, &shapes), (&view, Volume::Camera(frustum)), &spheres, for_steps);
    });
    scene.seen.fill(0);
    let found = finders.iter().flat_map(|finder| &finder.found);
    found.for_each(|&(position, word)| scene.seen[position] |= word);
    // What is hidden stays `seen`, so that picking and the game find Bevy's `ViewVisibility`.
    for (finder, (camera, ..)) in finders.iter_mut().zip(&active) {
        occlusion.apply(*camera, scene, finder);
    }

    let scene = &*scene;
    for_steps.join(
        || visibilities.set(&scene.roster, &scene.seen),
        || {
            let lists = finders.iter_mut().zip(&mut active);
            pool.for_each(lists, |(finder, (.., visible))| write_lists(scene, finder, visible));
        },
    );
}

fn write_lists(scene: &SceneIndex, finder: &mut Finder, visible: &mut VisibleEntities) {
    visible.clear_all();
    // Bevy too leaves empty lists, for the classes that any camera has seen.
    for (class, members) in scene.classes.iter() {
        finder.write(scene, members, visible.get_mut(class));
    }
}
