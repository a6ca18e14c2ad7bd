//! The systems, one entity at a time with glam.

use glam::{Affine3, Affine3A, Vec3, Vec3A};
use hecs::World;

use crate::components::*;
use crate::frame::{DT, SHARPNESS};
use crate::world::Game;

pub const SYSTEMS: [fn(&mut Game); 5] = [movement, damping, matrices, culling, perception];

pub fn movement(Game { world, .. }: &mut Game) {
    for (position, velocity) in world.query_mut::<(&mut Position, &Velocity)>() {
        position.0 += velocity.0 * DT;
    }
}

/// How much of the way to its target a damped value goes in one frame.
fn fraction() -> f32 {
    1.0 - (-SHARPNESS * DT).exp()
}

pub fn damp_velocities(world: &mut World) {
    let fraction = fraction();
    for (velocity, wanted) in world.query_mut::<(&mut Velocity, &WantedVelocity)>() {
        velocity.0 = velocity.0.lerp(wanted.0, fraction);
    }
}

fn damping(Game { world, .. }: &mut Game) {
    damp_velocities(world);
    let fraction = fraction();
    for (rotation, heading) in world.query_mut::<(&mut Rotation, &Heading)>() {
        rotation.0 = rotation.0.slerp(heading.0, fraction);
    }
}

pub fn matrices(Game { world, .. }: &mut Game) {
    let query = world.query_mut::<(&Scale, &Rotation, &Position, &mut Model)>();
    for (scale, rotation, position, model) in query {
        model.0 = Affine3::from_scale_rotation_translation(scale.0, rotation.0, position.0);
    }
}

pub fn culling(Game { world, sight, .. }: &mut Game) {
    for (model, bounds, visible) in world.query_mut::<(&Model, &Bounds, &mut Visible)>() {
        visible.0 = sight.shows(&padded(&model.0), bounds.0);
    }
}

pub fn perception(Game { world, sight, .. }: &mut Game) {
    for (position, seen_by) in world.query_mut::<(&Position, &mut SeenBy)>() {
        seen_by.0 = sight.guards_who_see(position.0);
    }
}

/// Not `into`, which compiles to overlapping stores that stall the loads after them.
fn padded(Affine3 { matrix3: axes, translation }: &Affine3) -> Affine3A {
    let pad = |column: &Vec3| Vec3A::new(column.x, column.y, column.z);
    Affine3A::from_cols(pad(&axes.x_axis), pad(&axes.y_axis), pad(&axes.z_axis), pad(translation))
}
