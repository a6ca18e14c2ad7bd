//! A stock app and one with the plugin, stepped through the same edits and compared in every frame.

use std::collections::BTreeMap;
use std::ops::Range;

use bevy_app::{App, PostUpdate};
use bevy_camera::primitives::Aabb;
use bevy_camera::visibility::{InheritedVisibility, ViewVisibility, VisibilitySystems};
use bevy_ecs::change_detection::Tick;
use bevy_ecs::prelude::*;
use bevy_light::{NotShadowCaster, SimulationLightSystems};
use bevy_mesh::Mesh3d;
use bevy_transform::prelude::*;
use swathe_bevy::{SwatheEnabled, SwathePlugin};

use crate::app_with;
use crate::compare::{assert_same_list, lists, marked};
use crate::edits::{Asleep, Game, Tagged};

struct Twin {
    app: App,
    game: Game,
    /// The tick between the game's edits and the frame.
    edited: Tick,
    /// Each entity's `GlobalTransform` at that time.
    before: Vec<Option<GlobalTransform>>,
}

/// In every third frame, moves some meshes to other tables, as a game's commands may at any point.
fn reshuffle_rows(
    meshes: Query<(Entity, Has<Tagged>), With<Mesh3d>>,
    mut frame: Local<u32>,
    mut commands: Commands,
) {
    *frame += 1;
    let is_chosen =
        |mesh: Entity| frame.is_multiple_of(3) && (mesh.index_u32() + *frame).is_multiple_of(10);
    for (mesh, is_tagged) in meshes.iter().filter(|(mesh, _)| is_chosen(*mesh)) {
        commands.entity(mesh).remove::<Tagged>().insert_if(Tagged, || !is_tagged);
    }
}

/// Changes what some meshes show to the lights.
fn edit_casters(
    mut meshes: Query<(Entity, &mut Aabb, Has<NotShadowCaster>), With<Mesh3d>>,
    mut frame: Local<u32>,
    mut commands: Commands,
) {
    *frame += 1;
    for (mesh, mut aabb, casts_none) in &mut meshes {
        match (mesh.index_u32() + *frame) % 20 {
            0 => aabb.center.x += 10.0,
            1 => {
                _ = commands
                    .entity(mesh)
                    .remove::<NotShadowCaster>()
                    .insert_if(NotShadowCaster, || !casts_none)
            }
            _ => {}
        }
    }
}

#[derive(Clone, Copy)]
struct Rules {
    first_index: u32,
    /// Whether the game edits meshes after the cameras have culled, and before the lights do.
    edits_late: bool,
    /// The frames in which the plugin is switched off, or on again.
    switches: &'static [usize],
    /// Whether it makes a spatial query in every frame. So busy a game otherwise soon has no tree.
    queries: bool,
}

const USUAL: Rules = Rules { first_index: 1000, edits_late: false, switches: &[], queries: true };

impl Twin {
    fn new(plugin: Option<SwathePlugin>, seed: u64, rules: Rules) -> Self {
        let mut app = app_with(plugin);
        app.world_mut().register_disabling_component::<Asleep>();
        // In one of Bevy's own sets, it does not make the plugin look at the scene again.
        let reshuffle = reshuffle_rows.in_set(SimulationLightSystems::AssignLightsToClusters);
        app.add_systems(PostUpdate, reshuffle.after(VisibilitySystems::CheckVisibility));
        if rules.edits_late {
            let edit = edit_casters.after(reshuffle_rows);
            app.add_systems(PostUpdate, edit.before(SimulationLightSystems::CheckLightVisibility));
        }
        if rules.queries && plugin.is_some() {
            let query =
                |all: swathe_bevy::SpatialQuery| _ = all.nearest(bevy_math::Vec3::ZERO, 1.0);
            app.add_systems(bevy_app::Update, query);
        }
        app.update();
        // The plugin's resources are entities. After these, both apps hand out the same ones.
        while app.world_mut().spawn_empty().id().index_u32() < rules.first_index {}
        let game = Game::new(app.world_mut(), seed, 1200);
        Self { app, game, edited: Tick::new(0), before: Vec::new() }
    }

    fn step(&mut self, frame: usize) {
        let world = self.app.world_mut();
        self.game.play(world, frame);
        self.before = self.game.entities.iter().map(|&it| world.get(it).copied()).collect();
        self.edited = world.increment_change_tick();
        self.app.update();
    }

    fn get<C: Component + Copy>(&self, entity: Entity) -> Option<(C, bool)> {
        marked(self.app.world(), entity, self.edited)
    }
}

fn compare_entities(ours: &Twin, stock: &Twin, frame: usize, has_switched: bool) {
    assert_eq!(ours.game.entities, stock.game.entities);
    for (&entity, &before) in ours.game.entities.iter().zip(&ours.before) {
        let context = || format!("frame {frame}, {entity}");
        let visibilities = [ours, stock].map(|twin| twin.get::<ViewVisibility>(entity));
        assert_eq!(visibilities[0], visibilities[1], "{}", context());
        let inherited = [ours, stock].map(|it| it.app.world().get::<InheritedVisibility>(entity));
        assert_eq!(inherited[0], inherited[1], "{}", context());

        let Some((expected, is_marked_by_bevy)) = stock.get::<GlobalTransform>(entity) else {
            continue;
        };
        let (global, is_marked) = ours.get(entity).unwrap();
        assert_eq!(global, expected, "{}", context());
        // Bevy also marks a root for a change below a descendant that has no transform.
        let is_excused =
            || before == Some(global) && !is_marked && has_gap(ours.app.world(), entity);
        let is_afresh = is_marked && has_switched;
        assert!(
            is_marked == is_marked_by_bevy || is_afresh || is_excused(),
            "{}: the mark",
            context()
        );
    }
}

/// Returns whether an entity has a descendant with no transform.
fn has_gap(world: &World, entity: Entity) -> bool {
    let mut children = world.get::<Children>(entity).into_iter().flatten();
    children.any(|&child| world.get::<Transform>(child).is_none() || has_gap(world, child))
}

/// Adds the length of each list to `listed`, by its kind.
fn compare_lists(ours: &Twin, stock: &Twin, frame: usize, listed: &mut BTreeMap<&str, usize>) {
    for &viewer in ours.game.viewers() {
        let [ours, stock] = [ours, stock].map(|twin| lists(twin.app.world(), viewer));
        assert!(
            stock.keys().all(|it| ours.contains_key(it)),
            "frame {frame}: {viewer} lacks a list"
        );
        for (name, list) in ours {
            // Which classes have an empty list depends, in Bevy, on what other cameras saw.
            let expected = stock.get(&name).copied().or((name.0 == "camera").then_some(&[]));
            let context = || format!("frame {frame}: {name:?} of {viewer}");
            assert_same_list(
                list,
                expected.unwrap_or_else(|| panic!("{} is extra", context())),
                context,
            );
            *listed.entry(name.0).or_default() += list.len();
        }
    }
}

fn race(plugin: SwathePlugin, seeds: Range<u64>, frames: usize, rules: Rules) {
    let mut listed = BTreeMap::new();
    for seed in seeds {
        println!("seed {seed}");
        let mut twins = [Some(plugin), None].map(|plugin| Twin::new(plugin, seed, rules));
        for frame in 0..frames {
            let has_switched = rules.switches.contains(&frame);
            twins[0].app.world_mut().resource_mut::<SwatheEnabled>().0 ^= has_switched;
            twins.iter_mut().for_each(|twin| twin.step(frame));
            let [ours, stock] = &twins;
            compare_entities(ours, stock, frame, has_switched);
            compare_lists(ours, stock, frame, &mut listed);
        }
    }
    for kind in ["camera", "cascade", "face", "spot"] {
        assert!(listed[kind] > 20 * frames, "the game gave too little to compare: {listed:?}");
    }
}

#[test]
fn every_frame_is_as_in_stock_bevy() {
    let seeds = std::env::var("SWATHE_SEEDS").map_or(2, |count| count.parse().unwrap());
    race(SwathePlugin::default(), 0..seeds, 80, USUAL);
}

#[test]
fn so_it_is_with_no_tree() {
    race(SwathePlugin::default(), 105..106, 80, Rules { queries: false, ..USUAL });
}

/// The plugin goes by the highest index to decide whether to use threads.
#[test]
fn so_it_is_on_threads() {
    race(SwathePlugin::default(), 100..101, 40, Rules { first_index: 110_000, ..USUAL });
}

#[test]
fn shadows_follow_edits_that_come_after_the_cameras() {
    race(SwathePlugin::default(), 104..105, 20, Rules { edits_late: true, ..USUAL });
}

#[test]
fn it_can_be_switched_off_and_on() {
    let switches = &[3, 4, 5, 7, 12, 22, 27, 32];
    race(SwathePlugin::default(), 105..106, 36, Rules { switches, ..USUAL });
}

#[test]
fn each_part_can_be_left_to_bevy() {
    let all = SwathePlugin::default();
    race(all.with_propagation(false), 101..102, 20, USUAL);
    race(all.with_camera_culling(false), 102..103, 20, USUAL);
    race(all.with_shadow_culling(false), 103..104, 20, USUAL);
}
