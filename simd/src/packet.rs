//! What all packet types share.
//!
//! A packet `P` holds one `L` for each `f32` of its value type `V`, in the same order.

use core::slice;

use bytemuck::{Pod, must_cast_slice, must_cast_slice_mut};

use crate::{LaneMask, Lanes};

/// Returns a value's floats, or a packet's vectors.
#[inline(always)]
#[must_use]
pub fn components<C: Pod, P: Pod>(whole: &P) -> &[C] {
    must_cast_slice(slice::from_ref(whole))
}

/// Returns a value's floats, or a packet's vectors.
#[inline(always)]
pub fn components_mut<C: Pod, P: Pod>(whole: &mut P) -> &mut [C] {
    must_cast_slice_mut(slice::from_mut(whole))
}

/// Puts `value` in every lane.
#[inline(always)]
#[must_use]
pub fn splat<L: Lanes, P: Pod, V: Pod>(value: &V) -> P {
    let mut packet = P::zeroed();
    let floats = components::<f32, V>(value);
    for (index, lanes) in components_mut::<L, P>(&mut packet).iter_mut().enumerate() {
        *lanes = L::splat(floats[index]);
    }
    packet
}

/// Returns the value in one lane.
#[inline]
#[must_use]
#[track_caller]
pub fn lane<L: Lanes, P: Pod, V: Pod>(packet: &P, index: usize) -> V {
    let mut value = V::zeroed();
    for (float, lanes) in components_mut::<f32, V>(&mut value).iter_mut().zip(components(packet)) {
        *float = components::<f32, L>(lanes)[index];
    }
    value
}

/// Replaces the value in one lane.
#[inline]
#[track_caller]
pub fn set_lane<L: Lanes, P: Pod, V: Pod>(packet: &mut P, index: usize, value: &V) {
    for (float, lanes) in components::<f32, V>(value).iter().zip(components_mut(packet)) {
        components_mut::<f32, L>(lanes)[index] = *float;
    }
}

/// Fills each lane from its index.
#[inline]
pub fn from_fn<L: Lanes, P: Pod, V: Pod>(mut value: impl FnMut(usize) -> V) -> P {
    let mut packet = P::zeroed();
    for index in 0..L::WIDTH {
        set_lane::<L, P, V>(&mut packet, index, &value(index));
    }
    packet
}

/// Takes each lane from `if_true` where `mask` is set, and from `if_false` elsewhere.
#[inline(always)]
pub fn select<L: Lanes, P: Pod>(mask: L::Mask, if_true: &P, mut if_false: P) -> P {
    let if_true = components::<L, P>(if_true);
    for (index, lanes) in components_mut::<L, P>(&mut if_false).iter_mut().enumerate() {
        *lanes = mask.select(if_true[index], *lanes);
    }
    if_false
}

/// Gives a packet type its lane access, its conversions and `Pod`.
///
/// The type must be `repr(C)`, with the fields of `$value` in their order and nothing else.
macro_rules! packet {
    ($packet:ident of $value:ty) => {
        $crate::backend::plain_lanes!($packet, $value);

        impl<L: $crate::Lanes> $packet<L> {
            /// Puts `value` in every lane.
            #[inline(always)]
            #[must_use]
            pub fn splat(value: $value) -> Self {
                $crate::packet::splat::<L, Self, $value>(&value)
            }

            /// Fills each lane from its index.
            #[inline]
            #[must_use]
            pub fn from_fn(value: impl FnMut(usize) -> $value) -> Self {
                $crate::packet::from_fn::<L, Self, $value>(value)
            }

            /// Gives each lane the entry of `table` at its index.
            ///
            /// # Panics
            ///
            /// If an index is out of range.
            #[inline(always)]
            #[must_use]
            #[track_caller]
            pub fn lookup(table: &[$value], indices: L::Bits) -> Self {
                $crate::layout::lookup::<L, _, _>(table, $crate::packet::components(&indices))
            }

            /// Returns the value in one lane.
            ///
            /// # Panics
            ///
            /// If there is no such lane.
            #[inline]
            #[must_use]
            #[track_caller]
            pub fn lane(&self, index: usize) -> $value {
                $crate::packet::lane::<L, Self, $value>(self, index)
            }

            /// Replaces the value in one lane.
            ///
            /// # Panics
            ///
            /// If there is no such lane.
            #[inline]
            #[track_caller]
            pub fn set_lane(&mut self, index: usize, value: $value) {
                $crate::packet::set_lane::<L, Self, $value>(self, index, &value);
            }

            /// Takes each lane from `if_true` where `mask` is set, and from `if_false` elsewhere.
            #[inline(always)]
            #[must_use]
            pub fn select(mask: L::Mask, if_true: Self, if_false: Self) -> Self {
                $crate::packet::select::<L, Self>(mask, &if_true, if_false)
            }
        }

        impl<L: $crate::Lanes> From<$value> for $packet<L> {
            #[inline(always)]
            fn from(value: $value) -> Self {
                Self::splat(value)
            }
        }

        impl<L: $crate::Lanes> Default for $packet<L> {
            #[inline(always)]
            fn default() -> Self {
                Self::splat(<$value>::default())
            }
        }

        impl From<[$value; 8]> for $packet<wide::f32x8> {
            #[inline]
            fn from(values: [$value; 8]) -> Self {
                $crate::layout::load_rows::<wide::f32x8, Self>(bytemuck::must_cast_slice(&values))
            }
        }

        impl From<$packet<wide::f32x8>> for [$value; 8] {
            #[inline]
            fn from(packet: $packet<wide::f32x8>) -> Self {
                let mut values: Self = bytemuck::Zeroable::zeroed();
                let floats = bytemuck::must_cast_slice_mut(&mut values);
                $crate::layout::store_rows::<wide::f32x8, _>(&packet, floats);
                values
            }
        }
    };
}

pub(crate) use packet;

/// Returns how many vectors of `L` make up the packet `P`.
pub(crate) const fn component_count<L, P>() -> usize {
    size_of::<P>() / size_of::<L>()
}
