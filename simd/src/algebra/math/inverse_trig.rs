//! Angles from sines, cosines and slopes.

use swathe_scalar::shared::{ASIN_TAIL, ATAN_TAIL, QUARTER_TURN_PARTS};

use super::basic::{copysign, max, polynomial};
use crate::{LaneMask, Lanes};

/// [`math::asin`](swathe_scalar::math::asin) on each lane.
#[inline(always)]
#[must_use]
pub fn asin<L: Lanes>(x: L) -> L {
    let size = x.abs();
    let steep = size.cmpgt(0.5);
    let (sine, square) = half_angle_sine(size);
    let (first, square) = (steep.select(sine * -2.0, size), steep.select(square, x * x));
    copysign(series_from(steep.select(1.0, 0.0), first, square, &ASIN_TAIL), x)
}

/// [`math::acos`](swathe_scalar::math::acos) on each lane.
#[inline(always)]
#[must_use]
pub fn acos<L: Lanes>(x: L) -> L {
    let size = x.abs();
    let steep = size.cmpgt(0.5);
    let (sine, square) = half_angle_sine(size);
    let quarter_turns = steep.select(x.cmplt(0.0).select(2.0, 0.0), 1.0);
    let first = steep.select(copysign(sine * 2.0, x), -x);
    series_from(quarter_turns, first, steep.select(square, x * x), &ASIN_TAIL)
}

/// [`math::atan`](swathe_scalar::math::atan) on each lane.
#[inline(always)]
#[must_use]
pub fn atan<L: Lanes>(x: L) -> L {
    atan2(x, L::splat(1.0))
}

/// [`math::atan2`](swathe_scalar::math::atan2) on each lane.
#[inline(always)]
#[must_use]
pub fn atan2<L: Lanes>(y: L, x: L) -> L {
    let height = y.abs();
    let steep = height.cmpgt(x.abs());
    let quarter_turns = steep.select(1.0, x.cmplt(0.0).select(2.0, 0.0));
    let mut slope = steep.select(-x, height) / steep.select(height, x);
    let undefined = slope.cmpne(slope);
    if undefined.any() {
        let limit = x.cmpeq(0.0).select(0.0, copysign(L::splat(1.0), x));
        slope = (undefined & height.cmpeq(x.abs())).select(limit, slope);
    }
    copysign(series_from(quarter_turns, slope, slope * slope, &ATAN_TAIL), y)
}

#[inline(always)]
fn half_angle_sine<L: Lanes>(cosine: L) -> (L, L) {
    let square = max(L::splat(0.0), L::splat(0.5) - cosine * 0.5);
    (square.sqrt(), square)
}

#[inline(always)]
fn series_from<L: Lanes, const N: usize>(
    quarter_turns: L,
    first: L,
    square: L,
    tail: &[f32; N],
) -> L {
    let [most, rest] = QUARTER_TURN_PARTS;
    let tail = first * square * polynomial(square, tail);
    (quarter_turns * most + first) + (quarter_turns * rest + tail)
}
