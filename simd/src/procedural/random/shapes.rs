//! From blocks of random words to points and rotations, as in the scalar module of this name.

use core::f32::consts::TAU;

use super::philox::BlockxN;
use super::ranges::unit;
use crate::{Lanes, QuatxN, Vec2xN, Vec3xN, math};

/// A direction in the plane.
#[inline(always)]
#[must_use]
pub fn on_unit_circle<L: Lanes>(words: BlockxN<L>) -> Vec2xN<L> {
    heading(words[0])
}

/// A point of the disc.
#[inline(always)]
#[must_use]
pub fn in_unit_circle<L: Lanes>(words: BlockxN<L>) -> Vec2xN<L> {
    heading::<L>(words[0]) * unit::<L>(words[1]).sqrt()
}

/// A direction in space.
#[inline(always)]
#[must_use]
pub fn on_unit_sphere<L: Lanes>(words: BlockxN<L>) -> Vec3xN<L> {
    let one = L::splat(1.0);
    let z = one - unit::<L>(words[1]) * 2.0;
    (heading::<L>(words[0]) * ((one - z) * (one + z)).sqrt()).extend(z)
}

/// A point of the ball.
#[inline(always)]
#[must_use]
pub fn in_unit_sphere<L: Lanes>(words: BlockxN<L>) -> Vec3xN<L> {
    on_unit_sphere::<L>(words) * math::max(unit::<L>(words[2]).sqrt(), unit::<L>(words[3]))
}

/// A rotation.
#[inline(always)]
#[must_use]
pub fn rotation<L: Lanes>(words: BlockxN<L>) -> QuatxN<L> {
    let split = unit::<L>(words[2]);
    let first = heading::<L>(words[0]) * split.sqrt();
    let second = heading::<L>(words[1]) * (L::splat(1.0) - split).sqrt();
    QuatxN::from_xyzw(first.x, first.y, second.x, second.y)
}

#[inline(always)]
fn heading<L: Lanes>(word: L::Bits) -> Vec2xN<L> {
    let (sin, cos) = math::sin_cos((unit::<L>(word) - 0.5) * TAU);
    Vec2xN::new(cos, sin)
}
