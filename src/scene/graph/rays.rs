//! Searches from near to far: along a ray, or out from a point.

use alloc::vec::Vec;

use swathe_simd::shared::prefetch;

use super::page::{Slot, groups_of, lanes_in};
use super::query::Scope;
use super::{NodeFilter, NodeId, NodeRef, SceneQuery};
use crate::checks::check_lengths;
use crate::data::mask::WORD_BITS;
use crate::engine::dispatched;
use crate::spatial::bits::{LANES, lanes_of};
use crate::spatial::found::answer_each;
use crate::spatial::probes::{Probe, Slabs};
use crate::spatial::walk::{Boxes, Branch, Verdict, Visitor};
use crate::{Input, Kernels, LaneMask, Lanes, Mask, Ray, Vec3, math};

/// So many rays are worth waking a thread for.
const PART: usize = 64;

/// The node that a search found.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NodeHit {
    /// Its handle.
    pub node: NodeId,
    /// How far away it is.
    pub distance: f32,
}

/// Gives the distance to a node's own shape, or `None` to pass it by.
type Exact<'a> = Option<&'a dyn Fn(NodeRef<'_>) -> Option<f32>>;

/// Takes a node and the distance to its box, and returns the greatest distance still of interest.
pub(super) type Enter<'a> = &'a mut dyn FnMut(Slot, f32) -> f32;

/// # Rays, and the nearest node
///
/// A ray hits a node's world box at the distance of [`Ray::intersect_aabb`]. `max_distance` may be
/// infinite. Ties go to the lowest handle.
impl<F: NodeFilter> SceneQuery<'_, F> {
    /// Returns the first node that the ray hits.
    #[doc(alias = "Raycast")]
    #[must_use]
    pub fn nearest_hit(&self, ray: &Ray, max_distance: f32) -> Option<NodeHit> {
        self.nearest_by(cast, *ray, max_distance, None).map(|hit| self.named(hit))
    }

    /// [`nearest_hit`](Self::nearest_hit) by the nodes' own shapes, which lie within their boxes.
    /// `hit` returns the distance to a node's shape, or `None` if the ray misses it.
    #[must_use]
    pub fn nearest_hit_refined(
        &self,
        ray: &Ray,
        max_distance: f32,
        hit: impl Fn(NodeRef<'_>) -> Option<f32>,
    ) -> Option<NodeHit> {
        self.nearest_by(cast, *ray, max_distance, Some(&hit)).map(|hit| self.named(hit))
    }

    /// Returns whether the ray hits anything, as for a line of sight. It stops at the first hit.
    #[doc(alias = "Linecast", alias = "line_of_sight")]
    #[must_use]
    pub fn any_hit(&self, ray: &Ray, max_distance: f32) -> bool {
        let mut is_hit = false;
        cast(self.scene.kernels, self.scope(), *ray, max_distance, false, &mut |_, _| {
            is_hit = true;
            f32::NEG_INFINITY
        });
        is_hit
    }

    /// Makes `hits` the list of all that the ray hits, from the nearest on.
    #[doc(alias = "RaycastAll")]
    pub fn all_hits(&self, ray: &Ray, max_distance: f32, hits: &mut Vec<NodeHit>) {
        hits.clear();
        cast(self.scene.kernels, self.scope(), *ray, max_distance, false, &mut |slot, distance| {
            hits.push(NodeHit { node: NodeRef::new(self.scene, slot).id(), distance });
            max_distance
        });
        // No distance is NaN, and adding zero makes the two zeros equal.
        hits.sort_unstable_by(|a, b| {
            (a.distance + 0.0).total_cmp(&(b.distance + 0.0)).then(a.node.cmp(&b.node))
        });
    }

    /// Returns the node whose world box is at the least [`Aabb::distance`](crate::Aabb::distance)
    /// from `point`.
    #[must_use]
    pub fn nearest(&self, point: Vec3, max_distance: f32) -> Option<NodeHit> {
        self.nearest_by(spread, point, max_distance, None).map(|hit| self.named(hit))
    }

    /// [`nearest`](Self::nearest) by the nodes' own shapes, which lie within their boxes. `distance`
    /// returns how far a node's shape is from `point`, or `None` to pass it by.
    #[must_use]
    pub fn nearest_refined(
        &self,
        point: Vec3,
        max_distance: f32,
        distance: impl Fn(NodeRef<'_>) -> Option<f32>,
    ) -> Option<NodeHit> {
        self.nearest_by(spread, point, max_distance, Some(&distance)).map(|hit| self.named(hit))
    }

    fn named(&self, hit: NodeHit) -> NodeHit {
        NodeHit { node: self.scene.table.id(hit.node.index), ..hit }
    }

    /// The handle in the hit has yet to get its generation.
    fn nearest_by<P>(
        &self,
        search: impl Fn(Kernels, Scope<'_>, P, f32, bool, Enter<'_>),
        from: P,
        max_distance: f32,
        exact: Exact<'_>,
    ) -> Option<NodeHit> {
        let mut best = (math::min(f32::MAX, max_distance), u32::MAX);
        search(
            self.scene.kernels,
            self.scope(),
            from,
            best.0,
            exact.is_some(),
            &mut |slot, to_box| {
                let node = NodeRef::new(self.scene, slot);
                let found =
                    exact.map_or(Some(to_box), |exact| exact(node)).map(|it| (it, node.index()));
                best = found.filter(|&found| found < best).unwrap_or(best);
                best.0
            },
        );
        (best.1 != u32::MAX).then_some(NodeHit { node: NodeId::unnamed(best.1), distance: best.0 })
    }
}

/// # Batches of rays
///
/// A batch takes its rays and their distances in any layout, or one for all. Parallel kernels share
/// it among threads. It panics, before it writes anything, if the lengths differ.
impl<F: NodeFilter + Sync> SceneQuery<'_, F> {
    /// [`nearest_hit`](Self::nearest_hit) for each ray.
    #[doc(alias = "RaycastCommand")]
    #[track_caller]
    pub fn nearest_hit_of_each(
        &self,
        rays: impl Input<Ray>,
        max_distance: impl Input<f32>,
        hits: &mut [Option<NodeHit>],
    ) {
        let (rays, limits) = (rays.view(), max_distance.view());
        check_batch("SceneQuery::nearest_hit_of_each", hits.len(), [rays.len(), limits.len()]);
        self.scene.kernels.share(hits.chunks_mut(PART).enumerate(), |(part, hits)| {
            for (index, hit) in (part * PART..).zip(&mut *hits) {
                *hit = self.nearest_by(cast, rays.get(index), limits.get(index), None);
            }
            // Each look at the table may miss the cache, and in one loop the misses overlap.
            hits.iter_mut().flatten().for_each(|hit| *hit = self.named(*hit));
        });
    }

    /// Sets each ray's bit to [`any_hit`](Self::any_hit).
    #[track_caller]
    pub fn any_hit_of_each(
        &self,
        rays: impl Input<Ray>,
        max_distance: impl Input<f32>,
        blocked: &mut Mask,
    ) {
        let (rays, limits, len) = (rays.view(), max_distance.view(), blocked.len());
        check_batch("SceneQuery::any_hit_of_each", len, [rays.len(), limits.len()]);
        answer_each(self.scene.kernels, PART / WORD_BITS, blocked.words_mut(), |word, bits| {
            let hits = (word * WORD_BITS..len)
                .map(|index| self.any_hit(&rays.get(index), limits.get(index)));
            *bits = (0..WORD_BITS)
                .zip(hits)
                .fold(0, |all, (bit, is_hit)| all | u64::from(is_hit) << bit);
        });
    }
}

#[track_caller]
fn check_batch(name: &str, len: usize, others: [Option<usize>; 2]) {
    for other in others.into_iter().flatten() {
        check_lengths(name, len, other);
    }
}

struct Search<'a, 'b, P> {
    scope: Scope<'a>,
    probe: P,
    limit: f32,
    is_padded: bool,
    enter: Enter<'b>,
}

impl<P: Probe> Search<'_, '_, P> {
    /// Returns the distances to some boxes, and which of the `used` ones are within the limit.
    #[inline(always)]
    fn measure<L: Lanes>(&self, boxes: &Boxes, used: u32, are_nodes: bool) -> (L, u32) {
        let branch =
            Branch { boxes, children: &[0; LANES], used, leaves: if are_nodes { !0 } else { 0 } };
        let (distances, near) = self.probe.measure::<L>(&branch, self.limit, self.is_padded);
        (distances, near.bitmask() & used)
    }

    /// Takes the nearest of the `lanes` out, if it is within the limit.
    #[inline(always)]
    fn next<L: Lanes>(&self, distances: &L, lanes: &mut u32) -> Option<usize> {
        let nearer = |a, b| if distances.lane(b) < distances.lane(a) { b } else { a };
        let lane = lanes_of(*lanes).reduce(nearer)?;
        *lanes &= !(1 << lane);
        (distances.lane(lane) <= self.limit).then_some(lane)
    }
}

impl<P: Probe> Visitor for Search<'_, '_, P> {
    const NEAREST_FIRST: bool = true;

    #[inline(always)]
    fn test<L: Lanes>(&mut self, branch: &Branch<'_>, _: bool) -> Verdict<L> {
        let (distances, wanted) = self.measure::<L>(branch.boxes, branch.used, false);
        for page in lanes_of(wanted & branch.leaves)
            .map(|lane| &self.scope.scene.pages[branch.children[lane] as usize])
        {
            prefetch(&page.boxes);
            prefetch(&page.groups[0]);
            prefetch(&page.seats.used);
        }
        Verdict { wanted, inside: 0, distances }
    }

    #[inline(always)]
    fn visit<L: Lanes>(&mut self, number: u32, _: f32, _: bool) {
        let (page, mut boxes) = (&self.scope.scene.pages[number as usize], Boxes::EMPTY);
        let seats = self.scope.candidates(page, page.seats.solid);
        let (to_groups, mut groups) = self.measure::<L>(&page.boxes, groups_of(seats), false);
        lanes_of(groups).for_each(|group| page.group(group).prefetch_boxes());
        while let Some(group) = self.next(&to_groups, &mut groups) {
            boxes.store(&page.group(group).boxes::<L>());
            let (to_nodes, mut lanes) = self.measure::<L>(&boxes, lanes_in(seats, group), true);
            while let Some(lane) = self.next(&to_nodes, &mut lanes) {
                if self.scope.admitted(page.group(group), 1 << lane) != 0 {
                    let limit = (self.enter)(
                        Slot::new(number as usize, group * LANES + lane),
                        to_nodes.lane(lane),
                    );
                    self.limit = self.limit.min(limit);
                }
            }
        }
    }

    #[inline(always)]
    fn limit(&self) -> f32 {
        self.limit
    }
}

/// Enters the solid nodes that a probe reaches, roughly from near to far. If it `is_padded`, that
/// includes those whose own shapes it may reach by a rounding.
#[inline(always)]
pub(super) fn search<L: Lanes>(
    scope: Scope<'_>,
    probe: impl Probe,
    limit: f32,
    is_padded: bool,
    enter: Enter<'_>,
) {
    let mut search = Search { scope, probe, limit: math::min(f32::MAX, limit), is_padded, enter };
    scope.scene.pages.tree.walk::<L>(scope.choice.layers, &mut search);
}

dispatched! {
    fn cast(scope: Scope<'_>, ray: Ray, limit: f32, is_padded: bool, enter: Enter<'_>) {
        if let Some(slabs) = Slabs::new(ray) {
            search::<L>(scope, slabs, limit, is_padded, enter);
        }
    }
}

dispatched! {
    fn spread(scope: Scope<'_>, point: Vec3, limit: f32, is_padded: bool, enter: Enter<'_>) {
        if point.is_finite() {
            search::<L>(scope, point, limit, is_padded, enter);
        }
    }
}
