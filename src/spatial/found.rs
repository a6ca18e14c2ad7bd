//! Where a query puts the entities that it finds.

use alloc::vec::Vec;

use bytemuck::{must_cast_slice, must_cast_slice_mut};
use swathe_scalar::shared::{SQUARE_SLACK, TINY_SQUARE};
use swathe_simd::layout;

use super::LANES;
use crate::data::mask::{BYTES, set_bit};
use crate::geometry::Nearest;
use crate::{IntLanes, Lanes, Mask};

/// Where a query can put the entities that it finds: a `Vec<u32>`, or a [`Mask`].
///
/// Either is overwritten. A list gets each entity once, in an order that is the same on every
/// backend but is not rising. A mask gets a bit for each entity of the index, whatever its length was.
///
/// ```
/// # use swathe::{Kernels, Mask, PointGrid, Vec2};
/// let mut grid = PointGrid::new(Kernels::detect(), 1.0)?;
/// grid.rebuild(&[Vec2::X * 9.0, Vec2::X]);
/// let (mut list, mut mask) = (Vec::new(), Mask::default());
/// grid.within(Vec2::ZERO, 2.0, &mut list);
/// grid.within(Vec2::ZERO, 2.0, &mut mask);
/// assert!(list == [1] && mask.iter().eq([false, true]));
/// # Ok::<(), swathe::CellSizeError>(())
/// ```
pub trait IndexOutput: Send {
    #[doc(hidden)]
    fn sink(&mut self) -> Sink<'_>;
}

/// No other crate can name it, which seals [`IndexOutput`].
#[derive(Debug)]
pub enum Sink<'a> {
    List(&'a mut Vec<u32>),
    Bits(&'a mut Mask),
}

impl IndexOutput for Vec<u32> {
    #[inline]
    fn sink(&mut self) -> Sink<'_> {
        Sink::List(self)
    }
}

impl IndexOutput for Mask {
    #[inline]
    fn sink(&mut self) -> Sink<'_> {
        Sink::Bits(self)
    }
}

impl Sink<'_> {
    /// Empties it, for an index of `len` entities.
    #[inline]
    pub(super) fn reset(&mut self, len: usize) {
        match self {
            Self::List(list) => list.clear(),
            Self::Bits(mask) => {
                mask.truncate(0);
                mask.resize(len, false);
            }
        }
    }

    #[inline]
    pub(super) fn extend(&mut self, entities: impl Iterator<Item = u32>) {
        match self {
            Self::List(list) => list.extend(entities),
            Self::Bits(mask) => {
                let words = mask.words_mut();
                entities.for_each(|entity| set_bit(words, entity as usize, true));
            }
        }
    }
}

/// Lists `first + lane` for each of the `lanes` at the start of `room`, and returns how many.
///
/// It takes no branch, but writes eight numbers whatever it lists.
#[inline(always)]
pub(super) fn list_lanes<L: Lanes>(lanes: u32, first: u32, room: &mut [u32]) -> usize {
    let places = layout::load::<L>(must_cast_slice(&BYTES.0[usize::from(lanes as u8)])).to_bits();
    store_integers::<L>(places + L::Bits::splat(first), room);
    usize::from(BYTES.1[usize::from(lanes as u8)])
}

#[inline(always)]
pub(super) fn store_integers<L: Lanes>(integers: L::Bits, room: &mut [u32]) {
    layout::store(L::from_bits(integers), must_cast_slice_mut(&mut room[..LANES]));
}

/// Returns a bit for each of the first `count` lanes, or for all if there are no more.
#[inline(always)]
pub(super) fn first_lanes(count: usize) -> u32 {
    (1 << count.min(LANES)) - 1
}

/// Iterates over the lanes whose bits are set.
#[inline(always)]
pub(super) fn lanes_of(mut bits: u32) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize % LANES);
        bits &= bits.wrapping_sub(1);
        lane
    })
}

/// Returns a square that no distance within `limit` exceeds, however it was rounded.
#[inline(always)]
pub(super) fn square_with_slack(limit: f32) -> f32 {
    limit * limit * SQUARE_SLACK + TINY_SQUARE
}

/// The order of results: the nearer first, and of equals the lower index. No distance is NaN.
#[inline]
pub(super) fn by_distance(a: &Nearest, b: &Nearest) -> core::cmp::Ordering {
    (a.distance, a.index).partial_cmp(&(b.distance, b.index)).unwrap_or(core::cmp::Ordering::Equal)
}
