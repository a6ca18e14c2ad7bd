//! The second half of a block's work: the products.
//!
//! A child needs its parent's result, so lanes cannot simply take neighbouring nodes. Lanes that
//! each follow a tree of their own are a little faster on plain slices in the cache, but they read
//! memory in an order that no prefetcher follows, and need a gather for every other layout. So the
//! steps go one at a time, in order, and the lanes hold the columns of one product.

use bytemuck::{Zeroable, must_cast_slice};
use swathe_simd::shared::{FourAffines, PaddedAffine3, Task};
use swathe_simd::{Lanes, layout};

use super::block::Block;
use super::stage::Staged;
use crate::mask::ones_of;
use crate::view::{Access, AllRows, Mixed, Rows, Slots};
use crate::{Affine3, Affine3xN, Mat4xN, ViewMut};

/// The results of the last two blocks, where a child finds its parent whatever the output's layout.
pub(super) struct Recent {
    maps: [PaddedAffine3; Self::LEN],
    /// The step that each map belongs to.
    steps: [u32; Self::LEN],
}

impl Recent {
    const LEN: usize = 2 * Block::STEPS;

    pub(super) fn new() -> Self {
        Self { maps: Zeroable::zeroed(), steps: [u32::MAX; Self::LEN] }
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
        let (block, len) = (*self.block, self.world.len());
        if self.world.as_view().suits::<AllRows>() {
            let mut world = self.world.for_loop::<AllRows>(len);
            take_steps::<L, AllRows>(block, self.staged, self.recent, &mut world);
        } else {
            take_steps::<L, Mixed>(block, self.staged, self.recent, self.world);
            write_block::<L>(block, self.recent, self.world);
        }
    }
}

#[inline(always)]
fn take_steps<L: Lanes, S: Slots>(
    block: Block<'_>,
    staged: &Staged,
    recent: &mut Recent,
    world: &mut ViewMut<'_, Affine3>,
) {
    for four in (0..Block::STEPS / 4).filter(|four| block.wanted >> (4 * four) & 0b1111 != 0) {
        let locals = FourAffines::<L>::load(&staged[four / 2], four % 2);
        // Written out, because each index picks its own shuffles.
        take_step::<L, S>(block, &locals, four, 0, recent, world);
        take_step::<L, S>(block, &locals, four, 1, recent, world);
        take_step::<L, S>(block, &locals, four, 2, recent, world);
        take_step::<L, S>(block, &locals, four, 3, recent, world);
    }
}

/// Works out one node. A plain slice gets the result at once, while it is in registers.
#[inline(always)]
fn take_step<L: Lanes, S: Slots>(
    block: Block<'_>,
    locals: &FourAffines<L>,
    four: usize,
    index: usize,
    recent: &mut Recent,
    world: &mut ViewMut<'_, Affine3>,
) {
    if block.wanted >> (4 * four) & 1 << index == 0 {
        return;
    }
    let step = block.first + 4 * four + index;
    let parent = step - block.steps_back[step] as usize;
    let map = if recent.steps[parent % Recent::LEN] == parent as u32 {
        locals.product(&recent.maps[parent % Recent::LEN].spread(), index)
    } else if parent == step {
        locals.get(index)
    } else {
        // It is unchanged, or an earlier block has written it.
        let row = block.row(parent);
        let parent = if S::MIXED { read(world, row) } else { world.as_view().get(row).into() };
        locals.product(&parent.spread(), index)
    };
    recent.maps[step % Recent::LEN] = map;
    recent.steps[step % Recent::LEN] = step as u32;
    if const { !S::MIXED } {
        world.set(block.row(step), map.unpadded());
    }
}

#[inline(never)]
fn read(world: &ViewMut<'_, Affine3>, row: usize) -> PaddedAffine3 {
    world.as_view().get(row).into()
}

/// Copies a block's results to an output of any layout.
#[inline(always)]
fn write_block<L: Lanes>(mut block: Block<'_>, recent: &Recent, world: &mut ViewMut<'_, Affine3>) {
    let maps = &recent.maps[block.first % Recent::LEN..][..Block::STEPS];
    if block.nodes.is_none() && world.as_view().access() == Access::Direct {
        let all_lanes = (1 << L::WIDTH) - 1;
        for (group, maps) in L::groups(maps).iter().enumerate() {
            if block.wanted_in::<L>(group) == all_lanes {
                let padded = layout::load_rows::<L, Mat4xN<L>>(must_cast_slice(maps.as_ref()));
                let target = block.row(block.first) / L::WIDTH + group;
                world.store::<L, Mixed>(target, &Affine3xN::from_mat4(padded));
                block.wanted ^= all_lanes << (group * L::WIDTH);
            }
        }
    }
    if block.wanted != 0 {
        scatter(block, maps, world);
    }
}

#[inline(never)]
fn scatter(block: Block<'_>, maps: &[PaddedAffine3], world: &mut ViewMut<'_, Affine3>) {
    let (mut rows, mut values) = ([0; Block::STEPS], [Affine3::ZERO; Block::STEPS]);
    for (slot, index) in ones_of(block.wanted).enumerate() {
        (rows[slot], values[slot]) = (block.row(block.first + index), maps[index].unpadded());
    }
    world.unstage(&Rows::Picked(&rows[..block.wanted.count_ones() as usize]), &values);
}
