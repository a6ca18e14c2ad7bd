//! The second half of a block's work: the products.
//!
//! A child needs its parent's result, so lanes cannot simply take neighbouring nodes. Lanes that
//! each follow a tree of their own are a little faster on plain slices in the cache, but they read
//! memory in an order that no prefetcher follows, and need a gather for every other layout. So the
//! steps go one at a time, in order, and the lanes hold the columns of one product.

use bytemuck::{Zeroable, must_cast_slice, must_cast_slice_mut};
use swathe_simd::shared::{FourAffines, PaddedAffine3, Task, Width};
use swathe_simd::{IntLanes, LaneMask, Lanes, layout};

use super::block::{Block, Nodes, STEPS};
use super::stage::Staged;
use crate::data::ViewMut;
use crate::data::mask::{bit, ones_of};
use crate::data::view::Entities;
use crate::engine::{AllRows, Mixed, affordable};
use crate::lanes::Mat4xN;
use crate::scene::links::NONE;
use crate::{Affine3, Affine3xN};

/// The slots that results go round in. In the dense way, a node's slot is its index modulo this.
const RING: usize = 2 * STEPS;
/// After the ring come slots for the parents that a block has to fetch from the output.
const SLOTS: usize = RING + STEPS;

/// The results of the last two blocks, where a child finds its parent whatever the output's layout.
pub(super) struct Recent {
    maps: [PaddedAffine3; SLOTS],
    /// The node after the last block, if that was dense.
    end: usize,
    /// The steps of that block whose results are in the ring.
    taken: u64,
    /// How many steps of the last dense block had to fetch their parent.
    pub(super) fetched: u32,
}

impl Recent {
    #[inline]
    pub(super) fn new() -> Self {
        Self { maps: Zeroable::zeroed(), end: 0, taken: 0, fetched: 0 }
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

    const WIDTH: Width = affordable(Width::Natural);

    #[inline(always)]
    fn run<L: Lanes>(&mut self) {
        let (mut block, staged) = (*self.block, self.staged);
        let (slots, roots) = self.find_parents::<L>();
        let (own, in_a_row) = match block.nodes {
            Nodes::From(first) => (first & STEPS, !self.world.has_fields()),
            Nodes::Listed(_) => (0, false),
        };
        let maps = &mut self.recent.maps;
        let all_lanes = (1 << L::WIDTH) - 1;

        for group in 0..STEPS / L::WIDTH {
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
                write_group::<L>(results, block.row(0) / L::WIDTH + group, self.world);
                block.wanted ^= all_lanes << (group * L::WIDTH);
            }
        }
        if block.wanted != 0 {
            scatter(block, &maps[own..][..STEPS], self.world);
        }
    }
}

impl Multiply<'_, '_> {
    /// Returns the slot of each step's parent, and which of the wanted steps are roots.
    #[inline(always)]
    fn find_parents<L: Lanes>(&mut self) -> ([u32; STEPS], u64) {
        let (block, recent) = (self.block, &mut *self.recent);
        let (mut slots, mut roots) = ([0; STEPS], 0);
        for group in 0..STEPS / L::WIDTH {
            let is_root = parents_in::<L>(block, group).cmpeq(L::Bits::splat(NONE));
            roots |= u64::from(is_root.bitmask()) << (group * L::WIDTH);
        }
        roots &= block.wanted;

        let near = match block.nodes {
            Nodes::From(first) => {
                let before = if recent.end == first { recent.taken } else { 0 };
                (recent.end, recent.taken) = (first + STEPS, block.wanted);
                let near = find_in_ring::<L>(block, first, before, &mut slots);
                recent.fetched = (block.wanted & !(near | roots)).count_ones();
                near
            }
            Nodes::Listed(nodes) => {
                recent.taken = 0;
                find_in_list::<L>(block, nodes, &mut slots)
            }
        };
        let far = block.wanted & !(near | roots);
        if far != 0 {
            fetch(Block { wanted: far, ..*block }, self.world, &mut recent.maps, &mut slots);
        }
        (slots, roots)
    }
}

#[inline(always)]
fn parents_in<L: Lanes>(block: &Block<'_>, group: usize) -> L::Bits {
    layout::load::<L>(must_cast_slice(L::groups(block.parents)[group].as_ref())).to_bits()
}

/// Gives each step of a dense block its parent's slot in the ring, and returns the steps for which
/// that will hold the parent's result: it must be a step of this block, or of `before`, the last one.
#[inline(always)]
fn find_in_ring<L: Lanes>(
    block: &Block<'_>,
    first: usize,
    before: u64,
    slots: &mut [u32; STEPS],
) -> u64 {
    // The ring holds the 128 nodes from `start` on.
    let start = (first as u32).wrapping_sub(STEPS as u32);
    let mut near = 0;
    for (group, slots) in L::groups_mut(slots).iter_mut().enumerate() {
        let parents = parents_in::<L>(block, group);
        let rings_away = (parents - L::Bits::splat(start)) >> RING.ilog2();
        near |= u64::from(rings_away.cmpeq(L::Bits::splat(0)).bitmask()) << (group * L::WIDTH);
        let in_ring = parents & L::Bits::splat(RING as u32 - 1);
        layout::store(L::from_bits(in_ring), must_cast_slice_mut(slots.as_mut()));
    }
    if before & block.wanted != u64::MAX {
        let taken = [before, block.wanted];
        for step in ones_of(block.wanted & near) {
            let parent = block.parents[step].wrapping_sub(start) as usize % RING;
            near ^= u64::from(!bit(&taken, parent)) << step;
        }
    }
    near
}

/// Finds the steps of a sparse block whose parent is one of its `nodes`, and gives them that one's
/// slot. Comparing every pair, a vector at a time, costs no more than a hash table would.
#[inline(always)]
fn find_in_list<L: Lanes>(block: &Block<'_>, nodes: &[u32], slots: &mut [u32; STEPS]) -> u64 {
    let (zero, one, mut near) = (L::Bits::splat(0), L::Bits::splat(1), 0);
    let groups = L::groups_mut(slots).iter_mut().take(nodes.len().div_ceil(L::WIDTH));
    for (group, slots) in groups.enumerate() {
        let parents = parents_in::<L>(block, group);
        // Counting steps from one leaves zero for a parent that is not found.
        let (mut found, mut step) = (zero, zero);
        for &node in &nodes[..nodes.len().min((group + 1) * L::WIDTH)] {
            step += one;
            found |= L::Bits::select(parents.cmpeq(L::Bits::splat(node)), step, zero);
        }
        near |= u64::from((!found.cmpeq(zero)).bitmask()) << (group * L::WIDTH);
        layout::store(L::from_bits(found - one), must_cast_slice_mut(slots.as_mut()));
    }
    near
}

/// Gives a slot to the parent of each step. It is unchanged, or an earlier block has written it.
#[inline(never)]
fn fetch(
    block: Block<'_>,
    world: &ViewMut<'_, Affine3>,
    maps: &mut [PaddedAffine3; SLOTS],
    slots: &mut [u32; STEPS],
) {
    // Listing the rows first lets their reads overlap. Siblings side by side share one.
    let (mut rows, mut count, mut last) = ([0; STEPS], 0, NONE);
    for step in ones_of(block.wanted) {
        let parent = block.parents[step];
        count += usize::from(parent != last);
        (rows[count - 1], last) = (parent - block.first_row as u32, parent);
        slots[step] = (RING + count - 1) as u32;
    }
    world.as_view().for_each_at(
        0,
        &rows[..count],
        maps[RING..].iter_mut(),
        #[inline(always)]
        |slot, &map| *slot = map.into(),
    );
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
    // Only a step that is not wanted can have a slot out of range.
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
    let results = ones_of(block.wanted).map(|index| (block.row(index), &maps[index]));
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
        let (mut rows, mut values) = ([0; STEPS], [Affine3::ZERO; STEPS]);
        for (slot, (row, map)) in results.enumerate() {
            (rows[slot], values[slot]) = (row, map.unpadded());
        }
        world.write(&Entities::Picked(&rows[..block.wanted.count_ones() as usize]), &values);
    }
}
