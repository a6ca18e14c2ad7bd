//! Values to read.

use core::fmt;
use core::ops::Range;

use bytemuck::{cast_slice, must_cast_slice};
use swathe_simd::f32x8;
use swathe_simd::shared::Strided;

use super::{Entities, Fields};
use crate::Columns;
use crate::checks::check_split;
use crate::data::Element;
use crate::engine::{Layouts, Mixed, Reader};

/// The values of an [`Input`](crate::Input), in whichever layout they have.
///
/// Use one to choose a layout at run time, or to leave out the spare lanes of a last packet.
///
/// ```
/// # use swathe::{Input, Kernels, Vec3, Vec3Batch};
/// let packets = Vec3Batch::filled(13, Vec3::ONE).to_packets();
/// let bounds = Kernels::detect().bounds(packets.view().truncate(13));
/// assert_eq!(bounds.unwrap().min, Vec3::ONE);
/// ```
#[derive(Clone, Copy)]
pub struct View<'a, T: Element> {
    /// It may have more values than `len`.
    pub(super) layout: Layout<'a, T>,
    pub(super) len: usize,
}

#[derive(Clone, Copy)]
pub(super) enum Layout<'a, T: Element> {
    Columns(Columns<'a, T>),
    Rows(&'a [T]),
    Packets(&'a [T::Packet<f32x8>]),
    Shared(T),
    /// With the number of the first struct.
    Fields(&'a dyn Fields<T>, usize),
    Strided(Strided<'a, T>),
}

impl<'a, T: Element> View<'a, T> {
    /// Keeps at most the first `len` values. A shared value has no length, and stays as it is.
    #[inline]
    #[must_use]
    pub fn truncate(self, len: usize) -> Self {
        Self { len: self.len.min(len), ..self }
    }

    /// Divides the values into those before `index` and the rest. Both parts of a shared value are that value.
    ///
    /// # Panics
    ///
    /// If `index` is past the end or not a multiple of 64.
    #[must_use]
    #[track_caller]
    pub fn split_at(self, index: usize) -> (Self, Self) {
        let len = self.len().unwrap_or(index);
        check_split(index, len);
        (self.truncate(index), self.part(index..len))
    }

    /// Cuts off the first `count` values: a multiple of 64, or all of them.
    pub(crate) fn take_front(&mut self, count: usize) -> Self {
        let front = self.truncate(count);
        *self = self.part(count..self.len.max(count));
        front
    }

    /// Views one value that all entities share.
    #[inline]
    #[must_use]
    pub fn shared(value: T) -> Self {
        Self { layout: Layout::Shared(value), len: 0 }
    }

    /// Views columns.
    #[inline]
    #[must_use]
    pub fn from_columns(columns: Columns<'a, T>) -> Self {
        if const { T::COMPONENTS == 1 } {
            return Self::from_slice(cast_slice(columns.slices.as_ref()[0]));
        }
        Self { len: columns.len(), layout: Layout::Columns(columns) }
    }

    /// Views a slice of plain values.
    #[inline]
    #[must_use]
    pub fn from_slice(rows: &'a [T]) -> Self {
        Self { len: rows.len(), layout: Layout::Rows(rows) }
    }

    /// Views every lane of a slice of packets.
    #[inline]
    #[must_use]
    pub fn from_packets(packets: &'a [T::Packet<f32x8>]) -> Self {
        if const { T::COMPONENTS == 1 } {
            return Self::from_slice(cast_slice(packets));
        }
        Self { len: 8 * packets.len(), layout: Layout::Packets(packets) }
    }

    #[inline]
    pub(crate) fn from_fields(fields: &'a dyn Fields<T>, len: usize) -> Self {
        Self { len, layout: Layout::Fields(fields, 0) }
    }

    /// Views values that lie a stride apart. [`fields!`](crate::fields) calls it.
    #[doc(hidden)]
    #[inline]
    #[must_use]
    pub fn from_strided(values: Strided<'a, T>) -> Self {
        let layout = values.as_rows().map_or(Layout::Strided(values), Layout::Rows);
        Self { layout, len: values.len() }
    }

    /// Shortens the lifetime, which the compiler cannot do through the type of the columns.
    #[inline(always)]
    pub(crate) fn reborrow(&self) -> View<'_, T> {
        let layout = match self.layout {
            Layout::Columns(columns) => Layout::Columns(columns.first(self.len)),
            Layout::Rows(rows) => Layout::Rows(rows),
            Layout::Packets(packets) => Layout::Packets(packets),
            Layout::Shared(value) => Layout::Shared(value),
            Layout::Fields(fields, first) => Layout::Fields(fields, first),
            Layout::Strided(values) => Layout::Strided(values),
        };
        View { layout, len: self.len }
    }

    /// Returns a range that starts at a multiple of 8.
    #[inline]
    pub(crate) fn part(self, range: Range<usize>) -> Self {
        let start = range.start;
        let layout = match self.layout {
            Layout::Columns(columns) => Layout::Columns(columns.slice(start..)),
            Layout::Rows(rows) => Layout::Rows(&rows[start..]),
            Layout::Packets(packets) => Layout::Packets(&packets[start / 8..]),
            Layout::Shared(value) => Layout::Shared(value),
            Layout::Fields(fields, first) => Layout::Fields(fields, first + start),
            Layout::Strided(values) => Layout::Strided(values.slice(range.clone())),
        };
        Self { layout, len: range.len() }
    }

    /// Returns the number of values, or `None` if one is shared.
    #[inline(always)]
    pub(crate) fn len(&self) -> Option<usize> {
        (!matches!(self.layout, Layout::Shared(_))).then_some(self.len)
    }

    /// Returns the value that all entities share, if there is one.
    #[inline(always)]
    pub(crate) fn as_shared(&self) -> Option<T> {
        if let Layout::Shared(value) = self.layout { Some(value) } else { None }
    }

    /// Returns the values if they are in rows.
    #[inline(always)]
    pub(crate) fn as_slice(&self) -> Option<&'a [T]> {
        if let Layout::Rows(rows) = self.layout { Some(&rows[..self.len]) } else { None }
    }

    /// The same, as the values' components.
    #[inline(always)]
    pub(crate) fn as_floats(&self) -> Option<View<'_, f32>> {
        Some(View::from_slice(must_cast_slice(self.as_slice()?)))
    }

    /// Returns whether a loop can load the values from where they lie. Loops take plain numbers
    /// only as a slice, which keeps the many that have no other argument short.
    #[inline(always)]
    pub(crate) fn is_direct(&self) -> bool {
        match self.layout {
            Layout::Fields(..) => false,
            Layout::Strided(_) => T::COMPONENTS > 1,
            _ => true,
        }
    }

    /// Returns whether the loop for `S` is made for this direct view. A mixed one takes any.
    #[inline(always)]
    pub(crate) fn suits<S: Layouts>(&self) -> bool {
        match self.layout {
            Layout::Shared(_) if T::COMPONENTS == 1 => S::SHARED_NUMBERS,
            _ if T::COMPONENTS == 1 => true,
            Layout::Columns(_) => S::COLUMNS,
            Layout::Rows(_) => S::ROWS,
            Layout::Strided(_) => S::STRIDES,
            _ => S::MIXED,
        }
    }

    /// Returns a cursor over the first `len` values of a direct view that suits `S`. All slices
    /// are cut to that length, so that the compiler sees which bounds checks are alike.
    #[inline(always)]
    pub(crate) fn reader<S: Layouts>(&self, len: usize) -> Reader<'_, T> {
        let empty = Reader::empty();
        match &self.layout {
            Layout::Rows(rows) if const { S::ROWS || T::COMPONENTS == 1 } => {
                Reader { rows: &rows[..len], ..empty }
            }
            &Layout::Shared(value) if const { S::MIXED || T::COMPONENTS == 1 } => {
                Reader { shared: Some(value), ..empty }
            }
            Layout::Columns(columns) if const { S::COLUMNS && T::COMPONENTS > 1 } => {
                Reader { columns: columns.first(len), ..empty }
            }
            Layout::Packets(packets) if const { S::MIXED && T::COMPONENTS > 1 } => {
                Reader { packets, packed: self.len, ..empty }
            }
            Layout::Rows(rows) if const { S::STRIDES && T::COMPONENTS > 1 } => {
                Reader { strided: Strided::of(&rows[..len]), ..empty }
            }
            Layout::Strided(values) if const { S::MIXED && T::COMPONENTS > 1 } => {
                Reader { strided: values.slice(0..len), ..empty }
            }
            _ => unreachable!(),
        }
    }

    /// Returns the closures that stand for the values, if any do, with the number of the first struct.
    #[inline]
    pub(crate) fn as_fields(&self) -> Option<(&'a dyn Fields<T>, usize)> {
        if let Layout::Fields(fields, first) = self.layout { Some((fields, first)) } else { None }
    }

    /// Copies out some values, from any layout.
    pub(crate) fn read(&self, entities: &Entities<'_>, values: &mut [T]) {
        match self.layout {
            Layout::Fields(fields, first) => fields.read(first, entities, values),
            Layout::Strided(strided) => {
                entities.zip(values, |index, value| *value = strided.get(index));
            }
            _ => {
                let reader = self.reader::<Mixed>(self.len);
                entities.zip(values, |index, value| *value = reader.get::<Mixed>(index));
            }
        }
    }

    /// Returns one value, from any layout. For fields, that takes a call each time.
    #[doc(hidden)]
    #[inline(always)]
    #[must_use]
    pub fn get(&self, index: usize) -> T {
        match &self.layout {
            Layout::Rows(rows) => rows[index],
            Layout::Columns(columns) => columns.get(index).expect("the index is in range"),
            Layout::Strided(values) => values.get(index),
            _ => {
                let mut value = [T::zeroed()];
                self.read(&Entities::Picked(&[index]), &mut value);
                value[0]
            }
        }
    }
}

impl<T: Element> fmt::Debug for View<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.as_shared() {
            None => f.debug_list().entries((0..self.len).map(|index| self.get(index))).finish(),
            Some(value) => value.fmt(f),
        }
    }
}
