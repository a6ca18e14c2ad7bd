//! Which entities a pass that copies is to take, and in what order.

use crate::Mask;
use crate::data::{Element, View};

/// The numbers from zero on, as a list.
static COUNTING: [u32; 256] = {
    let (mut list, mut index) = ([0; 256], 0);
    while index < list.len() {
        list[index] = index as u32;
        index += 1;
    }
    list
};

#[derive(Clone, Copy)]
pub(super) enum Selection<'a> {
    /// So many, from the first on.
    All(usize),
    Among(&'a Mask),
    Listed(&'a [u32]),
}

impl<'a> Selection<'a> {
    /// Returns where the `len` values of `view` lie. If it is a [`Picked`](crate::Picked), that is
    /// in the view behind it.
    #[inline]
    pub(super) fn behind<T: Element>(view: &'a View<'_, T>, len: usize) -> (View<'a, T>, Self) {
        match view.as_picked() {
            Some((values, list)) => (values, Self::Listed(list)),
            None => (view.reborrow(), Self::All(len)),
        }
    }

    /// Gives `visit` the entities as a series of lists. Before each list come the number of
    /// entities so far, and the index that the list counts from.
    pub(super) fn for_each_list(self, visit: &mut dyn FnMut(usize, usize, &[u32])) {
        match self {
            Self::All(len) => {
                for first in (0..len).step_by(COUNTING.len()) {
                    visit(first, first, &COUNTING[..COUNTING.len().min(len - first)]);
                }
            }
            Self::Among(chosen) => {
                let mut done = 0;
                chosen.for_each_list(true, &mut |first, list| {
                    visit(done, first, list);
                    done += list.len();
                });
            }
            Self::Listed(list) => visit(0, 0, list),
        }
    }
}
