//! The order in which nodes are worked out.
//!
//! A sweep takes the wanted nodes in the order of their indices, which is the order that memory
//! likes. That suits every node whose parent has a lower index. For the others, an [`Order`] says
//! what to do.

use core::mem;
use core::ops::Range;

use swathe_simd::shared::prefetch;

use super::parts::threads_for;
use super::steps::Steps;
use super::{LocalViews, Parts};
use crate::data::ViewMut;
use crate::data::mask::{WORD_BITS, bit, ones_of, set_bit};
use crate::engine::compiled;
use crate::scene::links::{Links, node_or_none};
use crate::{Affine3, Hierarchy, Kernels, Mask};

/// The words of nodes whose ancestors are taken out of turn together, so that they fill blocks.
const STRETCH: usize = 32;

/// Works out the nodes of `marked`, as far as the output's limit allows.
pub(super) struct Sweep<'a> {
    pub(super) links: &'a Links,
    pub(super) locals: &'a LocalViews<'a>,
    pub(super) marked: &'a Mask,
    pub(super) parts: &'a Parts,
    pub(super) order: Order<'a>,
}

/// How a parent gets to go first when it is stored after its child.
pub(super) enum Order<'a> {
    /// A hierarchy has listed every subtree with parents first. Those of `tops` are the marked ones.
    Listed { hierarchy: &'a Hierarchy, tops: &'a Mask },
    /// A forest has no order to keep up. The sweep climbs through a node's ancestors that are still
    /// `waiting`, notes them in `line`, and takes them out of turn. Both are scratch.
    Climbing { waiting: &'a mut [u64], line: &'a mut [u32] },
}

compiled! {
    pub(super) fn propagate(kernels: Kernels, sweep: Sweep<'_>, world: &mut ViewMut<'_, Affine3>) {
        sweep.run(kernels, world);
    }
}

impl Sweep<'_> {
    #[inline]
    fn run(self, kernels: Kernels, world: &mut ViewMut<'_, Affine3>) {
        let Self { links, locals, marked, parts, mut order } = self;
        let (len, limit) = (world.len(), world.limit);
        let words = marked.words();
        let wanted = |index: usize| words[index] & limit.chosen(index);
        let Some(size) = parts.size.filter(|_| threads_for(kernels, marked) > 1) else {
            return Steps::run(kernels, locals, world, 0, &mut |steps| match order {
                Order::Listed { hierarchy, tops }
                    if hierarchy.is_reordered() && !limit.is_set() =>
                {
                    take_subtrees(hierarchy, tops, marked, steps);
                }
                _ => order.feed(links, 0..words.len(), wanted, steps),
            });
        };

        let held_back = parts.held_back.words();
        let (mut rest, mut rest_of_order) = (world.reborrow(), order.reborrow());
        let parts = (0..len).step_by(size);
        let parts =
            parts.map(|first| (first, rest.take_front(size), rest_of_order.take_front(size)));
        kernels.share(parts, |(first, mut world, mut order)| {
            let words = first / WORD_BITS..(first + world.len()).div_ceil(WORD_BITS);
            Steps::run(kernels, locals, &mut world, first, &mut |steps| {
                order.feed(links, words.clone(), |index| wanted(index) & !held_back[index], steps);
            });
        });
        Steps::run(kernels, locals, world, 0, &mut |steps| {
            order.feed(links, 0..words.len(), |index| wanted(index) & held_back[index], steps);
        });
    }
}

impl Order<'_> {
    fn reborrow(&mut self) -> Order<'_> {
        match self {
            Self::Listed { hierarchy, tops } => Order::Listed { hierarchy, tops },
            Self::Climbing { waiting, line } => Order::Climbing { waiting, line },
        }
    }

    /// Cuts off the scratch of the first `count` nodes: a multiple of 64.
    fn take_front(&mut self, count: usize) -> Self {
        fn cut<'a, T>(items: &mut &'a mut [T], count: usize) -> &'a mut [T] {
            items.split_off_mut(..count).unwrap_or_else(|| mem::take(items))
        }
        match self {
            Self::Listed { hierarchy, tops } => Self::Listed { hierarchy, tops },
            Self::Climbing { waiting, line } => {
                Self::Climbing { waiting: cut(waiting, count / WORD_BITS), line: cut(line, count) }
            }
        }
    }

    /// Gives `steps` the nodes that are `wanted` in some `words` of nodes, parents first.
    #[inline]
    fn feed(
        &mut self,
        links: &Links,
        words: Range<usize>,
        wanted: impl Fn(usize) -> u64,
        steps: &mut Steps<'_, '_, '_>,
    ) {
        match self {
            Self::Listed { hierarchy, .. } if !hierarchy.is_reordered() => {
                words.for_each(|index| steps.push_word(index, wanted(index), &links.parents));
            }
            Self::Listed { hierarchy, .. } => descend(hierarchy, words, wanted, steps),
            Self::Climbing { waiting, line } => {
                waiting
                    .iter_mut()
                    .zip(words.clone())
                    .for_each(|(word, index)| *word = wanted(index));
                climb(links, words.start * WORD_BITS, waiting, line, steps);
            }
        }
    }
}

/// Takes the whole subtrees of `tops`, which `marked` holds.
#[inline]
fn take_subtrees(hierarchy: &Hierarchy, tops: &Mask, marked: &Mask, steps: &mut Steps<'_, '_, '_>) {
    let (nodes, parents) = (&hierarchy.depth_first, &hierarchy.parents_depth_first);
    if marked.all() {
        return steps.push_all(nodes, parents);
    }
    for places in tops.iter_ones().map(|top| hierarchy.places(top)) {
        // A top under another comes with that one.
        if !marked.contains(parents[places.start] as usize) {
            places.for_each(|place| steps.push(nodes[place], parents[place]));
        }
    }
}

/// From each wanted node whose parent is not, goes down the listed subtree as far as it is wanted.
#[inline]
fn descend(
    hierarchy: &Hierarchy,
    words: Range<usize>,
    wanted: impl Fn(usize) -> u64,
    steps: &mut Steps<'_, '_, '_>,
) {
    let is_wanted = |node: usize| wanted(node / WORD_BITS) >> (node % WORD_BITS) & 1 == 1;
    let nodes =
        words.flat_map(|index| ones_of(wanted(index)).map(move |step| index * WORD_BITS + step));
    for top in nodes.filter(|&node| !hierarchy.parent(node).is_some_and(is_wanted)) {
        hierarchy.descend(top, |place, node| {
            let is_wanted = is_wanted(node);
            if is_wanted {
                steps.push(node as u32, hierarchy.parents_depth_first[place]);
            }
            is_wanted
        });
    }
}

/// Takes the nodes of `waiting`, which starts at the node `first` and covers all their parents.
#[inline]
fn climb(
    links: &Links,
    first: usize,
    waiting: &mut [u64],
    line: &mut [u32],
    steps: &mut Steps<'_, '_, '_>,
) {
    let (parents, early) = (&links.parents[..], &links.before_parent.words()[first / WORD_BITS..]);
    for start in (0..waiting.len()).step_by(STRETCH) {
        let stretch = start..waiting.len().min(start + STRETCH);
        for index in stretch.clone() {
            // The first step of each climb is known now, so those misses can overlap.
            for step in ones_of(waiting[index] & early[index]) {
                prefetch(&parents[parents[first + index * WORD_BITS + step] as usize]);
            }
        }
        for index in stretch.clone() {
            for step in ones_of(waiting[index] & early[index]) {
                let (mut node, mut depth) = (first + index * WORD_BITS + step, 0);
                while let Some(parent) = node_or_none(parents[node])
                    && bit(waiting, parent - first)
                {
                    set_bit(waiting, parent - first, false);
                    (line[depth], node) = (parent as u32, parent);
                    depth += 1;
                }
                line[..depth]
                    .iter()
                    .rev()
                    .for_each(|&node| steps.push(node, parents[node as usize]));
            }
        }
        for index in stretch {
            steps.push_word(first / WORD_BITS + index, mem::take(&mut waiting[index]), parents);
        }
    }
}
