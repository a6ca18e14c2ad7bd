//! The systems, one entity at a time with glam, and Bevy's own propagation.

use bevy_ecs::prelude::*;
use bevy_transform::prelude::*;
use bevy_transform::systems::{propagate_parent_transforms, sync_simple_transforms};

use crate::components::*;
use crate::frame::{DT, SHARPNESS};
use crate::world::stage;

/// `TransformPlugin` also runs `mark_dirty_trees`. Propagation on one thread never reads its marks,
/// so it would only slow this side down.
pub fn stages() -> [Schedule; 5] {
    [
        stage(movement),
        stage((steer, turn)),
        stage((propagate_parent_transforms, sync_simple_transforms)),
        stage(culling),
        stage(perception),
    ]
}

fn movement(mut query: Query<(&mut Transform, &Velocity)>) {
    query.iter_mut().for_each(|(mut transform, velocity)| transform.translation += velocity.0 * DT);
}

fn steer(mut query: Query<(&mut Velocity, &WantedVelocity)>) {
    let fraction = 1.0 - (-SHARPNESS * DT).exp();
    query.iter_mut().for_each(|(mut velocity, wanted)| {
        velocity.0 = velocity.0.lerp(wanted.0, fraction);
    });
}

fn turn(mut query: Query<(&mut Transform, &Heading)>) {
    let fraction = 1.0 - (-SHARPNESS * DT).exp();
    query.iter_mut().for_each(|(mut transform, heading)| {
        transform.rotation = transform.rotation.slerp(heading.0, fraction);
    });
}

fn culling(sight: Res<CurrentSight>, mut query: Query<(&GlobalTransform, &Bounds, &mut Visible)>) {
    let sight = &sight.0;
    query.iter_mut().for_each(|(global, bounds, mut visible)| {
        visible.0 = sight.shows(&global.affine(), bounds.0);
    });
}

fn perception(sight: Res<CurrentSight>, mut query: Query<(&GlobalTransform, &mut SeenBy)>) {
    let sight = &sight.0;
    query.iter_mut().for_each(|(global, mut seen_by)| {
        seen_by.0 = sight.guards_who_see(global.translation());
    });
}
