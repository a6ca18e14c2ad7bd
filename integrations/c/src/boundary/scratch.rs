//! Memory that a thread keeps from call to call, so that queries on a shared handle stop allocating.

use std::cell::Cell;
use std::mem;
use std::ops::{Deref, DerefMut};
use std::thread::LocalKey;

/// Borrows the value that this thread last had at this place in the code.
macro_rules! scratch {
    ($type:ty) => {{
        thread_local!(static KEPT: std::cell::Cell<$type> = Default::default());
        $crate::boundary::Scratch::take(&KEPT)
    }};
}

/// It holds the value itself, so a call that a job system nests in this one just finds an empty one.
pub(crate) struct Scratch<T: Default + 'static>(T, &'static LocalKey<Cell<T>>);

impl<T: Default> Scratch<T> {
    // Neither this nor `drop` is inlined: a fiber may change its thread between the two.
    #[inline(never)]
    pub fn take(kept: &'static LocalKey<Cell<T>>) -> Self {
        Self(kept.try_with(Cell::take).unwrap_or_default(), kept)
    }
}

impl<T: Clone + Default> Scratch<Vec<T>> {
    pub fn sized(mut self, len: usize) -> Self {
        self.0.resize(len, T::default());
        self
    }
}

impl<T: Default> Drop for Scratch<T> {
    #[inline(never)]
    fn drop(&mut self) {
        _ = self.1.try_with(|kept| kept.set(mem::take(&mut self.0)));
    }
}

impl<T: Default> Deref for Scratch<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: Default> DerefMut for Scratch<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}
