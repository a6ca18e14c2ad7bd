//! The systems, one table at a time with swathe.
//!
//! `Transform` has padding and `GlobalTransform` is opaque, so the passes reach them as fields.

use bevy_ecs::prelude::*;
use bevy_transform::prelude::*;
use bytemuck::{must_cast_slice, must_cast_slice_mut};
use swathe::{Aabb, Affine3, Field, Mask, Quat, Structs, Vec3};

use crate::components::*;
use crate::convert::{from_global, from_transform, to_global};
use crate::frame::{DT, Perceive, SHARPNESS};
use crate::trees;
use crate::world::stage;

pub fn stages() -> [Schedule; 5] {
    [
        stage(movement),
        stage((steer, turn)),
        stage((trees::propagate, place_loose)),
        stage(culling),
        stage(perception),
    ]
}

fn movement(simd: Res<Simd>, mut query: Query<(&mut Transform, &Velocity)>) -> Result {
    for (mut transforms, velocities) in query.contiguous_iter_mut()? {
        let transforms = Structs::new(&mut transforms);
        let mut positions = transforms.field::<[f32; 3], _>(|t| t.translation.as_mut());
        simd.0.advance(&mut positions, must_cast_slice::<_, Vec3>(velocities), DT);
    }
    Ok(())
}

fn steer(simd: Res<Simd>, mut query: Query<(&mut Velocity, &WantedVelocity)>) -> Result {
    for (mut velocities, wanted) in query.contiguous_iter_mut()? {
        let velocities = must_cast_slice_mut::<_, Vec3>(&mut velocities);
        simd.0.damp(velocities, must_cast_slice::<_, Vec3>(wanted), SHARPNESS, DT);
    }
    Ok(())
}

fn turn(simd: Res<Simd>, mut query: Query<(&mut Transform, &Heading)>) -> Result {
    for (mut transforms, headings) in query.contiguous_iter_mut()? {
        let transforms = Structs::new(&mut transforms);
        let mut rotations = transforms.field_with(
            |t| t.rotation.to_array(),
            |t, rotation| t.rotation = bevy_math::Quat::from_array(rotation),
        );
        simd.0.damp(&mut rotations, must_cast_slice::<_, Quat>(headings), SHARPNESS, DT);
    }
    Ok(())
}

type Loose = (Without<ChildOf>, Without<Children>);

/// Redoes each table in which some `Transform` has changed.
fn place_loose(
    simd: Res<Simd>,
    mut maps: Local<Vec<Affine3>>,
    mut query: Query<(Ref<Transform>, &mut GlobalTransform), Loose>,
) -> Result {
    /// So many matrices stay in the level-1 cache until `to_global` reads them.
    const BLOCK: usize = 256;
    for (transforms, mut globals) in query.contiguous_iter_mut()? {
        if trees::any_changed(&transforms) {
            for (transforms, globals) in transforms.chunks(BLOCK).zip(globals.chunks_mut(BLOCK)) {
                maps.resize(transforms.len(), Affine3::IDENTITY);
                simd.0.to_affines(Field::new(transforms, from_transform), &mut *maps);
                globals.iter_mut().zip(&*maps).for_each(|(global, map)| *global = to_global(map));
            }
        }
    }
    Ok(())
}

fn culling(
    simd: Res<Simd>,
    sight: Res<CurrentSight>,
    mut mask: Local<Mask>,
    mut query: Query<(&GlobalTransform, &Bounds, &mut Visible)>,
) -> Result {
    for (globals, bounds, mut visible) in query.contiguous_iter_mut()? {
        let (maps, bounds) = (Field::new(globals, from_global), must_cast_slice::<_, Aabb>(bounds));
        mask.resize(globals.len(), false);
        simd.0.local_aabbs_in_frustum(&sight.0.frustum, maps, bounds, &mut *mask);
        // Each mutable borrow marks the whole table as changed, so take just one.
        let visible = &mut *visible;
        visible.fill(Visible(false));
        mask.iter_ones().for_each(|row| visible[row].0 = true);
    }
    Ok(())
}

fn perception(
    simd: Res<Simd>,
    sight: Res<CurrentSight>,
    mut query: Query<(&GlobalTransform, &mut SeenBy)>,
) -> Result {
    let perceive = Perceive(sight.0.cones);
    for (globals, mut seen_by) in query.contiguous_iter_mut()? {
        let positions = Field::new(globals, |global| global.translation().to_array());
        simd.0.run(&perceive, positions, must_cast_slice_mut::<_, u32>(&mut seen_by));
    }
    Ok(())
}
