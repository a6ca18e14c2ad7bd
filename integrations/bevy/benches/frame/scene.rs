//! A world of 4 km by 4 km: meshes in trees of 1 to 8, a turning camera, a sun and four lamps.

use bevy_asset::Assets;
use bevy_camera::primitives::Aabb;
use bevy_camera::visibility::NoCpuCulling;
use bevy_camera::{Camera3d, PerspectiveProjection, Projection};
use bevy_ecs::prelude::*;
use bevy_light::{CascadeShadowConfigBuilder, DirectionalLight, PointLight, SpotLight};
use bevy_math::{Quat, Vec3};
use bevy_mesh::{Mesh, Mesh3d};
use bevy_transform::prelude::*;
use fastrand::Rng;

#[derive(Clone, Copy)]
pub struct Recipe {
    pub name: &'static str,
    pub entities: usize,
    /// The share of the roots that move in each frame.
    pub moving: f32,
    /// Whether they jump to anywhere, and do not drive on.
    pub teleports: bool,
    /// How many entities are reparented, how many despawned and how many spawned in each frame.
    pub churn: usize,
    pub has_lights: bool,
    /// Whether the meshes have `NoCpuCulling`, in the stock app and with the plugin.
    pub leaves_culling_to_the_gpu: [bool; 2],
    /// How many occluders stand among the meshes.
    pub buildings: usize,
    /// Whether every schedule is timed, with a model of extraction, and not only `PostUpdate`.
    pub is_whole_frame: bool,
}

pub struct Scene {
    recipe: Recipe,
    has_plugin: bool,
    rng: Rng,
    camera: Entity,
    roots: Vec<Entity>,
    leaves: Vec<Entity>,
}

impl Scene {
    pub fn new(world: &mut World, recipe: Recipe, has_plugin: bool) -> Self {
        let lens = PerspectiveProjection { aspect_ratio: 16.0 / 9.0, ..Default::default() };
        let eye = Transform::from_xyz(0.0, 20.0, 0.0);
        let camera = world.spawn((Camera3d::default(), Projection::Perspective(lens), eye)).id();
        if recipe.has_lights {
            spawn_lights(world, camera);
        }
        let mut scene = Self {
            recipe,
            has_plugin,
            rng: Rng::with_seed(1),
            camera,
            roots: vec![],
            leaves: vec![],
        };
        let mut left = recipe.entities;
        while left > 0 {
            let mut tree = vec![scene.spawn(world, None)];
            for _ in 1..scene.rng.usize(1..=8).min(left) {
                let parent = tree[scene.rng.usize(..tree.len())];
                tree.push(scene.spawn(world, Some(parent)));
            }
            left -= tree.len();
            scene.roots.push(tree[0]);
            scene.leaves.extend(tree[1..].last());
        }
        let block =
            world.resource_mut::<Assets<Mesh>>().add(bevy_shape::Cuboid::new(30.0, 90.0, 30.0));
        for _ in 0..recipe.buildings {
            let place = Transform::from_translation(scene.anywhere());
            world.spawn((Mesh3d(block.clone()), place, swathe_bevy::Occluder));
        }
        scene.rng.shuffle(&mut scene.roots);
        scene
    }

    fn point(&mut self, reach: Vec3) -> Vec3 {
        reach * Vec3::from_array([(); 3].map(|()| self.rng.f32() * 2.0 - 1.0))
    }

    fn anywhere(&mut self) -> Vec3 {
        self.point(Vec3::new(2000.0, 20.0, 2000.0))
    }

    fn spawn(&mut self, world: &mut World, parent: Option<Entity>) -> Entity {
        let place = if parent.is_some() { self.point(Vec3::splat(3.0)) } else { self.anywhere() };
        let rotation = Quat::from_rotation_y(self.rng.f32() * std::f32::consts::TAU);
        let half = Vec3::splat(1.5) + self.point(Vec3::splat(0.5));
        let transform = Transform::from_translation(place).with_rotation(rotation);
        let mesh = (Mesh3d::default(), Aabb::from_min_max(-half, half), transform);
        match (
            parent.map(ChildOf),
            self.recipe.leaves_culling_to_the_gpu[usize::from(self.has_plugin)],
        ) {
            (Some(parent), false) => world.spawn((mesh, parent)).id(),
            (Some(parent), true) => world.spawn((mesh, parent, NoCpuCulling)).id(),
            (None, false) => world.spawn(mesh).id(),
            (None, true) => world.spawn((mesh, NoCpuCulling)).id(),
        }
    }

    pub fn play(&mut self, world: &mut World) {
        world.get_mut::<Transform>(self.camera).unwrap().rotate_y(0.01);
        for mover in 0..(self.roots.len() as f32 * self.recipe.moving) as usize {
            let mut transform = world.get_mut::<Transform>(self.roots[mover]).unwrap();
            let ahead = transform.translation + transform.forward() * 0.2;
            transform.translation = if self.recipe.teleports { self.anywhere() } else { ahead };
        }
        for _ in 0..self.recipe.churn {
            let [adopted, replaced] = [(); 2].map(|()| self.rng.usize(..self.leaves.len()));
            let parents = [(); 2].map(|()| self.roots[self.rng.usize(..self.roots.len())]);
            world.entity_mut(self.leaves[adopted]).insert(ChildOf(parents[0]));
            world.despawn(self.leaves[replaced]);
            self.leaves[replaced] = self.spawn(world, Some(parents[1]));
        }
    }
}

/// The lamps go round with the camera, so they are always in view.
fn spawn_lights(world: &mut World, camera: Entity) {
    let (shadow_maps_enabled, range) = (true, 50.0);
    world.spawn((
        DirectionalLight { shadow_maps_enabled, ..Default::default() },
        CascadeShadowConfigBuilder {
            num_cascades: 4,
            maximum_distance: 500.0,
            ..Default::default()
        }
        .build(),
        Transform::IDENTITY.looking_to(Vec3::new(0.4, -1.0, 0.3), Vec3::Y),
    ));
    for x in [-30.0, 30.0] {
        let at = |z| (Transform::from_xyz(x, 0.0, z), ChildOf(camera));
        world.spawn((PointLight { range, shadow_maps_enabled, ..Default::default() }, at(-80.0)));
        world.spawn((SpotLight { range, shadow_maps_enabled, ..Default::default() }, at(-140.0)));
    }
}
