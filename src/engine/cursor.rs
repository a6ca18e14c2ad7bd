//! What a loop holds of a view, in its registers.
//!
//! A cursor has a slot for each layout, and all but one are empty. A load tries the slots in turn,
//! so the bounds check that safe code needs anyway also picks the layout, and finds the tail.

#![expect(
    clippy::collapsible_if,
    reason = "only a constant condition keeps code from being compiled"
)]

use bytemuck::{Zeroable, must_cast_slice, must_cast_slice_mut};
use swathe_simd::shared::{Strided, StridedMut, components, components_mut, lane, set_lane, splat};
use swathe_simd::{Lanes, f32x8, layout};

use super::layouts::{Layouts, has_columns, has_packets, has_rows, has_shared, has_strides};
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
    pub(crate) columns: Columns<'a, T>,
    pub(crate) rows: &'a [T],
    pub(crate) packets: &'a [T::Packet<f32x8>],
    /// The number of entities in `packets`.
    pub(crate) packed: usize,
    pub(crate) strided: Strided<'a, T>,
    pub(crate) shared: Option<T>,
}

impl<T: Element> Reader<'_, T> {
    #[inline(always)]
    pub(crate) fn empty() -> Self {
        Self {
            columns: Columns::default(),
            rows: &[],
            packets: &[],
            packed: 0,
            strided: Strided::EMPTY,
            shared: None,
        }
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
            self.get_packed_or_strided(index)
        } else {
            self.rows[index]
        }
    }

    #[inline(always)]
    fn get_packed_or_strided(&self, index: usize) -> T {
        match self.packets.get(index / 8) {
            Some(packet) => lane::<f32x8, _, T>(packet, index % 8),
            None => self.strided.get(index),
        }
    }

    /// Loads the `group`th run of `L::WIDTH` values. In the tail, spare lanes repeat the last.
    #[inline(always)]
    pub(crate) fn load<L: Lanes, S: Layouts>(&self, group: usize) -> T::Packet<L> {
        if const { has_strides::<T, S>() } {
            if let Some(packet) = self.strided.load::<L, _>(group) {
                return packet;
            }
        }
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
            self.load_aside::<L>(group)
        }
    }

    /// Loads what the loop has no code for: the tail, or in a heavy loop a strided group.
    ///
    /// It takes a copy, since a cursor whose address is taken cannot stay in registers.
    #[inline(always)]
    fn load_aside<L: Lanes>(self, group: usize) -> T::Packet<L> {
        let mut in_memory = T::Packet::<L>::zeroed();
        let packet = &mut in_memory;
        layout::out_of_line::<L>(
            #[inline(always)]
            move || {
                if T::COMPONENTS == 1 || !self.rows.is_empty() {
                    *packet = layout::load_tail::<L, _>(must_cast_slice(tail::<L, T>(self.rows)));
                } else if !self.columns.is_empty() {
                    let columns = self.columns.slices.as_ref();
                    for (column, lanes) in components_mut::<L, _>(packet).iter_mut().enumerate() {
                        *lanes = layout::load_tail::<L, L>(tail::<L, f32>(columns[column]));
                    }
                } else if let Some(whole) = self.strided.load::<L, _>(group) {
                    *packet = whole;
                } else {
                    let len = self.packed + self.strided.len();
                    for slot in 0..L::WIDTH {
                        let index = (start_of_tail::<L>(len) + slot).min(len - 1);
                        set_lane::<L, _, T>(packet, slot, &self.get_packed_or_strided(index));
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
    pub(crate) columns: ColumnsMut<'a, T>,
    pub(crate) rows: &'a mut [T],
    pub(crate) packets: &'a mut [T::Packet<f32x8>],
    /// The number of entities in `packets`.
    pub(crate) packed: usize,
    pub(crate) strided: StridedMut<'a, T>,
}

impl<T: Element> Writer<'_, T> {
    #[inline(always)]
    pub(crate) fn empty() -> Self {
        Self {
            columns: ColumnsMut::default(),
            rows: &mut [],
            packets: &mut [],
            packed: 0,
            strided: StridedMut::EMPTY,
        }
    }

    #[inline(always)]
    pub(crate) fn reader(&self) -> Reader<'_, T> {
        let Self { columns, rows, packets, packed, strided } = self;
        Reader {
            columns: columns.as_columns(),
            rows,
            packets,
            packed: *packed,
            strided: strided.as_ref(),
            shared: None,
        }
    }

    /// Replaces one value.
    #[inline(always)]
    pub(crate) fn set<S: Layouts>(&mut self, index: usize, value: T) {
        if const { has_columns::<T, S>() } && index < self.columns.len() {
            self.columns.set(index, value);
        } else if const { has_packets::<T, S>() } && index >= self.rows.len() {
            self.set_packed_or_strided(index, value);
        } else {
            self.rows[index] = value;
        }
    }

    #[inline(always)]
    fn set_packed_or_strided(&mut self, index: usize, value: T) {
        match self.packets.get_mut(index / 8) {
            Some(packet) => set_lane::<f32x8, _, T>(packet, index % 8, &value),
            None => self.strided.set(index, value),
        }
    }

    /// The inverse of [`Reader::load`].
    #[inline(always)]
    pub(crate) fn store<L: Lanes, S: Layouts>(&mut self, group: usize, packet: &T::Packet<L>) {
        if const { has_strides::<T, S>() } {
            if self.strided.store::<L, _>(group, packet) {
                return;
            }
        }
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
            let Self { columns, rows, packets, packed, strided } = self;
            Writer {
                columns: columns.slice_mut(..),
                rows,
                packets,
                packed: *packed,
                strided: strided.reborrow(),
            }
            .store_aside::<L>(group, *packet);
        }
    }

    /// The inverse of [`Reader::load_aside`].
    #[inline(always)]
    fn store_aside<L: Lanes>(mut self, group: usize, packet: T::Packet<L>) {
        layout::out_of_line::<L>(
            #[inline(always)]
            move || {
                if T::COMPONENTS == 1 || !self.rows.is_empty() {
                    layout::store_tail::<L, _>(
                        &packet,
                        must_cast_slice_mut(tail_mut::<L, T>(self.rows)),
                    );
                } else if !self.columns.is_empty() {
                    let columns = self.columns.slices.as_mut();
                    for (column, lanes) in components::<L, _>(&packet).iter().enumerate() {
                        layout::store_tail::<L, L>(lanes, tail_mut::<L, f32>(columns[column]));
                    }
                } else if !self.strided.store::<L, _>(group, &packet) {
                    let len = self.packed + self.strided.as_ref().len();
                    for index in start_of_tail::<L>(len)..len {
                        self.set_packed_or_strided(
                            index,
                            lane::<L, _, T>(&packet, index % L::WIDTH),
                        );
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
