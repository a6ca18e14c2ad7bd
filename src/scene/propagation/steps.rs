//! Making blocks of the nodes to work out, in the dense way or the sparse one.

use bytemuck::Zeroable;

use super::LocalViews;
use super::block::{Block, Nodes, STEPS};
use super::multiply::{Multiply, Recent};
use super::stage::{Room, Stage, Staged};
use crate::data::ViewMut;
use crate::data::mask::ones_of;
use crate::data::view::CACHED;
use crate::scene::links::NONE;
use crate::{Affine3, Kernels};

/// After a dense block with this many far parents, those of the next are asked for early.
const TANGLED: u32 = 8;

/// Works out the nodes that it is given, in that order. They may wait until [`flush`](Self::flush).
pub(super) struct Steps<'call, 'views, 'world> {
    kernels: Kernels,
    locals: &'call LocalViews<'views>,
    world: &'call mut ViewMut<'world, Affine3>,
    /// The node at which `world` starts.
    first_row: usize,
    /// The first `listed` of these wait for their block to fill.
    nodes: [u32; STEPS],
    parents: [u32; STEPS],
    listed: usize,
    /// Whether the arrays are too large to be in the cache.
    prefetches: bool,
    bench: &'call mut Bench,
}

/// The memory that a block is worked on in.
struct Bench {
    room: Room,
    staged: Staged,
    recent: Recent,
}

impl Steps<'_, '_, '_> {
    /// Works out the nodes that `feed` gives. `world` starts at the node `first_row`.
    #[inline]
    pub(super) fn run(
        kernels: Kernels,
        locals: &LocalViews<'_>,
        world: &mut ViewMut<'_, Affine3>,
        first_row: usize,
        feed: &mut dyn FnMut(&mut Steps<'_, '_, '_>),
    ) {
        let bench = &mut Bench { room: [0.0; _], staged: Staged::zeroed(), recent: Recent::new() };
        let (nodes, parents) = ([0; STEPS], [0; STEPS]);
        let prefetches = world.len() > CACHED / size_of::<Affine3>();
        let mut steps = Steps {
            kernels,
            locals,
            world,
            first_row,
            nodes,
            parents,
            listed: 0,
            prefetches,
            bench,
        };
        feed(&mut steps);
        steps.flush();
    }

    /// Takes one node.
    #[inline(always)]
    pub(super) fn push(&mut self, node: u32, parent: u32) {
        (self.nodes[self.listed], self.parents[self.listed]) = (node, parent);
        self.listed += 1;
        if self.prefetches {
            self.locals.prefetch(node as usize);
            self.world.prefetch(node as usize - self.first_row);
            self.prefetch_parent(node, parent);
        }
        if self.listed == STEPS {
            self.flush();
        }
    }

    /// Takes a list of nodes, with the parent of each.
    #[inline]
    pub(super) fn push_all(&mut self, mut nodes: &[u32], mut parents: &[u32]) {
        self.flush();
        while let Some((whole, rest)) = parents.split_first_chunk()
            && !self.prefetches
        {
            let (listed, first_row) = (Nodes::Listed(&nodes[..STEPS]), self.first_row);
            let block = Block { nodes: listed, parents: whole, wanted: u64::MAX, first_row };
            self.bench.take(self.kernels, &block, self.locals, self.world);
            (nodes, parents) = (&nodes[STEPS..], rest);
        }
        nodes.iter().zip(parents).for_each(|(&node, &parent)| self.push(node, parent));
    }

    /// Takes the nodes of the `index`th word of a mask. `parents` has every node's.
    #[inline(always)]
    pub(super) fn push_word(&mut self, index: usize, wanted: u64, parents: &[u32]) {
        if wanted != 0 {
            self.push_some(index, wanted, parents);
        }
    }

    #[inline]
    fn push_some(&mut self, index: usize, wanted: u64, parents: &[u32]) {
        let first = index * STEPS;
        let parents = &parents[first..];
        if 2 * (wanted.count_ones() as usize) < parents.len().min(STEPS) {
            // With under half of the neighbours wanted, gathering those beats doing all in place.
            return ones_of(wanted)
                .for_each(|step| self.push((first + step) as u32, parents[step]));
        }
        if self.prefetches && self.bench.recent.fetched >= TANGLED {
            for step in ones_of(wanted) {
                self.prefetch_parent((first + step) as u32, parents[step]);
            }
        }
        self.flush();
        let parents = parents.first_chunk().unwrap_or_else(|| {
            self.parents[..parents.len()].copy_from_slice(parents);
            &self.parents
        });
        let block = Block { nodes: Nodes::From(first), parents, wanted, first_row: self.first_row };
        self.bench.take(self.kernels, &block, self.locals, self.world);
    }

    #[inline(always)]
    fn prefetch_parent(&self, node: u32, parent: u32) {
        // A root asks for itself, which needs no branch.
        self.world.prefetch(if parent == NONE { node } else { parent } as usize - self.first_row);
    }

    #[inline]
    fn flush(&mut self) {
        if self.listed != 0 {
            let block = Block {
                nodes: Nodes::Listed(&self.nodes[..self.listed]),
                parents: &self.parents,
                wanted: u64::MAX >> (STEPS - self.listed),
                first_row: self.first_row,
            };
            self.bench.take(self.kernels, &block, self.locals, self.world);
            self.listed = 0;
        }
    }
}

impl Bench {
    #[inline]
    fn take(
        &mut self,
        kernels: Kernels,
        block: &Block<'_>,
        locals: &LocalViews<'_>,
        world: &mut ViewMut<'_, Affine3>,
    ) {
        let Self { room, staged, recent } = self;
        if kernels.dispatcher.run(Stage { block, locals, room, staged }).is_some() {
            kernels.dispatcher.run(Multiply { block, staged, recent, world });
            return;
        }
        for step in ones_of(block.wanted) {
            let local = locals.get(block.first_row + block.row(step));
            let map = match block.parents[step] {
                NONE => local,
                parent => world.as_view().get(parent as usize - block.first_row) * local,
            };
            world.set(block.row(step), map);
        }
    }
}
