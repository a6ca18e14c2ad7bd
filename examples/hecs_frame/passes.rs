//! The systems, one archetype at a time with swathe. The passes work on hecs's own columns.

use bytemuck::{must_cast_slice, must_cast_slice_mut};
use hecs::{Archetype, Query, World};
use swathe::{Aabb, Affine3, Quat, Vec3};

use crate::components::*;
use crate::frame::{DT, Perceive, SHARPNESS};
use crate::world::Game;

pub const SYSTEMS: [fn(&mut Game); 5] = [movement, damping, matrices, culling, perception];

/// Borrows a column of an archetype as a slice of swathe's type, to the end of the statement.
macro_rules! column {
    ($archetype:ident[mut $component:ty as $value:ty]) => {
        must_cast_slice_mut::<_, $value>(&mut $archetype.get::<&mut $component>().unwrap())
    };
    ($archetype:ident[$component:ty as $value:ty]) => {
        must_cast_slice::<_, $value>(&$archetype.get::<&$component>().unwrap())
    };
}

fn archetypes<Q: Query>(world: &World) -> impl Iterator<Item = &Archetype> {
    world.archetypes().filter(|archetype| archetype.satisfies::<Q>())
}

fn movement(Game { world, kernels, .. }: &mut Game) {
    for rows in archetypes::<(&Position, &Velocity)>(world) {
        kernels.advance(column!(rows[mut Position as Vec3]), column!(rows[Velocity as Vec3]), DT);
    }
}

fn damping(Game { world, kernels, .. }: &mut Game) {
    for rows in archetypes::<(&Velocity, &WantedVelocity)>(world) {
        kernels.damp(
            column!(rows[mut Velocity as Vec3]),
            column!(rows[WantedVelocity as Vec3]),
            SHARPNESS,
            DT,
        );
    }
    for rows in archetypes::<(&Rotation, &Heading)>(world) {
        kernels.damp(
            column!(rows[mut Rotation as Quat]),
            column!(rows[Heading as Quat]),
            SHARPNESS,
            DT,
        );
    }
}

fn matrices(Game { world, kernels, .. }: &mut Game) {
    for rows in archetypes::<(&Scale, &Rotation, &Position, &Model)>(world) {
        kernels.compose_affines(
            column!(rows[Scale as Vec3]),
            column!(rows[Rotation as Quat]),
            column!(rows[Position as Vec3]),
            column!(rows[mut Model as Affine3]),
        );
    }
}

fn culling(Game { world, kernels, sight, mask, .. }: &mut Game) {
    for rows in archetypes::<(&Model, &Bounds, &Visible)>(world) {
        mask.resize(rows.len() as usize, false);
        kernels.local_aabbs_in_frustum(
            &sight.frustum,
            column!(rows[Model as Affine3]),
            column!(rows[Bounds as Aabb]),
            mask,
        );
        let visible = &mut *rows.get::<&mut Visible>().unwrap();
        visible.fill(Visible(false));
        mask.iter_ones().for_each(|row| visible[row].0 = true);
    }
}

fn perception(Game { world, kernels, sight, .. }: &mut Game) {
    let perceive = Perceive { cones: sight.cones };
    for rows in archetypes::<(&Position, &SeenBy)>(world) {
        kernels.run(&perceive, column!(rows[Position as Vec3]), column!(rows[mut SeenBy as u32]));
    }
}
