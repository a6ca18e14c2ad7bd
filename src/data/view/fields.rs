//! Values that no loop can reach where they lie, and that the engine has to stage.

use core::ops::Range;

use swathe_simd::f32x8;
use swathe_simd::shared::Dispatcher;

use crate::data::{Element, View};
use crate::threads::MaybeSync;

/// Some of a pass's entities.
#[derive(Clone, Debug)]
pub enum Entities<'a> {
    /// Neighbours. The engine starts them at a multiple of 64.
    Run(Range<usize>),
    /// Any.
    Picked(&'a [usize]),
}

impl Entities<'_> {
    #[inline]
    pub(crate) fn len(&self) -> usize {
        match self {
            Self::Run(range) => range.len(),
            Self::Picked(indices) => indices.len(),
        }
    }

    /// Gives `visit` each entity's index, with the next of `items`.
    #[inline(always)]
    pub(crate) fn zip<I: IntoIterator>(&self, items: I, mut visit: impl FnMut(usize, I::Item)) {
        match self {
            Self::Run(run) => run.clone().zip(items).for_each(|(index, item)| visit(index, item)),
            Self::Picked(list) => {
                list.iter().zip(items).for_each(|(&index, item)| visit(index, item))
            }
        }
    }
}

/// One field of each of the caller's structs. A call covers a block, so its cost is shared out.
pub trait Fields<T: Element>: MaybeSync {
    /// Copies out the values of `entities`, which are counted from struct number `first`.
    fn read(&self, first: usize, entities: &Entities<'_>, values: &mut [T]);
    /// Loads a run of values into vector registers, and transposes them there. The spare lanes of
    /// the last packet repeat the last.
    fn gather(&self, dispatcher: Dispatcher, run: Range<usize>, packets: &mut [T::Packet<f32x8>]);

    /// Returns the values and the list, if these are a [`Picked`](crate::Picked). A pass that only
    /// copies can then do without staging.
    fn as_picked(&self) -> Option<(View<'_, T>, &[u32])> {
        None
    }
}

/// [`Fields`] that can be written.
pub trait FieldsMut<T: Element>: Fields<T> {
    /// The inverse of [`Fields::read`].
    fn write(&self, first: usize, entities: &Entities<'_>, values: &[T]);
    /// The inverse of [`Fields::gather`].
    fn scatter(&self, dispatcher: Dispatcher, run: Range<usize>, packets: &[T::Packet<f32x8>]);
}
