//! Several small numbers in each lane.

use swathe_scalar::BitFields;
use swathe_scalar::shared::field_place;

use crate::{IntLanes, LaneMask, Lanes};

/// [`BitFields::extract`] on each lane.
///
/// # Panics
///
/// If there is no such field, or it reaches past the 32 bits of a lane.
#[inline(always)]
#[must_use]
#[track_caller]
pub fn extract_field<L: Lanes, const N: usize>(
    fields: &BitFields<N>,
    word: L::Bits,
    field: usize,
) -> L::Bits {
    let (shift, mask) = place_in_lane(fields, field);
    (word >> shift) & L::Bits::splat(mask)
}

/// [`BitFields::insert`] on each lane.
///
/// # Panics
///
/// If there is no such field, or it reaches past the 32 bits of a lane, or a value is too wide for it.
#[inline(always)]
#[must_use]
#[track_caller]
pub fn insert_field<L: Lanes, const N: usize>(
    fields: &BitFields<N>,
    word: L::Bits,
    field: usize,
    value: L::Bits,
) -> L::Bits {
    let (shift, mask) = place_in_lane(fields, field);
    let fits = (value & L::Bits::splat(mask)).cmpeq(value);
    assert!(fits.all(), "a value does not fit in the {} bits of field {field}", mask.count_ones());
    (word & L::Bits::splat(!(mask << shift))) | (value << shift)
}

/// Returns the position of a field's lowest bit and its largest value, and panics unless it fits a lane.
#[inline(always)]
#[must_use]
#[track_caller]
pub fn place_in_lane<const N: usize>(fields: &BitFields<N>, field: usize) -> (u32, u32) {
    let (shift, mask) = field_place(fields, field);
    assert!(mask << shift <= u32::MAX.into(), "field {field} reaches past the 32 bits of a lane");
    (shift, mask as u32)
}
