//! Values that lie a fixed number of bytes apart, such as one field of a slice of structs.
//!
//! A slice cannot describe them, since the bytes in between may be padding, or belong to someone
//! else. So this module reaches them through pointers, and touches no byte but the values' own.
//!
//! A value is cut into *parts* of up to four floats, along its fields: a `Transform` into its
//! translation, rotation and scale. Each part has its own offset, so the parts may be padded or in any
//! order. A load reads one part of every entity in a group, and transposes them in registers.

mod moves;
mod offsets;

use core::marker::PhantomData;
use core::ops::Range;
use core::{ptr, slice};

use bytemuck::Pod;
pub(crate) use moves::read;
use moves::{afresh, load_parts, store_parts, write};
pub use offsets::{Offsets, Part};

use crate::Lanes;
use crate::gather::{copy, quad, unrolled};
use crate::packet::{components, components_mut};

/// `len` values of `T` to read, which are `stride` bytes apart.
#[derive(Debug)]
pub struct Strided<'a, T> {
    /// The first part of the first value.
    first: *mut u8,
    stride: usize,
    len: usize,
    /// The distances from a value's first part to its others.
    gaps: [i32; 3],
    is_padded: bool,
    values: PhantomData<&'a [T]>,
}

/// The same, to write.
#[derive(Debug)]
pub struct StridedMut<'a, T>(Strided<'a, T>, PhantomData<&'a mut [T]>);

// SAFETY: it stands for a `&[T]`, or within a `StridedMut` for a `&mut [T]`.
unsafe impl<T: Send + Sync> Send for Strided<'_, T> {}
// SAFETY: as above.
unsafe impl<T: Sync> Sync for Strided<'_, T> {}

impl<T> Clone for Strided<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Strided<'_, T> {}

/// A slice of structs, whose fields are lent out to be written.
#[derive(Debug)]
pub struct Lender<'a, S>(*mut [S], PhantomData<&'a mut [S]>);

impl<'a, S> Lender<'a, S> {
    /// Borrows the slice.
    #[inline(always)]
    pub fn new(structs: &'a mut [S]) -> Self {
        Self(structs, PhantomData)
    }

    /// Lends a field.
    ///
    /// # Safety
    ///
    /// As for [`Strided::field`], and no byte may be lent twice.
    #[inline(always)]
    #[must_use]
    pub unsafe fn field<T: Pod>(&self, offsets: Offsets<T>) -> StridedMut<'a, T> {
        StridedMut(Strided::new(self.0.cast(), size_of::<S>(), self.0.len(), offsets), PhantomData)
    }
}

impl<'a, T: Pod> Strided<'a, T> {
    /// No values.
    pub const EMPTY: Self = Self {
        first: ptr::null_mut(),
        stride: 0,
        len: 0,
        gaps: [0; 3],
        is_padded: false,
        values: PhantomData,
    };

    /// Views a field of each struct.
    ///
    /// # Safety
    ///
    /// The offsets must be those of fields of `S` that are [`Pod`].
    #[inline(always)]
    pub unsafe fn field<S>(structs: &'a [S], offsets: Offsets<T>) -> Self {
        Self::new(structs.as_ptr().cast_mut().cast(), size_of::<S>(), structs.len(), offsets)
    }

    /// Views rows as [`Offsets::of`] does.
    #[inline(always)]
    pub fn of<V: Pod>(rows: &'a [V]) -> Self {
        // SAFETY: the field is the whole of a `V`.
        unsafe { Self::field(rows, Offsets::of::<V>(0)) }
    }

    /// Views `len` values that are `stride` bytes apart, as another language gives them.
    ///
    /// # Safety
    ///
    /// Each must be readable for `'a`, and nothing may write it meanwhile.
    #[inline(always)]
    pub unsafe fn from_raw_parts(first: *const T, stride: usize, len: usize) -> Self {
        Self::new(first.cast_mut().cast(), stride, len, Offsets::of::<T>(0))
    }

    #[inline(always)]
    fn new(base: *mut u8, stride: usize, len: usize, offsets: Offsets<T>) -> Self {
        let Offsets { starts: [start, others @ ..], is_padded, .. } = offsets;
        let gap = |other: usize| {
            i32::try_from(other.wrapping_sub(start).cast_signed()).expect("a struct is under 2 GiB")
        };
        let gaps = [gap(others[0]), gap(others[1]), gap(others[2])];
        Self { first: base.wrapping_add(start), stride, len, gaps, is_padded, values: PhantomData }
    }

    /// Returns the number of values.
    #[inline(always)]
    #[must_use]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Returns whether there are none.
    #[inline(always)]
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Returns some of the values.
    ///
    /// # Panics
    ///
    /// If the range is not within them.
    #[inline(always)]
    #[must_use]
    pub fn slice(self, range: Range<usize>) -> Self {
        assert!(range.start <= range.end && range.end <= self.len);
        Self { first: self.address(range.start), len: range.end - range.start, ..self }
    }

    /// Returns the values as a slice, if nothing lies between them.
    #[inline(always)]
    #[must_use]
    pub fn as_rows(self) -> Option<&'a [T]> {
        // SAFETY: these are the same bytes, and they are aligned.
        self.is_rows().then(|| unsafe { slice::from_raw_parts(self.first.cast(), self.len) })
    }

    #[inline(always)]
    fn is_rows(&self) -> bool {
        let is_in_place = |part: usize| self.offset(part) == 4 * quad::<T>(part).start as isize;
        self.stride == size_of::<T>()
            && self.len > 0
            && self.first.cast::<T>().is_aligned()
            && (1..Offsets::<T>::PARTS).all(is_in_place)
    }

    /// Returns one value.
    ///
    /// # Panics
    ///
    /// If `index` is out of range.
    #[inline(always)]
    #[must_use]
    pub fn get(&self, index: usize) -> T {
        assert!(index < self.len);
        let mut value = T::zeroed();
        for part in 0..Offsets::<T>::PARTS {
            let floats = &mut components_mut::<f32, T>(&mut value)[quad::<T>(part)];
            let address = self.address(index).wrapping_offset(self.offset(part));
            for (float, step) in floats.iter_mut().zip(0..) {
                // SAFETY: the float is in this part of a value that exists.
                *float = unsafe { read(address.wrapping_add(4 * step)) };
            }
        }
        value
    }

    /// Loads the `group`th run of `L::WIDTH` values as their packet `P`, if all of them exist.
    #[inline(always)]
    #[must_use]
    pub fn load<L: Lanes, P: Pod>(&self, group: usize) -> Option<P> {
        if group >= self.len / L::WIDTH {
            return None;
        }
        let (first, mut packet) = (self.address(group * L::WIDTH), P::zeroed());
        let stride = afresh(self.stride);
        let is_padded = Offsets::<T>::ARE_TRIPLES && self.is_padded;
        unrolled!(PART in [0, 1, 2, 3] {
            if const { PART < Offsets::<T>::PARTS } {
                let (first, floats) = (first.wrapping_offset(self.offset(PART)), const { quad::<T>(PART) });
                // SAFETY: the whole group exists, and a padded part owns four floats.
                let all = unsafe {
                    if is_padded { load_parts::<L>(first, stride, 4) } else { load_parts::<L>(first, stride, floats.len()) }
                };
                copy(&all, &mut components_mut(&mut packet)[floats]);
            }
        });
        Some(packet)
    }

    #[inline(always)]
    fn address(&self, index: usize) -> *mut u8 {
        self.first.wrapping_add(index.wrapping_mul(self.stride))
    }

    #[inline(always)]
    fn offset(&self, part: usize) -> isize {
        if part == 0 { 0 } else { self.gaps[part - 1] as isize }
    }
}

impl<'a, T: Pod> StridedMut<'a, T> {
    /// No values.
    pub const EMPTY: Self = Self(Strided::EMPTY, PhantomData);

    /// Views rows as [`Offsets::of`] does.
    #[inline(always)]
    pub fn of<V: Pod>(rows: &'a mut [V]) -> Self {
        // SAFETY: the field is the whole of a `V`, and is lent once.
        unsafe { Lender::new(rows).field(Offsets::of::<V>(0)) }
    }

    /// See [`Strided::from_raw_parts`].
    ///
    /// # Safety
    ///
    /// The values must not overlap. Each must be writable for `'a`, and nothing else may use it meanwhile.
    #[inline(always)]
    pub unsafe fn from_raw_parts(first: *mut T, stride: usize, len: usize) -> Self {
        Self(Strided::new(first.cast(), stride, len, Offsets::of::<T>(0)), PhantomData)
    }

    /// Borrows the values to read.
    #[inline(always)]
    #[must_use]
    pub fn as_ref(&self) -> Strided<'_, T> {
        self.0
    }

    /// Borrows the values for a shorter time.
    #[inline(always)]
    pub fn reborrow(&mut self) -> StridedMut<'_, T> {
        StridedMut(self.0, PhantomData)
    }

    /// Divides the values into those before `index` and the rest.
    ///
    /// # Panics
    ///
    /// If `index` is past the end.
    #[inline(always)]
    #[must_use]
    pub fn split_at(self, index: usize) -> (Self, Self) {
        let (front, back) = (self.0.slice(0..index), self.0.slice(index..self.0.len));
        (Self(front, PhantomData), Self(back, PhantomData))
    }

    /// Returns the values as a slice, if nothing lies between them.
    ///
    /// # Errors
    ///
    /// Gives them back otherwise.
    #[inline(always)]
    pub fn into_rows(self) -> Result<&'a mut [T], Self> {
        if !self.0.is_rows() {
            return Err(self);
        }
        // SAFETY: these are the same bytes, and they are aligned.
        Ok(unsafe { slice::from_raw_parts_mut(self.0.first.cast(), self.0.len) })
    }

    /// Replaces one value.
    ///
    /// # Panics
    ///
    /// If `index` is out of range.
    #[inline(always)]
    pub fn set(&mut self, index: usize, value: T) {
        assert!(index < self.0.len);
        for part in 0..Offsets::<T>::PARTS {
            let address = self.0.address(index).wrapping_offset(self.0.offset(part));
            for (&float, step) in components::<f32, T>(&value)[quad::<T>(part)].iter().zip(0..) {
                // SAFETY: the float is in this part of a value that exists.
                unsafe { write(address.wrapping_add(4 * step), float) };
            }
        }
    }

    /// The inverse of [`Strided::load`]. Returns whether the whole group exists.
    #[inline(always)]
    pub fn store<L: Lanes, P: Pod>(&mut self, group: usize, packet: &P) -> bool {
        let Strided { stride, len, is_padded, .. } = self.0;
        if group >= len / L::WIDTH {
            return false;
        }
        let (first, stride) = (self.0.address(group * L::WIDTH), afresh(stride));
        unrolled!(PART in [0, 1, 2, 3] {
            if const { PART < Offsets::<T>::PARTS } {
                let columns = &components(packet)[const { quad::<T>(PART) }];
                let first = first.wrapping_offset(self.0.offset(PART));
                // SAFETY: the whole group exists, and a padded part owns four floats.
                unsafe {
                    if Offsets::<T>::ARE_TRIPLES && is_padded {
                        // One store a part is faster than two, so the fourth float gets its own bits again.
                        let [.., kept] = load_parts::<L>(first, stride, 4);
                        store_parts(first, stride, &[columns[0], columns[1], columns[2], kept]);
                    } else {
                        store_parts::<L>(first, stride, columns);
                    }
                }
            }
        });
        true
    }
}
