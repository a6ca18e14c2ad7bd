//! From random words to numbers in a range.

use swathe_scalar::shared::{self, Draw, FloatRange, UNIT_STEP, surplus_words};

use crate::integers::wide_product;
use crate::packet::{components, components_mut};
use crate::{IntLanes, LaneMask, Lanes, math};

/// [`shared::unit`] on each lane.
#[inline(always)]
#[must_use]
pub fn unit<L: Lanes>(word: L::Bits) -> L {
    (word >> 8).signed_to_float() * UNIT_STEP
}

/// [`FloatRange::pick`] on each lane.
#[inline(always)]
#[must_use]
pub fn pick_float<L: Lanes>(range: &FloatRange, word: L::Bits) -> L {
    math::min(L::splat(range.last), (unit::<L>(word) * range.width + range.start) * range.scale)
}

/// [`shared::below`] on each lane, with its division done once.
#[derive(Clone, Copy, Debug)]
pub struct Below {
    /// The number of values.
    pub count: u32,
    surplus: u32,
}

impl Below {
    /// Prepares to draw from `0..count`.
    #[inline]
    #[must_use]
    pub fn new(count: u32) -> Self {
        Self { count, surplus: surplus_words(count) }
    }

    /// Maps the word of the draw that comes `index` after `first`.
    #[inline(always)]
    #[must_use]
    pub fn pick<L: Lanes>(self, word: L::Bits, first: Draw, index: L::Bits) -> L::Bits {
        let [fraction, value] = wide_product::<L>(word, self.count);
        let surplus = fraction.unsigned_cmplt(L::Bits::splat(self.surplus));
        if !surplus.any() {
            return value;
        }
        let (mut values, mut lanes) = (value, surplus.bitmask());
        while lanes != 0 {
            let lane = lanes.trailing_zeros() as usize;
            let draw = first.after(components::<u32, _>(&index)[lane].into());
            components_mut(&mut values)[lane] =
                shared::below(self.count, components(&word)[lane], draw);
            lanes &= lanes - 1;
        }
        values
    }
}
