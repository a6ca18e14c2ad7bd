//! Culling for cameras.

use std::sync::Mutex;

use bevy_camera::Camera;
use bevy_camera::primitives::{Aabb, Frustum, Sphere};
use bevy_camera::visibility::{
    NoCpuCulling, RenderLayers, SetViewVisibility, ViewVisibility, VisibleEntities,
    VisibleEntityRanges,
};
use bevy_ecs::change_detection::{MaybeLocation, Tick};
use bevy_ecs::entity::Entities;
use bevy_ecs::prelude::*;

use super::finder::{Finder, Shapes, falling};
use super::index::{Members, SceneIndex};
use super::view::{View, Volume};
use crate::tables::{WHOLE_TABLES, by_table, mark_changed};

type CameraParts = (
    Entity,
    &'static Camera,
    &'static Frustum,
    Option<&'static RenderLayers>,
    Has<NoCpuCulling>,
    &'static mut VisibleEntities,
);

type Visibilities<'w, 's> = Query<'w, 's, (Entity, &'static mut ViewVisibility)>;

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
    set_seen_visible(scene, &mut visibilities, members.locations);
}

fn set_seen_visible(scene: &SceneIndex, visibilities: &mut Visibilities, locations: &Entities) {
    let mut tables = by_table(locations, visibilities.contiguous_iter_mut().expect(WHOLE_TABLES));
    for (position, &word) in scene.seen.iter().enumerate().rev().filter(|(_, word)| **word != 0) {
        for place in falling(position, word).filter_map(|index| scene.roster.place(index)) {
            let (table, row) = place.split();
            if let Some((_, column)) = &mut tables[table]
                && set_visible(&mut column.bypass_change_detection()[row])
            {
                mark_changed(column, row);
            }
        }
    }
}

/// Returns whether Bevy counts it as a change. Its setter is only for a `Mut`, so this makes one
/// with ticks of its own.
#[inline]
fn set_visible(visibility: &mut ViewVisibility) -> bool {
    let (before, now) = (Tick::new(0), Tick::new(1));
    let (mut added, mut changed, mut caller) = (before, before, MaybeLocation::caller());
    Mut::new(visibility, &mut added, &mut changed, None, before, now, caller.as_mut())
        .set_visible();
    changed == now
}
