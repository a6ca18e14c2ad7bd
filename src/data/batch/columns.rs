//! Borrowed columns.

use core::fmt;
use core::ops::RangeBounds;

use bytemuck::Zeroable;
use swathe_simd::shared::components_mut;
use swathe_simd::{Lanes, layout};

use crate::checks::check_range;
use crate::data::{Element, Values};

/// Values borrowed as one slice of floats for each component: a range of a
/// [`Batch`](crate::Batch), or columns of your own.
///
/// ```
/// # use swathe::{Columns, Kernels, Vec3};
/// let (x, y, z) = (vec![1.0, -2.0], vec![0.0, 5.0], vec![3.0, 3.0]);
/// let points = Columns::<Vec3>::new([&x, &y, &z])?;
/// assert_eq!(Kernels::detect().bounds(points).unwrap().max, Vec3::new(1.0, 5.0, 3.0));
/// # Ok::<(), swathe::data::UnevenColumns>(())
/// ```
#[derive(Clone, Copy)]
pub struct Columns<'a, T: Element> {
    /// All of one length.
    pub(crate) slices: T::Slices<'a>,
}

impl<'a, T: Element> Columns<'a, T> {
    /// Borrows one slice for each component: `[x, y, z]` for a [`Vec3`](crate::Vec3).
    ///
    /// # Errors
    ///
    /// If the slices differ in length.
    #[inline]
    pub fn new<const N: usize>(columns: [&'a [f32]; N]) -> Result<Self, UnevenColumns>
    where
        T: Element<Array = [f32; N]>,
    {
        UnevenColumns::check(&columns)?;
        let mut slices = T::Slices::default();
        slices.as_mut().copy_from_slice(&columns);
        Ok(Self { slices })
    }

    /// Returns the slice of each component.
    #[inline]
    #[must_use]
    pub fn into_slices<const N: usize>(self) -> [&'a [f32]; N]
    where
        T: Element<Array = [f32; N]>,
    {
        core::array::from_fn(|column| self.slices.as_ref()[column])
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
    #[inline(always)]
    #[must_use]
    pub fn get(&self, index: usize) -> Option<T> {
        if index >= self.len() {
            return None;
        }
        let mut value = T::zeroed();
        for (column, float) in components_mut::<f32, T>(&mut value).iter_mut().enumerate() {
            *float = self.slices.as_ref()[column][index];
        }
        Some(value)
    }

    /// Iterates over copies of the values.
    #[inline]
    pub fn iter(&self) -> Values<'a, T> {
        Values::new(*self)
    }

    /// Returns a range of the values.
    ///
    /// # Panics
    ///
    /// If the range is reversed or reaches past the end.
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn slice(mut self, range: impl RangeBounds<usize>) -> Self {
        let range = check_range(range, self.len());
        for slice in self.slices.as_mut() {
            *slice = &slice[range.clone()];
        }
        self
    }

    /// Divides the values into parts of `size`. The last may be shorter.
    ///
    /// # Panics
    ///
    /// If `size` is zero.
    #[track_caller]
    pub fn chunks(self, size: usize) -> impl Iterator<Item = Self> {
        assert!(size > 0, "a chunk must not be empty");
        let len = self.len();
        (0..len)
            .step_by(size)
            .map(move |start| self.slice(start..len.min(start.saturating_add(size))))
    }

    /// Returns the first `len` values. The compiler then knows that the columns are of one length,
    /// so one bounds check serves for all.
    #[inline(always)]
    pub(crate) fn first<'b>(&self, len: usize) -> Columns<'b, T>
    where
        'a: 'b,
    {
        let mut slices = T::Slices::default();
        for (column, slice) in slices.as_mut().iter_mut().enumerate() {
            *slice = &self.slices.as_ref()[column][..len];
        }
        Columns { slices }
    }

    /// Loads the `group`th run of `L::WIDTH` values.
    #[inline(always)]
    pub(crate) fn load<L: Lanes>(&self, group: usize) -> T::Packet<L> {
        let mut packet = T::Packet::<L>::zeroed();
        for (column, lanes) in components_mut::<L, _>(&mut packet).iter_mut().enumerate() {
            *lanes = layout::load(L::groups(self.slices.as_ref()[column])[group].as_ref());
        }
        packet
    }
}

impl<T: Element> Default for Columns<'_, T> {
    /// Returns columns of no length.
    #[inline]
    fn default() -> Self {
        Self { slices: Default::default() }
    }
}

impl<T: Element> PartialEq<Columns<'_, T>> for Columns<'_, T> {
    fn eq(&self, other: &Columns<'_, T>) -> bool {
        // The columns are floats even for `u32`, where a NaN's bits are an ordinary value.
        self.len() == other.len() && self.iter().eq(other.iter())
    }
}

impl<T: Element> fmt::Debug for Columns<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

impl<'a, T: Element> IntoIterator for Columns<'a, T> {
    type Item = T;
    type IntoIter = Values<'a, T>;

    #[inline]
    fn into_iter(self) -> Values<'a, T> {
        self.iter()
    }
}

/// The slices given as columns differ in length.
///
/// ```
/// # use swathe::{Columns, Vec3};
/// let error = Columns::<Vec3>::new([&[0.0; 4], &[0.0; 4], &[0.0; 3]]).unwrap_err();
/// assert_eq!(error.to_string(), "column 2 has 3 numbers, but column 0 has 4");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UnevenColumns {
    /// The first column whose length differs from that of column 0.
    pub column: usize,
    /// Its length.
    pub len: usize,
    /// The length of column 0.
    pub expected: usize,
}

impl UnevenColumns {
    #[inline]
    pub(super) fn check(columns: &[impl AsRef<[f32]>]) -> Result<(), Self> {
        let expected = columns[0].as_ref().len();
        let mut lengths = columns.iter().map(|column| column.as_ref().len()).enumerate();
        match lengths.find(|&(_, len)| len != expected) {
            Some((column, len)) => Err(Self { column, len, expected }),
            None => Ok(()),
        }
    }
}

impl fmt::Display for UnevenColumns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { column, len, expected } = self;
        write!(f, "column {column} has {len} numbers, but column 0 has {expected}")
    }
}

impl core::error::Error for UnevenColumns {}
