//! Times a pointer's ray in Bevy's mesh picking and in the plugin's, among 100,000 meshes.
//!
//! `cargo bench -p swathe-bevy --features picking --bench picking`

#[path = "../tests/plugin/headless.rs"]
mod headless;

use std::time::Instant;

use bevy_app::{App, PreUpdate};
use bevy_asset::Assets;
use bevy_camera::Camera3d;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::SingleThreadedExecutor;
use bevy_math::{Dir3, Quat, Vec3};
use bevy_mesh::{Mesh, Mesh3d, Meshable};
use bevy_picking::backend::PointerHits;
use bevy_picking::backend::ray::{RayId, RayMap};
use bevy_picking::mesh_picking::MeshPickingPlugin;
use bevy_picking::pointer::PointerId;
use bevy_shape::{Ray3d, Sphere};
use bevy_transform::prelude::*;
use fastrand::Rng;
use swathe_bevy::SwathePlugin;

const MESHES: usize = 100_000;
const ASSETS: usize = 10;
const SIDE: f32 = 1000.0;
const EYE: Vec3 = Vec3::new(0.0, 30.0, SIDE / 2.0);
/// The apps take turns of this many rays, so that both meet the same noise.
const TURN: usize = 50;
const TURNS: usize = 8;

struct Runner {
    app: App,
    camera: Entity,
    /// The middles of the meshes that are straight ahead.
    targets: Vec<Vec3>,
    microseconds: Vec<f64>,
    hits: Vec<(u32, f32)>,
}

/// The number of a mesh, which is the same in both apps.
#[derive(Component)]
struct Number(u32);

impl Runner {
    fn new(mesh: &Mesh, has_plugin: bool) -> Self {
        let mut app = App::new();
        headless::add_bevy(&mut app).add_plugins(MeshPickingPlugin);
        app.init_resource::<RayMap>().add_message::<PointerHits>();
        app.edit_schedule(PreUpdate, |it| _ = it.set_executor(SingleThreadedExecutor::new()));
        if has_plugin {
            app.add_plugins(SwathePlugin::default());
        }
        let (world, mut rng, mut targets) = (app.world_mut(), Rng::with_seed(1), Vec::new());
        let assets = [(); ASSETS].map(|()| world.resource_mut::<Assets<Mesh>>().add(mesh.clone()));
        let aabb = bevy_camera::primitives::MeshAabb::get_aabb(mesh).unwrap();
        for (number, asset) in (0..).zip(assets.iter().cycle().take(MESHES)) {
            let place = Vec3::new(rng.f32() - 0.5, 0.0, rng.f32() - 0.5) * SIDE;
            let turned = Transform::from_rotation(Quat::from_rotation_y(rng.f32() * 6.0));
            let mesh = (Mesh3d(asset.clone()), aabb, bevy_camera::visibility::NoAutoAabb);
            world.spawn((Number(number), mesh, turned.with_translation(place)));
            targets.extend((place.x.abs() < 0.3 * (EYE.z - 100.0 - place.z)).then_some(place));
        }
        let camera = world.spawn((Camera3d::default(), Transform::from_translation(EYE))).id();
        app.update();
        Self { app, camera, targets, microseconds: Vec::new(), hits: Vec::new() }
    }

    fn take_turn(&mut self) {
        let world = self.app.world_mut();
        for target in self.targets.drain(..TURN) {
            let ray = Ray3d::new(EYE, Dir3::new(target - EYE).unwrap());
            world
                .resource_mut::<RayMap>()
                .map
                .insert(RayId::new(self.camera, PointerId::Mouse), ray);
            let start = Instant::now();
            world.run_schedule(PreUpdate);
            self.microseconds.push(start.elapsed().as_secs_f64() * 1e6);
            let sent = Vec::from_iter(world.resource_mut::<Messages<PointerHits>>().drain());
            let picks = sent.iter().flat_map(|hits| &hits.picks);
            self.hits
                .extend(picks.map(|(it, hit)| (world.get::<Number>(*it).unwrap().0, hit.depth)));
        }
    }

    /// Returns the median time, the mean and the longest.
    fn times(&mut self) -> [f64; 3] {
        let times = &mut self.microseconds;
        times.sort_by(f64::total_cmp);
        [
            times[times.len() / 2],
            times.iter().sum::<f64>() / times.len() as f64,
            times[times.len() - 1],
        ]
    }
}

fn main() {
    println!(
        "Times of `PreUpdate` in µs, on {} compute threads. The plugin's follow Bevy's.\n",
        headless::THREADS
    );
    println!(
        "| triangles a mesh | hits a ray | median | ratio | mean, with builds | ratio | longest |"
    );
    println!("|---|---|---|---|---|---|---|");
    for (sectors, stacks) in [(6, 2), (32, 17), (160, 64)] {
        let mesh = Sphere::new(1.0).mesh().uv(sectors, stacks);
        let [mut stock, mut ours] = [false, true].map(|has_plugin| Runner::new(&mesh, has_plugin));
        for _ in 0..TURNS {
            stock.take_turn();
            ours.take_turn();
        }
        assert!(stock.hits == ours.hits, "the apps pick different things");
        let (stock_times, times) = (stock.times(), ours.times());
        let pair = |at: usize| format!("{:.0}, {:.1}", stock_times[at], times[at]);
        println!(
            "| {} | {:.1} | {} | {:.0}x | {} | {:.0}x | {} |",
            mesh.indices().unwrap().len() / 3,
            ours.hits.len() as f64 / (TURN * TURNS) as f64,
            pair(0),
            stock_times[0] / times[0],
            pair(1),
            stock_times[1] / times[1],
            pair(2),
        );
    }
}
