//! The same game on `bevy_rapier3d`, with the plugin and without it.

use std::time::Duration;

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_rapier3d::prelude::*;
use swathe_bevy::SwathePlugin;

#[derive(Clone, Copy, Debug)]
enum Swathe {
    Absent,
    First,
    Last,
}

/// Drops a ball with a child and a ball with a parent, teleports both, and returns every frame's
/// places of the first ball, its child and the second ball.
fn play(swathe: Swathe, physics: RapierPhysicsPlugin) -> Vec<[GlobalTransform; 3]> {
    let mut app = App::new();
    if let Swathe::First = swathe {
        app.add_plugins(SwathePlugin::default());
    }
    app.add_plugins((MinimalPlugins, TransformPlugin, physics));
    if let Swathe::Last = swathe {
        app.add_plugins(SwathePlugin::default());
    }
    // Some frames have one fixed step, and some have two.
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(20)));
    app.finish();
    app.update();

    let world = app.world_mut();
    let body = || (RigidBody::Dynamic, Collider::ball(0.5));
    let ball = world.spawn((body(), Transform::from_xyz(10.0, 0.0, 0.0))).id();
    let child = world.spawn((Transform::from_xyz(0.0, 2.0, 0.0), ChildOf(ball))).id();
    let ship = world.spawn(Transform::from_xyz(-20.0, 0.0, 0.0)).id();
    let cargo = world.spawn((body(), Transform::from_xyz(1.0, 0.0, 0.0), ChildOf(ship))).id();
    Vec::from_iter((0..12).map(|frame| {
        if frame == 6 {
            for body in [ball, cargo] {
                app.world_mut().get_mut::<Transform>(body).unwrap().translation.z = 7.0;
            }
        }
        app.update();
        [ball, child, cargo].map(|entity| *app.world().get(entity).unwrap())
    }))
}

fn assert_as_in_stock_bevy(physics: fn() -> RapierPhysicsPlugin) {
    let stock = play(Swathe::Absent, physics());
    let [ball, child, cargo] = stock.last().unwrap().map(|global| global.translation());
    assert!(ball.y < -0.1, "the ball has not fallen: {ball}");
    assert_eq!([ball.xz(), child.xz()], [Vec2::new(10.0, 7.0); 2]);
    assert_eq!(cargo.xz(), Vec2::new(-19.0, 7.0));
    for swathe in [Swathe::First, Swathe::Last] {
        assert_eq!(play(swathe, physics()), stock, "{swathe:?}");
    }
}

#[test]
fn bodies_move_as_in_stock_bevy_in_post_update() {
    assert_as_in_stock_bevy(RapierPhysicsPlugin::default);
}

#[test]
fn bodies_move_as_in_stock_bevy_in_a_fixed_schedule() {
    assert_as_in_stock_bevy(|| RapierPhysicsPlugin::default().in_fixed_schedule());
}
