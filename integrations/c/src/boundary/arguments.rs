//! The Rust forms of checked arguments. Each `unsafe` constructor needs a region that has passed.

use std::ffi::{CStr, c_char};
use std::fmt::Display;
use std::{ptr, slice};

use swathe::data::{Element, MaskMut, View, ViewMut};
use swathe::{Input, Mask, MaskOutput, Output};
use swathe_simd::shared::{Strided, StridedMut};

use super::{Error, Result};
use crate::basics::{ALL, MAX_ENTITIES, NONE, Status};

/// An array to read. To a pass, one with a stride of 0 is a shared value.
pub(crate) struct In<T> {
    first: *const T,
    stride: usize,
    len: usize,
    /// What `first` points to, if the caller's array is also an output.
    _copy: Vec<T>,
}

impl<T: Copy> In<T> {
    /// Null stands for no values.
    #[inline(always)]
    pub unsafe fn new(first: *const T, stride: usize, len: usize, is_output: bool) -> Result<Self> {
        let len = if first.is_null() { 0 } else { len };
        if is_output {
            let copy = Self { first, stride, len, _copy: Vec::new() }.to_vec()?;
            return Ok(Self { first: copy.as_ptr(), stride: size_of::<T>(), len, _copy: copy });
        }
        Ok(Self { first, stride, len, _copy: Vec::new() })
    }

    pub fn get(&self, index: usize) -> T {
        assert!(index < self.len);
        // SAFETY: the value is in the region.
        unsafe { self.first.byte_add(index * self.stride).read() }
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = T> + Clone {
        (0..self.len).map(|index| self.get(index))
    }

    /// Refuses more values than a structure holds. With a stride of 0, a caller can give any number.
    pub fn limited(&self) -> Result<&Self> {
        if self.len > MAX_ENTITIES {
            let message = format!("{} values are more than the limit of {MAX_ENTITIES}", self.len);
            return Err(Error::new(Status::TooLarge, message));
        }
        Ok(self)
    }

    #[inline(never)]
    pub fn to_vec(&self) -> Result<Vec<T>> {
        let mut values = Vec::new();
        values.try_reserve_exact(self.limited()?.len)?;
        values.extend(self.iter());
        Ok(values)
    }
}

impl<T: Element> In<T> {
    /// Views the values with their length, even if they are all one, for a call that has no output to count.
    #[inline(always)]
    pub fn each(&self) -> View<'_, T> {
        if self.len == 0 {
            return View::from_slice(&[]);
        }
        // SAFETY: this is the region, and no output is in it.
        View::from_strided(unsafe { Strided::from_raw_parts(self.first, self.stride, self.len) })
    }
}

impl<T: Element> Input<T> for In<T> {
    #[inline(always)]
    fn view(&self) -> View<'_, T> {
        if self.stride == 0 && self.len > 0 {
            // SAFETY: there is a first value.
            View::shared(unsafe { *self.first })
        } else {
            self.each()
        }
    }
}

/// An array to write, or to update.
pub(crate) struct Out<T> {
    first: *mut T,
    stride: usize,
    len: usize,
}

impl<T> Out<T> {
    #[inline(always)]
    pub unsafe fn new(first: *mut T, stride: usize, len: usize) -> Self {
        Self { first, stride, len }
    }

    pub fn fill(&mut self, values: impl IntoIterator<Item = T>) {
        for (index, value) in (0..self.len).zip(values) {
            // SAFETY: the value is in the region.
            unsafe { self.first.byte_add(index * self.stride).write(value) };
        }
    }
}

impl<T: Element> Output<T> for Out<T> {
    #[inline(always)]
    fn view_mut(&mut self) -> ViewMut<'_, T> {
        if self.len == 0 {
            return ViewMut::from_slice(&mut []);
        }
        // SAFETY: this is the region, and no other argument is in it.
        ViewMut::from_strided(unsafe {
            StridedMut::from_raw_parts(self.first, self.stride, self.len)
        })
    }
}

/// A mask to write.
pub(crate) struct Bits<'a> {
    pub words: &'a mut [u64],
    pub len: usize,
}

impl Bits<'_> {
    /// Lets `test` fill a whole [`Mask`], for the calls that take nothing else.
    pub fn through_mask(&mut self, test: impl FnOnce(&mut Mask)) {
        let mut mask = scratch!(Mask);
        mask.resize(self.len, false);
        test(&mut mask);
        self.words.copy_from_slice(mask.words());
    }
}

impl MaskOutput for Bits<'_> {
    #[inline(always)]
    fn view_mut(&mut self) -> MaskMut<'_> {
        MaskMut::from_words(self.words, self.len)
    }
}

/// Room for a number of results that the caller may not know.
pub(crate) struct List<'a, T> {
    pub name: &'static str,
    pub room: &'a mut [T],
    pub len: &'a mut usize,
}

impl<T> List<'_, T> {
    /// Tells the caller the length, and returns that much room. So every other check comes first.
    pub fn take(&mut self, len: usize) -> Result<&mut [T]> {
        *self.len = len;
        let (name, capacity) = (self.name, self.room.len());
        self.room.get_mut(..len).ok_or_else(|| {
            Error::new(
                Status::TooSmall,
                format!("`{name}` has room for {capacity}, but needs {len}"),
            )
        })
    }

    pub fn fill(&mut self, values: impl ExactSizeIterator<Item = T>) -> Result {
        self.take(values.len())?.iter_mut().zip(values).for_each(|(slot, value)| *slot = value);
        Ok(())
    }

    pub fn copy(&mut self, values: &[T]) -> Result
    where
        T: Copy,
    {
        self.take(values.len()).map(|room| room.copy_from_slice(values))
    }
}

/// The indices of some entities, or `None` for all.
#[derive(Clone, Copy)]
pub(crate) struct Picks<'a>(pub Option<&'a [u32]>);

impl Picks<'_> {
    /// Null alone cannot mean all, since an empty `std::vector` gives it too.
    pub fn listed(first: *const u32, len: usize) -> Option<usize> {
        (!(first.is_null() && len == ALL)).then_some(len)
    }

    /// Checks the indices against the number of entities, and returns how many are picked.
    pub fn among(self, count: usize) -> Result<usize> {
        let Some(list) = self.0 else { return Ok(count) };
        if let Some(&highest) = list.iter().max() {
            index("the entity", highest, count)?;
        }
        Ok(list.len())
    }
}

/// Checks an index against a length.
pub(crate) fn index(what: impl Display, index: u32, len: usize) -> Result<usize> {
    require!((index as usize) < len, "{what} {index} is out of range, since there are {len}");
    Ok(index as usize)
}

/// Returns an index as C gets it. All are below [`NONE`].
pub(crate) fn to_u32(index: Option<usize>) -> u32 {
    index.map_or(NONE, |index| index as u32)
}

#[inline(always)]
pub(crate) unsafe fn slice<'a, T>(first: *const T, len: usize) -> &'a [T] {
    // SAFETY: this is the region. An empty one has not been checked.
    unsafe { slice::from_raw_parts(if len == 0 { ptr::dangling() } else { first }, len) }
}

#[inline(always)]
pub(crate) unsafe fn slice_mut<'a, T>(first: *mut T, len: usize) -> &'a mut [T] {
    // SAFETY: as above.
    unsafe { slice::from_raw_parts_mut(if len == 0 { ptr::dangling_mut() } else { first }, len) }
}

pub(crate) unsafe fn text<'a>(name: &str, first: *const c_char) -> Result<&'a str> {
    // SAFETY: it is not null, and the caller ends it.
    let text = unsafe { CStr::from_ptr(first) };
    text.to_str().map_err(|_| Error::new(Status::InvalidArgument, format!("`{name}` is not UTF-8")))
}
