//! Passes and kernels over a query.

use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_transform::prelude::*;
use swathe::{Kernel, Lanes, Vec3xN};
use swathe_bevy::QueryBatches;

#[derive(Component)]
struct Lift(f32);

#[derive(Component)]
struct Pinned;

#[derive(Clone, Copy)]
struct Rise;

impl Kernel for Rise {
    type In = f32;
    type Out = swathe::Vec3;

    #[inline(always)]
    fn apply<L: Lanes>(&self, lift: L, position: &mut Vec3xN<L>) {
        position.y += lift;
    }
}

fn rise(mut balloons: Query<(&mut Transform, &mut Lift), Without<Pinned>>) {
    balloons.for_each_batch(|kernels, balloons| {
        let mut positions = balloons.field_with(
            |(transform, _)| transform.translation.to_array(),
            |(transform, _), position| transform.translation = Vec3::from_array(position),
        );
        kernels.run(&Rise, balloons.read_only(|(_, lift)| lift.0), &mut positions);
    });
}

#[test]
fn a_kernel_writes_and_marks_just_its_output() {
    let mut world = World::new();
    for number in 0..500 {
        let mut balloon = world.spawn((Transform::from_xyz(7.0, 1.0, 0.0), Lift(number as f32)));
        if number % 7 == 0 {
            balloon.insert(Pinned);
        }
    }
    world.clear_trackers();
    world.run_system_cached(rise).unwrap();

    let mut balloons = world.query::<(Ref<Transform>, Ref<Lift>, Has<Pinned>)>();
    assert_eq!(balloons.iter(&world).count(), 500);
    for (transform, lift, is_pinned) in balloons.iter(&world) {
        let height = if is_pinned { 1.0 } else { 1.0 + lift.0 };
        assert_eq!(transform.translation, Vec3::new(7.0, height, 0.0));
        assert_eq!((transform.is_changed(), lift.is_changed()), (!is_pinned, false));
    }
}
