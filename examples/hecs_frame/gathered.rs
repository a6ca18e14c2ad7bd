//! The systems for a world of small archetypes, where a call for each would cost more than it saves.
//!
//! The heavy system gathers its whole query. The others gain too little to pay for the gathering.

use bytemuck::{must_cast, must_cast_mut};
use swathe::{Quat, Structs};

use crate::components::*;
use crate::frame::{DT, SHARPNESS};
use crate::plain::{culling, damp_velocities, matrices, movement, perception};
use crate::world::Game;

pub const SYSTEMS: [fn(&mut Game); 5] = [movement, damping, matrices, culling, perception];

fn damping(Game { world, kernels, .. }: &mut Game) {
    damp_velocities(world);
    Structs::gather(world.query_mut::<(&mut Rotation, &Heading)>(), |rows| {
        let mut rotations = rows.field(|(rotation, _)| must_cast_mut::<_, Quat>(*rotation));
        let headings = rows.read_only(|(_, heading)| must_cast::<_, Quat>(**heading));
        kernels.damp(&mut rotations, headings, SHARPNESS, DT);
    });
}
