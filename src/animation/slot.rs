//! Packets of eight in memory.

use bytemuck::{Pod, must_cast_mut, must_cast_ref};
use swathe_simd::layout;
use swathe_simd::shared::{components, components_mut};

use crate::lanes::Transformx8;
use crate::{Lanes, f32x8};

/// Room for eight matrices. It starts with eight local transforms, which the matrices then replace, so
/// that a bunch of characters takes half as much of the cache.
pub(super) type Slot = [f32x8; 12];

#[inline(always)]
pub(super) fn local(slot: &Slot) -> &Transformx8 {
    must_cast_ref(&slot.as_chunks::<10>().0[0])
}

#[inline(always)]
pub(super) fn local_mut(slot: &mut Slot) -> &mut Transformx8 {
    must_cast_mut(&mut slot.as_chunks_mut::<10>().0[0])
}

/// Loads a packet from the start of `memory`.
#[inline(always)]
pub(super) fn load<L: Lanes, P: Pod>(memory: &impl Pod) -> P {
    layout::load_packets::<L, P>(components(memory))
}

/// The inverse of [`load`].
#[inline(always)]
pub(super) fn store<L: Lanes, P: Pod>(packet: &P, memory: &mut impl Pod) {
    layout::store_packets::<L, P>(packet, components_mut(memory));
}
