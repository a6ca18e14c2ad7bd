//! The driver for passes that reduce all entities to one value.

use core::marker::PhantomData;

use swathe_simd::Lanes;
use swathe_simd::shared::{Task, lane, splat};

use crate::view::{AllColumns, AllRows, Mixed, Slots};
use crate::{Element, Kernels, View};

/// A reduction whose result does not depend on the order of the entities, such as a minimum.
/// A sum of floats is not one: lanes would add in another order than the scalar loop.
pub(crate) trait Fold {
    type Item: Element;
    type Total: Element;

    /// The total of no entities.
    const START: Self::Total;

    fn single(total: Self::Total, item: Self::Item) -> Self::Total;
    fn lanes<L: Lanes>(
        total: <Self::Total as Element>::Packet<L>,
        item: <Self::Item as Element>::Packet<L>,
    ) -> <Self::Total as Element>::Packet<L>;
    /// Joins the totals of two sets of entities.
    fn merge(a: Self::Total, b: Self::Total) -> Self::Total;
}

/// Reduces `items`. A shared value counts as one entity.
#[inline]
pub(crate) fn fold<F: Fold>(kernels: Kernels, items: &View<'_, F::Item>) -> F::Total {
    let len = items.len().unwrap_or(1);
    let dispatcher = kernels.dispatcher;
    let partial = if items.suits::<AllColumns>() {
        dispatcher.run(Groups::<F, AllColumns> { items, len, slots: PhantomData })
    } else if items.suits::<AllRows>() {
        dispatcher.run(Groups::<F, AllRows> { items, len, slots: PhantomData })
    } else {
        dispatcher.run(Groups::<F, Mixed> { items, len, slots: PhantomData })
    };
    let (total, done) = partial.unwrap_or((F::START, 0));
    let items = items.for_loop::<Mixed>(len);
    (done..len).fold(total, |total, index| F::single(total, items.get(index)))
}

struct Groups<'call, 'items, F: Fold, S> {
    items: &'call View<'items, F::Item>,
    len: usize,
    slots: PhantomData<S>,
}

impl<F: Fold, S: Slots> Task for Groups<'_, '_, F, S> {
    /// The total so far, and the number of entities in it.
    type Output = (F::Total, usize);

    #[inline(always)]
    fn run<L: Lanes>(&mut self) -> Self::Output {
        let items = self.items.for_loop::<S>(self.len);
        let groups = self.len / L::WIDTH;
        let mut totals = splat::<L, _, _>(&F::START);
        for group in 0..groups {
            totals = F::lanes::<L>(totals, items.load::<L, S>(group));
        }
        let mut total = F::START;
        for index in 0..L::WIDTH {
            total = F::merge(total, lane::<L, _, _>(&totals, index));
        }
        (total, groups * L::WIDTH)
    }
}
