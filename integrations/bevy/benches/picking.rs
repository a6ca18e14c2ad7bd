//! Times one ray among 100,000 meshes, in Bevy and with the plugin: a pointer's, and a game's own.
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
use bevy_picking::mesh_picking::ray_cast::{MeshRayCast, MeshRayCastSettings};
use bevy_picking::pointer::PointerId;
use bevy_shape::{Ray3d, Sphere};
use bevy_transform::prelude::*;
use fastrand::Rng;
use swathe_bevy::{SpatialQuery, SwathePlugin, Triangles};

const MESHES: usize = 100_000;
const ASSETS: usize = 10;
const SIDE: f32 = 1000.0;
const EYE: Vec3 = Vec3::new(0.0, 30.0, SIDE / 2.0);
/// The apps take turns of this many rays, so that both meet the same noise.
const TURN: usize = 50;
const TURNS: usize = 8;

/// Casts a ray, and returns what it hits and how far away.
type Cast = fn(&mut World, Ray3d) -> Vec<(Entity, f32)>;

fn pick(world: &mut World, ray: Ray3d) -> Vec<(Entity, f32)> {
    world.resource_mut::<RayMap>().map.values_mut().for_each(|it| *it = ray);
    world.run_schedule(PreUpdate);
    let mut sent = world.resource_mut::<Messages<PointerHits>>();
    sent.drain().flat_map(|hits| hits.picks).map(|(entity, hit)| (entity, hit.depth)).collect()
}

fn mesh_ray_cast(world: &mut World, ray: Ray3d) -> Vec<(Entity, f32)> {
    let system = |In(ray), mut meshes: MeshRayCast| {
        let hits = meshes.cast_ray(ray, &MeshRayCastSettings::default());
        hits.first().map(|(entity, hit)| (*entity, hit.distance))
    };
    Vec::from_iter(world.run_system_cached_with(system, ray).unwrap())
}

fn spatial_query(world: &mut World, ray: Ray3d) -> Vec<(Entity, f32)> {
    let system = |In(ray), meshes: SpatialQuery<(), Triangles>| {
        meshes.cast_ray(ray, f32::INFINITY).map(|hit| (hit.entity, hit.distance))
    };
    Vec::from_iter(world.run_system_cached_with(system, ray).unwrap())
}

struct Runner {
    app: App,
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
        let pointer = RayId::new(camera, PointerId::Mouse);
        app.update();
        app.world_mut().resource_mut::<RayMap>().map.insert(pointer, Ray3d::new(EYE, Dir3::Y));
        Self { app, targets, microseconds: Vec::new(), hits: Vec::new() }
    }

    fn take_turn(&mut self, cast: Cast) {
        let world = self.app.world_mut();
        for target in self.targets.drain(..TURN) {
            let ray = Ray3d::new(EYE, Dir3::new(target - EYE).unwrap());
            let start = Instant::now();
            let hits = cast(world, ray);
            self.microseconds.push(start.elapsed().as_secs_f64() * 1e6);
            let number = |entity| world.get::<Number>(entity).unwrap().0;
            self.hits.extend(hits.into_iter().map(|(entity, distance)| (number(entity), distance)));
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
        "Times in µs, on {} compute threads. The plugin's follow Bevy's.\n",
        headless::THREADS
    );
    println!("| job | triangles a mesh | hits a ray | median | ratio | mean | ratio | longest |");
    println!("|---|---|---|---|---|---|---|---|");
    race("picking", [pick, pick], 0.0);
    race("first hit", [mesh_ray_cast, spatial_query], 0.05);
}

/// The two apps must hit the same meshes, at distances that differ by no more than `tolerance`.
fn race(job: &str, casts: [Cast; 2], tolerance: f32) {
    for (sectors, stacks) in [(6, 2), (32, 17), (160, 64)] {
        let mesh = Sphere::new(1.0).mesh().uv(sectors, stacks);
        let [mut stock, mut ours] = [false, true].map(|has_plugin| Runner::new(&mesh, has_plugin));
        for _ in 0..TURNS {
            stock.take_turn(casts[0]);
            ours.take_turn(casts[1]);
        }
        assert_eq!(stock.hits.len(), ours.hits.len());
        for (a, b) in stock.hits.iter().zip(&ours.hits) {
            assert!(a.0 == b.0 && (a.1 - b.1).abs() <= tolerance, "{job}: {a:?} and {b:?}");
        }
        let (stock_times, times) = (stock.times(), ours.times());
        let pair = |at: usize| format!("{:.0}, {:.1}", stock_times[at], times[at]);
        println!(
            "| {job} | {} | {:.1} | {} | {:.0}x | {} | {:.0}x | {} |",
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
