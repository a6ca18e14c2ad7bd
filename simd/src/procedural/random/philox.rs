//! Philox4x32-10 with a block in each lane.

use bytemuck::{must_cast_slice, must_cast_slice_mut};
use swathe_scalar::shared::{
    Draw, OWN_BLOCK, PHILOX_FACTORS, PHILOX_KEY_STEPS, PHILOX_ROUNDS, SHARED_BLOCK, halves,
};

use crate::backend::quads::transpose;
use crate::integers::{cross, crossed_product};
use crate::{IntLanes, Lanes};

/// Four words in each lane.
pub type BlockxN<L> = [<L as Lanes>::Bits; 4];

/// A round is a chain of dependent steps, so it takes several packets of blocks to keep a core busy.
const CHAINS: usize = 4;
/// The number of vectors of words that [`WordBuffer`] works out together.
const TILE: usize = 4 * CHAINS;
/// The number of tiles that it holds.
const TILES: usize = 4;

/// Returns the own block of the draw that comes `count` after `first`, for each lane's count.
#[inline(always)]
#[must_use]
pub fn own_block<L: Lanes>(first: Draw, count: L::Bits) -> BlockxN<L> {
    let splat = L::Bits::splat;
    let [first_low, high] = halves(first.position);
    let low = splat(first_low) + count;
    let high = L::Bits::select(low.unsigned_cmplt(count), splat(high.wrapping_add(1)), splat(high));
    let mut blocks = [[low, high, splat(first.stream), splat(OWN_BLOCK)]];
    philox::<L, 1>(&mut blocks, first.seed);
    blocks[0]
}

/// Room for the words of a run of one-word draws.
///
/// A run may start anywhere in a block, so whole blocks are stored here and read back at an offset.
/// The vector after the tiles is for the block that the offset reaches into.
#[derive(Debug)]
pub struct WordBuffer<L>([L; TILES * TILE + 1]);

impl<L: Lanes> WordBuffer<L> {
    /// The most groups of `L::WIDTH` draws in one run.
    pub const GROUPS: usize = TILES * TILE;

    /// Creates the room.
    #[inline(always)]
    #[must_use]
    pub fn zeroed() -> Self {
        Self([L::zeroed(); _])
    }

    /// Returns the words of `groups * L::WIDTH` draws, from `first` on.
    #[inline(always)]
    pub fn fill(&mut self, first: Draw, groups: usize) -> &[u32] {
        let [low, high] = halves(first.position / 4);
        let blocks_in_tile = CHAINS * L::WIDTH;
        // The lanes share the high half of the block's index, so they stop short of a carry.
        let tiles = groups.div_ceil(TILE).min(!low as usize / blocks_in_tile);

        let (out, counter) = (&mut self.0[..tiles * TILE], [low, high, first.stream, SHARED_BLOCK]);
        // A pair of registers is two chains already, and more would only spill.
        if const { L::IS_PAIR } {
            fill_blocks::<L, { CHAINS / 2 }>(out, counter, first.seed);
        } else {
            fill_blocks::<L, CHAINS>(out, counter, first.seed);
        }

        let words: &mut [u32] = must_cast_slice_mut(&mut self.0);
        let start = (first.position % 4) as usize;
        let end = start + groups * L::WIDTH;
        let (done, needed) = (tiles * blocks_in_tile, end.div_ceil(4));
        if done < needed {
            Self::fill_singly(
                first.after(4 * done as u64),
                &mut words.as_chunks_mut().0[done..needed],
            );
        }
        &words[start..end]
    }

    /// Works out the few blocks that no tile covers. As a method of a generic type, it is compiled
    /// with the pass, at the pass's optimisation level.
    #[inline(never)]
    fn fill_singly(first: Draw, blocks: &mut [[u32; 4]]) {
        for (index, block) in (0..).zip(blocks) {
            *block = first.after(4 * index).shared_block();
        }
    }
}

/// Stores the blocks from `counter` on, `N` packets at a time. Only its first word counts up.
#[inline(always)]
fn fill_blocks<L: Lanes, const N: usize>(out: &mut [L], counter: [u32; 4], seed: u64) {
    let (splat, [low, high, stream, kind]) = (L::Bits::splat, counter);
    let mut indices = transposed_indices::<L>() + splat(low);
    for packets in out.as_chunks_mut::<4>().0.as_chunks_mut::<N>().0 {
        let mut blocks = [[indices, splat(high), splat(stream), splat(kind)]; N];
        for block in &mut blocks {
            block[0] = indices;
            indices += splat(L::WIDTH as u32);
        }
        philox::<L, N>(&mut blocks, seed);
        for (vectors, block) in packets.iter_mut().zip(&blocks) {
            *vectors = transpose::<L>(must_cast_slice(block));
        }
    }
}

/// Numbers the lanes so that their blocks are in order once each quad is transposed.
#[inline(always)]
fn transposed_indices<L: Lanes>() -> L::Bits {
    let index = |lane: usize| lane % 4 * (L::WIDTH / 4) + lane / 4;
    L::from_fn(|lane| f32::from_bits(index(lane) as u32)).to_bits()
}

/// Turns counters into blocks.
///
/// The cheapest wide product has its lanes crossed. But each round moves the product of word 0 to
/// words 2 and 3, and that of word 2 to words 0 and 1. So words 2 and 3 simply stay crossed until
/// the end. Every lane must start with the same two.
#[inline(always)]
fn philox<L: Lanes, const N: usize>(blocks: &mut [BlockxN<L>; N], seed: u64) {
    // The compiler will not unroll a loop here. Written out, the keys and the products that all
    // lanes share are worked out just once for a whole pass.
    const { assert!(PHILOX_ROUNDS == 10) };
    round::<L, N>(blocks, seed, 0);
    round::<L, N>(blocks, seed, 1);
    round::<L, N>(blocks, seed, 2);
    round::<L, N>(blocks, seed, 3);
    round::<L, N>(blocks, seed, 4);
    round::<L, N>(blocks, seed, 5);
    round::<L, N>(blocks, seed, 6);
    round::<L, N>(blocks, seed, 7);
    round::<L, N>(blocks, seed, 8);
    round::<L, N>(blocks, seed, 9);
    for words in blocks {
        *words = [words[0], words[1], cross::<L>(words[2]), cross::<L>(words[3])];
    }
}

#[inline(always)]
fn round<L: Lanes, const N: usize>(blocks: &mut [BlockxN<L>; N], seed: u64, number: u32) {
    let key =
        |half: usize| halves(seed)[half].wrapping_add(PHILOX_KEY_STEPS[half].wrapping_mul(number));
    for words in blocks {
        let [low_0, high_0] = crossed_product::<L>(words[0], PHILOX_FACTORS[0]);
        let [low_2, high_2] = crossed_product::<L>(words[2], PHILOX_FACTORS[1]);
        *words = [
            high_2 ^ (words[1] ^ L::Bits::splat(key(0))),
            low_2,
            high_0 ^ (words[3] ^ L::Bits::splat(key(1))),
            low_0,
        ];
    }
}
