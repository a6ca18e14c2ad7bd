//! Reading a view at a list of indices. The layout is chosen once for the list, not for each value.

use swathe_simd::f32x8;
use swathe_simd::shared::{lane, prefetch};

use super::Entities;
use super::read::Layout;
use crate::data::mask::WORD_BITS;
use crate::data::{Element, View, ViewMut};
use crate::engine::{AllColumns, AllRows, Mixed};

/// The values that one call to a caller's fields covers.
const CHUNK: usize = 64;
/// Rows of more bytes than this are likely to be out of the cache, so they are asked for early.
pub(crate) const CACHED: usize = 1 << 20;
/// How many entries of a list early.
const AHEAD: usize = 48;

impl<T: Element> View<'_, T> {
    /// Gives `take` each of `slots`, with the value at the next index. Indices count from `first`.
    ///
    /// A row is lent where it lies, since loads across the stores of a fresh copy would stall.
    #[inline(always)]
    pub(crate) fn for_each_at<S>(
        &self,
        first: usize,
        indices: &[u32],
        mut slots: impl Iterator<Item = S>,
        mut take: impl FnMut(S, &T),
    ) {
        let places = indices.iter().map(|&index| first + index as usize);
        match &self.layout {
            Layout::Rows(rows) => {
                let (rows, mut rest) = (&rows[first..], indices);
                if size_of_val(rows) > CACHED && indices.len() > AHEAD {
                    for ((&index, &later), slot) in
                        indices.iter().zip(&indices[AHEAD..]).zip(&mut slots)
                    {
                        prefetch(&rows[later as usize]);
                        take(slot, &rows[index as usize]);
                    }
                    rest = &indices[indices.len() - AHEAD..];
                }
                for (&index, slot) in rest.iter().zip(slots) {
                    take(slot, &rows[index as usize]);
                }
            }
            Layout::Columns(columns) if const { T::COMPONENTS > 1 } => {
                let columns = columns.first(self.len);
                for (place, slot) in places.zip(slots) {
                    take(slot, &columns.get(place).expect("the index is in range"));
                }
            }
            Layout::Packets(packets) if const { T::COMPONENTS > 1 } => {
                for (place, slot) in places.zip(slots) {
                    take(slot, &lane::<f32x8, _, T>(&packets[place / 8], place % 8));
                }
            }
            Layout::Strided(values) => {
                places.zip(slots).for_each(|(place, slot)| take(slot, &values.get(place)));
            }
            _ => {
                let mut values = [T::zeroed(); CHUNK];
                for indices in indices.chunks(CHUNK) {
                    self.gather_indirectly(first, indices, &mut values);
                    for (value, slot) in values[..indices.len()].iter().zip(&mut slots) {
                        take(slot, value);
                    }
                }
            }
        }
    }

    /// Copies the values at `indices`, which count from `first`, to the start of `values`.
    ///
    /// Indices for which there is no room are those of the next call, so their rows are asked for early.
    #[inline(never)]
    pub(crate) fn gather(&self, first: usize, mut indices: &[u32], values: &mut [T]) {
        let later = if self.as_slice().is_some() { AHEAD } else { 0 };
        indices = &indices[..indices.len().min(values.len() + later)];
        if !self.is_direct() {
            return self.gather_indirectly(first, indices, values);
        }
        self.for_each_at(
            first,
            indices,
            values.iter_mut(),
            #[inline(always)]
            |slot, &value| *slot = value,
        );
    }

    #[inline(never)]
    fn gather_indirectly(&self, first: usize, indices: &[u32], values: &mut [T]) {
        let mut places = [0; CHUNK];
        for (indices, values) in indices.chunks(CHUNK).zip(values.chunks_mut(CHUNK)) {
            for (place, &index) in places.iter_mut().zip(indices) {
                *place = first + index as usize;
            }
            self.read(&Entities::Picked(&places[..indices.len()]), values);
        }
    }

    /// Starts to bring a value into the cache, if the values are in rows.
    #[inline(always)]
    pub(crate) fn prefetch(&self, index: usize) {
        if let Layout::Rows(rows) = self.layout {
            prefetch(&rows[index]);
        }
    }

    /// Returns the view and the list behind a [`Picked`](crate::Picked).
    #[inline]
    pub(crate) fn as_picked(&self) -> Option<(View<'_, T>, &[u32])> {
        let (fields, first) = self.as_fields()?;
        fields.as_picked().map(|(values, indices)| (values, &indices[first..][..self.len]))
    }
}

impl<T: Element> ViewMut<'_, T> {
    /// Returns the values if they are in rows, and all of them may be written.
    #[inline]
    pub(crate) fn as_slice_mut(&mut self) -> Option<&mut [T]> {
        let is_plain = !self.has_fields() && !self.limit.is_set() && self.suits::<AllRows>();
        is_plain.then(|| self.writer::<AllRows>(self.len()).rows)
    }

    /// [`View::gather`] into this view, from the slot `start` on. It keeps to the limit.
    pub(crate) fn gather_from(
        &mut self,
        start: usize,
        values: &View<'_, T>,
        first: usize,
        indices: &[u32],
    ) {
        let end = start + indices.len();
        if let Some(rows) = self.as_slice_mut() {
            values.gather(first, indices, &mut rows[start..]);
        } else if self.has_fields() || self.limit.is_set() {
            self.gather_in_chunks(start, values, first, indices);
        } else if const { T::COMPONENTS == 1 } {
            unreachable!("plain numbers are always in rows");
        } else if let Layout::Columns(from) = &values.layout
            && self.suits::<AllColumns>()
        {
            // A column at a time needs two pointers, where a value at a time needs two for each.
            let mut to = self.writer::<AllColumns>(end).columns;
            for (from, to) in from.slices.as_ref().iter().zip(to.slices.as_mut()) {
                View::from_slice(from).gather(first, indices, &mut to[start..]);
            }
        } else {
            let mut writer = self.writer::<Mixed>(end);
            values.for_each_at(
                first,
                indices,
                start..end,
                #[inline(always)]
                |slot, &value| writer.set::<Mixed>(slot, value),
            );
        }
    }

    fn gather_in_chunks(
        &mut self,
        start: usize,
        values: &View<'_, T>,
        first: usize,
        indices: &[u32],
    ) {
        let (mut buffer, mut kept, mut slots) = ([T::zeroed(); CHUNK], [0; CHUNK], [0; CHUNK]);
        for (start, indices) in (start..).step_by(CHUNK).zip(indices.chunks(CHUNK)) {
            if !self.limit.is_set() {
                values.gather(first, indices, &mut buffer);
                self.write(&Entities::Run(start..start + indices.len()), &buffer[..indices.len()]);
                continue;
            }
            let mut count = 0;
            for (slot, &index) in (start..).zip(indices) {
                (kept[count], slots[count]) = (index, slot);
                count += (self.limit.chosen(slot / WORD_BITS) >> (slot % WORD_BITS) & 1) as usize;
            }
            values.gather(first, &kept[..count], &mut buffer);
            self.write(&Entities::Picked(&slots[..count]), &buffer[..count]);
        }
    }
}
