//! The one walk of a bounding volume hierarchy (BVH) whose branches have eight children.
//!
//! A [`Bvh`] says what each branch holds, and a [`Visitor`] says which children to enter. The walk
//! does not know what a *leaf* is: the visitor gets its number, which may stand for one entity, or
//! for eight boxes or triangles. `probes.rs` has the tests that visitors share.

use swathe_simd::layout;
use swathe_simd::shared::{enclosing, gather};

use super::bits::{LANES, lanes_of};
use crate::lanes::AabbxN;
use crate::{Aabb, Lanes, Vec3};

/// The most branches on the way from a root to a leaf.
pub(crate) const MAX_LEVELS: usize = 20;

/// The boxes of a node's children, as a packet in three cache lines. A spare lane is `EMPTY`.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(crate) struct Boxes(pub(crate) [[f32; LANES]; 6]);

impl Boxes {
    pub(crate) const EMPTY: Self = {
        let (min, max) = ([f32::INFINITY; LANES], [f32::NEG_INFINITY; LANES]);
        Self([min, min, min, max, max, max])
    };

    #[inline(always)]
    pub(crate) fn get(&self, lane: usize) -> Aabb {
        let [a, b, c, d, e, f] = &self.0;
        Aabb::new(Vec3::new(a[lane], b[lane], c[lane]), Vec3::new(d[lane], e[lane], f[lane]))
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, lane: usize, Aabb { min, max }: Aabb) {
        let [a, b, c, d, e, f] = &mut self.0;
        (a[lane], b[lane], c[lane]) = (min.x, min.y, min.z);
        (d[lane], e[lane], f[lane]) = (max.x, max.y, max.z);
    }

    #[inline(always)]
    pub(crate) fn load<L: Lanes>(&self) -> AabbxN<L> {
        layout::load_packets::<L, _>(self.0.as_flattened())
    }

    #[inline(always)]
    pub(crate) fn store<L: Lanes>(&mut self, packet: &AabbxN<L>) {
        layout::store_packets::<L, _>(packet, self.0.as_flattened_mut());
    }

    #[inline(always)]
    pub(crate) fn enclosing<L: Lanes>(&self) -> Aabb {
        enclosing(self.load::<L>())
    }
}

#[inline(always)]
pub(crate) fn gather_boxes<L: Lanes>(boxes: &[Aabb], indices: &[u32; LANES]) -> AabbxN<L> {
    gather::<L, _, Aabb>(
        #[inline(always)]
        |lane| boxes[indices[lane] as usize],
    )
}

/// Eight boxes and their children. `used` and `leaves` have a bit for each lane.
pub(crate) struct Branch<'a> {
    pub(crate) boxes: &'a Boxes,
    pub(crate) children: &'a [u32; LANES],
    pub(crate) used: u32,
    pub(crate) leaves: u32,
}

/// A hierarchy to walk. A branch is known by its number and its depth, which is 0 for the root.
pub(crate) trait Bvh {
    fn branch(&self, number: u32, depth: usize) -> Branch<'_>;
    /// Asks for the memory of a branch that the walk may soon enter.
    fn prefetch(&self, number: u32, depth: usize);
}

/// What a visitor makes of a branch's children. Spare lanes may have anything.
pub(crate) struct Verdict<L> {
    /// A bit for each child to enter.
    pub(crate) wanted: u32,
    /// A bit for each child that is wholly inside the query. The visitor gets it back as `is_inside`.
    pub(crate) inside: u32,
    /// No child may be further than anything below it.
    pub(crate) distances: L,
}

/// A query. Its methods must be `#[inline(always)]`.
pub(crate) trait Visitor {
    /// Whether the walk takes the nearest child first, and skips those beyond the limit.
    const NEAREST_FIRST: bool;

    fn test<L: Lanes>(&mut self, branch: &Branch<'_>, is_inside: bool) -> Verdict<L>;
    fn visit<L: Lanes>(&mut self, leaf: u32, distance: f32, is_inside: bool);

    /// Returns the greatest distance that is still of interest.
    #[inline(always)]
    fn limit(&self) -> f32 {
        f32::INFINITY
    }
}

/// A child that is still to be entered.
#[derive(Clone, Copy, Default)]
struct Lead {
    distance: f32,
    child: u32,
    /// Its depth, above a bit for a leaf and a bit for being inside. One word is quicker to move.
    tag: u32,
}

/// Gives `visitor` each leaf below `root` that it wants. `L` has eight lanes.
#[inline(always)]
pub(crate) fn walk<L: Lanes, V: Visitor>(bvh: &impl Bvh, root: u32, visitor: &mut V) {
    let mut leads = [Lead::default(); (LANES - 1) * MAX_LEVELS + 1];
    let (mut lead, mut count) = (Lead { child: root, ..Lead::default() }, 0);
    loop {
        let depth = lead.tag >> 2;
        let branch = bvh.branch(lead.child, depth as usize);
        let Verdict { wanted, inside, distances } = visitor.test::<L>(&branch, lead.tag & 1 != 0);
        let (mut wanted, older) = (wanted & branch.used, count);
        if !V::NEAREST_FIRST {
            // Leaves need not wait, and a loop for each kind spares a branch that is hard to predict.
            for lane in lanes_of(wanted & branch.leaves & inside) {
                visitor.visit::<L>(branch.children[lane], distances.lane(lane), true);
            }
            for lane in lanes_of(wanted & branch.leaves & !inside) {
                visitor.visit::<L>(branch.children[lane], distances.lane(lane), false);
            }
            wanted &= !branch.leaves;
        }
        // A search often wants just one branch, which need not wait either.
        if V::NEAREST_FIRST && wanted.is_power_of_two() && wanted & branch.leaves == 0 {
            let lane = wanted.trailing_zeros() as usize % LANES;
            (lead.child, lead.tag) = (branch.children[lane], (depth + 1) << 2 | inside >> lane & 1);
            continue;
        }
        for lane in lanes_of(wanted) {
            let (distance, child, mut place) = (distances.lane(lane), branch.children[lane], count);
            while V::NEAREST_FIRST && place > older && leads[place - 1].distance < distance {
                leads[place] = leads[place - 1];
                place -= 1;
            }
            let is_leaf = branch.leaves >> lane & 1;
            let tag = (depth + 1) << 2 | is_leaf << 1 | inside >> lane & 1;
            (leads[place], count) = (Lead { distance, child, tag }, count + 1);
            if is_leaf == 0 && V::NEAREST_FIRST {
                bvh.prefetch(child, depth as usize + 1);
            }
        }
        lead = loop {
            let Some(last) = count.checked_sub(1) else { return };
            let next @ Lead { distance, child, tag } = leads[last];
            count = last;
            if !V::NEAREST_FIRST || distance <= visitor.limit() {
                if !V::NEAREST_FIRST || tag & 2 == 0 {
                    break next;
                }
                visitor.visit::<L>(child, distance, tag & 1 != 0);
            }
        };
    }
}
