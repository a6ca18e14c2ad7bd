//! The visitors that answer a tree's queries: one lists a region, and one searches by distance.

use swathe_scalar::shared::frustum_test;

use super::level::Level;
use super::nodes::{CLUSTERS, LEAVES, Tree, is_usable};
use crate::engine::dispatched;
use crate::geometry::Nearest;
use crate::spatial::bits::LANES;
use crate::spatial::found::{Best, Sink};
use crate::spatial::probes::{Probe, Region, Slabs};
use crate::spatial::walk::{Branch, Bvh, Verdict, Visitor, walk};
use crate::{Aabb, Cone, Frustum, LaneMask, Lanes, OcclusionBuffer, Ray, Sphere, Vec3};

/// Says which entities a query may find.
pub trait Filter {
    fn admits(&self, entity: u32) -> bool;

    /// Moves those that it admits to the front and counts them, at the cost of one dynamic call.
    fn retain(&self, entities: &mut [u32]) -> usize {
        (0..entities.len()).fold(0, |kept, position| {
            entities[kept] = entities[position];
            kept + usize::from(self.admits(entities[kept]))
        })
    }
}

/// A tree, and how a query of it is narrowed.
#[derive(Clone, Copy)]
#[allow(missing_debug_implementations, reason = "no other crate can name it")]
pub struct Scope<'a> {
    pub(super) tree: &'a Tree,
    pub(super) filter: Option<&'a dyn Filter>,
    /// The filter admits no entity outside these layers, so a walk skips the nodes that lack them.
    pub(super) layers: Option<u32>,
    pub(super) is_ordered: bool,
}

impl<'a> Scope<'a> {
    #[inline(always)]
    pub(super) fn whole(tree: &'a Tree) -> Self {
        Self { tree, filter: None, layers: None, is_ordered: true }
    }

    #[inline(always)]
    pub(super) fn admits(self, entity: u32) -> bool {
        self.filter.is_none_or(|filter| filter.admits(entity))
    }

    /// Walks down to the nodes of the level `floor`, whose children the visitor gets.
    #[inline(always)]
    pub(super) fn walk<L: Lanes>(self, floor: usize, visitor: &mut impl Visitor) {
        let levels = &self.tree.levels[floor..=self.tree.top];
        walk::<L, _>(&Levels { levels, layers: self.layers }, self.tree.root, visitor);
    }
}

impl crate::AabbTree {
    /// Gives `visitor` the entities that it wants, skipping branches that lack the `layers`.
    #[inline(always)]
    pub(crate) fn walk<L: Lanes>(&self, layers: Option<u32>, visitor: &mut impl Visitor) {
        Scope { layers, ..Scope::whole(&self.scope) }.walk::<L>(LEAVES, visitor);
    }
}

/// The levels that a walk goes through, from its floor up.
struct Levels<'a> {
    levels: &'a [Level],
    layers: Option<u32>,
}

impl Bvh for Levels<'_> {
    #[inline(always)]
    fn branch(&self, number: u32, depth: usize) -> Branch<'_> {
        let height = self.levels.len() - 1 - depth;
        let Level { boxes, nodes, .. } = &self.levels[height];
        let (boxes, node) = (&boxes[number], &nodes[number]);
        let used = if node.may_be_in(self.layers) { node.lanes() } else { 0 };
        Branch { boxes, children: &node.children, used, leaves: if height == 0 { !0 } else { 0 } }
    }

    #[inline(always)]
    fn prefetch(&self, number: u32, depth: usize) {
        self.levels[self.levels.len() - 1 - depth].prefetch(number);
    }
}

/// Lists the entities in a region. All that is under a box well inside it needs no test.
struct Listing<'a, 'b, R> {
    filter: Option<&'a dyn Filter>,
    leaves: &'a Level,
    region: &'a R,
    /// The sink takes many entities at a time, so they wait here.
    entities: &'a mut [u32; 32 * LANES],
    len: usize,
    sink: &'a mut Sink<'b>,
}

impl<R: Region> Visitor for Listing<'_, '_, R> {
    const NEAREST_FIRST: bool = false;

    #[inline(always)]
    fn test<L: Lanes>(&mut self, branch: &Branch<'_>, is_inside: bool) -> Verdict<L> {
        let (mut wanted, mut inside) = (!0, !0);
        if !is_inside && branch.used != 0 {
            let masks = self.region.sort_out(branch.boxes.load::<L>());
            (wanted, inside) = (masks.0.bitmask(), masks.1.bitmask());
        }
        Verdict { wanted, inside, distances: L::splat(0.0) }
    }

    #[inline(always)]
    fn visit<L: Lanes>(&mut self, leaf: u32, _: f32, is_inside: bool) {
        if self.len > self.entities.len() - LANES {
            send(self.filter, &mut self.entities[..core::mem::take(&mut self.len)], self.sink);
        }
        let (leaves, node) = (self.leaves, &self.leaves.nodes[leaf]);
        if is_inside {
            self.entities[self.len..].as_chunks_mut().0[0] = node.children;
            self.len += usize::from(node.len);
        } else {
            let kept = self.region.keeps(leaves.boxes[leaf].load::<L>()).bitmask() & node.lanes();
            for (lane, &entity) in node.children.iter().enumerate() {
                self.entities[self.len] = entity;
                self.len += (kept >> lane & 1) as usize;
            }
        }
    }
}

/// Out of line, so that the walk keeps its registers.
#[inline(never)]
fn send(filter: Option<&dyn Filter>, entities: &mut [u32], sink: &mut Sink<'_>) {
    let kept = filter.map_or(entities.len(), |filter| filter.retain(entities));
    sink.extend(entities[..kept].iter().copied());
}

#[inline(always)]
fn list<L: Lanes>(scope: Scope<'_>, region: &impl Region, sink: &mut Sink<'_>) {
    let (filter, leaves) = (scope.filter, &scope.tree.levels[LEAVES]);
    let mut listing = Listing { filter, leaves, region, entities: &mut [0; _], len: 0, sink };
    scope.walk::<L>(CLUSTERS, &mut listing);
    send(filter, &mut listing.entities[..listing.len], listing.sink);
}

dispatched! {
    pub(super) fn in_frustum(scope: Scope<'_>, frustum: &Frustum, sink: &mut Sink<'_>) {
        list::<L>(scope, &frustum_test(frustum), sink);
        list_unbounded(scope, frustum, sink);
    }
}

/// Lists the boxes in a frustum that are infinite or NaN, and so in no leaf.
#[inline]
fn list_unbounded(scope: Scope<'_>, frustum: &Frustum, sink: &mut Sink<'_>) {
    let kept = scope.tree.loose[0].iter().filter(|(_, aabb)| frustum.intersects_aabb(*aabb));
    sink.extend(kept.map(|&(entity, _)| entity).filter(|&entity| scope.admits(entity)));
}

dispatched! {
    pub(super) fn in_view(scope: Scope<'_>, buffer: &OcclusionBuffer, sink: &mut Sink<'_>) {
        list::<L>(scope, buffer, sink);
        let unbounded = scope.tree.loose[0].iter().map(|&(entity, _)| entity);
        sink.extend(unbounded.filter(|&entity| scope.admits(entity)));
    }
}

dispatched! {
    pub(super) fn in_aabb(scope: Scope<'_>, aabb: &Aabb, sink: &mut Sink<'_>) {
        if is_usable(*aabb) {
            list::<L>(scope, aabb, sink);
        }
    }
}

dispatched! {
    pub(super) fn in_sphere(scope: Scope<'_>, sphere: &Sphere, sink: &mut Sink<'_>) {
        if sphere.center.is_finite() && (0.0..f32::INFINITY).contains(&sphere.radius) {
            list::<L>(scope, sphere, sink);
        }
    }
}

dispatched! {
    pub(super) fn in_cone(scope: Scope<'_>, cone: &Cone, sink: &mut Sink<'_>) {
        list::<L>(scope, cone, sink);
    }
}

/// Gives the distance to an entity's own shape, or `None` to pass it by.
pub(super) type Exact<'a> = Option<&'a dyn Fn(usize) -> Option<f32>>;

/// Searches from near to far.
struct Search<'a, 'b, P> {
    scope: Scope<'a>,
    probe: P,
    exact: Exact<'a>,
    best: Best<'b>,
}

impl<P: Probe> Visitor for Search<'_, '_, P> {
    const NEAREST_FIRST: bool = true;

    #[inline(always)]
    fn test<L: Lanes>(&mut self, branch: &Branch<'_>, _: bool) -> Verdict<L> {
        let (distances, near) = self.probe.measure::<L>(branch, self.limit(), self.exact.is_some());
        Verdict { wanted: near.bitmask(), inside: 0, distances }
    }

    #[inline(always)]
    fn visit<L: Lanes>(&mut self, entity: u32, to_box: f32, _: bool) {
        let index = entity as usize;
        if self.scope.admits(entity)
            && let Some(distance) = self.exact.map_or(Some(to_box), |exact| exact(index))
            && distance <= self.limit()
        {
            self.best.offer(Nearest { index, distance });
        }
    }

    #[inline(always)]
    fn limit(&self) -> f32 {
        self.best.limit
    }
}

dispatched! {
    pub(super) fn cast(scope: Scope<'_>, ray: Ray, exact: Exact<'_>, best: Best<'_>) -> Option<Nearest> {
        let mut search = Search { scope, probe: Slabs::new(ray)?, exact, best };
        scope.walk::<L>(LEAVES, &mut search);
        search.best.finish()
    }
}

dispatched! {
    pub(super) fn nearest(scope: Scope<'_>, point: Vec3, exact: Exact<'_>, best: Best<'_>) -> Option<Nearest> {
        let mut search = Search { scope, probe: point.is_finite().then_some(point)?, exact, best };
        scope.walk::<L>(LEAVES, &mut search);
        search.best.finish()
    }
}
