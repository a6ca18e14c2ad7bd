//! Putting a list of entities in the order of their keys.

mod key;
mod radix;

use alloc::vec::Vec;
use core::marker::PhantomData;
use core::ops::Range;
use core::{fmt, iter};

pub use key::SortKey;
use key::key_of_rank;
use radix::Radix;

use crate::{Input, Kernels};

/// Which keys a [`Sorter`] puts first. NaN comes last either way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum SortOrder {
    /// The lowest first: front to back, for depths.
    Ascending,
    /// The highest first: back to front.
    Descending,
}

/// Sorts lists of entities by `f32` or `u32` keys, in time proportional to their length.
///
/// The sort is stable in both orders: entities with equal keys stay as they were listed, so a
/// second sort keeps the order of a first among its ties. The two zeros are equal, as are all NaNs.
///
/// It keeps 20 bytes for each entry of its longest list, and allocates only to grow that.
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
    order: SortOrder,
    radix: Radix,
    key: PhantomData<K>,
}

impl<K: SortKey> Sorter<K> {
    /// Creates a sorter, with no memory yet.
    #[must_use]
    pub fn new(kernels: Kernels) -> Self {
        let (ranks, radix) = (Vec::new(), Radix::default());
        Self { kernels, ranks, order: SortOrder::Ascending, radix, key: PhantomData }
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
    pub fn sort(&mut self, keys: impl Input<K>, order: SortOrder, list: &mut [u32]) {
        self.rank(keys, order, list.len());
        self.radix.sort(&mut self.ranks, list);
    }

    /// Sorts `list`, in which entity `e` has the key `keys[e]`.
    ///
    /// # Panics
    ///
    /// Before it changes the list, if an entity has no key.
    #[track_caller]
    pub fn sort_by_entity(&mut self, keys: impl Input<K>, order: SortOrder, list: &mut [u32]) {
        self.rank(crate::Picked::new(&keys, list), order, list.len());
        self.radix.sort(&mut self.ranks, list);
    }

    #[track_caller]
    fn rank(&mut self, keys: impl Input<K>, order: SortOrder, len: usize) {
        assert!(u32::try_from(len).is_ok(), "Sorter::sort: a list of {len} entries is too long");
        self.order = order;
        self.ranks.resize(len, 0);
        self.kernels.ranks(order, keys, &mut self.ranks);
    }

    /// Iterates over the keys of the last list, in its sorted order.
    #[must_use]
    pub fn keys(&self) -> impl ExactSizeIterator<Item = K> + Clone {
        self.ranks.iter().map(|&rank| key_of_rank(rank, self.order))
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
        let group = move |rank: u32| group(key_of_rank(rank, self.order));
        let mut end = 0;
        iter::from_fn(move || {
            let (start, &first) = (end, self.ranks.get(end)?);
            let value = group(first);
            let is_alike = |&&rank: &&u32| rank == first || group(rank) == value;
            end += self.ranks[start..].iter().take_while(is_alike).count();
            Some((value, start..end))
        })
    }
}

impl<K: SortKey> fmt::Debug for Sorter<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sorter").field("kernels", &self.kernels).finish_non_exhaustive()
    }
}
