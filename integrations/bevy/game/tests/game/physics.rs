//! The same game on `bevy_rapier3d` and on `avian3d`, with the plugin and without it.

use std::time::Duration;

use avian3d::prelude as avian;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy::transform::systems::sync_simple_transforms;
use bevy_rapier3d::prelude as rapier;
use swathe_bevy::{SwatheEnabled, SwathePlugin};

use crate::twins::copies;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Swathe {
    Absent,
    First,
    Last,
    OffAndOn,
}

/// What differs between the two engines.
struct Engine {
    body: fn(&mut EntityWorldMut),
    ball: fn(&mut EntityWorldMut),
    floor: fn(&mut EntityWorldMut),
}

const RAPIER: Engine = Engine {
    body: |it| _ = it.insert(rapier::RigidBody::Dynamic),
    ball: |it| _ = it.insert(rapier::Collider::ball(0.5)),
    floor: |it| {
        _ = it.insert((rapier::RigidBody::Fixed, rapier::Collider::cuboid(50.0, 0.5, 50.0)))
    },
};

const AVIAN: Engine = Engine {
    body: |it| _ = it.insert(avian::RigidBody::Dynamic),
    ball: |it| _ = it.insert(avian::Collider::sphere(0.5)),
    floor: |it| {
        _ = it.insert((avian::RigidBody::Static, avian::Collider::cuboid(100.0, 1.0, 100.0)))
    },
};

const FRAMES: usize = 45;

/// Drops three bodies on a floor, teleports them on the way, and returns every frame's places of:
/// a ball and its child, a ball that has a parent, and a cart and the child that is its collider.
/// It also returns how many copies of Bevy's propagation `PostUpdate` runs.
fn play(
    swathe: Swathe,
    engine: &Engine,
    add_physics: fn(&mut App),
) -> (Vec<[(Transform, GlobalTransform); 5]>, usize) {
    let mut app = App::new();
    if swathe == Swathe::First {
        app.add_plugins(SwathePlugin::default());
    }
    add_physics(app.add_plugins((MinimalPlugins, TransformPlugin)));
    if let Swathe::Last | Swathe::OffAndOn = swathe {
        app.add_plugins(SwathePlugin::default());
    }
    app.finish();
    app.update();

    // Rapier numbers new colliders in a query's order, which even one more resource can change. Its
    // rounding depends on which of two is first, so the floor gets a step's lead.
    (engine.floor)(&mut app.world_mut().spawn(Transform::from_xyz(0.0, -1.5, 0.0)));
    app.insert_resource(TimeUpdateStrategy::FixedTimesteps(1)).update();

    let mut spawn =
        |[x, y]: [f32; 2], parent: Option<Entity>, parts: &[fn(&mut EntityWorldMut)]| {
            let mut entity = app.world_mut().spawn(Transform::from_xyz(x, y, 0.0));
            parent.map(|parent| entity.insert(ChildOf(parent)));
            parts.iter().for_each(|add| add(&mut entity));
            entity.id()
        };
    let ball = spawn([10.0, 0.0], None, &[engine.body, engine.ball]);
    let child = spawn([0.0, 2.0], Some(ball), &[]);
    let ship = spawn([-20.0, 0.0], None, &[]);
    let cargo = spawn([1.0, 0.0], Some(ship), &[engine.body, engine.ball]);
    let cart = spawn([30.0, 1.0], None, &[engine.body]);
    let wheel = spawn([0.0, -1.0], Some(cart), &[engine.ball]);

    let places = Vec::from_iter((0..FRAMES).map(|frame| {
        // A frame has no fixed step, one or two.
        let length = Duration::from_millis([20, 5, 20, 30][frame % 4]);
        app.insert_resource(TimeUpdateStrategy::ManualDuration(length));
        app.insert_resource(SwatheEnabled(swathe != Swathe::OffAndOn || frame % 7 < 4));
        let teleported = match frame {
            6 => &[ball, cargo][..],
            9 => &[cart],
            _ => &[],
        };
        for &body in teleported {
            app.world_mut().get_mut::<Transform>(body).unwrap().translation.z = 7.0;
        }
        app.update();
        let world = app.world();
        [ball, child, cargo, cart, wheel]
            .map(|it| (*world.get(it).unwrap(), *world.get(it).unwrap()))
    }));
    (places, copies(&app, sync_simple_transforms))
}

fn assert_as_in_stock_bevy(engine: &Engine, add_physics: fn(&mut App)) {
    let (stock, stock_copies) = play(Swathe::Absent, engine, add_physics);
    let resting = [[10.0, -0.5], [10.0, 1.5], [-19.0, -0.5], [30.0, 0.5], [30.0, -0.5]];
    for ((_, global), [x, y]) in stock[FRAMES - 1].into_iter().zip(resting) {
        let place = global.translation();
        assert!(place.distance(Vec3::new(x, y, 7.0)) < 0.1, "stock Bevy leaves it at {place}");
    }
    for swathe in [Swathe::First, Swathe::Last, Swathe::OffAndOn] {
        let (ours, our_copies) = play(swathe, engine, add_physics);
        assert_eq!(our_copies + 1, stock_copies, "{swathe:?}: just one copy is replaced");
        for (frame, (ours, stock)) in ours.iter().zip(&stock).enumerate() {
            assert_eq!(ours, stock, "{swathe:?}, frame {frame}");
        }
    }
}

#[test]
fn rapier_in_post_update() {
    assert_as_in_stock_bevy(&RAPIER, |app| {
        _ = app.add_plugins(<rapier::RapierPhysicsPlugin>::default())
    });
}

#[test]
fn rapier_in_a_fixed_schedule() {
    assert_as_in_stock_bevy(&RAPIER, |app| {
        app.add_plugins(<rapier::RapierPhysicsPlugin>::default().in_fixed_schedule());
    });
}

#[test]
fn avian_in_post_update() {
    assert_as_in_stock_bevy(&AVIAN, |app| {
        _ = app.add_plugins(avian::PhysicsPlugins::new(PostUpdate))
    });
}

#[test]
fn avian_in_a_fixed_schedule() {
    assert_as_in_stock_bevy(&AVIAN, |app| _ = app.add_plugins(avian::PhysicsPlugins::default()));
}
