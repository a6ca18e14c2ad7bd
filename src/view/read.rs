//! Values to read.

use core::fmt;
use core::ops::Range;

use bytemuck::{cast_slice, must_cast_slice};
use swathe_simd::shared::{lane, splat};
use swathe_simd::{Lanes, f32x8, layout};

use super::staging::check_split;
use super::{Fields, Mixed, Rows, Slots};
use crate::{Columns, Element};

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
    // A slot for each layout, and all but one are empty. A loop tries them in turn, so the bounds
    // check that it needs anyway is also its choice of layout.
    pub(super) columns: Columns<'a, T>,
    pub(super) rows: &'a [T],
    pub(super) packets: &'a [T::Packet<f32x8>],
    pub(super) shared: T,
    /// Fields, and the first struct. No loop reads these: the driver stages them.
    pub(super) fields: Option<(&'a dyn Fields<T>, usize)>,
    /// `None` for a shared value.
    pub(super) len: Option<usize>,
}

impl<'a, T: Element> View<'a, T> {
    /// Keeps at most the first `len` values. A shared value has no length, and stays as it is.
    #[inline]
    #[must_use]
    pub fn truncate(self, len: usize) -> Self {
        Self { len: self.len.map(|old| old.min(len)), ..self }
    }

    /// Divides the values into those before `index` and the rest. Both parts of a shared value are that value.
    ///
    /// # Panics
    ///
    /// If `index` is past the end or not a multiple of 64.
    #[must_use]
    #[track_caller]
    pub fn split_at(self, index: usize) -> (Self, Self) {
        let len = self.len.unwrap_or(index);
        check_split(index, len);
        (self.truncate(index), self.part(index..len))
    }

    /// Views one value that all entities share.
    #[inline]
    #[must_use]
    pub fn shared(value: T) -> Self {
        Self {
            columns: Columns::default(),
            rows: &[],
            packets: &[],
            shared: value,
            fields: None,
            len: None,
        }
    }

    /// Views columns.
    #[inline]
    #[must_use]
    pub fn from_columns(columns: Columns<'a, T>) -> Self {
        if const { T::COMPONENTS == 1 } {
            return Self::from_slice(cast_slice(columns.slices.as_ref()[0]));
        }
        Self { columns, len: Some(columns.len()), ..Self::shared(T::zeroed()) }
    }

    /// Views a slice of plain values.
    #[inline]
    #[must_use]
    pub fn from_slice(rows: &'a [T]) -> Self {
        Self { rows, len: Some(rows.len()), ..Self::shared(T::zeroed()) }
    }

    /// Views every lane of a slice of packets.
    #[inline]
    #[must_use]
    pub fn from_packets(packets: &'a [T::Packet<f32x8>]) -> Self {
        if const { T::COMPONENTS == 1 } {
            return Self::from_slice(cast_slice(packets));
        }
        Self { packets, len: Some(8 * packets.len()), ..Self::shared(T::zeroed()) }
    }

    #[doc(hidden)]
    #[inline]
    pub fn from_fields(fields: &'a dyn Fields<T>, len: usize) -> Self {
        Self { fields: Some((fields, 0)), len: Some(len), ..Self::shared(T::zeroed()) }
    }

    #[inline(always)]
    pub(crate) fn reborrow(&self) -> View<'_, T> {
        View { fields: self.fields, ..self.for_loop::<Mixed>(0) }
    }

    /// Returns a range that starts at a multiple of 8.
    pub(crate) fn part(self, range: Range<usize>) -> Self {
        let start = range.start;
        Self {
            columns: self.columns.slice(start.min(self.columns.len())..),
            rows: self.rows.get(start..).unwrap_or_default(),
            packets: self.packets.get(start / 8..).unwrap_or_default(),
            shared: self.shared,
            fields: self.fields.map(|(fields, first)| (fields, first + start)),
            len: self.len.map(|_| range.len()),
        }
    }

    #[inline(always)]
    pub(crate) fn is_direct(&self) -> bool {
        self.fields.is_none()
    }

    #[inline(always)]
    pub(crate) fn is_locked(&self) -> bool {
        self.fields.is_some_and(|(fields, _)| fields.is_locked())
    }

    /// Returns `rows` in a layout that a loop can read, copying them to `buffer` if it must.
    pub(crate) fn stage<'b>(&'b self, rows: &Rows<'_>, buffer: &'b mut [T]) -> View<'b, T> {
        let buffer = &mut buffer[..rows.len()];
        match (self.fields, rows) {
            (Some((fields, first)), _) => fields.read(first, rows, buffer),
            (None, _) if self.len.is_none() => return View::shared(self.shared),
            (None, Rows::Run(range)) => return self.reborrow().part(range.clone()),
            (None, Rows::Picked(indices)) => {
                let direct = self.for_loop::<Mixed>(0);
                buffer
                    .iter_mut()
                    .zip(*indices)
                    .for_each(|(value, &index)| *value = direct.get(index));
            }
        }
        View::from_slice(buffer)
    }

    /// Calls `visit` with each block's first index and a direct view of it. Blocks start at multiples of 64.
    pub(crate) fn for_each_block(&self, visit: &mut dyn FnMut(usize, &View<'_, T>)) {
        let (Some(len), Some(_)) = (self.len, self.fields) else { return visit(0, self) };
        let mut buffer = [T::zeroed(); 256];
        for start in (0..len).step_by(buffer.len()) {
            visit(
                start,
                &self.stage(&Rows::Run(start..len.min(start + buffer.len())), &mut buffer),
            );
        }
    }

    /// Returns the number of values, or `None` if one is shared.
    #[inline]
    pub(crate) fn len(&self) -> Option<usize> {
        self.len
    }

    /// Returns the value that all entities share, if there is one.
    #[inline]
    pub(crate) fn as_shared(&self) -> Option<T> {
        self.len.is_none().then_some(self.shared)
    }

    /// Returns the values of a plain slice, or `None` for another layout.
    #[inline]
    pub(crate) fn as_slice(&self) -> Option<&'a [T]> {
        self.rows.get(..self.len?)
    }

    /// The same, as the values' components.
    #[inline]
    pub(crate) fn as_floats(&self) -> Option<View<'a, f32>> {
        Some(View::from_slice(must_cast_slice(self.as_slice()?)))
    }

    /// Returns whether a loop for `S` can read this view.
    #[inline(always)]
    pub(crate) fn suits<S: Slots>(&self) -> bool {
        T::COMPONENTS == 1
            || (S::COLUMNS && !self.columns.is_empty())
            || (S::ROWS && !self.rows.is_empty())
    }

    /// Returns a copy for a loop over `len` entities to keep in registers. It is cut so that the
    /// compiler can see which bounds checks the loop does not need. The view must be direct.
    #[inline(always)]
    pub(crate) fn for_loop<S: Slots>(&self, len: usize) -> View<'_, T> {
        let Self { rows, packets, shared, .. } = *self;
        if const { S::MIXED || T::COMPONENTS == 1 } {
            View {
                columns: self.columns.first(self.columns.len()),
                rows,
                packets,
                shared,
                fields: None,
                len: self.len,
            }
        } else if const { S::COLUMNS } {
            View::from_columns(self.columns.first(len))
        } else {
            View::from_slice(&rows[..len])
        }
    }

    /// Returns one value, from any layout. For fields, that takes a call each time.
    #[inline(always)]
    pub(crate) fn get(&self, index: usize) -> T {
        if let Some(value) = self.columns.get(index) {
            value
        } else if let Some(&value) = self.rows.get(index) {
            value
        } else if let Some(packet) = self.packets.get(index / 8) {
            lane::<f32x8, _, T>(packet, index % 8)
        } else if let Some((fields, first)) = self.fields {
            let mut value = [T::zeroed()];
            fields.read(first, &Rows::Picked(&[index]), &mut value);
            value[0]
        } else {
            self.shared
        }
    }

    /// Loads the `group`th run of `L::WIDTH` values.
    #[inline(always)]
    pub(crate) fn load<L: Lanes, S: Slots>(&self, group: usize) -> T::Packet<L> {
        if const { S::COLUMNS && T::COMPONENTS > 1 }
            && (!S::ROWS || group < self.columns.len() / L::WIDTH)
        {
            self.columns.load::<L>(group)
        } else if const { S::ROWS || T::COMPONENTS == 1 }
            && let Some(rows) = L::groups(self.rows).get(group)
        {
            layout::load_rows::<L, _>(must_cast_slice(rows.as_ref()))
        } else if const { S::MIXED && T::COMPONENTS > 1 }
            && let Some(packets) = self.packets.get(layout::eights_of_group::<L>(group))
        {
            layout::load_packets::<L, _>(must_cast_slice(packets))
        } else {
            splat::<L, _, T>(&self.shared)
        }
    }
}

impl<T: Element> fmt::Debug for View<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.len {
            Some(len) => f.debug_list().entries((0..len).map(|index| self.get(index))).finish(),
            None => self.shared.fmt(f),
        }
    }
}
