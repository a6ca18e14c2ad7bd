//! Culling for the shadows of directional, point and spot lights.

use std::any::TypeId;

use bevy_camera::primitives::{CascadesFrusta, CubemapFrusta, Frustum, Sphere};
use bevy_camera::visibility::{
    CascadesVisibleEntities, CubemapVisibleEntities, RenderLayers, ViewVisibility, VisibleEntities,
    VisibleEntityRanges, VisibleMeshEntities,
};
use bevy_camera::{Camera, RenderTarget, ShadowLodOrigin};
use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::SystemKey;
use bevy_ecs::system::SystemParam;
use bevy_light::cluster::ClusterVisibilityClass;
use bevy_light::{
    DirectionalLight, PointLight, SimulationLightSystems, SpotLight,
    check_dir_light_mesh_visibility, check_point_light_mesh_visibility, get_shadow_lod_origin,
};
use bevy_transform::components::GlobalTransform;

use super::edges::Shapes;
use super::index::{Audience, SceneIndex, update_index};
use super::seen::Visibilities;
use super::shadow_maps::{ShadowMap, Worker};
use super::view::View;
use crate::takeover::{Takeover, copies_of};

/// Replaces Bevy's two systems. The index is brought up to date in the node `upkeep`.
pub(super) fn install(takeover: &mut Takeover<'_, '_>, upkeep: SystemKey) {
    use SimulationLightSystems::{AssignLightsToClusters, CheckLightVisibility, UpdateLightFrusta};

    let functions =
        [copies_of(check_dir_light_mesh_visibility), copies_of(check_point_light_mesh_visibility)];
    // A 2D game has no `LightPlugin`, and nothing to replace.
    let Some(nodes) = takeover.find(CheckLightVisibility, functions) else { return };
    // Bevy's own steps between cameras and shadows leave meshes alone. A game's may not.
    let harmless = [AssignLightsToClusters.intern(), UpdateLightFrusta.intern()];
    let may_be_stale = nodes.iter().any(|&it| takeover.has_system_between((upkeep, it), &harmless));
    let is_replaced = if may_be_stale {
        takeover.replace(&nodes, update_index.pipe(cull_for_lights))
    } else {
        takeover.replace(&nodes, cull_for_lights)
    };
    if !is_replaced {
        log::warn!(
            "SwathePlugin is not culling for shadows: a system is ordered between Bevy's two. If \
             that is intended, use `with_shadow_culling(false)`."
        );
    }
}

/// A light, its frusta and its lists.
type Parts<L, Frusta, Lists> =
    (Entity, &'static L, &'static Frusta, &'static mut Lists, Option<&'static RenderLayers>);
type Sun = Parts<DirectionalLight, CascadesFrusta, CascadesVisibleEntities>;
type Point = (Parts<PointLight, CubemapFrusta, CubemapVisibleEntities>, &'static GlobalTransform);
type Spot = (Parts<SpotLight, Frustum, VisibleMeshEntities>, &'static GlobalTransform);
type IsLamp = Or<(With<PointLight>, With<SpotLight>)>;

#[derive(SystemParam)]
struct Lights<'w, 's> {
    suns: Query<'w, 's, Sun, (With<ViewVisibility>, Without<SpotLight>)>,
    points: Query<'w, 's, Point>,
    spots: Query<'w, 's, Spot>,
    camera_lists: Query<'w, 's, &'static VisibleEntities>,
    lamps_in_view: Local<'s, EntityHashSet>,
}

/// What Bevy chooses the origin of point and spot lights' visibility ranges from.
#[derive(SystemParam)]
struct Origins<'w, 's> {
    cameras: Query<'w, 's, (Entity, &'static RenderTarget), With<Camera>>,
    chosen: Query<'w, 's, Entity, With<ShadowLodOrigin>>,
    lamps: Query<'w, 's, Entity, IsLamp>,
}

/// A shadow map, its light's layers, and the entity that visibility ranges are measured from.
type Job<'a> = (ShadowMap<'a>, Option<&'a RenderLayers>, Option<Entity>);

fn cull_for_lights(
    scene: Res<SceneIndex>,
    mut lights: Lights,
    mut origins: Origins,
    shapes: Shapes,
    mut visibilities: Visibilities,
    ranges: Option<Res<VisibleEntityRanges>>,
    (mut workers, mut casters): (Local<Vec<Worker>>, Local<Vec<u64>>),
) {
    // Making the lenses takes time, which only a scene with ranges needs to spend.
    let origin = scene.ranged.any().then(|| origins.choose()).flatten();
    let is_visible = |sun| visibilities.query.get(sun).is_ok_and(|(_, it)| it.get());
    let maps = lights.shadow_maps(is_visible, origin);

    let scene = &*scene;
    if scene.has_shrunk {
        workers.clear();
    }
    let Audience { eligible, unculled } = &scene.for_lights;
    scene.pool().share(&mut workers, maps.into_iter(), |worker, (map, layers, origin)| {
        let (layers, ranges) = (layers.unwrap_or_default(), ranges.as_deref());
        worker.fill(map, View { layers, eligible, unculled, ranges, origin }, scene, &shapes);
    });

    casters.clear();
    casters.resize(scene.seen.len(), 0);
    for (position, word) in workers.iter_mut().flat_map(|worker| worker.unseen.drain(..)) {
        casters[position] |= word & !scene.seen[position];
    }
    visibilities.set_later(&scene.roster, &casters);
}

impl Origins<'_, '_> {
    fn choose(&mut self) -> Option<Entity> {
        get_shadow_lod_origin(
            self.cameras.transmute_lens_filtered(),
            self.chosen.transmute_lens_filtered(),
            self.lamps.transmute_lens_filtered(),
        )
    }
}

impl Lights<'_, '_> {
    /// Lists the maps that will be drawn, and gives each sun a list for each of its cascades.
    fn shadow_maps(
        &mut self,
        is_visible: impl Fn(Entity) -> bool,
        origin: Option<Entity>,
    ) -> Vec<Job<'_>> {
        let mut maps = Vec::new();
        for (entity, sun, frusta, lists, layers) in &mut self.suns {
            let lists = &mut lists.into_inner().entities;
            if !sun.shadow_maps_enabled || !is_visible(entity) {
                lists.clear();
                continue;
            }
            lists.retain(|camera, _| frusta.frusta.contains_key(camera));
            for (&camera, cascades) in &frusta.frusta {
                lists.entry(camera).or_default().resize_with(cascades.len(), Default::default);
            }
            for (&camera, lists) in lists {
                // The furthest cascade is the most work, so it starts first.
                for (frustum, list) in frusta.frusta[&camera].iter().zip(lists).rev() {
                    maps.push((ShadowMap::Cascade(frustum, list), layers, Some(camera)));
                }
            }
        }

        let in_view = &mut *self.lamps_in_view;
        in_view.clear();
        for lists in &self.camera_lists {
            in_view.extend(lists.iter(TypeId::of::<ClusterVisibilityClass>()));
        }
        let lamp = |global: &GlobalTransform, radius, faces| {
            ShadowMap::Lamp(Sphere { center: global.translation_vec3a(), radius }, faces)
        };
        for ((entity, light, frusta, lists, layers), global) in &mut self.points {
            if light.shadow_maps_enabled && in_view.contains(&entity) {
                let faces = frusta.iter().zip(lists.into_inner().iter_mut()).collect();
                maps.push((lamp(global, light.range, faces), layers, origin));
            }
        }
        for ((entity, light, frustum, list, layers), global) in &mut self.spots {
            if light.shadow_maps_enabled && in_view.contains(&entity) {
                let faces = vec![(frustum, list.into_inner())];
                maps.push((lamp(global, light.range, faces), layers, origin));
            }
        }
        maps
    }
}
