//! Times the whole of `PostUpdate`, in a stock app and in one with the plugin.
//!
//! `cargo bench -p swathe-bevy`, with `-- TEXT` for only the scenes whose names contain it.

#[path = "../../tests/plugin/headless.rs"]
mod headless;
mod heap;
mod scene;

use std::time::Instant;

use bevy_app::{App, MainScheduleOrder, PostUpdate};
use bevy_camera::visibility::ViewVisibility;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use scene::{Recipe, Scene};
use swathe_bevy::SwathePlugin;

const USUAL: Recipe = Recipe {
    name: "",
    entities: 100_000,
    moving: 0.01,
    teleports: false,
    churn: 50,
    has_lights: true,
};

const RECIPES: [Recipe; 8] = [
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
struct Times {
    start: Instant,
    milliseconds: Vec<f64>,
}

struct Runner {
    app: App,
    scene: Scene,
    /// The whole first update, with the startup schedules, in milliseconds.
    first_frame: f64,
    bytes: usize,
}

impl Runner {
    fn new(recipe: Recipe, plugin: Option<SwathePlugin>) -> Self {
        let bytes_before = heap::bytes_in_use();
        let mut app = App::new();
        add_clock(headless::add_bevy(&mut app));
        if let Some(plugin) = plugin {
            app.add_plugins(plugin);
        }
        let scene = Scene::new(app.world_mut(), recipe);
        let start = Instant::now();
        app.update();
        let first_frame = start.elapsed().as_secs_f64() * 1e3;

        let mut runner = Self { app, scene, first_frame, bytes: 0 };
        runner.take_turn();
        runner.bytes = heap::bytes_in_use() - bytes_before;
        runner.app.world_mut().resource_mut::<Times>().milliseconds.clear();
        runner
    }

    fn take_turn(&mut self) {
        for _ in 0..TURN {
            self.scene.play(self.app.world_mut());
            self.app.update();
        }
    }

    /// Returns the median time and the longest.
    fn times(&mut self) -> (f64, f64) {
        let times = &mut self.app.world_mut().resource_mut::<Times>().into_inner().milliseconds;
        times.sort_by(f64::total_cmp);
        (times[times.len() / 2], times[times.len() - 1])
    }

    fn visible(&mut self) -> usize {
        let world = self.app.world_mut();
        world.query::<&ViewVisibility>().iter(world).filter(|it| it.get()).count()
    }
}

fn add_clock(app: &mut App) {
    let mut order = app.world_mut().resource_mut::<MainScheduleOrder>();
    order.insert_before(PostUpdate, Clock::Start);
    order.insert_after(PostUpdate, Clock::Stop);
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

fn main() {
    let wanted = std::env::args().skip(1).find(|it| !it.starts_with('-')).unwrap_or_default();
    println!(
        "Times in ms, on {} compute threads. The plugin's follow Bevy's.\n",
        headless::THREADS
    );
    println!("| scene | visible | median | ratio | longest | first frame | more bytes an entity |");
    println!("|---|---|---|---|---|---|---|");
    for recipe in RECIPES.into_iter().filter(|recipe| recipe.name.contains(&wanted)) {
        let [mut stock, mut ours] =
            [None, Some(SwathePlugin::default())].map(|it| Runner::new(recipe, it));
        for _ in 0..TURNS {
            stock.take_turn();
            ours.take_turn();
        }
        assert_eq!(stock.visible(), ours.visible(), "the apps see different things");
        let ((stock_median, stock_longest), (median, longest)) = (stock.times(), ours.times());
        println!(
            "| {} | {} | {stock_median:.2}, {median:.2} | {:.2}x | {stock_longest:.1}, {longest:.1} | {:.0}, {:.0} | {:.0} |",
            recipe.name,
            ours.visible(),
            stock_median / median,
            stock.first_frame,
            ours.first_frame,
            (ours.bytes as f64 - stock.bytes as f64) / recipe.entities as f64,
        );
    }
}
