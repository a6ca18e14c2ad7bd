//! One argument of a trial, in its layout, between guards.

use std::ops::{Index, Range};

use bytemuck::{bytes_of, must_cast_slice, must_cast_slice_mut};
use swathe::data::{Element, View, ViewMut};
use swathe::{Batch, Input, Mask, Output, f32x8, fields};

use crate::Layout;
use crate::structs::{ReadField, WrittenField};

/// More than the widest vector, so that a stray store lands on guards.
const TRAILING_GUARDS: usize = 17;

/// Values that a pass can read or write. Indexing gives them as they were drawn.
pub(crate) struct Data<T: Element> {
    drawn: Vec<T>,
    storage: Storage<T>,
    /// Where the values are among the guards.
    range: Range<usize>,
    /// The entities that a pass may write, if not all.
    pub(crate) limit: Option<Mask>,
}

enum Storage<T: Element> {
    Columns(Batch<T>),
    Rows(Vec<T>),
    Packets(Vec<T::Packet<f32x8>>),
    Strided(Vec<Guarded<T>>),
    /// Fields borrow just their own structs, in safe code, so they need no guards.
    ReadField(ReadField<T>),
    WrittenField(WrittenField<T>),
    Shared,
}

/// A value between guards of its own.
#[derive(Clone, Copy)]
#[repr(C)]
struct Guarded<T> {
    before: u8,
    value: T,
    after: f32,
}

impl<T: Element> Data<T> {
    /// Lays out the first `len` of `drawn`.
    pub(crate) fn new(
        drawn: Vec<T>,
        len: usize,
        layout: Layout,
        offset: usize,
        is_written: bool,
    ) -> Self {
        let start = match layout {
            Layout::Packets => 8 * offset,
            Layout::Fields => 0,
            _ => offset,
        };
        let (total, guard) = (start + len + TRAILING_GUARDS, Self::guard());
        let storage = match layout {
            Layout::Columns => Storage::Columns(Batch::filled(total, guard)),
            Layout::Rows => Storage::Rows(vec![guard; total]),
            Layout::Packets => {
                Storage::Packets(Batch::filled(total.next_multiple_of(8), guard).to_packets())
            }
            Layout::Strided => {
                Storage::Strided(vec![Guarded { before: 7, value: guard, after: 7.0 }; total])
            }
            Layout::Fields if is_written => Storage::WrittenField(WrittenField::of(&drawn[..len])),
            Layout::Fields => Storage::ReadField(ReadField::of(&drawn[..len])),
            Layout::Shared => Storage::Shared,
        };
        let mut data = Self { drawn, storage, range: start..start + len, limit: None };
        data.restore();
        data
    }

    /// Returns a value that no pass computes.
    pub(crate) fn guard() -> T {
        let mut value = T::zeroed();
        floats_mut(&mut value).fill(-1.234_567_8e27);
        value
    }

    pub(crate) fn len(&self) -> usize {
        self.range.len()
    }

    /// Returns the values as they were drawn.
    pub(crate) fn drawn(&self) -> &[T] {
        &self.drawn[..self.len()]
    }

    /// Puts back the values as they were drawn.
    pub(crate) fn restore(&mut self) {
        for (slot, &value) in self.range.clone().zip(&self.drawn) {
            match &mut self.storage {
                Storage::Columns(batch) => batch.set(slot, value),
                Storage::Rows(rows) => rows[slot] = value,
                Storage::Strided(structs) => structs[slot].value = value,
                Storage::Packets(packets) => {
                    for (lanes, &float) in
                        floats_mut(&mut packets[slot / 8]).chunks_mut(8).zip(floats(&value))
                    {
                        lanes[slot % 8] = float;
                    }
                }
                Storage::WrittenField(field) => {
                    field.with_field_mut(|field| field.view_mut().set(slot, value))
                }
                Storage::ReadField(_) | Storage::Shared => {}
            }
        }
    }

    /// Returns what an entity holds now.
    pub(crate) fn current(&self, index: usize) -> T {
        self.slot(self.range.start + index)
    }

    /// Returns whether everything around the values is as it was.
    pub(crate) fn guards_hold(&self) -> bool {
        if matches!(self.storage, Storage::ReadField(_) | Storage::WrittenField(_)) {
            return true;
        }
        if let Storage::Strided(structs) = &self.storage
            && structs.iter().any(|it| (it.before, it.after) != (7, 7.0))
        {
            return false;
        }
        let guard = Self::guard();
        let mut around =
            (0..self.range.start).chain(self.range.end..self.range.end + TRAILING_GUARDS);
        around.all(|slot| bytes_of(&self.slot(slot)) == bytes_of(&guard))
    }

    fn slot(&self, slot: usize) -> T {
        match &self.storage {
            Storage::Columns(batch) => batch.get(slot).expect("the slot is among the guards"),
            Storage::Rows(rows) => rows[slot],
            Storage::Strided(structs) => structs[slot].value,
            Storage::Packets(packets) => {
                let mut value = T::zeroed();
                for (float, lanes) in
                    floats_mut(&mut value).iter_mut().zip(floats(&packets[slot / 8]).chunks(8))
                {
                    *float = lanes[slot % 8];
                }
                value
            }
            Storage::ReadField(_) | Storage::WrittenField(_) => self.view().get(slot),
            Storage::Shared => self.drawn[0],
        }
    }
}

pub(crate) fn floats<T: bytemuck::Pod>(value: &T) -> &[f32] {
    must_cast_slice(std::slice::from_ref(value))
}

pub(crate) fn floats_mut<T: bytemuck::Pod>(value: &mut T) -> &mut [f32] {
    must_cast_slice_mut(std::slice::from_mut(value))
}

impl<T: Element> Index<usize> for Data<T> {
    type Output = T;

    fn index(&self, index: usize) -> &T {
        &self.drawn[index]
    }
}

impl<T: Element> Input<T> for Data<T> {
    #[inline(always)]
    fn view(&self) -> View<'_, T> {
        match &self.storage {
            Storage::Columns(batch) => View::from_columns(batch.slice(self.range.clone())),
            Storage::Rows(rows) => View::from_slice(&rows[self.range.clone()]),
            Storage::Packets(packets) => {
                View::from_packets(&packets[self.range.start / 8..]).truncate(self.len())
            }
            Storage::Strided(structs) => fields!(structs[self.range.clone()], Guarded<T> { value }),
            Storage::ReadField(field) => field.borrow_field().view(),
            Storage::WrittenField(field) => field.borrow_field().view(),
            Storage::Shared => View::shared(self.drawn[0]),
        }
    }
}

impl<T: Element> Output<T> for Data<T> {
    #[inline(always)]
    fn view_mut(&mut self) -> ViewMut<'_, T> {
        let range = self.range.clone();
        let view = match &mut self.storage {
            Storage::Columns(batch) => ViewMut::from_columns(batch.slice_mut(range)),
            Storage::Rows(rows) => ViewMut::from_slice(&mut rows[range]),
            Storage::Packets(packets) => {
                ViewMut::from_packets(&mut packets[range.start / 8..]).truncate(range.len())
            }
            Storage::Strided(structs) => fields!(&mut structs[range], Guarded<T> { value }),
            Storage::WrittenField(field) => field.with_field_mut(|field| field.view_mut()),
            Storage::ReadField(_) | Storage::Shared => {
                unreachable!("an output is neither of these")
            }
        };
        match &self.limit {
            Some(rows) => view.only(rows),
            None => view,
        }
    }
}
