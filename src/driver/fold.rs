//! The driver for passes that reduce all entities to one value.

use core::marker::PhantomData;

use swathe_simd::Lanes;
use swathe_simd::shared::Task;

use super::Packet;
use crate::view::{AllColumns, AllRows, Mixed, Slots};
use crate::{Element, Kernels, View};

/// The state of a reduction, which is shown every entity in rising order.
///
/// Its result must not depend on which of them come in groups, as a minimum does not. A sum of
/// floats does: lanes would add in another order than the scalar loop.
pub(crate) trait Fold: Copy + Send {
    type Item: Element;
    /// What each lane carries from one group to the next.
    type Partial<L: Lanes>;

    /// Takes in one entity.
    fn single(&mut self, index: usize, item: Self::Item);

    /// Starts a run of groups.
    fn open<L: Lanes>(&self) -> Self::Partial<L>;
    /// Takes in the group whose lane 0 is entity `first`.
    fn lanes<L: Lanes>(
        &mut self,
        partial: &mut Self::Partial<L>,
        first: usize,
        items: Packet<Self::Item, L>,
    );
    /// Ends a run of groups.
    fn close<L: Lanes>(&mut self, partial: Self::Partial<L>);

    /// Takes in a copy of the first state that has been shown the entities after this one's.
    #[cfg(feature = "rayon")]
    fn join(&mut self, later: Self);
}

/// Shows `items` to `state`. A shared value counts as one entity.
#[inline]
pub(crate) fn fold<F: Fold>(kernels: Kernels, state: F, items: &View<'_, F::Item>) -> F {
    #[cfg(feature = "rayon")]
    if kernels.parallel && !items.is_locked() {
        return super::threads::fold_in_parts(kernels, state, items);
    }
    fold_from(kernels, state, 0, items)
}

/// [`fold`] on this thread, for entities that are counted from `start`.
#[inline]
pub(super) fn fold_from<F: Fold>(
    kernels: Kernels,
    mut state: F,
    start: usize,
    items: &View<'_, F::Item>,
) -> F {
    items.for_each_block(&mut |offset, items| {
        let (state, first, len) = (&mut state, start + offset, items.len().unwrap_or(1));
        let done = if items.suits::<AllColumns>() {
            run_groups::<F, AllColumns>(kernels, state, first, items)
        } else if items.suits::<AllRows>() {
            run_groups::<F, AllRows>(kernels, state, first, items)
        } else {
            run_groups::<F, Mixed>(kernels, state, first, items)
        };
        let items = items.for_loop::<Mixed>(len);
        let mut local = *state;
        (done..len).for_each(|index| local.single(first + index, items.get(index)));
        *state = local;
    });
    state
}

/// Returns the number of entities done.
#[inline]
fn run_groups<F: Fold, S: Slots>(
    kernels: Kernels,
    state: &mut F,
    first: usize,
    items: &View<'_, F::Item>,
) -> usize {
    kernels.dispatcher.run(Groups::<F, S> { state, first, items, slots: PhantomData }).unwrap_or(0)
}

struct Groups<'call, 'items, F: Fold, S> {
    state: &'call mut F,
    /// The index of the first of `items`.
    first: usize,
    items: &'call View<'items, F::Item>,
    slots: PhantomData<S>,
}

impl<F: Fold, S: Slots> Task for Groups<'_, '_, F, S> {
    type Output = usize;

    #[inline(always)]
    fn run<L: Lanes>(&mut self) -> usize {
        // A local copy stays in registers.
        let (mut state, first) = (*self.state, self.first);
        let len = self.items.len().unwrap_or(1);
        let items = self.items.for_loop::<S>(len);

        let groups = len / L::WIDTH;
        let mut partial = state.open::<L>();
        for group in 0..groups {
            state.lanes::<L>(&mut partial, first + group * L::WIDTH, items.load::<L, S>(group));
        }
        state.close::<L>(partial);
        *self.state = state;
        groups * L::WIDTH
    }
}
