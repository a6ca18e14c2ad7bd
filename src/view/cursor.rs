//! What a loop holds of a view, in its registers.
//!
//! A cursor has a slot for each layout, and all but one are empty. A load tries the slots in turn,
//! so the bounds check that safe code needs anyway also picks the layout, and finds the tail.

use bytemuck::{Zeroable, must_cast_slice, must_cast_slice_mut};
use swathe_simd::shared::{components, components_mut, lane, set_lane, splat};
use swathe_simd::{Lanes, f32x8, layout};

use crate::{Columns, ColumnsMut, Element};

/// The layouts that one copy of a loop handles.
///
/// An argument of plain numbers is a slice or a shared value whatever it came from, and every loop
/// takes both.
pub trait Layouts {
    /// Whether the loop handles columns.
    const COLUMNS: bool;
    /// Whether the loop handles rows.
    const ROWS: bool;
    /// Whether it handles every layout, and has to choose for each argument as it goes.
    const MIXED: bool = Self::COLUMNS && Self::ROWS;
}

/// Every argument is in columns.
pub(crate) enum AllColumns {}
/// Every argument is in rows.
pub(crate) enum AllRows {}
/// Each argument has any layout.
pub(crate) enum Mixed {}

impl Layouts for AllColumns {
    const COLUMNS: bool = true;
    const ROWS: bool = false;
}

impl Layouts for AllRows {
    const COLUMNS: bool = false;
    const ROWS: bool = true;
}

impl Layouts for Mixed {
    const COLUMNS: bool = true;
    const ROWS: bool = true;
}

const fn has_columns<T: Element, S: Layouts>() -> bool {
    S::COLUMNS && T::COMPONENTS > 1
}

const fn has_rows<T: Element, S: Layouts>() -> bool {
    S::ROWS || T::COMPONENTS == 1
}

const fn has_packets<T: Element, S: Layouts>() -> bool {
    S::MIXED && T::COMPONENTS > 1
}

const fn has_shared<T: Element, S: Layouts>() -> bool {
    S::MIXED || T::COMPONENTS == 1
}

/// The packets of the widest group.
type Eights<T> = [<T as Element>::Packet<f32x8>; 2];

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
        if const { has_columns::<T, S>() } {
            if group < self.columns.len() / L::WIDTH {
                return self.columns.load::<L>(group);
            }
        }
        if const { has_rows::<T, S>() } {
            if let Some(rows) = L::groups(self.rows).get(group) {
                return layout::load_rows::<L, _>(must_cast_slice(rows.as_ref()));
            }
        }
        if const { has_shared::<T, S>() } {
            if let Some(value) = &self.shared {
                return splat::<L, _, T>(value);
            }
        }
        if const { has_packets::<T, S>() } {
            if self.packed != 0 {
                let tail: Eights<T>;
                let packets = if group < self.packed / L::WIDTH {
                    &self.packets[layout::eights_of_group::<L>(group)]
                } else {
                    tail = tail_of_packets::<T>(self.packets, group * L::WIDTH, self.packed);
                    &tail[..L::WIDTH / 8]
                };
                return layout::load_packets::<L, _>(must_cast_slice(packets));
            }
        }

        let first = group * L::WIDTH;
        if const { has_columns::<T, S>() } {
            if !S::ROWS || self.rows.is_empty() {
                let mut packet = T::Packet::<L>::zeroed();
                for (column, lanes) in components_mut::<L, _>(&mut packet).iter_mut().enumerate() {
                    *lanes =
                        layout::load_tail::<L, L>(&self.columns.slices.as_ref()[column][first..]);
                }
                return packet;
            }
        }
        if const { has_rows::<T, S>() } {
            return layout::load_tail::<L, _>(must_cast_slice(&self.rows[first..]));
        }
        unreachable!()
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
        if const { has_columns::<T, S>() } {
            if group < self.columns.len() / L::WIDTH {
                return self.columns.store::<L>(group, packet);
            }
        }
        if const { has_rows::<T, S>() } {
            if let Some(rows) = L::groups_mut(self.rows).get_mut(group) {
                return layout::store_rows::<L, _>(packet, must_cast_slice_mut(rows.as_mut()));
            }
        }
        let first = group * L::WIDTH;
        if const { has_packets::<T, S>() } {
            if group < self.packed / L::WIDTH {
                let packets = &mut self.packets[layout::eights_of_group::<L>(group)];
                return layout::store_packets::<L, _>(packet, must_cast_slice_mut(packets));
            } else if self.packed != 0 {
                let mut tail = Eights::<T>::zeroed();
                layout::store_packets::<L, _>(packet, must_cast_slice_mut(&mut tail));
                return set_tail_of_packets::<T>(self.packets, first, self.packed, &tail);
            }
        }

        if const { has_columns::<T, S>() } {
            if !S::ROWS || self.rows.is_empty() {
                for (column, lanes) in components::<L, _>(packet).iter().enumerate() {
                    layout::store_tail::<L, L>(
                        lanes,
                        &mut self.columns.slices.as_mut()[column][first..],
                    );
                }
                return;
            }
        }
        if const { has_rows::<T, S>() } {
            layout::store_tail::<L, _>(packet, must_cast_slice_mut(&mut self.rows[first..]));
        }
    }
}

/// Copies entities `first..len`, and fills the spare lanes with the last of them.
#[inline(never)]
fn tail_of_packets<T: Element>(
    packets: &[T::Packet<f32x8>],
    first: usize,
    len: usize,
) -> Eights<T> {
    let value = |index: usize| lane::<f32x8, _, T>(&packets[index / 8], index % 8);
    let mut tail = [splat::<f32x8, _, T>(&value(len - 1)); 2];
    for (slot, index) in (first..len).enumerate() {
        set_lane::<f32x8, _, T>(&mut tail[slot / 8], slot % 8, &value(index));
    }
    tail
}

/// The inverse of [`tail_of_packets`].
#[inline(never)]
fn set_tail_of_packets<T: Element>(
    packets: &mut [T::Packet<f32x8>],
    first: usize,
    len: usize,
    tail: &Eights<T>,
) {
    for (slot, index) in (first..len).enumerate() {
        let value = lane::<f32x8, _, T>(&tail[slot / 8], slot % 8);
        set_lane::<f32x8, _, T>(&mut packets[index / 8], index % 8, &value);
    }
}
