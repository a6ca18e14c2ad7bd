//! The search for the entity at the least distance.
//!
//! The lanes only ask whether any entity beats the best so far. Among `n` in no special order that
//! happens about `ln n` times, so the best is kept as a plain number and a `usize`.

use core::marker::PhantomData;

use swathe_scalar::shared::{SQUARE_SLACK, TINY_SQUARE};

use crate::driver::{Fold, Packet, fold};
use crate::{Element, Kernels, LaneMask, Lanes, Mask, View, math};

/// The entity that a search found.
///
/// ```
/// # use swathe::{Kernels, Nearest, Vec3};
/// let found = Kernels::detect().nearest_point(Vec3::ZERO, 9.0, &[Vec3::X * 3.0, Vec3::Y, Vec3::Z]);
/// assert_eq!(found, Some(Nearest { index: 1, distance: 1.0 }));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Nearest {
    /// Its position among the entities.
    pub index: usize,
    /// How far away it is.
    pub distance: f32,
}

/// What distances to `T`s are measured from.
pub(super) trait Measure<T: Element>: Copy + Send {
    /// Returns the distance, if there is one.
    fn single(&self, item: T) -> Option<f32>;
    /// Returns the distances, and the lanes that have one. It may leave out those beyond `limit`.
    fn lanes<L: Lanes>(&self, items: Packet<T, L>, limit: Limit) -> (L, L::Mask);
}

/// The greatest distance that is still of interest.
#[derive(Clone, Copy)]
pub(super) struct Limit {
    distance: f32,
    /// No squared distance above this has a root within the limit.
    pub square: f32,
}

impl Limit {
    #[inline(always)]
    fn new(distance: f32) -> Self {
        Self { distance, square: distance * distance * SQUARE_SLACK + TINY_SQUARE }
    }
}

/// The arguments of a search, other than the entities.
#[derive(Clone, Copy)]
pub(crate) struct Query<'a, M> {
    pub from: M,
    pub max_distance: f32,
    pub candidates: Option<&'a Mask>,
}

/// The search from an `M` is compiled here, as a kernel is by [`Compiled`](crate::driver::Compiled).
pub(super) trait Searched<M>: Element {
    #[track_caller]
    fn nearest(
        kernels: Kernels,
        pass: &str,
        query: Query<'_, M>,
        items: &View<'_, Self>,
    ) -> Option<Nearest>;
}

/// Implements [`Searched`].
macro_rules! searched {
    ($item:ty, from $measure:ty) => {
        impl Searched<$measure> for $item {
            #[inline(never)]
            fn nearest(
                kernels: Kernels,
                pass: &str,
                query: Query<'_, $measure>,
                items: &$crate::View<'_, Self>,
            ) -> Option<Nearest> {
                super::nearest::search(kernels, pass, query, items)
            }
        }
    };
}

pub(super) use searched;

#[inline]
#[track_caller]
pub(super) fn search<T: Element, M: Measure<T>>(
    kernels: Kernels,
    pass: &str,
    Query { from, max_distance, candidates }: Query<'_, M>,
    items: &View<'_, T>,
) -> Option<Nearest> {
    if let Some(candidates) = candidates {
        let bits = candidates.len();
        let Some(len) = items.len() else {
            // The candidates tie on a shared value, so the first of them stands for all.
            let index = candidates.iter_ones().next()?;
            let found =
                search(kernels, pass, Query { from, max_distance, candidates: None }, items);
            return found.map(|found| Nearest { index, ..found });
        };
        assert!(
            bits == len,
            "{pass}: lengths differ: it reads {len} entities, but the mask has {bits}"
        );
    }
    let limit = Limit::new(math::min(f32::MAX, max_distance));
    fold(kernels, Search { from, candidates, limit, best: None, item: PhantomData }, items).best
}

#[derive(Clone, Copy)]
struct Search<'a, T, M> {
    from: M,
    candidates: Option<&'a Mask>,
    limit: Limit,
    best: Option<Nearest>,
    item: PhantomData<T>,
}

impl<T, M> Search<'_, T, M> {
    #[inline(always)]
    fn offer(&mut self, index: usize, distance: f32) {
        if distance <= self.limit.distance
            && self.candidates.is_none_or(|mask| mask.contains(index))
        {
            self.best = Some(Nearest { index, distance });
            // Later entities have higher indices, so they lose a tie.
            self.limit = Limit::new(distance.next_down());
        }
    }
}

impl<T: Element, M: Measure<T>> Fold for Search<'_, T, M> {
    type Item = T;
    type Partial<L: Lanes> = ();

    #[inline(always)]
    fn single(&mut self, index: usize, item: T) {
        if let Some(distance) = self.from.single(item) {
            self.offer(index, distance);
        }
    }

    #[inline(always)]
    fn open<L: Lanes>(&self) {}

    #[inline(always)]
    fn lanes<L: Lanes>(&mut self, (): &mut (), first: usize, items: Packet<T, L>) {
        let (distances, found) = self.from.lanes::<L>(items, self.limit);
        if !found.any() {
            return;
        }
        let mut left = (found & distances.cmple(self.limit.distance)).bitmask();
        while left != 0 {
            let lane = left.trailing_zeros() as usize;
            self.offer(first + lane, distances.lane(lane));
            left &= left - 1;
        }
    }

    #[inline(always)]
    fn close<L: Lanes>(&mut self, (): ()) {}

    #[cfg(feature = "rayon")]
    fn join(&mut self, later: Self) {
        if let Some(Nearest { index, distance }) = later.best {
            self.offer(index, distance);
        }
    }
}
