//! Putting a list of entities in the order of their keys.

mod key;
mod radix;

use alloc::vec::Vec;
use core::marker::PhantomData;
use core::ops::Range;
use core::{fmt, iter};

pub use key::{Keys, SortKey};
pub(crate) use radix::Radix;

use crate::Kernels;

/// Which keys a [`Sorter`] puts first. NaN comes last either way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum SortOrder {
    /// The lowest first: front to back, for depths.
    Ascending,
    /// The highest first: back to front.
    Descending,
}

/// Sorts lists of entities by `f32`, `u32`, `i32` or `u64` keys, in time proportional to their length.
///
/// The sort is stable in both orders: entities with equal keys stay as they were listed, so a
/// second sort keeps the order of a first among its ties. The two zeros are equal, as are all NaNs.
///
/// It keeps 20 bytes for each entry of its longest list, or 28 for `u64` keys, and allocates only to grow that.
///
/// ```
/// # use swathe::{Kernels, SortOrder, Sorter};
/// let mut sorter = Sorter::new(Kernels::detect());
/// let (mut list, depths) = ([10, 11, 12, 13], [2.0, f32::NAN, 9.0, 2.0]);
/// sorter.sort(&depths, SortOrder::Descending, &mut list);
/// assert_eq!(list, [12, 10, 13, 11]);
/// ```
#[doc(alias = "radix sort", alias = "argsort")]
#[derive(Clone)]
pub struct Sorter<K: SortKey> {
    kernels: Kernels,
    /// The last list's keys, as numbers that rise.
    ranks: Vec<u32>,
    /// The low halves of those, for `u64` keys alone.
    low_ranks: Vec<u32>,
    /// The places in the list, while `u64` keys are sorted.
    places: Vec<u32>,
    order: SortOrder,
    radix: Radix,
    key: PhantomData<K>,
}

impl<K: SortKey> Sorter<K> {
    /// Creates a sorter, with no memory yet.
    #[must_use]
    pub fn new(kernels: Kernels) -> Self {
        let ([ranks, low_ranks, places], radix) = (<[_; 3]>::default(), Radix::default());
        Self {
            kernels,
            ranks,
            low_ranks,
            places,
            order: SortOrder::Ascending,
            radix,
            key: PhantomData,
        }
    }

    /// Replaces its kernels. No result changes.
    pub fn set_kernels(&mut self, kernels: Kernels) {
        self.kernels = kernels;
    }

    /// Sorts `list`, whose entry `i` has the key `keys[i]`. If each entity has its key at its own
    /// index, use [`sort_by_entity`](Self::sort_by_entity).
    ///
    /// # Panics
    ///
    /// Before it changes the list, if the lengths differ, or it has `2^32` entries or more.
    #[track_caller]
    pub fn sort(&mut self, keys: impl Keys<K>, order: SortOrder, list: &mut [u32]) {
        self.start(order, list.len());
        keys.sort_list(self, false, list);
    }

    /// Sorts `list`, in which entity `e` has the key `keys[e]`.
    ///
    /// # Panics
    ///
    /// Before it changes the list, if an entity has no key.
    #[track_caller]
    pub fn sort_by_entity(&mut self, keys: impl Keys<K>, order: SortOrder, list: &mut [u32]) {
        self.start(order, list.len());
        keys.sort_list(self, true, list);
    }

    #[track_caller]
    fn start(&mut self, order: SortOrder, len: usize) {
        assert!(u32::try_from(len).is_ok(), "Sorter::sort: a list of {len} entries is too long");
        self.order = order;
        self.ranks.resize(len, 0);
    }

    /// Sorts the places in the list by the low half of their ranks, and then by the high half, which
    /// keeps that order among ties. `rank` takes a place and its entity.
    fn sort_by_halves(&mut self, rank: impl Fn(usize, u32) -> u64, list: &mut [u32]) {
        let Self { ranks, low_ranks, places, radix, .. } = self;
        places.clear();
        places.extend(0..list.len() as u32);
        let rank_at = |place: u32| rank(place as usize, list[place as usize]);
        for shift in [0, 32] {
            ranks
                .iter_mut()
                .zip(&*places)
                .for_each(|(half, &place)| *half = (rank_at(place) >> shift) as u32);
            radix.sort(ranks, places);
        }
        low_ranks.clear();
        low_ranks.extend(places.iter().map(|&place| rank_at(place) as u32));
        places.iter_mut().for_each(|place| *place = list[*place as usize]);
        list.copy_from_slice(places);
    }

    fn sorted_ranks(&self, start: usize) -> impl ExactSizeIterator<Item = u64> + Clone {
        self.ranks[start..].iter().enumerate().map(move |(step, &high)| {
            let low =
                if size_of::<K>() == size_of::<u64>() { self.low_ranks[start + step] } else { 0 };
            u64::from(high) << 32 | u64::from(low)
        })
    }

    /// Iterates over the keys of the last list, in its sorted order.
    #[must_use]
    pub fn keys(&self) -> impl ExactSizeIterator<Item = K> + Clone {
        self.sorted_ranks(0).map(|rank| K::from_rank(rank, self.order))
    }

    /// Iterates over the runs of the last list in which `group` gives the same for every key, each
    /// with that value. A run is one instanced draw. For runs of equal keys, give `|key| key`.
    ///
    /// ```
    /// # use swathe::{Kernels, SortOrder, Sorter};
    /// let (mut sorter, meshes, mut list) = (Sorter::new(Kernels::detect()), [7_u32, 4, 7], [0, 1, 2]);
    /// sorter.sort(&meshes, SortOrder::Ascending, &mut list);
    /// assert!(sorter.runs(|mesh| mesh).eq([(4, 0..1), (7, 1..3)]));
    /// ```
    #[doc(alias = "batches", alias = "instancing")]
    pub fn runs<G: PartialEq>(
        &self,
        group: impl Fn(K) -> G,
    ) -> impl Iterator<Item = (G, Range<usize>)> {
        let group = move |rank: u64| group(K::from_rank(rank, self.order));
        let mut end = 0;
        iter::from_fn(move || {
            let (start, first) = (end, self.sorted_ranks(end).next()?);
            let value = group(first);
            let is_alike = |&rank: &u64| rank == first || group(rank) == value;
            end += self.sorted_ranks(start).take_while(is_alike).count();
            Some((value, start..end))
        })
    }
}

impl<K: SortKey> fmt::Debug for Sorter<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sorter").field("kernels", &self.kernels).finish_non_exhaustive()
    }
}
