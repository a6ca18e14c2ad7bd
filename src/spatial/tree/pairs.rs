//! Listing the pairs of boxes that overlap.
//!
//! A walk for each entity would go through the upper levels again and again, so this goes down two
//! trees at once. All the work is one step. It takes a *match*, which is a slot and a node, and tests the slot's
//! box against the node's eight. Each lane that overlaps makes a new match the other way round: that
//! lane, and the node under the slot. So the two sides go down by turns, until an entity's slot is
//! matched with an entity.
//!
//! ```text
//! (slot on level 1, node on level 1) -> (1, 0) -> (0, 0) -> (0, entity)
//! ```
//!
//! Each such *stage* has a queue, and takes its matches a few dozen at a time. Whether boxes overlap
//! is as good as random, and this way no branch depends on it.

use alloc::vec::Vec;

use swathe_simd::shared::prefetch;

use super::level::{node_and_lane, slot};
use super::visitors::Scope;
use crate::engine::{compiled, dispatched};
use crate::spatial::bits::{LANES, lanes_of, list_lanes, store_integers};
use crate::spatial::pair_list::{PairList, Part, list_alone, list_in_parts};
use crate::spatial::probes::overlap;
use crate::spatial::sort::sort_pairs;
use crate::spatial::walk::MAX_LEVELS;
use crate::{IntLanes, LaneMask, Lanes};

/// A stage hands over to the next once it has made this many matches.
const BATCH: usize = 56;
/// Room for a batch, the pairs of one node's children, and the spare lanes of a store.
const ROOM: usize = BATCH + LANES * (LANES - 1) / 2 + LANES;

#[derive(Clone, Copy)]
struct Stage {
    slots: [u32; ROOM],
    nodes: [u32; ROOM],
    /// The matches from `done` to `len` are still to be taken.
    done: usize,
    len: usize,
    /// Which side the slots are on, and their level.
    side: usize,
    level: usize,
}

impl Stage {
    /// Matches some lanes of `node` with `other`.
    #[inline(always)]
    fn add<L: Lanes>(&mut self, len: usize, (node, lanes): (u32, u32), other: u32) -> usize {
        store_integers::<L>(L::Bits::splat(other), &mut self.nodes[len..]);
        len + list_lanes::<L>(lanes, slot(node, 0), &mut self.slots[len..])
    }
}

struct Pairing<'a, 'b, 'c, 'd> {
    sides: [Scope<'a>; 2],
    is_one_tree: bool,
    /// Each is numbered by the steps left to take: its two levels and one.
    stages: [Stage; 2 * MAX_LEVELS],
    pairs: &'b mut PairList<'c, 'd>,
}

impl<'a, 'b, 'c, 'd> Pairing<'a, 'b, 'c, 'd> {
    #[inline(always)]
    fn new(sides: [Scope<'a>; 2], is_one_tree: bool, pairs: &'b mut PairList<'c, 'd>) -> Self {
        let stage = Stage { slots: [0; _], nodes: [0; _], done: 0, len: 0, side: 0, level: 0 };
        Self { sides, is_one_tree, stages: [stage; _], pairs }
    }

    /// Takes matches from a stage until it has none, or the next has a batch.
    #[inline(always)]
    fn step<L: Lanes>(&mut self, number: usize) {
        let [next, stage] =
            self.stages.get_disjoint_mut([number - 1, number]).expect("they differ");
        let node_level = number - 1 - stage.level;
        let (own, Scope { tree: other, layers, .. }) =
            (self.sides[stage.side].tree, self.sides[1 - stage.side]);
        let (own, other) = (&own.levels[stage.level], &other.levels[node_level]);
        // In a taller tree, the nodes first go down alone to the level of the slots.
        let takes_turns = node_level <= stage.level;
        (next.side, next.level) =
            if takes_turns { (1 - stage.side, node_level) } else { (stage.side, stage.level) };

        let (slots, nodes) = (&stage.slots[..stage.len], &stage.nodes[..stage.len]);
        let (mut done, mut len) = (stage.done, 0);
        if done == 0 {
            nodes.iter().for_each(|&node| prefetch(&other.boxes[node]));
        }
        while done < slots.len() && len < BATCH {
            let ((parent, lane), node) = (node_and_lane(slots[done]), nodes[done]);
            let boxes = other.boxes[node].load::<L>();
            let is_wanted = layers.is_none() || other.nodes[node].may_be_in(layers);
            let lanes =
                overlap(own.boxes[parent].get(lane), boxes).bitmask() * u32::from(is_wanted);
            if takes_turns {
                len = next.add::<L>(len, (node, lanes), own.nodes[parent].children[lane]);
            } else {
                for child in lanes_of(lanes).map(|lane| other.nodes[node].children[lane]) {
                    (next.slots[len], next.nodes[len], len) = (slots[done], child, len + 1);
                }
            }
            done += 1;
        }
        (stage.done, next.done, next.len) = (done, 0, len);
    }

    /// Lists the matches of the last stage.
    #[inline(always)]
    fn emit(&mut self) {
        let stage = &mut self.stages[0];
        let ([first, second], side, is_one_tree) = (self.sides, stage.side, self.is_one_tree);
        let leaves = &self.sides[side].tree.levels[0].nodes;
        let pairs = stage.slots[..stage.len].iter().zip(&stage.nodes).map(|(&slot, &other)| {
            let (leaf, lane) = node_and_lane(slot);
            let own = leaves[leaf].children[lane];
            match (is_one_tree, side) {
                (true, _) => [own.min(other), own.max(other)],
                (false, 0) => [own, other],
                (false, _) => [other, own],
            }
        });
        match (first.filter, second.filter) {
            (None, None) => self.pairs.extend(pairs, |_| true),
            _ => self.pairs.extend(pairs, |[a, b]| first.admits(a) && second.admits(b)),
        }
        stage.done = stage.len;
    }
}

dispatched! {
    /// Takes the matches of the stage `first` all the way down.
    fn drain(pairing: &mut Pairing<'_, '_, '_, '_>, first: usize) {
        let mut number = first;
        while number <= first {
            if pairing.stages[number].done == pairing.stages[number].len {
                number += 1;
            } else if number == 0 {
                pairing.emit();
            } else {
                pairing.step::<L>(number);
                number -= 1;
            }
        }
    }
}

dispatched! {
    /// Two entities part at just one node. So it starts from each pair of children of each node.
    fn within_part(scope: Scope<'_>, part: Part, pairs: &mut PairList<'_, '_>) {
        let (tree, pairing) = (scope.tree, &mut Pairing::new([scope; 2], true, pairs));
        for (level, nodes) in tree.levels[..=tree.top].iter().enumerate() {
            let (number, mut len, parents) = (2 * level, 0, part.of(nodes.nodes.len));
            for parent in parents.clone() {
                let (boxes, node) = (&nodes.boxes[parent], &nodes.nodes[parent]);
                let stage = &mut pairing.stages[number];
                prefetch(&nodes.boxes[(parent + 4).min(parents.end - 1)]);
                if node.may_be_in(scope.layers) {
                    for lane in 0..LANES - 1 {
                        let later = overlap(boxes.get(lane), boxes.load::<L>()).bitmask() & !1 << lane;
                        len = stage.add::<L>(len, (parent, later), node.children[lane]);
                    }
                }
                if len >= BATCH || parent + 1 == parents.end {
                    (stage.done, stage.len, stage.level) = (0, core::mem::take(&mut len), level);
                    drain(tree.kernels, pairing, number);
                }
            }
        }
    }
}

compiled! {
    pub(super) fn within(scope: Scope<'_>, pairs: &mut Vec<[u32; 2]>) {
        let (tree, kernels) = (scope.tree, scope.tree.kernels);
        match scope.filter {
            // A filter need not be `Sync`.
            Some(_) => list_alone(pairs, |pairs| within_part(kernels, scope, Part::WHOLE, pairs)),
            None => list_in_parts(kernels, tree.held, pairs, |part, pairs| {
                within_part(kernels, Scope::whole(tree), part, pairs);
            }),
        }
        if scope.is_ordered {
            sort_pairs(kernels, pairs, tree.slots.len());
        }
    }
}

/// It starts from each child of the shorter tree's root, and the root of the other.
#[cfg_attr(precompiled, inline(never))]
#[cfg_attr(not(precompiled), inline)]
pub(super) fn between(sides: [Scope<'_>; 2], pairs: &mut Vec<[u32; 2]>) {
    let side = usize::from(sides[1].tree.top < sides[0].tree.top);
    let (short, tall) = (sides[side].tree, sides[1 - side].tree);
    let (kernels, number) = (sides[0].tree.kernels, short.top + tall.top + 1);
    list_alone(pairs, |pairs| {
        let pairing = &mut Pairing::new(sides, false, pairs);
        let stage = &mut pairing.stages[number];
        let lanes = short.levels[short.top].nodes[short.root].lanes();
        stage.len = stage.add::<crate::f32x8>(0, (short.root, lanes), tall.root);
        (stage.side, stage.level) = (side, short.top);
        drain(kernels, pairing, number);
    });
    if sides[0].is_ordered && sides[1].is_ordered {
        sort_pairs(kernels, pairs, short.slots.len().max(tall.slots.len()));
    }
}
