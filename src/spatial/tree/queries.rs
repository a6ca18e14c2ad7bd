//! The queries for regions, points and pairs.

use alloc::vec::Vec;

use super::{BoxTree, TreeBox, TreeScope, pairs, regions, search};
use crate::checks::check_lengths;
use crate::geometry::Nearest;
use crate::spatial::IndexOutput;
use crate::spatial::batches::answer_each;
use crate::{Aabb, Aabb2, Circle, Cone, Frustum, Sphere};

/// # Regions, points and pairs
///
/// A box or a sphere that is not finite finds nothing: for a half-space, use `f32::MAX`. Frusta and
/// cones see the rectangles of a 2D tree at `z = 0`.
impl<B: TreeBox, S: TreeScope<B>> BoxTree<B, S> {
    /// Finds the entities that [`Frustum::intersects_aabb`] keeps, which include all whose boxes
    /// are not finite.
    ///
    /// ```
    /// # use swathe::{Aabb, AabbTree, Frustum, Handedness, Kernels, Quat, Vec3};
    /// let view = Frustum::perspective(Vec3::ZERO, Quat::IDENTITY, 1.0, 1.5, 0.1, 1e3, Handedness::Left)?;
    /// let boxes = [-9.0, 9.0].map(|z| Aabb::from_center_half_size(Vec3::Z * z, Vec3::ONE));
    /// let mut visible = Vec::new();
    /// AabbTree::new(Kernels::detect(), &boxes).in_frustum(&view, &mut visible);
    /// assert_eq!(visible, [1]);
    /// # Ok::<(), swathe::CameraError>(())
    /// ```
    #[doc(alias = "cull")]
    pub fn in_frustum(&self, frustum: &Frustum, found: &mut impl IndexOutput) {
        let (tree, filter) = self.scope.parts();
        regions::in_frustum(tree.kernels, tree, filter, frustum, &mut found.sink());
    }

    /// [`in_frustum`](Self::in_frustum) for many views, which parallel kernels share among threads.
    ///
    /// # Panics
    ///
    /// Unless there is one list or mask for each frustum.
    #[track_caller]
    pub fn in_frusta(&self, frusta: &[Frustum], found: &mut [impl IndexOutput]) {
        check_lengths("AabbTree::in_frusta", found.len(), frusta.len());
        let kernels = self.scope.parts().0.kernels;
        answer_each(kernels, 1, (0, found), &|view, found| self.in_frustum(&frusta[view], found));
    }

    /// Finds the entities whose boxes overlap or touch `aabb`, by [`Aabb::overlaps`].
    #[doc(alias = "OverlapBox", alias = "OverlapArea")]
    pub fn in_aabb(&self, aabb: &B, found: &mut impl IndexOutput) {
        let (tree, filter) = self.scope.parts();
        regions::in_aabb(tree.kernels, tree, filter, aabb.to_3d(), &mut found.sink());
    }

    /// Finds the entities that a spot light may light. The test is [`Cone::overlaps_sphere`], for the
    /// sphere around each box: at its `center()`, with the radius `half_size().length()`.
    pub fn in_cone(&self, cone: &Cone, found: &mut impl IndexOutput) {
        let (tree, filter) = self.scope.parts();
        regions::in_cone(tree.kernels, tree, filter, cone, &mut found.sink());
    }

    /// Returns the entity whose box is at the least [`Aabb::distance`] from `point`, if that is
    /// within `max_distance`, which may be infinite. Ties go to the lowest index.
    #[must_use]
    pub fn nearest(&self, point: B::Point, max_distance: f32) -> Option<Nearest> {
        let (tree, filter) = self.scope.parts();
        search::nearest(tree.kernels, tree, filter, B::point_to_3d(point), max_distance)
    }

    /// Makes `pairs` the list of the entities whose boxes overlap or touch: each pair once, with
    /// the lower index first.
    ///
    /// ```
    /// # use swathe::{Aabb, AabbTree, Kernels, Vec3};
    /// let boxes = [0.0, 9.0, 1.5].map(|x| Aabb::from_center_half_size(Vec3::X * x, Vec3::ONE));
    /// let mut pairs = Vec::new();
    /// AabbTree::new(Kernels::detect(), &boxes).overlapping_pairs(&mut pairs);
    /// assert_eq!(pairs, [[0, 2]]);
    /// ```
    #[doc(alias = "broad_phase")]
    pub fn overlapping_pairs(&self, pairs: &mut Vec<[u32; 2]>) {
        let (tree, filter) = self.scope.parts();
        pairs::within(tree.kernels, tree, filter, pairs);
    }

    /// Makes `pairs` the list of each entity of this tree with each of `other` that it overlaps or
    /// touches, in that order.
    ///
    /// The two may be layers of one tree. An entity that is in both then pairs with itself.
    pub fn overlapping_pairs_with(
        &self,
        other: &BoxTree<B, impl TreeScope<B>>,
        pairs: &mut Vec<[u32; 2]>,
    ) {
        pairs::between([self.scope.parts(), other.scope.parts()], pairs);
    }
}

impl<S: TreeScope<Aabb>> BoxTree<Aabb, S> {
    /// Finds the entities whose boxes overlap or touch `sphere`, by [`Sphere::overlaps_aabb`].
    #[doc(alias = "OverlapSphere")]
    pub fn in_sphere(&self, sphere: &Sphere, found: &mut impl IndexOutput) {
        let (tree, filter) = self.scope.parts();
        regions::in_sphere(tree.kernels, tree, filter, *sphere, &mut found.sink());
    }
}

impl<S: TreeScope<Aabb2>> BoxTree<Aabb2, S> {
    /// Finds the entities whose rectangles overlap or touch `circle`, by [`Circle::overlaps_aabb`].
    #[doc(alias = "OverlapCircle")]
    pub fn in_circle(&self, circle: &Circle, found: &mut impl IndexOutput) {
        let (tree, filter) = self.scope.parts();
        let sphere = Sphere::new(circle.center.extend(0.0), circle.radius);
        regions::in_sphere(tree.kernels, tree, filter, sphere, &mut found.sink());
    }
}
