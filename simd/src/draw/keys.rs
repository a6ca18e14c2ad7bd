//! Keys that put draws in order.

use swathe_scalar::shared::{KeyRecipe, MIDDLE_RANK};

use crate::{IntLanes, Lanes, Vec3xN};

/// [`rank`](swathe_scalar::shared::rank) on each lane.
#[inline(always)]
#[must_use]
pub fn rank<L: Lanes>(x: L) -> L::Bits {
    let (middle, magnitude) = (L::Bits::splat(MIDDLE_RANK), x.abs().to_bits());
    let is_negative = x.to_bits().signed_cmplt(L::Bits::splat(0));
    let rank = L::Bits::select(is_negative, middle - magnitude, middle + magnitude);
    L::Bits::select(x.cmpeq(x), rank, L::Bits::splat(u32::MAX))
}

/// [`KeyRecipe::bits`] on each lane.
#[inline(always)]
#[must_use]
pub fn draw_key<L: Lanes>(recipe: &KeyRecipe, material: L::Bits, point: Vec3xN<L>) -> L::Bits {
    let depth = rank((point - Vec3xN::splat(recipe.eye)).dot(Vec3xN::splat(recipe.later)));
    let mask = L::Bits::splat(recipe.material_mask);
    material << recipe.material_shift & mask | depth >> recipe.depth_shift & !mask
}
