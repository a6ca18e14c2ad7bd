//! What a loop holds of a view, in its registers.
//!
//! A cursor has a slot for each layout, and all but one are empty. A load tries the slots in turn,
//! so the bounds check that safe code needs anyway also picks the layout, and finds the tail.

#![expect(
    clippy::collapsible_if,
    reason = "only a constant condition keeps code from being compiled"
)]

use bytemuck::{Zeroable, must_cast_slice, must_cast_slice_mut};
use swathe_simd::shared::{components, components_mut, lane, set_lane, splat};
use swathe_simd::{Lanes, f32x8, layout};

use super::layouts::{Layouts, has_columns, has_packets, has_rows, has_shared};
use crate::Columns;
use crate::data::{ColumnsMut, Element};

/// A tail of rows is a few masked moves, on a backend that has them. Any other is long, so it is
/// compiled once for each type, and not into each loop.
const fn has_tail_inline<T: Element, L: Lanes, S: Layouts>() -> bool {
    layout::has_masked_moves::<L>() && !has_columns::<T, S>()
}

/// A cursor that reads.
#[derive(Clone, Copy)]
#[expect(missing_debug_implementations, reason = "it is not exported")]
pub struct Reader<'a, T: Element> {
    pub(super) columns: Columns<'a, T>,
    pub(super) rows: &'a [T],
    pub(super) packets: &'a [T::Packet<f32x8>],
    /// The number of entities in `packets`.
    pub(super) packed: usize,
    pub(super) shared: Option<T>,
}

impl<T: Element> Reader<'_, T> {
    #[inline(always)]
    pub(super) fn empty() -> Self {
        Self { columns: Columns::default(), rows: &[], packets: &[], packed: 0, shared: None }
    }

    /// Returns one value.
    #[inline(always)]
    pub(crate) fn get<S: Layouts>(&self, index: usize) -> T {
        if const { has_shared::<T, S>() }
            && let Some(value) = self.shared
        {
            value
        } else if const { has_columns::<T, S>() }
            && let Some(value) = self.columns.get(index)
        {
            value
        } else if const { has_packets::<T, S>() } && index >= self.rows.len() {
            lane::<f32x8, _, T>(&self.packets[index / 8], index % 8)
        } else {
            self.rows[index]
        }
    }

    /// Loads the `group`th run of `L::WIDTH` values. In the tail, spare lanes repeat the last.
    #[inline(always)]
    pub(crate) fn load<L: Lanes, S: Layouts>(&self, group: usize) -> T::Packet<L> {
        if const { S::WHOLE && has_columns::<T, S>() } {
            if group < self.columns.len() / L::WIDTH {
                return self.columns.load::<L>(group);
            }
        }
        if const { S::WHOLE && has_rows::<T, S>() } {
            if let Some(rows) = L::groups(self.rows).get(group) {
                return layout::load_rows::<L, _>(must_cast_slice(rows.as_ref()));
            }
        }
        // Staged packets are filled up, so even their tail is a whole group.
        if const { has_packets::<T, S>() } {
            if group < self.packed / L::WIDTH {
                let packets = &self.packets[layout::eights_of_group::<L>(group)];
                return layout::load_packets::<L, _>(must_cast_slice(packets));
            }
        }
        if const { has_shared::<T, S>() } {
            if let Some(value) = &self.shared {
                return splat::<L, _, T>(value);
            }
        }
        if const { !S::TAIL } {
            unreachable!()
        } else if const { has_tail_inline::<T, L, S>() } {
            layout::load_tail::<L, _>(must_cast_slice(tail::<L, T>(self.rows)))
        } else {
            self.load_tail::<L>()
        }
    }

    /// It takes a copy, since a cursor whose address is taken cannot stay in registers.
    #[inline(always)]
    fn load_tail<L: Lanes>(self) -> T::Packet<L> {
        let mut in_memory = T::Packet::<L>::zeroed();
        let packet = &mut in_memory;
        layout::out_of_line::<L>(
            #[inline(always)]
            move || {
                if T::COMPONENTS == 1 || !self.rows.is_empty() {
                    *packet = layout::load_tail::<L, _>(must_cast_slice(tail::<L, T>(self.rows)));
                } else if self.packed == 0 {
                    let columns = self.columns.slices.as_ref();
                    for (column, lanes) in components_mut::<L, _>(packet).iter_mut().enumerate() {
                        *lanes = layout::load_tail::<L, L>(tail::<L, f32>(columns[column]));
                    }
                } else {
                    for slot in 0..L::WIDTH {
                        let index = (start_of_tail::<L>(self.packed) + slot).min(self.packed - 1);
                        let value = lane::<f32x8, _, T>(&self.packets[index / 8], index % 8);
                        set_lane::<L, _, T>(packet, slot, &value);
                    }
                }
            },
        );
        layout::reload::<L, _>(&in_memory)
    }
}

/// A cursor that writes.
#[expect(missing_debug_implementations, reason = "it is not exported")]
pub struct Writer<'a, T: Element> {
    pub(super) columns: ColumnsMut<'a, T>,
    pub(super) rows: &'a mut [T],
    pub(super) packets: &'a mut [T::Packet<f32x8>],
    /// The number of entities in `packets`.
    pub(super) packed: usize,
}

impl<T: Element> Writer<'_, T> {
    #[inline(always)]
    pub(super) fn empty() -> Self {
        Self { columns: ColumnsMut::default(), rows: &mut [], packets: &mut [], packed: 0 }
    }

    #[inline(always)]
    pub(crate) fn reader(&self) -> Reader<'_, T> {
        let Self { columns, rows, packets, packed } = self;
        Reader { columns: columns.as_columns(), rows, packets, packed: *packed, shared: None }
    }

    /// Replaces one value.
    #[inline(always)]
    pub(crate) fn set<S: Layouts>(&mut self, index: usize, value: T) {
        if const { has_columns::<T, S>() } && index < self.columns.len() {
            self.columns.set(index, value);
        } else if const { has_packets::<T, S>() } && index >= self.rows.len() {
            set_lane::<f32x8, _, T>(&mut self.packets[index / 8], index % 8, &value);
        } else {
            self.rows[index] = value;
        }
    }

    /// The inverse of [`Reader::load`].
    #[inline(always)]
    pub(crate) fn store<L: Lanes, S: Layouts>(&mut self, group: usize, packet: &T::Packet<L>) {
        if const { S::WHOLE && has_columns::<T, S>() } {
            if group < self.columns.len() / L::WIDTH {
                return self.columns.store::<L>(group, packet);
            }
        }
        if const { S::WHOLE && has_rows::<T, S>() } {
            if let Some(rows) = L::groups_mut(self.rows).get_mut(group) {
                return layout::store_rows::<L, _>(packet, must_cast_slice_mut(rows.as_mut()));
            }
        }
        if const { has_packets::<T, S>() } {
            if group < self.packed / L::WIDTH {
                let packets = &mut self.packets[layout::eights_of_group::<L>(group)];
                return layout::store_packets::<L, _>(packet, must_cast_slice_mut(packets));
            }
        }
        if const { !S::TAIL } {
            unreachable!()
        } else if const { has_tail_inline::<T, L, S>() } {
            layout::store_tail::<L, _>(packet, must_cast_slice_mut(tail_mut::<L, T>(self.rows)));
        } else {
            let Self { columns, rows, packets, packed } = self;
            Writer { columns: columns.slice_mut(..), rows, packets, packed: *packed }
                .store_tail::<L>(*packet);
        }
    }

    /// The inverse of [`Reader::load_tail`].
    #[inline(always)]
    fn store_tail<L: Lanes>(mut self, packet: T::Packet<L>) {
        layout::out_of_line::<L>(
            #[inline(always)]
            move || {
                if T::COMPONENTS == 1 || !self.rows.is_empty() {
                    layout::store_tail::<L, _>(
                        &packet,
                        must_cast_slice_mut(tail_mut::<L, T>(self.rows)),
                    );
                } else if self.packed == 0 {
                    let columns = self.columns.slices.as_mut();
                    for (column, lanes) in components::<L, _>(&packet).iter().enumerate() {
                        layout::store_tail::<L, L>(lanes, tail_mut::<L, f32>(columns[column]));
                    }
                } else {
                    for index in start_of_tail::<L>(self.packed)..self.packed {
                        let value = lane::<L, _, T>(&packet, index % L::WIDTH);
                        set_lane::<f32x8, _, T>(&mut self.packets[index / 8], index % 8, &value);
                    }
                }
            },
        );
    }
}

/// It is worked out from the length. From the group's number, the compiler would keep the tail's
/// sums up to date in every round of the loop.
#[inline(always)]
fn start_of_tail<L: Lanes>(len: usize) -> usize {
    len / L::WIDTH * L::WIDTH
}

#[inline(always)]
fn tail<L: Lanes, T>(items: &[T]) -> &[T] {
    &items[start_of_tail::<L>(items.len())..]
}

#[inline(always)]
fn tail_mut<L: Lanes, T>(items: &mut [T]) -> &mut [T] {
    let start = start_of_tail::<L>(items.len());
    &mut items[start..]
}
