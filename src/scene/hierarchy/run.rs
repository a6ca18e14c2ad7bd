//! The loop over the blocks of some whole trees.

use bytemuck::Zeroable;

use super::block::Block;
use super::locals::LocalViews;
use super::multiply::{Multiply, Recent};
use super::stage::{Stage, Staged};
use crate::mask::{WORD_BITS, ones_of};
use crate::view::Limit;
use crate::{Affine3, Backend, Hierarchy, Kernels, Mask, ViewMut};

/// The steps of some whole trees. A run reads no result of another, so runs can go to threads.
#[derive(Clone, Copy)]
pub(super) struct Run<'call, 'views> {
    pub(super) kernels: Kernels,
    pub(super) hierarchy: &'call Hierarchy,
    pub(super) locals: &'call LocalViews<'views>,
    /// Which steps to take, or `None` for all.
    pub(super) wanted: Option<&'call Mask>,
    pub(super) start: usize,
    pub(super) end: usize,
    /// The node at which the run's view of the output starts.
    pub(super) first_row: usize,
}

impl<'call, 'views> Run<'call, 'views> {
    pub(super) fn whole(
        kernels: Kernels,
        hierarchy: &'call Hierarchy,
        locals: &'call LocalViews<'views>,
        wanted: Option<&'call Mask>,
    ) -> Self {
        Self { kernels, hierarchy, locals, wanted, start: 0, end: hierarchy.len(), first_row: 0 }
    }

    /// Takes the steps, on several threads if the kernels ask for them.
    #[inline]
    pub(super) fn spread(self, world: &mut ViewMut<'_, Affine3>) {
        #[cfg(feature = "rayon")]
        if self.kernels.parallel {
            return self.take_in_parts(world);
        }
        self.take(world);
    }

    /// Takes the steps on this thread.
    #[inline]
    pub(super) fn take(self, world: &mut ViewMut<'_, Affine3>) {
        if self.kernels.backend() == Backend::Scalar {
            return self.take_singly(world);
        }
        let (dispatcher, locals) = (self.kernels.dispatcher, self.locals);
        let (room, staged, recent) = (&mut [0.0; _], &mut Staged::zeroed(), &mut Recent::new());
        for block in self.blocks(world.limit) {
            dispatcher.run(Stage { block: &block, locals, room, staged });
            dispatcher.run(Multiply { block: &block, staged, recent, world });
        }
    }

    #[inline]
    fn take_singly(self, world: &mut ViewMut<'_, Affine3>) {
        for block in self.blocks(world.limit) {
            for step in ones_of(block.wanted).map(|index| block.first + index) {
                let local = self.locals.get(block.node(step));
                let map = match block.steps_back[step] as usize {
                    0 => local,
                    back => world.as_view().get(block.row(step - back)) * local,
                };
                world.set(block.row(step), map);
            }
        }
    }

    /// Iterates over the blocks that have a step to take.
    fn blocks(self, limit: Limit<'_>) -> impl Iterator<Item = Block<'call>> {
        let Self { hierarchy, wanted, start, end, first_row, .. } = self;
        let nodes = hierarchy.reordered.then_some(&hierarchy.depth_first[..]);
        let word = move |index: usize| wanted.map_or(u64::MAX, |wanted| wanted.words()[index]);
        let indices = start / Block::STEPS..end.div_ceil(Block::STEPS);
        indices.filter(move |&index| word(index) != 0).filter_map(move |index| {
            let first = index * Block::STEPS;
            let from_start = u64::MAX << start.saturating_sub(first);
            let before_end = u64::MAX >> (first + Block::STEPS).saturating_sub(end);
            let wanted = word(index) & from_start & before_end;
            let block =
                Block { first, wanted, steps_back: &hierarchy.steps_back, nodes, first_row };
            Some(within(limit, block)).filter(|block| block.wanted != 0)
        })
    }
}

/// Drops the steps whose rows of the output are not to be written.
fn within<'a>(limit: Limit<'_>, mut block: Block<'a>) -> Block<'a> {
    if limit.is_set() {
        for index in ones_of(block.wanted) {
            let row = block.row(block.first + index);
            block.wanted ^= (!limit.chosen(row / WORD_BITS) >> (row % WORD_BITS) & 1) << index;
        }
    }
    block
}
