//! The search for the entity at the least distance.
//!
//! Most groups have nothing nearer than what has been found, and one comparison with a shared limit
//! dismisses them. In any other group each lane keeps its own best, with no step for each entity, so
//! even entities that come ever nearer cost little more.

use core::marker::PhantomData;

use swathe_scalar::shared::{SQUARE_SLACK, TINY_SQUARE};

use crate::data::{Element, View};
use crate::engine::{Bits, Fold, Packet};
use crate::{IntLanes, Kernels, LaneMask, Lanes, Mask, math};

/// The entity that a search found.
///
/// ```
/// # use swathe::{Kernels, geometry::Nearest, Vec3};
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
pub(super) trait Measure<T: Element>: Copy + Send + Sync {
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
    pub(super) fn new(distance: f32) -> Self {
        Self { distance, square: distance * distance * SQUARE_SLACK + TINY_SQUARE }
    }
}

/// Returns the nearest of `items`, or of those among `candidates`.
#[inline]
#[track_caller]
pub(super) fn search<T: Element, M: Measure<T>>(
    kernels: Kernels,
    pass: &str,
    (from, max_distance): (M, f32),
    items: View<'_, T>,
    mut candidates: Option<&Mask>,
) -> Option<Nearest> {
    let mut first = 0;
    match (candidates, items.len()) {
        // The candidates tie on a shared value, so the first of them stands for all.
        (Some(mask), None) => (first, candidates) = (mask.iter_ones().next()?, None),
        (Some(mask), Some(len)) => assert!(
            mask.len() == len,
            "{pass}: lengths differ: it reads {len} entities, but the mask has {}",
            mask.len()
        ),
        (None, _) => {}
    }
    let limit = Limit::new(math::min(f32::MAX, max_distance));
    let search = Search { from, candidates, limit, best: None, item: PhantomData };
    let found = search.over(kernels, pass, items).best?;
    Some(Nearest { index: first + found.index, ..found })
}

#[derive(Clone, Copy)]
struct Search<'a, T, M> {
    from: M,
    candidates: Option<&'a Mask>,
    /// The answer is no further than this.
    limit: Limit,
    best: Option<Nearest>,
    item: PhantomData<T>,
}

/// What each lane has found in a run of groups.
struct Found<L: Lanes> {
    /// The index of the run's first entity.
    first: usize,
    distances: L,
    groups: L::Bits,
    /// The first group that may tighten the limit. If each did, it would wait for the one before.
    next_to_tighten: usize,
}

impl<T, M> Search<'_, T, M> {
    #[inline(always)]
    fn offer(&mut self, found: Nearest) {
        let beats = |best: Nearest| (found.distance, found.index) < (best.distance, best.index);
        if found.distance <= self.limit.distance && self.best.is_none_or(beats) {
            (self.best, self.limit) = (Some(found), Limit::new(found.distance));
        }
    }
}

impl<T: Element, M: Measure<T>> Fold for Search<'_, T, M> {
    type Item = T;
    type Partial<L: Lanes> = Found<L>;

    #[inline(always)]
    fn single(&mut self, index: usize, item: T) {
        if let Some(distance) = self.from.single(item)
            && distance <= self.limit.distance
            && self.candidates.is_none_or(|mask| mask.contains(index))
        {
            self.offer(Nearest { index, distance });
        }
    }

    #[inline(always)]
    fn open<L: Lanes>(&self, first: usize) -> Found<L> {
        Found {
            first,
            distances: L::splat(f32::INFINITY),
            groups: L::Bits::splat(0),
            next_to_tighten: 0,
        }
    }

    #[inline(always)]
    fn lanes<L: Lanes>(&mut self, found: &mut Found<L>, group: usize, items: Packet<T, L>) {
        let (distances, mut nearer) = self.from.lanes::<L>(items, self.limit);
        if !nearer.any() {
            return;
        }
        // A lane's later entities have higher indices, so they lose a tie.
        nearer &= distances.cmple(self.limit.distance) & distances.cmplt(found.distances);
        if let Some(candidates) = self.candidates {
            nearer &= Bits::of(candidates).load::<L>(found.first + group * L::WIDTH);
        }
        if nearer.any() {
            found.distances = nearer.select(distances, found.distances);
            found.groups = L::Bits::select(nearer, L::Bits::splat(group as u32), found.groups);
            if group >= found.next_to_tighten {
                // Any of these lanes bounds the answer.
                self.limit = Limit::new(distances.lane(nearer.bitmask().ilog2() as usize));
                found.next_to_tighten = group + 8;
            }
        }
    }

    #[inline(always)]
    fn close<L: Lanes>(&mut self, found: Found<L>) {
        let mut left = found.distances.cmple(self.limit.distance).bitmask();
        while left != 0 {
            let lane = left.trailing_zeros() as usize;
            let index = found.first + found.groups.lane(lane) as usize * L::WIDTH + lane;
            self.offer(Nearest { index, distance: found.distances.lane(lane) });
            left &= left - 1;
        }
    }

    fn join(&mut self, later: Self) {
        if let Some(found) = later.best {
            self.offer(found);
        }
    }
}
