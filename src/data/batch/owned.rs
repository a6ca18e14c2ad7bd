//! The owned batch.

use alloc::vec::Vec;
use core::marker::PhantomData;
use core::ops::RangeBounds;
use core::{fmt, mem};

use swathe_simd::shared::{components, components_mut};
use swathe_simd::{f32x8, layout};

use super::storage::Storage;
use crate::Columns;
use crate::checks::{check_index, check_range};
use crate::data::{ColumnsMut, Element, Values};

/// A growable list of values, stored as one column for each component: the fastest layout for a pass.
///
/// It behaves like a `Vec`, except that a value is not in one place. So there are
/// [`get`](Self::get) and [`set`](Self::set) where a `Vec` has indexing.
///
/// ```
/// # use swathe::{Vec3, Vec3Batch};
/// let mut positions: Vec3Batch = [Vec3::X, Vec3::Y].into_iter().collect();
/// positions.push(Vec3::Z);
/// assert_eq!(positions.swap_remove(0), Vec3::X);
/// assert_eq!(positions.to_vec(), [Vec3::Z, Vec3::Y]);
///
/// let [_, heights, _] = positions.columns();
/// assert_eq!(heights, [0.0, 1.0]);
/// ```
#[derive(Clone)]
pub struct Batch<T> {
    storage: Storage,
    len: usize,
    element: PhantomData<T>,
}

impl<T: Element> Batch<T> {
    /// Creates an empty batch, without allocating.
    #[must_use]
    pub const fn new() -> Self {
        Self { storage: Storage::EMPTY, len: 0, element: PhantomData }
    }

    /// Creates an empty batch with room for at least `capacity` values.
    #[must_use]
    pub fn with_capacity(capacity: usize) -> Self {
        Self { storage: Storage::zeros(T::COMPONENTS, capacity), len: 0, element: PhantomData }
    }

    /// Creates a batch of `len` values whose components are all zero.
    #[must_use]
    pub fn zeros(len: usize) -> Self {
        Self { len, ..Self::with_capacity(len) }
    }

    /// Creates a batch of `len` copies of `value`.
    #[must_use]
    pub fn filled(len: usize, value: T) -> Self {
        let mut batch = Self::zeros(len);
        batch.fill(value);
        batch
    }

    /// Creates a batch of every lane of `packets`. To drop spare lanes, [`truncate`](Self::truncate) it.
    #[must_use]
    pub fn from_packets(packets: &[T::Packet<f32x8>]) -> Self {
        let mut batch = Self::zeros(8 * packets.len());
        let mut columns = batch.slice_mut(..);
        for (group, packet) in packets.iter().enumerate() {
            columns.store::<f32x8>(group, packet);
        }
        drop(columns);
        batch
    }

    /// Returns the values in packets of eight. Spare lanes of the last packet are zero.
    #[must_use]
    pub fn to_packets(&self) -> Vec<T::Packet<f32x8>> {
        let columns = self.slice(..);
        let whole = (0..self.len / 8).map(|group| columns.load::<f32x8>(group));
        let partial = (!self.len.is_multiple_of(8)).then(|| {
            let start = self.len - self.len % 8;
            let rows: [T; 8] =
                core::array::from_fn(|lane| columns.get(start + lane).unwrap_or(T::zeroed()));
            layout::load_rows::<f32x8, _>(bytemuck::must_cast_slice(&rows))
        });
        whole.chain(partial).collect()
    }

    /// Copies the values into a `Vec`.
    #[must_use]
    pub fn to_vec(&self) -> Vec<T> {
        self.iter().collect()
    }

    /// Returns the number of values.
    #[inline]
    #[must_use]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Returns whether there is no value.
    #[inline]
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Returns how many values fit without allocating again.
    #[inline]
    #[must_use]
    pub fn capacity(&self) -> usize {
        self.storage.capacity()
    }

    /// Returns the value at `index`, or `None` past the end.
    #[inline]
    #[must_use]
    pub fn get(&self, index: usize) -> Option<T> {
        (index < self.len).then(|| self.at(index))
    }

    /// Replaces the value at `index`.
    ///
    /// # Panics
    ///
    /// If `index` is past the end.
    #[inline]
    #[track_caller]
    pub fn set(&mut self, index: usize, value: T) {
        check_index(index, self.len);
        let capacity = self.capacity();
        for (column, &float) in components::<f32, T>(&value).iter().enumerate() {
            self.storage.floats_mut()[column * capacity + index] = float;
        }
    }

    /// Replaces every value.
    pub fn fill(&mut self, value: T) {
        self.slice_mut(..).fill(value);
    }

    /// Appends a value.
    #[inline]
    pub fn push(&mut self, value: T) {
        self.reserve(1);
        self.len += 1;
        self.set(self.len - 1, value);
    }

    /// Removes the last value and returns it, or `None` if there is none.
    #[inline]
    pub fn pop(&mut self) -> Option<T> {
        let last = self.get(self.len.checked_sub(1)?);
        self.len -= 1;
        last
    }

    /// Removes the value at `index` and returns it. The last value takes its place.
    ///
    /// # Panics
    ///
    /// If `index` is past the end.
    #[inline]
    #[track_caller]
    pub fn swap_remove(&mut self, index: usize) -> T {
        let removed = self.at(index);
        self.set(index, self.at(self.len - 1));
        self.len -= 1;
        removed
    }

    /// Exchanges two values.
    ///
    /// # Panics
    ///
    /// If either index is past the end.
    #[inline]
    #[track_caller]
    pub fn swap(&mut self, a: usize, b: usize) {
        let (first, second) = (self.at(a), self.at(b));
        self.set(a, second);
        self.set(b, first);
    }

    /// Keeps the values for which `keep` returns true, in their order.
    pub fn retain(&mut self, mut keep: impl FnMut(T) -> bool) {
        let mut kept = 0;
        for index in 0..self.len {
            let value = self.at(index);
            if keep(value) {
                self.set(kept, value);
                kept += 1;
            }
        }
        self.len = kept;
    }

    /// Sets the length, appending copies of `value` or dropping values from the end.
    pub fn resize(&mut self, len: usize, value: T) {
        self.reserve(len.saturating_sub(self.len));
        let old_len = mem::replace(&mut self.len, len);
        self.slice_mut(old_len.min(len)..).fill(value);
    }

    /// Drops the values from `len` on, if there are any.
    #[inline]
    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    /// Drops every value, and keeps the allocation.
    #[inline]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// Makes room for at least `additional` more values.
    #[inline]
    pub fn reserve(&mut self, additional: usize) {
        if additional > self.capacity() - self.len {
            self.reallocate(self.len.saturating_add(additional).max(2 * self.capacity()));
        }
    }

    /// Gives back the memory that the values do not need.
    pub fn shrink_to_fit(&mut self) {
        self.reallocate(self.len);
    }

    /// Iterates over copies of the values.
    #[inline]
    pub fn iter(&self) -> Values<'_, T> {
        self.slice(..).iter()
    }

    /// Borrows a range of the values.
    ///
    /// # Panics
    ///
    /// If the range is reversed or reaches past the end.
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn slice(&self, range: impl RangeBounds<usize>) -> Columns<'_, T> {
        let range = check_range(range, self.len);
        let mut slices = T::Slices::default();
        for (column, slice) in slices.as_mut().iter_mut().enumerate() {
            *slice = &self.storage.floats()[column * self.capacity()..][range.clone()];
        }
        Columns { slices }
    }

    /// Borrows a range of the values, to change them.
    ///
    /// # Panics
    ///
    /// If the range is reversed or reaches past the end.
    #[inline]
    #[track_caller]
    pub fn slice_mut(&mut self, range: impl RangeBounds<usize>) -> ColumnsMut<'_, T> {
        let range = check_range(range, self.len);
        let capacity = self.capacity();
        let mut slices = T::SlicesMut::default();
        let mut rest = self.storage.floats_mut();
        for slice in slices.as_mut() {
            let column;
            (column, rest) = rest.split_at_mut(capacity);
            *slice = &mut column[range.clone()];
        }
        ColumnsMut { slices }
    }

    /// Returns the column of each component: `[x, y, z]` for a [`Vec3`](crate::Vec3).
    #[inline]
    #[must_use]
    pub fn columns<const N: usize>(&self) -> [&[f32]; N]
    where
        T: Element<Array = [f32; N]>,
    {
        self.slice(..).into_slices()
    }

    /// Returns the column of each component, to change them.
    #[inline]
    pub fn columns_mut<const N: usize>(&mut self) -> [&mut [f32]; N]
    where
        T: Element<Array = [f32; N]>,
    {
        self.slice_mut(..).into_slices()
    }

    #[inline]
    #[track_caller]
    fn at(&self, index: usize) -> T {
        check_index(index, self.len);
        let mut value = T::zeroed();
        for (column, float) in components_mut::<f32, T>(&mut value).iter_mut().enumerate() {
            *float = self.storage.floats()[column * self.capacity() + index];
        }
        value
    }

    #[cold]
    fn reallocate(&mut self, capacity: usize) {
        let mut moved = Self { len: self.len, ..Self::with_capacity(capacity) };
        for (from, to) in
            self.slice(..).slices.as_ref().iter().zip(moved.slice_mut(..).slices.as_mut())
        {
            to.copy_from_slice(from);
        }
        *self = moved;
    }
}

impl<T: Element> Default for Batch<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Element> PartialEq for Batch<T> {
    fn eq(&self, other: &Self) -> bool {
        self.slice(..) == other.slice(..)
    }
}

impl<T: Element> fmt::Debug for Batch<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.slice(..).fmt(f)
    }
}

impl<T: Element> Extend<T> for Batch<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, values: I) {
        let values = values.into_iter();
        self.reserve(values.size_hint().0);
        values.for_each(|value| self.push(value));
    }
}

impl<'a, T: Element> Extend<&'a T> for Batch<T> {
    fn extend<I: IntoIterator<Item = &'a T>>(&mut self, values: I) {
        self.extend(values.into_iter().copied());
    }
}

impl<T: Element> FromIterator<T> for Batch<T> {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        let mut batch = Self::new();
        batch.extend(values);
        batch
    }
}

impl<T: Element> From<&[T]> for Batch<T> {
    fn from(values: &[T]) -> Self {
        values.iter().copied().collect()
    }
}

impl<T: Element, const N: usize> From<[T; N]> for Batch<T> {
    fn from(values: [T; N]) -> Self {
        Self::from(&values[..])
    }
}

impl<T: Element> From<Vec<T>> for Batch<T> {
    fn from(values: Vec<T>) -> Self {
        Self::from(&values[..])
    }
}

impl<'a, T: Element> IntoIterator for &'a Batch<T> {
    type Item = T;
    type IntoIter = Values<'a, T>;

    #[inline]
    fn into_iter(self) -> Values<'a, T> {
        self.iter()
    }
}
