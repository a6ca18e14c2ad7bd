//! Clusters: the unit in which a tree is built and kept in order.
//!
//! Each box is sorted by its *spot*: its centre, with its size as a fourth coordinate, so that large
//! boxes gather apart from small ones. A cluster's *home* is a box of spots. The homes of a built
//! tree do not overlap, and they stay where they are while entities come and go. So a tree that
//! keeps sending entities to the right home stays as good as it was built.

use swathe_simd::layout;
use swathe_simd::shared::enclosing;

use super::nodes::{CLUSTERS, LEAVES, Tree, gather_boxes};
use crate::engine::dispatched;
use crate::lanes::{AabbxN, Vec4xN};
use crate::spatial::bits::{LANES, store_integers};
use crate::spatial::walk::Boxes;
use crate::{Aabb, IntLanes, Lanes, Vec4, f32x8};

/// The most entities in a cluster.
pub(super) const CAPACITY: usize = LANES * LANES;
/// A cluster with fewer entities is not worth its nodes.
pub(super) const FEWEST: usize = 8;

/// Lengths are measured at this scale, where sums of them cannot overflow.
pub(super) const SCALE: f32 = 1.0 / 128.0;

#[inline(always)]
pub(super) fn spot(aabb: Aabb) -> Vec4 {
    let (min, max) = (aabb.min * SCALE, aabb.max * SCALE);
    ((min + max) * 0.5).extend((max - min).element_sum() * 0.5)
}

/// [`spot`] of each lane.
#[inline(always)]
pub(super) fn spots<L: Lanes>(boxes: AabbxN<L>) -> Vec4xN<L> {
    let (min, max) = (boxes.min * SCALE, boxes.max * SCALE);
    ((min + max) * 0.5).extend((max - min).element_sum() * 0.5)
}

/// Returns the sum of a box's edges. Unlike its area, that still tells flat and thin boxes apart.
#[inline(always)]
pub(super) fn girth(aabb: Aabb) -> f32 {
    (aabb.max * SCALE - aabb.min * SCALE).element_sum()
}

/// [`girth`] of each lane, or zero for a spare one.
#[inline(always)]
pub(super) fn girths<L: Lanes>(boxes: AabbxN<L>) -> L {
    (boxes.max * SCALE - boxes.min * SCALE).element_sum().max(0.0)
}

#[inline(always)]
pub(super) fn sum<L: Lanes>(lanes: L) -> f32 {
    let lane = |index| lanes.lane(index);
    ((lane(0) + lane(4)) + (lane(2) + lane(6))) + ((lane(1) + lane(5)) + (lane(3) + lane(7)))
}

/// A box of spots.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub(super) low: Vec4,
    pub(super) high: Vec4,
}

impl Span {
    pub(super) const EMPTY: Self = Self { low: Vec4::INFINITY, high: Vec4::NEG_INFINITY };

    #[inline(always)]
    pub(super) fn including(self, spot: Vec4) -> Self {
        Self { low: self.low.min(spot), high: self.high.max(spot) }
    }

    #[inline(always)]
    pub(super) fn size(self) -> Vec4 {
        self.high - self.low
    }

    /// Returns the distance to `spot` along the axes, which is zero from inside.
    #[inline(always)]
    pub(super) fn distance(self, spot: Vec4) -> f32 {
        (self.low - spot).max(spot - self.high).max(Vec4::ZERO).element_sum()
    }
}

/// Returns the position of the greatest component.
#[inline(always)]
pub(super) fn widest(size: Vec4) -> usize {
    let size = size.to_array();
    let (front, back) = (usize::from(size[1] > size[0]), 2 + usize::from(size[3] > size[2]));
    if size[back] > size[front] { back } else { front }
}

/// What a cluster has beyond a node.
#[derive(Clone, Copy, Debug)]
pub(super) struct Home {
    pub(super) span: Span,
    /// The least [`disorder`](Self::disorder) since the cluster was last filled.
    pub(super) least_disorder: f32,
    pub(super) count: u8,
    /// Whether it is in each of the upkeep's queues. It stays there even if it is released.
    pub(super) is_worn: bool,
    pub(super) is_urgent: bool,
}

impl Home {
    pub(super) const NEW: Self =
        Self { span: Span::EMPTY, least_disorder: 0.0, count: 0, is_worn: false, is_urgent: false };

    /// Returns a length that grows as the cluster's leaves swell, or drift from home together.
    #[inline(always)]
    pub(super) fn disorder<L: Lanes>(&self, leaves: &Boxes, bounds: Aabb) -> f32 {
        let drift = spot(bounds) - (self.span.low + self.span.high) * 0.5;
        sum(girths(leaves.load::<L>())) + 4.0 * drift.truncate().abs().element_sum()
    }
}

/// The entities of one cluster, on their way into leaves.
pub(super) struct Members {
    entities: [u32; CAPACITY + 1],
    /// The last is `EMPTY`, for spare lanes.
    boxes: [Aabb; CAPACITY + 1],
    spots: [Vec4; CAPACITY],
    /// Positions in the arrays above, leaf by leaf.
    order: [u8; CAPACITY + LANES],
    /// Where each leaf starts in `order`, and where the last ends.
    starts: [u8; LANES + 1],
    len: usize,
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
    pub(super) fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.len = 0;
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
    /// axis, and returns how many leaves that is.
    #[inline(always)]
    fn arrange<L: Lanes>(&mut self) -> usize {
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
        leaves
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
    /// Makes `members` the entities of `clusters`, which have no leaves, and get equal shares. A
    /// cluster's home is `span`, or else just holds its entities. No child is told where it is.
    pub(super) fn fill(tree: &mut Tree, members: &mut Members, clusters: &[u32], span: Option<Span>) {
        let leaves = members.arrange::<L>();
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

    /// Gives a cluster's entities to `take`, and releases its leaves.
    #[inline]
    pub(super) fn empty_cluster(&mut self, cluster: u32, mut take: impl FnMut(u32, Aabb)) {
        let node = self.levels[CLUSTERS].nodes[cluster];
        let leaves = &mut self.levels[LEAVES];
        // Backwards, so that filling it again gets the same leaves in the same order.
        for &leaf in node.children().iter().rev() {
            let boxes = &leaves.boxes[leaf];
            for (lane, &entity) in leaves.nodes[leaf].children().iter().enumerate() {
                take(entity, boxes.get(lane));
            }
            leaves.release(leaf);
        }
        self.homes[cluster].count = 0;
    }

    /// Tells the leaves and entities of a filled cluster where they are, and returns its box.
    #[inline]
    pub(super) fn adopt_cluster(&mut self, cluster: u32) -> Aabb {
        let node = self.levels[CLUSTERS].nodes[cluster];
        node.children().iter().for_each(|&leaf| self.adopt(LEAVES, leaf));
        self.adopt(CLUSTERS, cluster);
        self.levels[CLUSTERS].boxes[cluster].enclosing::<f32x8>()
    }
}
