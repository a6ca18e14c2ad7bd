//! Fields to write.

use core::fmt;
use core::marker::PhantomData;

use crate::view::{Fields, FieldsMut, Rows};
use crate::{Element, FieldValue, Input, Output, View, ViewMut};

cfg_if::cfg_if! {
    if #[cfg(feature = "std")] {
        use std::sync::{Mutex as Lock, MutexGuard, PoisonError};

        /// A panic in the caller's closure leaves each struct whole, so poison means nothing here.
        fn lock<T>(lock: &Lock<T>) -> MutexGuard<'_, T> {
            lock.lock().unwrap_or_else(PoisonError::into_inner)
        }
    } else {
        use core::cell::{RefCell as Lock, RefMut};

        fn lock<T>(lock: &Lock<T>) -> RefMut<'_, T> {
            lock.borrow_mut()
        }
    }
}

/// A slice of your structs, whose fields passes can read and write, several in one pass.
///
/// The struct needs no particular layout. Its padding and its other fields are never touched.
///
/// ```
/// # use swathe::{Kernels, Structs};
/// struct Follower { id: u8, position: [f32; 3], goal: [f32; 3] }
///
/// let mut followers = [Follower { id: 7, position: [0.0; 3], goal: [8.0; 3] }];
/// let structs = Structs::new(&mut followers);
/// let goals = structs.field(|follower| &mut follower.goal);
/// Kernels::detect().damp_half_life(&mut structs.field(|follower| &mut follower.position), goals, 1.0, 1.0);
/// assert_eq!(followers[0].position, [4.0; 3]);
/// ```
pub struct Structs<'a, S> {
    /// Each field holds the lock while it copies one block.
    slice: Lock<&'a mut [S]>,
    len: usize,
}

impl<'a, S> Structs<'a, S> {
    /// Borrows the slice.
    #[inline]
    pub fn new(slice: &'a mut [S]) -> Self {
        Self { len: slice.len(), slice: Lock::new(slice) }
    }

    /// Returns the field that `field` points to in each struct.
    ///
    /// Any version of glam's vectors can be reached as an array: `|t| t.translation.as_mut()`.
    #[inline]
    pub fn field<V, F>(&self, field: F) -> FieldMut<'_, 'a, S, V, ByReference<F>>
    where
        F: Fn(&mut S) -> &mut V,
    {
        FieldMut { structs: self, accessor: ByReference(field), value: PhantomData }
    }

    /// Returns a field that `get` reads and `set` writes, for a type that needs converting.
    #[inline]
    pub fn field_with<V, G, W>(&self, get: G, set: W) -> FieldMut<'_, 'a, S, V, (G, W)>
    where
        G: Fn(&S) -> V,
        W: Fn(&mut S, V),
    {
        FieldMut { structs: self, accessor: (get, set), value: PhantomData }
    }
}

impl<S> fmt::Debug for Structs<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Structs").field("len", &self.len).finish_non_exhaustive()
    }
}

/// One field of each of some [`Structs`], as an [`Input`] and an [`Output`].
///
/// ```
/// # use swathe::{Kernels, Structs};
/// struct Lamp { percent: f64 }
///
/// let mut lamps = [Lamp { percent: 100.0 }];
/// let structs = Structs::new(&mut lamps);
/// let mut levels = structs.field_with(|lamp| lamp.percent as f32, |lamp, level| lamp.percent = level.into());
/// Kernels::detect().damp_half_life(&mut levels, 0.0, 1.0, 1.0);
/// assert_eq!(lamps[0].percent, 50.0);
/// ```
pub struct FieldMut<'structs, 'slice, S, V, A> {
    structs: &'structs Structs<'slice, S>,
    accessor: A,
    value: PhantomData<fn() -> V>,
}

/// A way to read and write one field.
pub trait Accessor<S, V>: Sync {
    fn get(&self, item: &mut S) -> V;
    fn set(&self, item: &mut S, value: V);
}

#[derive(Debug)]
pub struct ByReference<F>(F);

impl<S, V: Copy, F: Fn(&mut S) -> &mut V + Sync> Accessor<S, V> for ByReference<F> {
    #[inline]
    fn get(&self, item: &mut S) -> V {
        *self.0(item)
    }

    #[inline]
    fn set(&self, item: &mut S, value: V) {
        *self.0(item) = value;
    }
}

impl<S, V, G: Fn(&S) -> V + Sync, W: Fn(&mut S, V) + Sync> Accessor<S, V> for (G, W) {
    #[inline]
    fn get(&self, item: &mut S) -> V {
        self.0(item)
    }

    #[inline]
    fn set(&self, item: &mut S, value: V) {
        self.1(item, value);
    }
}

impl<S, V, A> FieldMut<'_, '_, S, V, A> {
    /// Calls `visit` with each struct of `rows` and the next of `values`.
    #[inline]
    fn for_each<I: Iterator>(
        &self,
        first: usize,
        rows: &Rows<'_>,
        values: I,
        mut visit: impl FnMut(&mut S, I::Item),
    ) {
        let mut slice = lock(&self.structs.slice);
        let structs = &mut slice[first..];
        match rows {
            Rows::Run(range) => structs[range.clone()]
                .iter_mut()
                .zip(values)
                .for_each(|(item, value)| visit(item, value)),
            Rows::Picked(indices) => indices
                .iter()
                .zip(values)
                .for_each(|(&index, value)| visit(&mut structs[index], value)),
        }
    }
}

impl<T: Element, S: Send, V: FieldValue<T>, A: Accessor<S, V>> Fields<T>
    for FieldMut<'_, '_, S, V, A>
{
    fn is_locked(&self) -> bool {
        true
    }

    fn read(&self, first: usize, rows: &Rows<'_>, values: &mut [T]) {
        self.for_each(first, rows, values.iter_mut(), |item, value| {
            *value = self.accessor.get(item).into_value()
        });
    }
}

impl<T: Element, S: Send, V: FieldValue<T>, A: Accessor<S, V>> FieldsMut<T>
    for FieldMut<'_, '_, S, V, A>
{
    fn write(&self, first: usize, rows: &Rows<'_>, values: &[T]) {
        self.for_each(first, rows, values.iter(), |item, &value| {
            self.accessor.set(item, V::from_value(value))
        });
    }
}

impl<T: Element, S: Send, V: FieldValue<T>, A: Accessor<S, V>> Input<T>
    for FieldMut<'_, '_, S, V, A>
{
    #[inline]
    fn view(&self) -> View<'_, T> {
        View::from_fields(self, self.structs.len)
    }
}

impl<T: Element, S: Send, V: FieldValue<T>, A: Accessor<S, V>> Output<T>
    for FieldMut<'_, '_, S, V, A>
{
    #[inline]
    fn view_mut(&mut self) -> ViewMut<'_, T> {
        ViewMut::from_fields(self, self.structs.len)
    }
}

impl<S, V, A> fmt::Debug for FieldMut<'_, '_, S, V, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FieldMut").field("len", &self.structs.len).finish_non_exhaustive()
    }
}
