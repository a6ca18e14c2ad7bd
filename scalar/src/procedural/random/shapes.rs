//! From a block of random words to a point or a rotation. None needs to try again.

use core::f32::consts::TAU;

use super::ranges::unit;
use crate::{Quat, Vec2, Vec3, math};

/// See [`Random::on_unit_circle`](crate::Random::on_unit_circle).
#[inline]
#[must_use]
pub fn on_unit_circle(words: [u32; 4]) -> Vec2 {
    heading(words[0])
}

/// See [`Random::in_unit_circle`](crate::Random::in_unit_circle).
#[inline]
#[must_use]
pub fn in_unit_circle(words: [u32; 4]) -> Vec2 {
    heading(words[0]) * math::sqrt(unit(words[1]))
}

/// Slices of a sphere that are equally thick have equal areas, so the height is uniform.
#[inline]
#[must_use]
pub fn on_unit_sphere(words: [u32; 4]) -> Vec3 {
    let z = 1.0 - unit(words[1]) * 2.0;
    (heading(words[0]) * math::sqrt((1.0 - z) * (1.0 + z))).extend(z)
}

/// The radius must be below `r` with odds of `r^3`. One word gives `r^2` and another `r`, which
/// spares a cube root.
#[inline]
#[must_use]
pub fn in_unit_sphere(words: [u32; 4]) -> Vec3 {
    on_unit_sphere(words) * math::max(math::sqrt(unit(words[2])), unit(words[3]))
}

/// Shoemake's method: two circles, whose squared radii are a uniform split of 1.
#[inline]
#[must_use]
pub fn rotation(words: [u32; 4]) -> Quat {
    let split = unit(words[2]);
    let first = heading(words[0]) * math::sqrt(split);
    let second = heading(words[1]) * math::sqrt(1.0 - split);
    Quat::from_xyzw(first.x, first.y, second.x, second.y)
}

#[inline]
fn heading(word: u32) -> Vec2 {
    let (sin, cos) = math::sin_cos((unit(word) - 0.5) * TAU);
    Vec2::new(cos, sin)
}
