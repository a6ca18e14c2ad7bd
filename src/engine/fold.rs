//! Passes that reduce all entities to one value, in any order.

use core::ops::Range;

use swathe_simd::Lanes;

use super::{Cost, Index, Indices, Layouts, Loop, Packet, Reader};
use crate::Kernels;
use crate::data::{Element, View};

/// The state of a reduction, which is shown every entity in rising order.
///
/// Its result must not depend on which entities come in one group, or on seeing some twice, as a
/// minimum does not. [`Reduction`](crate::Reduction) is the slower way for a sum.
pub(crate) trait Fold: Copy + Send + Sync {
    type Item: Element;
    /// What each lane carries from one group to the next.
    type Partial<L: Lanes>;

    /// How many vectors that is, if so many that the baseline should take four lanes.
    const HELD: usize = 0;

    /// Takes in one entity.
    fn single(&mut self, index: usize, item: Self::Item);

    /// Starts a run of groups at entity `first`.
    fn open<L: Lanes>(&self, first: usize) -> Self::Partial<L>;
    /// Takes in the `group`th of them.
    fn lanes<L: Lanes>(
        &mut self,
        partial: &mut Self::Partial<L>,
        group: usize,
        items: Packet<Self::Item, L>,
    );
    /// Ends the run.
    fn close<L: Lanes>(&mut self, partial: Self::Partial<L>);

    /// See [`Loop::join`].
    fn join(&mut self, later: Self);

    /// Shows it every item. `name` is for a panic to give.
    #[inline(always)]
    fn over(mut self, kernels: Kernels, name: &str, items: View<'_, Self::Item>) -> Self {
        let (start, mut input) = (self, (Indices::ALL, items.reborrow()));
        Loop::<(Index, Self::Item), ()>::drive(
            &start,
            kernels,
            name,
            &mut self,
            &mut input,
            &mut (),
        );
        self
    }
}

type Cursors<'a, T> = (Indices<'a>, Reader<'a, T>);

impl<F: Fold> Loop<(Index, F::Item), ()> for F {
    type State = Self;

    const COST: Cost = Cost::Light;
    const TAKES_FOURS: bool = F::HELD > 0;
    const HELD: usize = F::HELD;

    #[inline(always)]
    fn singly<S: Layouts>(
        &self,
        state: &mut Self,
        (indices, items): Cursors<'_, F::Item>,
        (): (),
        len: usize,
    ) {
        // A local copy stays in registers.
        let (mut local, first) = (*state, indices.at(0));
        for index in 0..len {
            local.single(first + index, items.get::<S>(index));
        }
        *state = local;
    }

    #[inline(always)]
    fn in_groups<L: Lanes, S: Layouts>(
        &self,
        state: &mut Self,
        (indices, items): Cursors<'_, F::Item>,
        (): (),
        _: usize,
        groups: Range<usize>,
    ) {
        let mut local = *state;
        let mut partial = local.open::<L>(indices.at(0));
        for group in groups {
            local.lanes::<L>(&mut partial, group, items.load::<L, S>(group));
        }
        local.close::<L>(partial);
        *state = local;
    }

    fn join(&self, state: &mut Self, later: Self) {
        Fold::join(state, later);
    }
}
