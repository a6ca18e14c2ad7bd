//! Beside plugins that run their own copies of Bevy's propagation, and games that write a
//! `GlobalTransform` by hand. Every value and mark must be stock Bevy's.

use bevy_app::{App, FixedPostUpdate, PostStartup, PostUpdate, Update};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy_transform::components::TransformTreeChanged;
use bevy_transform::prelude::*;
use bevy_transform::systems::{
    StaticTransformOptimizations, mark_dirty_trees, propagate_parent_transforms,
    sync_simple_transforms,
};
use fastrand::Rng;
use swathe_bevy::SwathePlugin;

use crate::compare::marked;

/// A stand-in for a physics plugin: it propagates, reads the results, and moves some bodies.
#[derive(Clone, Copy, Debug)]
enum Physics {
    None,
    /// Its copies rely on the marks that Bevy's leave.
    LikeRapier(InternedScheduleLabel),
    LikeAvian(InternedScheduleLabel),
}

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct Step;

/// The number of an entity, which is the same in both apps.
#[derive(Component)]
struct Number(usize);

/// What the physics found marked as changed, in each of its steps.
#[derive(Resource, Default, Debug, PartialEq)]
struct Readings(Vec<Vec<(usize, GlobalTransform)>>);

fn step(
    mut bodies: Query<(&Number, Ref<GlobalTransform>, &mut Transform)>,
    mut readings: ResMut<Readings>,
) {
    let mut reading = Vec::new();
    for (&Number(number), global, mut transform) in &mut bodies {
        reading.extend(global.is_changed().then_some((number, *global)));
        if number.is_multiple_of(16) {
            transform.translation.y -= 1.0;
        }
    }
    reading.sort_by_key(|&(number, _)| number);
    readings.0.push(reading);
}

impl Physics {
    fn add_to(self, app: &mut App) {
        let all_three = (mark_dirty_trees, propagate_parent_transforms, sync_simple_transforms);
        let (schedule, systems) = match self {
            Self::None => return,
            Self::LikeRapier(schedule) => {
                (schedule, (sync_simple_transforms, propagate_parent_transforms, step).chain())
            }
            Self::LikeAvian(schedule) => {
                (schedule, (all_three.chain().run_if(|| true), step).chain())
            }
        };
        app.add_systems(schedule, systems.in_set(Step));
        app.configure_sets(schedule, Step.before(TransformSystems::Propagate));
    }
}

struct Game {
    app: App,
    rng: Rng,
    entities: Vec<Entity>,
}

impl Game {
    /// `order` names the plugins to add: Bevy's, the physics and swathe's.
    fn new(order: &str, physics: Physics) -> Self {
        crate::headless::start_threads();
        let mut app = App::new();
        for plugin in order.chars() {
            match plugin {
                'b' => _ = app.add_plugins(TransformPlugin),
                'p' => physics.add_to(&mut app),
                _ => _ = app.add_plugins(SwathePlugin::default()),
            }
        }
        // Frames take none, one and two fixed steps in turn.
        let fixed_steps = |world: &mut World, mut frame: Local<u32>| {
            *frame += 1;
            (0..*frame % 3).for_each(|_| _ = world.try_run_schedule(FixedPostUpdate));
        };
        app.init_resource::<Readings>().add_systems(Update, fixed_steps);
        let mut game = Self { app, rng: Rng::with_seed(1), entities: Vec::new() };
        (0..60).for_each(|_| game.spawn());
        game
    }

    fn spawn(&mut self) {
        let number = self.entities.len();
        let transform = Transform::from_xyz(self.rng.f32(), 0.0, 0.0);
        let mut entity = self.app.world_mut().spawn((Number(number), transform));
        if number > 0 && self.rng.u8(..4) != 0 {
            entity.insert(ChildOf(self.entities[self.rng.usize(..number)]));
        }
        self.entities.push(entity.id());
    }

    fn edit(&mut self) {
        let number = self.rng.usize(1..self.entities.len());
        let (earlier, x) = (self.entities[self.rng.usize(..number)], self.rng.f32());
        let mut entity = self.app.world_mut().entity_mut(self.entities[number]);
        match self.rng.u8(..10) {
            0 => self.spawn(),
            1 => _ = entity.insert(ChildOf(earlier)),
            2 => _ = entity.remove::<ChildOf>(),
            3 => _ = entity.insert(ChildOf(earlier)).remove::<ChildOf>(),
            4 => entity.get_mut::<Transform>().unwrap().set_changed(),
            5 => entity.get_mut::<Transform>().unwrap().translation.x = x,
            6 => entity.get_mut::<GlobalTransform>().unwrap().set_changed(),
            _ => *entity.get_mut().unwrap() = GlobalTransform::from_xyz(0.0, 0.0, x),
        }
    }

    /// Plays a frame, and returns each entity's `GlobalTransform` and marks.
    fn play(&mut self, frame: usize) -> Vec<impl PartialEq + std::fmt::Debug + use<>> {
        (0..frame % 7).for_each(|_| self.edit());
        if frame == 55 {
            self.app.insert_resource(StaticTransformOptimizations::Disabled);
        }
        let edited = self.app.world_mut().increment_change_tick();
        self.app.update();
        let world = self.app.world();
        Vec::from_iter(self.entities.iter().map(|&entity| {
            let tree = marked::<TransformTreeChanged>(world, entity, edited);
            (marked::<GlobalTransform>(world, entity, edited), tree)
        }))
    }
}

fn assert_as_in_stock_bevy(physics: Physics) {
    for order in ["bps", "bsp", "sbp", "spb", "psb", "pbs"] {
        let mut ours = Game::new(order, physics);
        let mut stock = Game::new(&order.replace('s', ""), physics);
        for frame in 0..60 {
            for (number, (ours, stock)) in
                ours.play(frame).iter().zip(&stock.play(frame)).enumerate()
            {
                assert_eq!(ours, stock, "{physics:?}, {order}, frame {frame}, entity {number}");
            }
        }
        let [our_readings, readings] =
            [&ours, &stock].map(|it| it.app.world().resource::<Readings>());
        assert!(our_readings == readings, "{physics:?}, {order}: the physics read other values");
        let copies = [&ours, &stock]
            .map(|it| crate::setup::count(&it.app, PostUpdate, sync_simple_transforms));
        assert_eq!(copies[0] + 1, copies[1], "{physics:?}, {order}: just one copy is replaced");
    }
}

fn schedules() -> [InternedScheduleLabel; 3] {
    [PostStartup.intern(), PostUpdate.intern(), FixedPostUpdate.intern()]
}

#[test]
fn what_is_written_by_hand_lasts_as_long_as_in_stock_bevy() {
    assert_as_in_stock_bevy(Physics::None);
}

#[test]
fn copies_that_rely_on_bevys_marks_keep_working() {
    schedules().map(Physics::LikeRapier).into_iter().for_each(assert_as_in_stock_bevy);
}

#[test]
fn copies_that_make_their_own_marks_keep_working() {
    schedules().map(Physics::LikeAvian).into_iter().for_each(assert_as_in_stock_bevy);
}
