//! Listing the pairs of nodes whose boxes overlap.
//!
//! Each page works out its nodes' boxes once, and asks the tree for the pages that it touches.

use alloc::vec::Vec;

use super::page::{Page, groups_of, lanes_in, seats_of};
use super::query::Scope;
use super::regions::{InRegion, TakePage};
use super::{NodeFilter, NodeId, SceneQuery};
use crate::engine::dispatched;
use crate::spatial::bits::{LANES, lanes_of};
use crate::spatial::probes::overlap;
use crate::spatial::sort::{bits_below, radix_sort};
use crate::spatial::walk::Boxes;
use crate::{LaneMask, Lanes};

/// # Pairs
impl<F: NodeFilter> SceneQuery<'_, F> {
    /// Makes `pairs` the sorted list of the nodes whose world boxes overlap or touch: each pair
    /// once, with the lower handle first.
    #[doc(alias = "broad_phase")]
    pub fn overlapping_pairs(&self, pairs: &mut Vec<[NodeId; 2]>) {
        list(self.scene.kernels, [self.scope(); 2], true, pairs);
    }

    /// Makes `pairs` the sorted list of each node of this query with each of `other` that it overlaps
    /// or touches, in that order.
    ///
    /// The two may be layers of one scene. A node that is in both then pairs with itself. Two scenes
    /// are compared as if they had one origin.
    pub fn overlapping_pairs_with(
        &self,
        other: &SceneQuery<'_, impl NodeFilter>,
        pairs: &mut Vec<[NodeId; 2]>,
    ) {
        list(self.scene.kernels, [self.scope(), other.scope()], false, pairs);
    }
}

/// One page, on its way through the other side's tree.
struct Pairing<'a> {
    number: usize,
    page: &'a Page,
    seats: u64,
    boxes: &'a [Boxes; LANES],
    other: Scope<'a>,
    /// Whether both sides are one query, so that each pair would be met twice.
    is_mirrored: bool,
    pairs: &'a mut Vec<[NodeId; 2]>,
}

impl TakePage for Pairing<'_> {
    #[inline(always)]
    fn take<L: Lanes>(&mut self, number: usize, _: bool) {
        if self.is_mirrored && number < self.number {
            return;
        }
        let (page, is_own) =
            (&self.other.scene.pages[number], self.is_mirrored && number == self.number);
        let seats = self.other.candidates(page, page.seats.solid);
        for group in lanes_of(groups_of(seats)) {
            let touched = overlap(page.boxes.get(group), self.page.boxes.load::<L>()).bitmask();
            let touched =
                touched & groups_of(self.seats) & if is_own { !(!1 << group) } else { !0 };
            if touched == 0 {
                continue;
            }
            let boxes =
                if is_own { self.boxes[group].load::<L>() } else { page.group(group).boxes::<L>() };
            let lanes = self.other.admitted(page.group(group), lanes_in(seats, group));
            for own in lanes_of(touched) {
                let near = overlap(page.boxes.get(group), self.boxes[own].load::<L>()).bitmask();
                for lane in lanes_of(near & lanes_in(self.seats, own)) {
                    let later = if is_own && own == group { !1 << lane } else { !0 };
                    let found = overlap(self.boxes[own].get(lane), boxes).bitmask() & lanes & later;
                    for other in lanes_of(found) {
                        let (a, b) = (
                            self.page.unnamed(own * LANES + lane),
                            page.unnamed(group * LANES + other),
                        );
                        self.pairs.push(if self.is_mirrored && b < a { [b, a] } else { [a, b] });
                    }
                }
            }
        }
    }
}

dispatched! {
    fn list(sides: [Scope<'_>; 2], is_mirrored: bool, pairs: &mut Vec<[NodeId; 2]>) {
        let ([own, other], mut boxes) = (sides, [Boxes::EMPTY; LANES]);
        pairs.clear();
        for (number, page) in own.scene.pages.list.iter().enumerate() {
            let (candidates, mut seats) = (own.candidates(page, page.seats.solid), 0);
            for group in lanes_of(groups_of(candidates)) {
                seats |= seats_of(own.admitted(page.group(group), lanes_in(candidates, group)), group);
                boxes[group].store(&page.group(group).boxes::<L>());
            }
            if seats != 0 {
                let pairing = Pairing { number, page, seats, boxes: &boxes, other, is_mirrored, pairs };
                let visitor = &mut InRegion(&own.scene.pages.bounds[number], pairing);
                other.scene.pages.tree.walk::<L>(other.choice.layers, visitor);
            }
        }

        let tables = sides.map(|side| &side.scene.table);
        if own.choice.is_ordered && other.choice.is_ordered {
            let bits = bits_below(tables[0].end().max(tables[1].end()) as u128);
            let key = |[a, b]: [NodeId; 2]| u64::from(a.index) << bits | u64::from(b.index);
            radix_sort(pairs, 2 * bits, |pair, shift| (key(pair) >> shift) as u32);
        }
        for [a, b] in pairs {
            (*a, *b) = (tables[0].id(a.index), tables[1].id(b.index));
        }
    }
}
