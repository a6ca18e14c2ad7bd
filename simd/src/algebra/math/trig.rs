//! Sine, cosine and tangent.

use core::f32::consts::FRAC_2_PI;

use swathe_scalar::shared::{COS_TAIL, FRAC_PI_2_PARTS, LARGE_ANGLE, Reduced, SIN_TAIL, TAN_TAIL};

use super::basic::{flip_sign, nearest_integer, polynomial};
use crate::packet::{components, components_mut};
use crate::{IntLanes, LaneMask, Lanes};

/// [`math::sin_cos`](swathe_scalar::math::sin_cos) on each lane.
#[inline(always)]
#[must_use]
pub fn sin_cos<L: Lanes>(angle: L) -> (L, L) {
    let ReducedxN { quarter_turns, rest, error } = ReducedxN::new(angle.abs());

    let square = rest * rest;
    let sin = rest + (rest * square * polynomial(square, &SIN_TAIL) + error);
    let cos = L::splat(1.0)
        - (square * 0.5 - (square * square * polynomial(square, &COS_TAIL) - rest * error));

    let even = is_even::<L>(quarter_turns);
    let sin_sign = (quarter_turns << 30) ^ angle.to_bits();
    let cos_sign = (quarter_turns + L::Bits::splat(1)) << 30;
    (flip_sign(even.select(sin, cos), sin_sign), flip_sign(even.select(cos, sin), cos_sign))
}

/// [`math::sin`](swathe_scalar::math::sin) on each lane.
#[inline(always)]
#[must_use]
pub fn sin<L: Lanes>(angle: L) -> L {
    sin_cos(angle).0
}

/// [`math::cos`](swathe_scalar::math::cos) on each lane.
#[inline(always)]
#[must_use]
pub fn cos<L: Lanes>(angle: L) -> L {
    sin_cos(angle).1
}

/// [`math::tan`](swathe_scalar::math::tan) on each lane.
#[inline(always)]
#[must_use]
pub fn tan<L: Lanes>(angle: L) -> L {
    let ReducedxN { quarter_turns, rest, error } = ReducedxN::new(angle.abs());

    let square = rest * rest;
    let tan = rest + (square * (rest * polynomial(square, &TAN_TAIL) + error) + error);
    flip_sign(is_even::<L>(quarter_turns).select(tan, L::splat(-1.0) / tan), angle.to_bits())
}

#[inline(always)]
fn is_even<L: Lanes>(count: L::Bits) -> L::Mask {
    (count & L::Bits::splat(1)).cmpeq(L::Bits::splat(0))
}

/// A [`Reduced`] angle in each lane.
struct ReducedxN<L: Lanes> {
    quarter_turns: L::Bits,
    rest: L,
    error: L,
}

impl<L: Lanes> ReducedxN<L> {
    #[inline(always)]
    fn new(angle: L) -> Self {
        let [first, second, third, fourth] = FRAC_PI_2_PARTS;
        let (count, quarter_turns) = nearest_integer(angle * FRAC_2_PI);
        let exact = (angle - count * first) - count * second;
        let correction = count * third;
        let rest = exact - correction;
        let error = ((exact - rest) - correction) - count * fourth;
        if !angle.cmpgt(LARGE_ANGLE).any() {
            return Self { quarter_turns, rest, error };
        }

        // Only these copies need an address, so the common path stays in registers.
        let (angle, mut reduced) = (angle, Self { quarter_turns, rest, error });
        let Self { quarter_turns, rest, error } = &mut reduced;
        reduce_large(
            components(&angle),
            components_mut(quarter_turns),
            components_mut(rest),
            components_mut(error),
        );
        reduced
    }
}

/// Redoes the large angles one at a time: that takes wider integers than a lane has.
#[cold]
fn reduce_large(angles: &[f32], quarter_turns: &mut [u32], rests: &mut [f32], errors: &mut [f32]) {
    for (lane, &angle) in angles.iter().enumerate().filter(|(_, angle)| **angle > LARGE_ANGLE) {
        Reduced { quarter_turns: quarter_turns[lane], rest: rests[lane], error: errors[lane] } =
            Reduced::from_large(angle);
    }
}
