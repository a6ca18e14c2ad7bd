//! Local transforms to world transforms, with no order of the nodes to keep up.
//!
//! A sweep takes the nodes that wait in the order of their indices, which is the order that memory
//! likes. That suits every node whose parent has a lower index. For each of the others, the sweep
//! first climbs through its waiting ancestors, and takes those out of turn, from the top down.

use core::mem;

use swathe_simd::shared::prefetch;

use super::links::{Links, node_or_none};
use crate::checks::check_lengths;
use crate::data::ViewMut;
use crate::data::mask::{WORD_BITS, bit, ones_of, set_bit};
use crate::engine::compiled;
use crate::scene::Locals;
use crate::scene::propagation::{LocalViews, Steps};
use crate::{Affine3, Forest, Kernels, Mask, Output};

/// The words of nodes whose ancestors are taken out of turn together, so that they fill blocks.
const STRETCH: usize = 32;

impl Forest {
    /// Works out the world transforms of the nodes in `changed`, of those that are new or have a new
    /// parent since the last call, and of their descendants. It sets `written` to exactly those, and
    /// leaves the rest of `world` as it is. A free index is never written, even if it is in `changed`.
    ///
    /// The results have the bits of [`Kernels::propagate`]. `world` must hold the last ones, since
    /// an unchanged parent's is read from there. Beyond a scan of the masks, the call takes time only
    /// for the nodes that it writes, and it allocates nothing.
    ///
    /// Parallel kernels give each thread a range of indices. A node whose parent is in another
    /// range is done afterwards on one thread, with its descendants.
    ///
    /// # Panics
    ///
    /// Before it writes anything, if an argument is not as long as the forest.
    #[track_caller]
    pub fn propagate<Form>(
        &mut self,
        locals: impl Locals<Form>,
        changed: &Mask,
        world: &mut (impl Output<Affine3> + ?Sized),
        written: &mut Mask,
    ) {
        let kernels = self.kernels;
        let pass = Propagate { forest: self, locals: &locals.views(), changed, written };
        propagate(kernels, "Forest::propagate", pass, world.view_mut());
    }
}

struct Propagate<'call, 'views> {
    forest: &'call mut Forest,
    locals: &'call LocalViews<'views>,
    changed: &'call Mask,
    written: &'call mut Mask,
}

compiled! {
    fn propagate(kernels: Kernels, name: &str, job: Propagate<'_, '_>, world: ViewMut<'_, Affine3>) {
        { job }.run(kernels, name, &mut { world });
    }
}

impl Propagate<'_, '_> {
    #[inline]
    #[track_caller]
    fn run(&mut self, kernels: Kernels, name: &str, world: &mut ViewMut<'_, Affine3>) {
        let Self { forest, locals, changed, written } = self;
        for len in [forest.len(), changed.len(), written.len()] {
            check_lengths(name, world.len(), len);
        }
        locals.check_lengths(name, world.len());

        forest.edited |= changed;
        forest.links.mark(&forest.edited, written);
        world.limit.restrict(written);
        forest.waiting.copy_from(written);

        let sweep = Sweep { kernels, links: &forest.links, locals, first: 0 };
        #[cfg(feature = "rayon")]
        if kernels.threads.is_some() {
            let masks = [&mut forest.waiting, &mut forest.held_back, &mut forest.edited];
            sweep.take_in_parts(masks, &mut forest.line, world);
        }
        sweep.take(forest.waiting.words_mut(), &mut forest.line, world);
        forest.edited.fill(false);
    }
}

/// A sweep over a range of indices that holds the parent of each node that waits in it.
#[derive(Clone, Copy)]
pub(super) struct Sweep<'call, 'views> {
    pub(super) kernels: Kernels,
    pub(super) links: &'call Links,
    pub(super) locals: &'call LocalViews<'views>,
    /// The start of the range, a multiple of 64.
    pub(super) first: usize,
}

impl Sweep<'_, '_> {
    /// Works out the nodes of `waiting`, and clears it. Each argument covers just the range.
    #[inline]
    pub(super) fn take(
        self,
        waiting: &mut [u64],
        line: &mut [u32],
        world: &mut ViewMut<'_, Affine3>,
    ) {
        let (first, parents) = (self.first, &self.links.parents[..]);
        let before_parent = &self.links.before_parent.words()[first / WORD_BITS..];
        Steps::run(self.kernels, self.locals, world, first, &mut |steps| {
            for start in (0..waiting.len()).step_by(STRETCH) {
                let stretch = start..waiting.len().min(start + STRETCH);
                for index in stretch.clone() {
                    // The first step of each climb is known now, so those misses can overlap.
                    for step in ones_of(waiting[index] & before_parent[index]) {
                        prefetch(&parents[parents[first + index * WORD_BITS + step] as usize]);
                    }
                }
                for index in stretch.clone() {
                    for step in ones_of(waiting[index] & before_parent[index]) {
                        let depth = self.climb(first + index * WORD_BITS + step, waiting, line);
                        for &node in line[..depth].iter().rev() {
                            steps.push(node, parents[node as usize]);
                        }
                    }
                }
                for index in stretch {
                    if waiting[index] != 0 {
                        let wanted = mem::take(&mut waiting[index]);
                        steps.push_word(first / WORD_BITS + index, wanted, parents);
                    }
                }
            }
        });
    }

    /// Moves ancestors of `node` from `waiting` to `line`, up to one that does not wait, and
    /// returns how many.
    #[inline]
    fn climb(self, mut node: usize, waiting: &mut [u64], line: &mut [u32]) -> usize {
        let mut depth = 0;
        while let Some(parent) = node_or_none(self.links.parents[node])
            && bit(waiting, parent - self.first)
        {
            set_bit(waiting, parent - self.first, false);
            (line[depth], node) = (parent as u32, parent);
            depth += 1;
        }
        depth
    }
}
