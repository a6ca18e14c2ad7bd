//! The queries for regions, points and pairs.

use alloc::vec::Vec;

use super::box_tree::BoxTree;
use super::nodes::Tree;
use super::pairs;
use super::scope::TreeScope;
use super::shape::TreeBox;
use super::visitors::{self, Scope};
use crate::checks::check_lengths;
use crate::geometry::Nearest;
use crate::spatial::found::{Best, IndexOutput, Sink, Wanted, answer_each};
use crate::{Aabb, Aabb2, Circle, Cone, Frustum, Kernels, OcclusionBuffer, Sphere};

/// # Regions, points and pairs
///
/// Lists are in rising order, and pairs are sorted. As in the passes, a box or a sphere that is not
/// finite overlaps nothing. Frusta and cones see the rectangles of a 2D tree at `z = 0`.
impl<B: TreeBox, S: TreeScope> BoxTree<B, S> {
    /// Finds the entities that [`Frustum::intersects_aabb`] keeps, even if infinite or NaN.
    #[doc(alias = "cull")]
    pub fn in_frustum(&self, frustum: &Frustum, found: &mut impl IndexOutput) {
        self.list(visitors::in_frustum, frustum, found);
    }

    /// [`in_frustum`](Self::in_frustum) for many views, which parallel kernels share among threads.
    ///
    /// # Panics
    ///
    /// Unless there is one list or mask for each frustum.
    #[track_caller]
    pub fn in_frusta(&self, frusta: &[Frustum], found: &mut [impl IndexOutput])
    where
        S: Sync,
    {
        check_lengths("AabbTree::in_frusta", found.len(), frusta.len());
        let kernels = self.scope.scope().tree.kernels;
        answer_each(kernels, 1, found, |view, found| self.in_frustum(&frusta[view], found));
    }

    /// Finds the entities that [`OcclusionBuffer::visible_aabbs`] keeps: those in the buffer's view
    /// that its occluders do not hide. It skips a hidden branch whole.
    #[doc(alias = "occlusion culling")]
    pub fn in_view(&self, buffer: &OcclusionBuffer, found: &mut impl IndexOutput) {
        self.list(visitors::in_view, buffer, found);
    }

    /// Finds the entities whose boxes overlap or touch `aabb`, by [`Aabb::overlaps`].
    #[doc(alias = "OverlapBox", alias = "OverlapArea")]
    pub fn in_aabb(&self, aabb: &B, found: &mut impl IndexOutput) {
        self.list(visitors::in_aabb, &aabb.to_3d(), found);
    }

    /// Finds the entities that a spot light may light. The test is [`Cone::overlaps_sphere`], for the
    /// sphere around each box: at its `center()`, with the radius `half_size().length()`.
    pub fn in_cone(&self, cone: &Cone, found: &mut impl IndexOutput) {
        self.list(visitors::in_cone, cone, found);
    }

    /// Returns the entity whose box is at the least [`Aabb::distance`] from `point`, if that is
    /// within `max_distance`, which may be infinite. Ties go to the lowest index.
    #[must_use]
    pub fn nearest(&self, point: B::Point, max_distance: f32) -> Option<Nearest> {
        let (scope, best) = (self.scope.scope(), Best::new(Wanted::Nearest, max_distance));
        visitors::nearest(scope.tree.kernels, scope, B::point_to_3d(point), None, best)
    }

    /// [`nearest`](Self::nearest) by the entities' own shapes, which lie within their boxes.
    /// `distance` returns how far an entity's shape is from `point`, or `None` to pass it by.
    #[must_use]
    pub fn nearest_refined(
        &self,
        point: B::Point,
        max_distance: f32,
        distance: impl Fn(usize) -> Option<f32>,
    ) -> Option<Nearest> {
        let (scope, best) = (self.scope.scope(), Best::new(Wanted::Nearest, max_distance));
        visitors::nearest(scope.tree.kernels, scope, B::point_to_3d(point), Some(&distance), best)
    }

    /// Makes `pairs` the list of the entities whose boxes overlap or touch: each pair once, with
    /// the lower index first. For an exact test of the shapes, `retain` some of them.
    ///
    /// Parallel kernels use threads, but only to sort if the query has a filter or layers.
    #[doc(alias = "broad_phase")]
    pub fn overlapping_pairs(&self, pairs: &mut Vec<[u32; 2]>) {
        pairs::within(self.scope.scope(), pairs);
    }

    /// Makes `pairs` the list of each entity of this tree with each of `other` that it overlaps or
    /// touches, in that order.
    ///
    /// The two may be layers of one tree. An entity that is in both then pairs with itself.
    pub fn overlapping_pairs_with(
        &self,
        other: &BoxTree<B, impl TreeScope>,
        pairs: &mut Vec<[u32; 2]>,
    ) {
        pairs::between([self.scope.scope(), other.scope.scope()], pairs);
    }

    fn list<R>(
        &self,
        query: impl Fn(Kernels, Scope<'_>, &R, &mut Sink<'_>),
        region: &R,
        found: &mut impl IndexOutput,
    ) {
        let scope @ Scope { tree: Tree { kernels, slots, .. }, is_ordered, .. } =
            self.scope.scope();
        found.sink().fill(slots.len(), is_ordered, |sink| query(*kernels, scope, region, sink));
    }
}

impl<S: TreeScope> BoxTree<Aabb, S> {
    /// Finds the entities whose boxes overlap or touch `sphere`, by [`Sphere::overlaps_aabb`].
    #[doc(alias = "OverlapSphere")]
    pub fn in_sphere(&self, sphere: &Sphere, found: &mut impl IndexOutput) {
        self.list(visitors::in_sphere, sphere, found);
    }
}

impl<S: TreeScope> BoxTree<Aabb2, S> {
    /// Finds the entities whose rectangles overlap or touch `circle`, by [`Circle::overlaps_aabb`].
    #[doc(alias = "OverlapCircle")]
    pub fn in_circle(&self, circle: &Circle, found: &mut impl IndexOutput) {
        let sphere = Sphere::new(circle.center.extend(0.0), circle.radius);
        self.list(visitors::in_sphere, &sphere, found);
    }
}
