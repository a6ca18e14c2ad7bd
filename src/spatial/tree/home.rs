//! Where in a tree a box belongs.
//!
//! Each box is sorted by its *spot*: its centre, with its size as a fourth coordinate, so that large
//! boxes gather apart from small ones. A cluster's *home* is a box of spots. The homes of a built
//! tree do not overlap, and they stay where they are while entities come and go. So a tree that
//! keeps sending entities to the right home stays as good as it was built.

use crate::lanes::{AabbxN, Vec4xN};
use crate::spatial::bits::LANES;
use crate::spatial::walk::Boxes;
use crate::{Aabb, Lanes, Vec4};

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
#[derive(Clone, Copy, Debug, Default)]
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
#[derive(Clone, Copy, Debug, Default)]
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
    /// Returns a length that grows as the cluster's leaves swell, or drift from home together.
    #[inline(always)]
    pub(super) fn disorder<L: Lanes>(&self, leaves: &Boxes, bounds: Aabb) -> f32 {
        let drift = spot(bounds) - (self.span.low + self.span.high) * 0.5;
        sum(girths(leaves.load::<L>())) + 4.0 * drift.truncate().abs().element_sum()
    }
}
