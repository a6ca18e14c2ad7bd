//! The smallest app with the plugin. A game has `DefaultPlugins` in place of `TransformPlugin`.

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_transform::prelude::*;

fn main() {
    let mut app = App::new();
    app.add_plugins((TransformPlugin, swathe_bevy::SwathePlugin::default()));

    let tank = app.world_mut().spawn(Transform::from_xyz(10.0, 0.0, 0.0)).id();
    let turret = app.world_mut().spawn((Transform::from_xyz(0.0, 2.0, 0.0), ChildOf(tank))).id();
    app.update();

    let global = app.world().get::<GlobalTransform>(turret).expect("a `Transform` brings one");
    println!("the turret is at {}", global.translation());
}
