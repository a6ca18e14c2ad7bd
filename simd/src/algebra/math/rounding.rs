//! Rounding to integers.

use swathe_scalar::shared::{ALL_INTEGERS, ALMOST_HALF};

use super::basic::copysign;
use crate::{LaneMask, Lanes};

/// [`math::round_ties_even`](swathe_scalar::math::round_ties_even) on each lane.
#[inline(always)]
#[must_use]
pub fn round_ties_even<L: Lanes>(x: L) -> L {
    copysign(nearest(x.abs()), x)
}

/// [`math::round`](swathe_scalar::math::round) on each lane.
#[inline(always)]
#[must_use]
pub fn round<L: Lanes>(x: L) -> L {
    copysign(whole_part(x.abs() + ALMOST_HALF), x)
}

/// [`math::trunc`](swathe_scalar::math::trunc) on each lane.
#[inline(always)]
#[must_use]
pub fn trunc<L: Lanes>(x: L) -> L {
    copysign(whole_part(x.abs()), x)
}

/// [`math::floor`](swathe_scalar::math::floor) on each lane.
#[inline(always)]
#[must_use]
pub fn floor<L: Lanes>(x: L) -> L {
    step_down_to(round_ties_even(x), x)
}

/// [`math::ceil`](swathe_scalar::math::ceil) on each lane.
#[inline(always)]
#[must_use]
pub fn ceil<L: Lanes>(x: L) -> L {
    -floor(-x)
}

#[inline(always)]
fn nearest<L: Lanes>(size: L) -> L {
    size.cmplt(ALL_INTEGERS).select((size + ALL_INTEGERS) - ALL_INTEGERS, size)
}

#[inline(always)]
fn whole_part<L: Lanes>(size: L) -> L {
    step_down_to(nearest(size), size)
}

#[inline(always)]
fn step_down_to<L: Lanes>(rounded: L, x: L) -> L {
    rounded - rounded.cmpgt(x).select(1.0, 0.0)
}
