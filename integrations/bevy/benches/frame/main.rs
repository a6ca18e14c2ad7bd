//! Times the whole of `PostUpdate`, in a stock app and in one with the plugin.
//!
//! `cargo bench -p swathe-bevy`, with `-- TEXT` for only the scenes whose names contain it. An
//! argument that ends in `.glb` or `.gltf` is the crowd's model, which is otherwise made up.

mod crowd;
mod extraction;
#[path = "../../tests/plugin/headless.rs"]
mod headless;
mod heap;
mod scene;

use std::any::TypeId;
use std::time::Instant;

use bevy_app::{App, First, Last, MainScheduleOrder, PostUpdate};
use bevy_camera::Camera;
use bevy_camera::visibility::{ViewVisibility, VisibleEntities};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel, SingleThreadedExecutor};
use bevy_mesh::Mesh3d;
use crowd::Rig;
use scene::{Recipe, Scene};
use swathe_bevy::SwathePlugin;

const USUAL: Recipe = Recipe {
    name: "",
    entities: 100_000,
    moving: 0.01,
    teleports: false,
    churn: 50,
    has_lights: true,
    leaves_culling_to_the_gpu: [false; 2],
    buildings: 0,
    is_whole_frame: false,
};

const RECIPES: [Recipe; 12] = [
    Recipe { name: "1,000,000, 1% moving", entities: 1_000_000, ..USUAL },
    Recipe { name: "100,000, 1% moving", ..USUAL },
    Recipe { name: "100,000, all moving", moving: 1.0, ..USUAL },
    Recipe { name: "1,000, 10% moving", entities: 1000, moving: 0.1, ..USUAL },
    Recipe { name: "no lights, 1% moving", has_lights: false, ..USUAL },
    Recipe { name: "no lights, all moving", has_lights: false, moving: 1.0, ..USUAL },
    Recipe {
        name: "no lights, all teleporting",
        has_lights: false,
        moving: 1.0,
        teleports: true,
        ..USUAL
    },
    Recipe { name: "no lights, 5,000 respawned", has_lights: false, churn: 5000, ..USUAL },
    Recipe { name: "against NoCpuCulling", leaves_culling_to_the_gpu: [true, false], ..USUAL },
    Recipe { name: "both with NoCpuCulling", leaves_culling_to_the_gpu: [true; 2], ..USUAL },
    Recipe { name: "2,000 occluders", buildings: 2000, ..USUAL },
    Recipe { name: "whole frame, extraction modelled", is_whole_frame: true, ..USUAL },
];

/// The apps take turns of this many frames, so that both meet the same noise.
const TURN: usize = 10;
const TURNS: usize = 10;

#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Clock {
    Start,
    Stop,
}

#[derive(Resource)]
struct Loaded;

#[derive(Resource)]
struct Times {
    start: Instant,
    milliseconds: Vec<f64>,
}

/// What the game does before each frame.
type Play = Box<dyn FnMut(&mut World)>;

struct Runner {
    app: App,
    play: Play,
    /// The whole first update, with the startup schedules, in milliseconds.
    first_frame: f64,
    /// What it has allocated and not freed.
    bytes: isize,
}

impl Runner {
    fn new(has_plugin: bool, set_up: impl Fn(&mut App, bool) -> Play) -> Self {
        let bytes_before = heap::bytes_in_use();
        let mut app = App::new();
        headless::add_bevy(&mut app);
        if has_plugin {
            app.add_plugins(SwathePlugin::default());
        }
        let play = set_up(&mut app, has_plugin);
        let start = Instant::now();
        app.update();
        let first_frame = start.elapsed().as_secs_f64() * 1e3;

        let bytes = heap::bytes_in_use() - bytes_before;
        let mut runner = Self { app, play, first_frame, bytes };
        runner.take_turn();
        runner.app.world_mut().resource_mut::<Times>().milliseconds.clear();
        runner
    }

    fn take_turn(&mut self) {
        let bytes_before = heap::bytes_in_use();
        for _ in 0..TURN {
            (self.play)(self.app.world_mut());
            self.app.update();
        }
        self.bytes += heap::bytes_in_use() - bytes_before;
    }

    /// Despawns all but one tree in a hundred, and lets the app settle.
    fn unload(&mut self) {
        self.play = Box::new(|world| {
            if world.remove_resource::<Loaded>().is_some() {
                let mut roots = world
                    .query_filtered::<Entity, (With<Children>, Without<ChildOf>, Without<Camera>)>(
                    );
                let mut loners = world
                    .query_filtered::<Entity, (With<Mesh3d>, Without<ChildOf>, Without<Children>)>(
                    );
                let roots = Vec::from_iter(roots.iter(world).chain(loners.iter(world)));
                roots.chunks(100).flat_map(|it| &it[1..]).for_each(|&it| _ = world.despawn(it));
            }
        });
        self.app.insert_resource(Loaded);
        (0..3).for_each(|_| self.take_turn());
    }

    /// Returns the median time and the longest.
    fn times(&mut self) -> (f64, f64) {
        let times = &mut self.app.world_mut().resource_mut::<Times>().into_inner().milliseconds;
        times.sort_by(f64::total_cmp);
        (times[times.len() / 2], times[times.len() - 1])
    }

    /// Returns how many meshes the camera lists.
    fn listed(&mut self) -> usize {
        let world = self.app.world_mut();
        let mut cameras = world.query_filtered::<&VisibleEntities, With<Camera>>();
        cameras.iter(world).map(|it| it.len(TypeId::of::<Mesh3d>())).sum()
    }

    fn visible(&mut self) -> usize {
        let world = self.app.world_mut();
        world
            .query_filtered::<&ViewVisibility, With<Mesh3d>>()
            .iter(world)
            .filter(|it| it.get())
            .count()
    }
}

/// Times the schedules from `first` to `last`.
fn add_clock(app: &mut App, [first, last]: [InternedScheduleLabel; 2]) {
    let mut order = app.world_mut().resource_mut::<MainScheduleOrder>();
    let at = |label| order.labels.iter().position(|&it| it == label).expect("it is a main one");
    let (start, stop) = (at(first), at(last) + 1);
    order.labels.insert(stop, Clock::Stop.intern());
    order.labels.insert(start, Clock::Start.intern());
    app.insert_resource(Times { start: Instant::now(), milliseconds: Vec::new() });
    app.add_systems(Clock::Start, |mut times: ResMut<Times>| times.start = Instant::now());
    app.add_systems(Clock::Stop, |times: ResMut<Times>| {
        let Times { start, milliseconds } = times.into_inner();
        milliseconds.push(start.elapsed().as_secs_f64() * 1e3);
    });
    for clock in [Clock::Start, Clock::Stop] {
        app.edit_schedule(clock, |it| _ = it.set_executor(SingleThreadedExecutor::new()));
    }
}

/// Prints a row of the table. The apps must see the same, if `are_alike`.
fn race(name: &str, are_alike: bool, set_up: impl Fn(&mut App, bool) -> Play) {
    let [mut stock, mut ours] = [false, true].map(|has_plugin| Runner::new(has_plugin, &set_up));
    for _ in 0..TURNS {
        stock.take_turn();
        ours.take_turn();
    }
    let (stock_visible, visible) = (stock.visible(), ours.visible());
    assert!(stock_visible == visible || !are_alike, "the apps see different things");
    let (stock_listed, listed) = (stock.listed(), ours.listed());
    let ((stock_median, stock_longest), (median, longest)) = (stock.times(), ours.times());
    let world = ours.app.world_mut();
    let entities =
        world.query::<&bevy_transform::components::Transform>().iter(world).count() as isize;
    let loaded = (ours.bytes - stock.bytes) / entities;
    stock.unload();
    ours.unload();
    println!(
        "| {name} | {stock_visible}, {visible} | {stock_listed}, {listed} | {stock_median:.2}, {median:.2} | {:.2}x | {stock_longest:.1}, {longest:.1} | {:.0}, {:.0} | {loaded}, {} |",
        stock_median / median,
        stock.first_frame,
        ours.first_frame,
        (ours.bytes - stock.bytes) / entities,
    );
}

fn main() {
    let (models, wanted): (Vec<_>, Vec<_>) = (std::env::args().skip(1))
        .filter(|it| !it.starts_with('-'))
        .partition(|it| it.ends_with(".glb") || it.ends_with(".gltf"));
    let is_wanted = |name: &str| wanted.is_empty() || wanted.iter().any(|it| name.contains(it));
    println!(
        "Times in ms, on {} compute threads. The plugin's follow Bevy's.\n",
        headless::THREADS
    );
    println!(
        "| scene | visible | in the camera's list | median | ratio | longest | first frame | more bytes an entity, and after unloading |"
    );
    println!("|---|---|---|---|---|---|---|---|");
    for recipe in RECIPES.into_iter().filter(|recipe| is_wanted(recipe.name)) {
        let [stock, ours] = recipe.leaves_culling_to_the_gpu;
        race(recipe.name, stock == ours, |app, has_plugin| {
            if recipe.is_whole_frame {
                extraction::add(app);
                add_clock(app, [First.intern(), Last.intern()]);
            } else {
                add_clock(app, [PostUpdate.intern(); 2]);
            }
            let mut scene = Scene::new(app.world_mut(), recipe, has_plugin);
            Box::new(move |world| scene.play(world))
        });
    }
    let rig = models.first().map_or_else(Rig::made_up, |path| Rig::open(path));
    for (name, layers) in [("crowd, one clip each", 1), ("crowd, two clips blended", 2)] {
        if is_wanted(name) {
            race(name, true, |app, _| {
                add_clock(app, [PostUpdate.intern(); 2]);
                app.add_plugins(bevy_animation::AnimationPlugin).init_resource::<bevy_time::Time>();
                Box::new(rig.spawn(app.world_mut(), layers))
            });
        }
    }
}
