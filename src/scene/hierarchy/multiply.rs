//! The second half of a block's work: the products.
//!
//! A child needs its parent's result, so lanes cannot simply take neighbouring nodes. Lanes that
//! each follow a tree of their own are a little faster on plain slices in the cache, but they read
//! memory in an order that no prefetcher follows, and need a gather for every other layout. So the
//! steps go one at a time, in order, and the lanes hold the columns of one product.

use bytemuck::{Zeroable, must_cast_slice};
use swathe_simd::shared::{FourAffines, PaddedAffine3, Task};
use swathe_simd::{IntLanes, LaneMask, Lanes, layout};

use super::block::Block;
use super::stage::Staged;
use crate::mask::ones_of;
use crate::view::{AllRows, Entities, Mixed};
use crate::{Affine3, Affine3xN, Mat4xN, ViewMut};

/// The slots that results go round in: a step's is its index modulo this.
const RING: usize = 2 * Block::STEPS;
/// After the ring, each step of a block has a slot for a parent that is not in the ring.
const SLOTS: usize = RING + Block::STEPS;

/// The results of the last two blocks, where a child finds its parent whatever the output's layout.
pub(super) struct Recent {
    maps: [PaddedAffine3; SLOTS],
    /// The step after the last block.
    end: usize,
    /// The steps that the last block took.
    taken: u64,
}

impl Recent {
    #[inline]
    pub(super) fn new() -> Self {
        Self { maps: Zeroable::zeroed(), end: 0, taken: 0 }
    }
}

/// Multiplies each staged matrix of a block by its parent's result, and writes the products.
pub(super) struct Multiply<'call, 'world> {
    pub(super) block: &'call Block<'call>,
    pub(super) staged: &'call Staged,
    pub(super) recent: &'call mut Recent,
    pub(super) world: &'call mut ViewMut<'world, Affine3>,
}

impl Task for Multiply<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(&mut self) {
        let (mut block, staged) = (*self.block, self.staged);
        let (slots, roots) = self.find_parents::<L>();
        let (maps, own) = (&mut self.recent.maps, block.first & Block::STEPS);
        let in_a_row = block.nodes.is_none() && !self.world.has_fields();
        let all_lanes = (1 << L::WIDTH) - 1;

        for group in 0..Block::STEPS / L::WIDTH {
            // Steps that are not wanted come along with their neighbours. Nothing reads their results.
            for four in group * L::WIDTH / 4..(group + 1) * L::WIDTH / 4 {
                let (packet, slots) = (&staged[four / 2], &slots.as_chunks().0[four]);
                let (own, roots) = (own + 4 * four, roots >> (4 * four) & 0b1111);
                if roots != 0 {
                    take_four::<L>(&FourAffines::load(packet, four % 2), slots, roots, maps, own);
                } else if block.wanted >> (4 * four) & 0b1111 != 0 {
                    // The usual case gets a copy with no branch.
                    take_four::<L>(&FourAffines::load(packet, four % 2), slots, 0, maps, own);
                }
            }
            // Written now, the group waits for memory while the next one is worked out.
            if in_a_row && block.wanted_in::<L>(group) == all_lanes {
                let results = &maps[own + group * L::WIDTH..][..L::WIDTH];
                write_group::<L>(results, block.row(block.first) / L::WIDTH + group, self.world);
                block.wanted ^= all_lanes << (group * L::WIDTH);
            }
        }
        if block.wanted != 0 {
            scatter(block, &maps[own..][..Block::STEPS], self.world);
        }
    }
}

impl Multiply<'_, '_> {
    /// Returns the slot of each step's parent, and which of the wanted steps are roots.
    #[inline(always)]
    fn find_parents<L: Lanes>(&mut self) -> ([u32; Block::STEPS], u64) {
        let (block, recent) = (self.block, &mut *self.recent);
        let steps_back = &block.steps_back[block.first..][..Block::STEPS];
        let mut slots = [0; Block::STEPS];
        for (index, slot) in slots.iter_mut().enumerate() {
            *slot = ((block.first + index) as u32).wrapping_sub(steps_back[index]) % RING as u32;
        }

        let (zero, one) = (L::Bits::splat(0), L::Bits::splat(1));
        let (mut roots, mut near) = (0, 0);
        for (group, back) in L::groups(steps_back).iter().enumerate() {
            let back = layout::load::<L>(must_cast_slice(back.as_ref())).to_bits();
            let blocks_back = (back - one) >> Block::STEPS.ilog2();
            roots |= u64::from(back.cmpeq(zero).bitmask()) << (group * L::WIDTH);
            near |= u64::from(blocks_back.cmpeq(zero).bitmask()) << (group * L::WIDTH);
        }

        let before = if recent.end == block.first { recent.taken } else { 0 };
        if before & block.wanted != u64::MAX {
            let taken = u128::from(block.wanted) << Block::STEPS | u128::from(before);
            for index in ones_of(block.wanted & near) {
                let parent = Block::STEPS + index - steps_back[index] as usize;
                near ^= (!(taken >> parent) as u64 & 1) << index;
            }
        }
        (recent.end, recent.taken) = (block.first + Block::STEPS, block.wanted);

        let far = block.wanted & !(near | roots);
        if far != 0 {
            fetch(Block { wanted: far, ..*block }, self.world, &mut recent.maps, &mut slots);
        }
        (slots, roots & block.wanted)
    }
}

/// Gives a slot to the parent of each step. It is unchanged, or an earlier block has written it.
#[inline(never)]
fn fetch(
    block: Block<'_>,
    world: &ViewMut<'_, Affine3>,
    maps: &mut [PaddedAffine3; SLOTS],
    slots: &mut [u32; Block::STEPS],
) {
    let world = world.as_view();
    let (mut last_parent, mut slot) = (usize::MAX, 0);
    for index in ones_of(block.wanted) {
        let step = block.first + index;
        let parent = step - block.steps_back[step] as usize;
        if parent != last_parent {
            (last_parent, slot) = (parent, RING + index);
            maps[slot] = world.get(block.row(parent)).into();
        }
        slots[index] = slot as u32;
    }
}

/// Works out four steps, into the slots from `own` on.
#[inline(always)]
fn take_four<L: Lanes>(
    locals: &FourAffines<L>,
    slots: &[u32; 4],
    roots: u64,
    maps: &mut [PaddedAffine3; SLOTS],
    own: usize,
) {
    // Written out, because each index picks its own shuffles.
    maps[own] = take_one(locals, 0, slots, roots, maps);
    maps[own + 1] = take_one(locals, 1, slots, roots, maps);
    maps[own + 2] = take_one(locals, 2, slots, roots, maps);
    maps[own + 3] = take_one(locals, 3, slots, roots, maps);
}

#[inline(always)]
fn take_one<L: Lanes>(
    locals: &FourAffines<L>,
    index: usize,
    slots: &[u32; 4],
    roots: u64,
    maps: &[PaddedAffine3; SLOTS],
) -> PaddedAffine3 {
    if roots >> index & 1 == 1 {
        return locals.get(index);
    }
    // The slot is in range, and this says so without a branch.
    locals.product(&maps[(slots[index] as usize).min(SLOTS - 1)], index)
}

#[inline(always)]
fn write_group<L: Lanes>(maps: &[PaddedAffine3], group: usize, world: &mut ViewMut<'_, Affine3>) {
    if world.suits::<AllRows>() {
        let mut world = world.writer::<AllRows>((group + 1) * L::WIDTH);
        for (lane, map) in maps.iter().enumerate() {
            world.set::<AllRows>(group * L::WIDTH + lane, map.unpadded());
        }
    } else {
        let padded = layout::load_rows::<L, Mat4xN<L>>(must_cast_slice(maps));
        world
            .writer::<Mixed>((group + 1) * L::WIDTH)
            .store::<L, Mixed>(group, &Affine3xN::from_mat4(padded));
    }
}

/// Writes the results of any steps to an output of any layout.
#[inline(never)]
fn scatter(block: Block<'_>, maps: &[PaddedAffine3], world: &mut ViewMut<'_, Affine3>) {
    let results = ones_of(block.wanted).map(|index| (block.row(block.first + index), &maps[index]));
    if world.suits::<AllRows>() {
        let mut world = world.writer::<AllRows>(world.len());
        for (row, map) in results {
            world.set::<AllRows>(row, map.unpadded());
        }
    } else if !world.has_fields() {
        let mut world = world.writer::<Mixed>(world.len());
        for (row, map) in results {
            world.set::<Mixed>(row, map.unpadded());
        }
    } else {
        let (mut rows, mut values) = ([0; Block::STEPS], [Affine3::ZERO; Block::STEPS]);
        for (slot, (row, map)) in results.enumerate() {
            (rows[slot], values[slot]) = (row, map.unpadded());
        }
        world.write(&Entities::Picked(&rows[..block.wanted.count_ones() as usize]), &values);
    }
}
