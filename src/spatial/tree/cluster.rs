//! Clusters: the unit in which a tree is built and kept in order.

use swathe_simd::layout;
use swathe_simd::shared::enclosing;

use super::home::{CAPACITY, Span, spots, widest};
use super::nodes::{CLUSTERS, LEAVES, Tree};
use crate::engine::dispatched;
use crate::spatial::bits::{LANES, store_integers};
use crate::spatial::walk::{Boxes, gather_boxes};
use crate::{Aabb, IntLanes, Lanes, Vec4};

/// By what factor a cluster's disorder must grow for it to be worn, and to be urgent.
const WORN: f32 = 1.15;
const URGENT: f32 = 1.75;

/// The entities of one cluster, on their way into leaves.
#[derive(Clone, Debug)]
pub(super) struct Members {
    entities: [u32; CAPACITY + 1],
    /// The last is `EMPTY`, for spare lanes.
    boxes: [Aabb; CAPACITY + 1],
    spots: [Vec4; CAPACITY],
    /// Positions in the arrays above, leaf by leaf.
    order: [u8; CAPACITY + LANES],
    /// Where each leaf starts in `order`, and where the last ends.
    starts: [u8; LANES + 1],
    pub(super) len: usize,
}

impl Members {
    #[inline]
    pub(super) fn new() -> Self {
        Self {
            entities: [0; _],
            boxes: [Aabb::EMPTY; _],
            spots: [Vec4::ZERO; _],
            order: [0; _],
            starts: [0; _],
            len: 0,
        }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, entity: u32, aabb: Aabb) {
        (self.entities[self.len], self.boxes[self.len]) = (entity, aabb);
        self.len += 1;
    }

    #[inline]
    pub(super) fn iter(&self) -> impl Iterator<Item = (u32, Aabb)> {
        self.entities.iter().copied().zip(self.boxes.iter().copied()).take(self.len)
    }

    /// Shares the entities evenly among as few leaves as hold them, by halving along the widest
    /// axis.
    #[inline(always)]
    fn arrange<L: Lanes>(&mut self) {
        let leaves = self.len.div_ceil(LANES);
        for first in (0..self.len).step_by(LANES) {
            let rows = bytemuck::must_cast_slice(&self.boxes[first..first + LANES]);
            let room = bytemuck::must_cast_slice_mut(&mut self.spots[first..first + LANES]);
            layout::store_rows::<L, _>(&spots::<L>(layout::load_rows::<L, _>(rows)), room);
        }
        self.order = core::array::from_fn(|position| position as u8);
        self.starts = core::array::from_fn(|leaf| (leaf * self.len / leaves.max(1)) as u8);

        let (mut runs, mut count) = ([(0, leaves); 4], 1);
        while count > 0 {
            count -= 1;
            let (first, end) = runs[count];
            if end - first > 1 {
                self.sort::<L>(self.starts[first].into(), self.starts[end].into());
                let middle = first.midpoint(end);
                (runs[count], runs[count + 1]) = ((first, middle), (middle, end));
                count += 2;
            }
        }
    }

    /// Sorts a part of `order` along its widest axis. Each entity's place is the number of lesser
    /// keys, which lanes count with no branch to mispredict.
    #[inline(always)]
    fn sort<L: Lanes>(&mut self, start: usize, end: usize) {
        let span = self.span_of(start, end);
        let (axis, order) = (widest(span.size()), &mut self.order[start..end]);
        let low = span.low.to_array()[axis];
        // A length's bits sort as it does. The position in the lowest of them settles ties.
        let (mut keys, mut places) = ([0; CAPACITY], [0; CAPACITY]);
        for (key, &member) in keys.iter_mut().zip(&*order) {
            let spot: &[f32; 4] = bytemuck::must_cast_ref(&self.spots[member as usize % CAPACITY]);
            *key = (spot[axis] - low).to_bits() & !(CAPACITY as u32 - 1) | u32::from(member);
        }
        let (none, one) = (L::Bits::splat(0), L::Bits::splat(1));
        for first in (0..order.len()).step_by(2 * LANES) {
            let both: &[f32] = bytemuck::must_cast_slice(&keys[first..first + 2 * LANES]);
            let front = layout::load::<L>(both).to_bits();
            let back = layout::load::<L>(&both[LANES..]).to_bits();
            let (mut before_front, mut before_back) = (none, none);
            for &key in &keys[..order.len()] {
                let key = L::Bits::splat(key);
                before_front += L::Bits::select(key.signed_cmplt(front), one, none);
                before_back += L::Bits::select(key.signed_cmplt(back), one, none);
            }
            store_integers::<L>(before_front, &mut places[first..]);
            store_integers::<L>(before_back, &mut places[first + LANES..]);
        }
        for (key, place) in keys.iter().zip(&places[..order.len()]) {
            order[*place as usize] = (key % CAPACITY as u32) as u8;
        }
    }

    #[inline(always)]
    fn span_of(&self, start: usize, end: usize) -> Span {
        let mut span = Span::EMPTY;
        for &member in &self.order[start..end] {
            span = span.including(self.spots[member as usize % CAPACITY]);
        }
        span
    }
}

dispatched! {
    pub(super) fn arrange(members: &mut Members) {
        members.arrange::<L>();
    }
}

dispatched! {
    /// Makes arranged `members` the entities of `clusters`, which have no leaves, and get equal shares. A
    /// cluster's home is `span`, or else just holds its entities. No child is told where it is.
    pub(super) fn fill(tree: &mut Tree, members: &Members, clusters: &[u32], span: Option<Span>) {
        let leaves = members.len.div_ceil(LANES);
        for (share, &cluster) in clusters.iter().enumerate() {
            let leaves = leaves * share / clusters.len()..leaves * (share + 1) / clusters.len();
            tree.fill_cluster::<L>(cluster, members, leaves, span);
        }
    }
}

impl Tree {
    #[inline(always)]
    fn fill_cluster<L: Lanes>(
        &mut self,
        cluster: u32,
        members: &Members,
        leaves: core::ops::Range<usize>,
        span: Option<Span>,
    ) {
        let (mut bounds, mut children) = (Boxes::EMPTY, [0; LANES]);
        for (lane, leaf) in leaves.clone().enumerate() {
            let start = usize::from(members.starts[leaf]);
            let len = members.starts[leaf + 1] - members.starts[leaf];
            let mut picks = [0; LANES];
            for (lane, (pick, &member)) in (0..).zip(picks.iter_mut().zip(&members.order[start..]))
            {
                *pick = if lane < len { member.into() } else { CAPACITY as u32 };
            }
            let level = &mut self.levels[LEAVES];
            let leaf = level.acquire();
            let boxes = gather_boxes::<L>(&members.boxes, &picks);
            level.boxes[leaf].store(&boxes);
            let node = &mut level.nodes[leaf];
            (node.children, node.len) = (picks.map(|pick| members.entities[pick as usize]), len);
            bounds.set(lane, enclosing(boxes));
            children[lane] = leaf;
        }
        let level = &mut self.levels[CLUSTERS];
        level.boxes[cluster] = bounds;
        (level.nodes[cluster].children, level.nodes[cluster].len) = (children, leaves.len() as u8);

        let (start, end) = (members.starts[leaves.start], members.starts[leaves.end]);
        let home = &mut self.homes[cluster];
        home.span = span.unwrap_or_else(|| members.span_of(start.into(), end.into()));
        home.count = end - start;
        home.least_disorder = home.disorder::<L>(&bounds, bounds.enclosing::<L>());
    }

    /// Gives `take` each of a cluster's entities.
    #[inline]
    pub(super) fn each_member(&self, cluster: u32, mut take: impl FnMut(u32, Aabb)) {
        let leaves = &self.levels[LEAVES];
        for &leaf in self.levels[CLUSTERS].nodes[cluster].children() {
            let boxes = &leaves.boxes[leaf];
            for (lane, &entity) in leaves.nodes[leaf].children().iter().enumerate() {
                take(entity, boxes.get(lane));
            }
        }
    }

    /// Releases a cluster's leaves.
    #[inline]
    pub(super) fn empty_cluster(&mut self, cluster: u32) {
        let node = self.levels[CLUSTERS].nodes[cluster];
        // Backwards, so that filling it again gets the same leaves in the same order.
        node.children().iter().rev().for_each(|&leaf| self.levels[LEAVES].release(leaf));
        self.homes[cluster].count = 0;
    }

    /// Queues a cluster, whose box is `bounds`, if it has become worn or urgent.
    #[inline(always)]
    pub(super) fn inspect<L: Lanes>(&mut self, cluster: u32, bounds: Aabb) {
        let home = &mut self.homes[cluster];
        let disorder = home.disorder::<L>(&self.levels[CLUSTERS].boxes[cluster], bounds);
        home.least_disorder = crate::math::min(home.least_disorder, disorder);
        if disorder > home.least_disorder * WORN {
            let (is_queued, queue) = match disorder > home.least_disorder * URGENT {
                true => (&mut home.is_urgent, &mut self.upkeep.urgent),
                false => (&mut home.is_worn, &mut self.upkeep.worn),
            };
            if !core::mem::replace(is_queued, true) {
                queue.push_back(cluster);
            }
        }
    }
}
