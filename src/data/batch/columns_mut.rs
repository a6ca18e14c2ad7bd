//! Mutably borrowed columns.

use core::ops::RangeBounds;
use core::{fmt, mem};

use swathe_simd::shared::components;
use swathe_simd::{Lanes, layout};

use crate::Columns;
use crate::checks::{check_index, check_range};
use crate::data::{Element, UnevenColumns};

/// [`Columns`] that can be written.
///
/// ```
/// # use swathe::{data::ColumnsMut, Kernels, Vec3};
/// let (mut x, mut y, mut z) = ([0.0; 2], [0.0; 2], [0.0; 2]);
/// let mut followers = ColumnsMut::<Vec3>::new([&mut x, &mut y, &mut z])?;
/// Kernels::detect().damp_half_life(&mut followers, Vec3::Y * 8.0, 1.0, 1.0);
/// assert_eq!(y, [4.0, 4.0]);
/// # Ok::<(), swathe::data::UnevenColumns>(())
/// ```
pub struct ColumnsMut<'a, T: Element> {
    /// All of one length.
    pub(crate) slices: T::SlicesMut<'a>,
}

impl<'a, T: Element> ColumnsMut<'a, T> {
    /// Borrows one slice for each component: `[x, y, z]` for a [`Vec3`](crate::Vec3).
    ///
    /// # Errors
    ///
    /// If the slices differ in length.
    #[inline]
    pub fn new<const N: usize>(mut columns: [&'a mut [f32]; N]) -> Result<Self, UnevenColumns>
    where
        T: Element<Array = [f32; N]>,
    {
        UnevenColumns::check(&columns)?;
        let mut slices = T::SlicesMut::default();
        slices.as_mut().swap_with_slice(&mut columns);
        Ok(Self { slices })
    }

    /// Returns the slice of each component.
    #[inline]
    #[must_use]
    pub fn into_slices<const N: usize>(mut self) -> [&'a mut [f32]; N]
    where
        T: Element<Array = [f32; N]>,
    {
        core::array::from_fn(|column| mem::take(&mut self.slices.as_mut()[column]))
    }

    /// Returns the number of values.
    #[inline]
    #[must_use]
    pub fn len(&self) -> usize {
        self.slices.as_ref()[0].len()
    }

    /// Returns whether there is no value.
    #[inline]
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Returns the value at `index`, or `None` past the end.
    #[inline]
    #[must_use]
    pub fn get(&self, index: usize) -> Option<T> {
        self.as_columns().get(index)
    }

    /// Replaces the value at `index`.
    ///
    /// # Panics
    ///
    /// If `index` is past the end.
    #[inline(always)]
    #[track_caller]
    pub fn set(&mut self, index: usize, value: T) {
        check_index(index, self.len());
        for (column, &float) in components::<f32, T>(&value).iter().enumerate() {
            self.slices.as_mut()[column][index] = float;
        }
    }

    /// Replaces every value.
    pub fn fill(&mut self, value: T) {
        for (slice, &float) in self.slices.as_mut().iter_mut().zip(components::<f32, T>(&value)) {
            slice.fill(float);
        }
    }

    /// Borrows the values to read them.
    #[inline(always)]
    #[must_use]
    pub fn as_columns(&self) -> Columns<'_, T> {
        let mut slices = T::Slices::default();
        for (column, slice) in slices.as_mut().iter_mut().enumerate() {
            *slice = self.slices.as_ref()[column];
        }
        Columns { slices }
    }

    /// Borrows a range of the values.
    ///
    /// # Panics
    ///
    /// If the range is reversed or reaches past the end.
    #[inline(always)]
    #[track_caller]
    pub fn slice_mut(&mut self, range: impl RangeBounds<usize>) -> ColumnsMut<'_, T> {
        let range = check_range(range, self.len());
        let mut slices = T::SlicesMut::default();
        for (column, whole) in self.slices.as_mut().iter_mut().enumerate() {
            slices.as_mut()[column] = &mut whole[range.clone()];
        }
        ColumnsMut { slices }
    }

    /// Divides the values into those before `index` and the rest, such as for two threads.
    ///
    /// # Panics
    ///
    /// If `index` is greater than the length.
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn split_at(mut self, index: usize) -> (Self, Self) {
        let mut rest = Self::default();
        for (head, tail) in self.slices.as_mut().iter_mut().zip(rest.slices.as_mut()) {
            (*head, *tail) = mem::take(head).split_at_mut(index);
        }
        (self, rest)
    }

    /// Divides the values into parts of `size`. The last may be shorter.
    ///
    /// # Panics
    ///
    /// If `size` is zero.
    #[track_caller]
    pub fn chunks(mut self, size: usize) -> impl Iterator<Item = Self> {
        assert!(size > 0, "a chunk must not be empty");
        core::iter::from_fn(move || {
            let chunk;
            let len = size.min(self.len());
            (chunk, self) = mem::take(&mut self).split_at(len);
            (len > 0).then_some(chunk)
        })
    }

    /// Stores the `group`th run of `L::WIDTH` values.
    #[inline(always)]
    pub(crate) fn store<L: Lanes>(&mut self, group: usize, packet: &T::Packet<L>) {
        for (column, lanes) in components::<L, _>(packet).iter().enumerate() {
            layout::store(*lanes, L::groups_mut(self.slices.as_mut()[column])[group].as_mut());
        }
    }
}

impl<T: Element> Default for ColumnsMut<'_, T> {
    /// Returns columns of no length.
    #[inline]
    fn default() -> Self {
        Self { slices: Default::default() }
    }
}

impl<T: Element> fmt::Debug for ColumnsMut<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_columns().fmt(f)
    }
}
