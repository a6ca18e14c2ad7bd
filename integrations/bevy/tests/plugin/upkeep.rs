//! A scene that is large enough for threads, through storms and calms that drop and build the tree.

use bevy_app::App;
use bevy_camera::Camera3d;
use bevy_camera::primitives::Aabb;
use bevy_camera::visibility::ViewVisibility;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemState;
use bevy_light::{DirectionalLight, PointLight};
use bevy_math::{Quat, Vec3};
use bevy_mesh::Mesh3d;
use bevy_transform::components::TransformTreeChanged;
use bevy_transform::prelude::*;
use fastrand::Rng;
use swathe_bevy::{SpatialQuery, SwathePlugin};

use crate::app_with;
use crate::compare::{lists, marked};

struct Game {
    app: App,
    rng: Rng,
    viewers: [Entity; 3],
    meshes: Vec<Entity>,
}

impl Game {
    fn new(plugin: Option<SwathePlugin>) -> Self {
        let mut app = app_with(plugin);
        app.update();
        let (world, shadow_maps_enabled) = (app.world_mut(), true);
        while world.spawn_empty().id().index_u32() < 1000 {}
        let lamp = PointLight { range: 30.0, shadow_maps_enabled, ..Default::default() };
        let viewers = [
            world.spawn(Camera3d::default()).id(),
            world.spawn(DirectionalLight { shadow_maps_enabled, ..Default::default() }).id(),
            world.spawn((lamp, Transform::from_xyz(0.0, 0.0, -20.0))).id(),
        ];
        let mut game = Self { app, rng: Rng::with_seed(1), viewers, meshes: Vec::new() };
        game.spawn(4000);
        game
    }

    fn anywhere(&mut self) -> Transform {
        let point = Vec3::from_array([(); 3].map(|()| self.rng.f32() * 100.0 - 50.0));
        Transform::from_translation(point)
            .with_rotation(Quat::from_rotation_y(self.rng.f32() * 6.0))
    }

    /// Parents are anywhere in the tables, so that trees cross from one thread's rows to another's.
    fn spawn(&mut self, count: usize) {
        let aabb = Aabb::from_min_max(-Vec3::ONE, Vec3::new(3.0, 1.0, 1.0));
        for _ in 0..count {
            let (place, parent) = (self.anywhere(), self.rng.choice(&self.meshes));
            let mut mesh = self.app.world_mut().spawn((Mesh3d::default(), aabb, place));
            if let Some(&parent) = parent.filter(|_| self.rng.u8(..4) != 0) {
                mesh.insert(ChildOf(parent));
            }
            self.meshes.push(mesh.id());
        }
    }

    fn keep(&mut self, count: usize) {
        let world = self.app.world_mut();
        self.meshes.drain(count..).for_each(|mesh| _ = world.try_despawn(mesh));
    }

    fn play(&mut self, frame: usize) -> impl PartialEq + use<> {
        let jumpers = match frame {
            2..8 | 60..64 => self.meshes.len(),
            _ => 3,
        };
        match frame {
            55 | 66 => self.keep(200),
            58 | 70 => self.spawn(1500),
            _ => {}
        }
        for _ in 0..jumpers {
            let (place, mesh) = (self.anywhere(), self.meshes[self.rng.usize(..self.meshes.len())]);
            *self.app.world_mut().get_mut(mesh).unwrap() = place;
        }
        let edited = self.app.world_mut().increment_change_tick();
        self.app.update();
        let world = self.app.world();
        let meshes = Vec::from_iter(self.meshes.iter().map(|&mesh| {
            let tree = marked::<TransformTreeChanged>(world, mesh, edited);
            let seen = marked::<ViewVisibility>(world, mesh, edited);
            (marked::<GlobalTransform>(world, mesh, edited), tree, seen)
        }));
        let lists = self.viewers.iter().flat_map(|&it| lists(world, it).into_values());
        (meshes, Vec::from_iter(lists.filter(|it| !it.is_empty()).map(<[_]>::to_vec)))
    }

    fn assert_that_queries_find_all(&mut self) {
        let mut state = SystemState::<SpatialQuery>::new(self.app.world_mut());
        let world = self.app.world();
        let query = state.get(world).unwrap();
        assert_eq!(query.in_sphere(Vec3::ZERO, 1e5).count(), self.meshes.len());
        for &mesh in self.meshes.iter().step_by(20) {
            let place = world.get::<GlobalTransform>(mesh).unwrap().translation();
            assert!(query.in_sphere(place, 0.1).any(|it| it == mesh), "{mesh} is lost");
        }
    }
}

#[test]
fn storms_and_calms_change_no_result() {
    let [mut ours, mut stock] = [Some(SwathePlugin::default()), None].map(Game::new);
    for frame in 0..74 {
        assert!(ours.play(frame) == stock.play(frame), "frame {frame}");
        if matches!(frame, 54 | 56 | 57 | 63 | 64 | 68 | 73) {
            ours.assert_that_queries_find_all();
        }
    }
}
