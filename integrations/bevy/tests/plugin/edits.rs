//! A seeded game that does everything which transforms and culling depend on.

use std::any::TypeId;

use bevy_asset::{Assets, Handle};
use bevy_camera::primitives::{Aabb, Sphere};
use bevy_camera::visibility::*;
use bevy_camera::*;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_light::*;
use bevy_math::{EulerRot, Quat, Rect, Vec3};
use bevy_mesh::{Mesh, Mesh2d, Mesh3d};
use bevy_transform::prelude::*;
use fastrand::Rng;

/// Has a visibility class of its own, as Bevy's `Sprite` does.
#[derive(Component)]
#[require(Transform, Visibility, VisibilityClass)]
#[component(on_add = add_visibility_class::<Sprite>)]
pub struct Sprite;

/// A game's own way to disable an entity.
#[derive(Component, Default)]
pub struct Asleep;

/// Changes an entity's table, and nothing else.
#[derive(Component, Default)]
pub struct Tagged;

/// Changes an entity's archetype, but not its table.
#[derive(Component, Default)]
#[component(storage = "SparseSet")]
struct Selected;

pub struct Game {
    rng: Rng,
    /// Every entity that it has spawned and that still exists.
    pub entities: Vec<Entity>,
    /// The cameras and lights among them.
    viewers: Vec<Entity>,
    cube: Handle<Mesh>,
}

impl Game {
    pub fn new(world: &mut World, seed: u64, size: usize) -> Self {
        let cube = world.resource_mut::<Assets<Mesh>>().add(bevy_shape::Cuboid::new(2.0, 3.0, 4.0));
        let mut game = Self { rng: Rng::with_seed(seed), entities: vec![], viewers: vec![], cube };
        (0..size).for_each(|_| game.spawn(world));
        (0..8).for_each(|kind| game.spawn_viewer(world, kind % 5));
        game
    }

    pub fn play(&mut self, world: &mut World, frame: usize) {
        let len = self.entities.len();
        match frame % 20 {
            // Nothing at all changes.
            5 => return,
            10 => self.entities.clone().into_iter().for_each(|entity| self.nudge(world, entity)),
            // A level is unloaded, and another takes its indices.
            15 => {
                (0..len / 5).for_each(|_| _ = world.try_despawn(self.pick()));
                self.forget_despawned(world);
                (self.entities.len()..len).for_each(|_| self.spawn(world));
            }
            _ => {}
        }
        for _ in 0..60 {
            let entity = self.pick();
            if world.get_entity(entity).is_ok() {
                self.edit(world, entity);
            }
        }
        self.forget_despawned(world);
        self.edit_viewers(world);
    }

    fn forget_despawned(&mut self, world: &World) {
        self.entities.retain(|&entity| world.get_entity(entity).is_ok());
        self.viewers.retain(|&entity| world.get_entity(entity).is_ok());
    }

    fn pick(&mut self) -> Entity {
        self.entities[self.rng.usize(..self.entities.len())]
    }

    fn vector(&mut self, reach: f32) -> Vec3 {
        Vec3::from_array([(); 3].map(|()| (self.rng.f32() * 2.0 - 1.0) * reach))
    }

    fn transform(&mut self, reach: f32) -> Transform {
        let angles = self.vector(3.2);
        Transform {
            translation: self.vector(reach) * Vec3::new(1.0, 0.3, 1.0),
            rotation: Quat::from_euler(EulerRot::YXZ, angles.y, angles.x, angles.z),
            scale: Vec3::ONE + self.vector(0.5),
        }
    }

    fn aabb(&mut self) -> Aabb {
        let length = if self.rng.u8(..20) == 0 { 15.0 } else { 1.0 };
        let half = self.vector(2.0).abs() * Vec3::new(length, 1.0, 1.0);
        Aabb { center: self.vector(1.0).into(), half_extents: half.into() }
    }

    fn layers(&mut self) -> RenderLayers {
        [0, 0, 1, 70].into_iter().filter(|_| self.rng.bool()).collect()
    }

    fn spawn(&mut self, world: &mut World) {
        let parent = (!self.entities.is_empty() && self.rng.bool()).then(|| self.pick());
        let parent = parent.filter(|&parent| world.get_entity(parent).is_ok());
        let mut entity = world.spawn(self.transform(if parent.is_some() { 8.0 } else { 80.0 }));
        match self.rng.u8(..20) {
            0 => entity.insert(Visibility::default()),
            1 => entity.insert(Mesh3d(self.cube.clone())),
            2 | 3 => entity.insert((Mesh2d::default(), self.aabb())),
            4 | 5 => entity.insert((Sprite, Aabb::from_min_max(Vec3::ZERO, Vec3::X + Vec3::Y))),
            6 => entity.insert((Sprite, Mesh3d::default(), self.aabb())),
            _ => entity.insert((Mesh3d::default(), self.aabb())),
        };
        if let Some(parent) = parent {
            entity.insert(ChildOf(parent));
        }
        self.entities.push(entity.id());
    }

    fn nudge(&mut self, world: &mut World, entity: Entity) {
        let (step, turn) = (self.vector(2.0), self.rng.f32());
        if let Some(mut transform) = world.get_mut::<Transform>(entity) {
            transform.translation += step;
            transform.rotation = (transform.rotation * Quat::from_rotation_y(turn)).normalize();
        }
    }

    fn edit(&mut self, world: &mut World, id: Entity) {
        let (other, kind) = (self.pick(), self.rng.u8(..32));
        let mut lineage =
            std::iter::successors(Some(other), |&it| Some(world.get::<ChildOf>(it)?.0));
        let can_adopt = world.get_entity(other).is_ok() && lineage.all(|ancestor| ancestor != id);
        let mut entity = world.entity_mut(id);
        let is_rare = self.rng.u8(..4) == 0;
        match kind {
            0..4 => self.spawn(world),
            4 | 5 => entity.despawn(),
            6 | 7 if can_adopt => _ = entity.insert(ChildOf(other)),
            8 => _ = entity.remove::<ChildOf>(),
            9 => _ = entity.insert(self.aabb()),
            10 => _ = entity.remove::<Aabb>(),
            11 => _ = entity.insert(self.layers()),
            12 => _ = entity.remove::<RenderLayers>(),
            13 => _ = entity.insert(VisibilityRange::abrupt(10.0, 20.0 + self.rng.f32() * 80.0)),
            14 => _ = entity.remove::<VisibilityRange>(),
            15 if is_rare => _ = entity.insert(Visibility::Hidden),
            15 => _ = entity.insert(Visibility::Visible),
            16 => toggle::<NoFrustumCulling>(&mut entity),
            17 => toggle::<NoCpuCulling>(&mut entity),
            18 => toggle::<NotShadowCaster>(&mut entity),
            19 => toggle::<Tagged>(&mut entity),
            20 => toggle::<Selected>(&mut entity),
            21 => {
                let sphere = Sphere { center: self.vector(80.0).into(), radius: 9.0 };
                entity.remove::<Aabb>().insert(sphere);
            }
            22 if is_rare => _ = entity.insert(Disabled),
            23 if is_rare => _ = entity.insert(Asleep),
            24 if is_rare => _ = entity.remove::<(Transform, GlobalTransform)>(),
            25 => self.wake_one(world),
            26 => _ = entity.get_mut::<Transform>().map(|mut same| same.set_changed()),
            27 if entity.contains::<Transform>() => {
                entity.remove::<GlobalTransform>().insert(GlobalTransform::IDENTITY);
            }
            28 if entity.contains::<VisibilityClass>() => {
                entity.insert(VisibilityClass([TypeId::of::<Sprite>()].into()));
            }
            _ => self.nudge(world, id),
        }
    }

    /// Brings back an entity that was disabled or lost its transform.
    fn wake_one(&mut self, world: &mut World) {
        let is_out = |it: EntityRef| {
            it.contains::<Disabled>() || it.contains::<Asleep>() || !it.contains::<Transform>()
        };
        let mut out = self.entities.iter().filter(|&&it| world.get_entity(it).is_ok_and(is_out));
        let Some(&top) = out.next() else { return };
        world.entity_mut(top).remove::<(Disabled, Asleep)>().insert(self.transform(30.0));
        // Stock Bevy loses the changes that were made to a subtree while it was out of reach.
        let mut subtree = vec![top];
        while let Some(entity) = subtree.pop() {
            subtree.extend(world.get::<Children>(entity).into_iter().flatten());
            _ = world.get_mut::<Transform>(entity).map(|mut same| same.set_changed());
        }
    }

    fn spawn_viewer(&mut self, world: &mut World, kind: u8) {
        let mut entity = world.spawn(self.transform(30.0).with_scale(Vec3::ONE));
        let (range, shadow_maps_enabled) = (20.0 + self.rng.f32() * 70.0, true);
        match kind {
            0 => entity.insert(Camera3d::default()),
            1 => {
                let area = Rect::new(-50.0, -30.0, 50.0, 30.0);
                let flat = OrthographicProjection { area, ..OrthographicProjection::default_2d() };
                entity.insert((Camera2d, Projection::Orthographic(flat)))
            }
            2 => {
                let num_cascades = self.rng.usize(1..4);
                let cascades = CascadeShadowConfigBuilder {
                    num_cascades,
                    maximum_distance: range,
                    ..Default::default()
                };
                let sun = DirectionalLight { shadow_maps_enabled, ..Default::default() };
                entity.insert((sun, cascades.build()))
            }
            3 => entity.insert(PointLight { range, shadow_maps_enabled, ..Default::default() }),
            _ => entity.insert(SpotLight { range, shadow_maps_enabled, ..Default::default() }),
        };
        self.viewers.push(entity.id());
    }

    fn edit_viewers(&mut self, world: &mut World) {
        self.viewers.clone().into_iter().for_each(|viewer| self.nudge(world, viewer));
        let position = self.rng.usize(..self.viewers.len());
        let mut viewer = world.entity_mut(self.viewers[position]);
        let is_on = self.rng.u8(..3) != 0;
        match self.rng.u8(..9) {
            0 | 1 => {
                viewer.despawn();
                self.viewers.remove(position);
                let kind = self.rng.u8(..5);
                self.spawn_viewer(world, kind);
            }
            2 => _ = viewer.insert(self.layers()),
            3 => toggle::<NoCpuCulling>(&mut viewer),
            4 => toggle::<ShadowLodOrigin>(&mut viewer),
            5 => _ = viewer.insert(if is_on { Visibility::Inherited } else { Visibility::Hidden }),
            _ => {
                _ = viewer.get_mut::<Camera>().map(|mut it| it.is_active = is_on);
                _ = viewer
                    .get_mut::<DirectionalLight>()
                    .map(|mut it| it.shadow_maps_enabled = is_on);
                _ = viewer.get_mut::<PointLight>().map(|mut it| it.shadow_maps_enabled = is_on);
                _ = viewer.get_mut::<SpotLight>().map(|mut it| it.shadow_maps_enabled = is_on);
            }
        }
    }

    pub fn viewers(&self) -> &[Entity] {
        &self.viewers
    }
}

fn toggle<C: Component + Default>(entity: &mut EntityWorldMut) {
    if entity.contains::<C>() {
        entity.remove::<C>();
    } else {
        entity.insert(C::default());
    }
}
