//! Culling for cameras.

use std::sync::Mutex;

use bevy_camera::Camera;
use bevy_camera::primitives::{Aabb, Frustum, Sphere};
use bevy_camera::visibility::{NoCpuCulling, RenderLayers, VisibleEntities, VisibleEntityRanges};
use bevy_ecs::prelude::*;

use super::finder::{Finder, Shapes};
use super::index::{Members, SceneIndex};
use super::seen::Visibilities;
use super::view::{View, Volume};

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
    mut finders: Local<Vec<Finder>>,
) {
    scene.update(&members);
    let scene = &mut *scene;
    let seen = Mutex::new(std::mem::take(&mut scene.seen));
    let eligible = &scene.for_cameras.eligible;

    let active = cameras.iter_mut().filter(|(_, camera, ..)| camera.is_active).collect();
    scene.threads().share(&mut finders, active, |finder, camera| {
        let (entity, _, frustum, layers, sees_everywhere, mut visible) = camera;
        let view = View {
            layers: layers.unwrap_or_default(),
            eligible,
            unculled: if sees_everywhere { eligible } else { &scene.for_cameras.unculled },
            ranges: ranges.as_deref(),
            origin: Some(entity),
        };
        let spheres = spheres.iter().filter(|(_, sphere)| frustum.intersects_sphere(sphere, false));
        let spheres = spheres.map(|(entity, _)| entity.index_u32());
        let spheres = spheres.filter(|&index| eligible.contains(index as usize));
        finder.find(scene, &shapes, &view, Volume::Camera(frustum), spheres);

        visible.clear_all();
        for (class, members) in scene.classes.iter() {
            // As in Bevy, a class gets a list only once something of it is seen.
            if finder.found.iter().any(|&(position, word)| word & members.words()[position] != 0) {
                finder.write(scene, members, visible.get_mut(class));
            }
        }
        if let Ok(mut seen) = seen.lock() {
            finder.found.iter().for_each(|&(position, word)| seen[position] |= word);
        }
    });

    scene.seen = seen.into_inner().unwrap_or_default();
    visibilities.set(&scene.roster, &scene.seen);
}
