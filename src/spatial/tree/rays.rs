//! The queries for rays.

use alloc::vec::Vec;

use super::box_tree::BoxTree;
use super::scope::{Candidate, TreeScope};
use super::shape::TreeBox;
use super::visitors::cast;
use crate::checks::check_lengths;
use crate::data::View;
use crate::data::mask::WORD_BITS;
use crate::geometry::Nearest;
use crate::spatial::found::{Best, Wanted, answer_each};
use crate::{Input, Kernels, Mask};

/// So many rays are worth waking a thread for.
const PART: usize = 128;

/// The exact test for rays of type `R`: a closure, or `()` for none.
pub trait Refine<R> {
    fn test(&self) -> Option<impl Fn(Candidate<R>) -> Option<f32>>;
}

impl<R> Refine<R> for () {
    fn test(&self) -> Option<impl Fn(Candidate<R>) -> Option<f32>> {
        None::<fn(Candidate<R>) -> Option<f32>>
    }
}

impl<R, F: Fn(Candidate<R>) -> Option<f32>> Refine<R> for F {
    fn test(&self) -> Option<impl Fn(Candidate<R>) -> Option<f32>> {
        Some(self)
    }
}

/// # Rays
///
/// A hit is at the distance of [`Ray::intersect_aabb`](crate::Ray::intersect_aabb), unless the tree
/// is [`refined`](Self::refined). `max_distance` may be infinite.
impl<B: TreeBox, S: TreeScope, R: Refine<B::Ray>> BoxTree<B, S, R> {
    /// Returns the first entity that the ray hits. Ties go to the lowest index.
    #[doc(alias = "Raycast")]
    #[must_use]
    pub fn nearest_hit(&self, ray: &B::Ray, max_distance: f32) -> Option<Nearest> {
        self.cast(0, *ray, max_distance, Wanted::Nearest)
    }

    /// Returns whether the ray hits anything, as for a line of sight. It stops at the first hit.
    #[doc(alias = "Linecast", alias = "line_of_sight")]
    #[must_use]
    pub fn any_hit(&self, ray: &B::Ray, max_distance: f32) -> bool {
        self.cast(0, *ray, max_distance, Wanted::Any).is_some()
    }

    /// Makes `hits` the list of all that the ray hits, from the nearest on.
    #[doc(alias = "RaycastAll")]
    pub fn all_hits(&self, ray: &B::Ray, max_distance: f32, hits: &mut Vec<Nearest>) {
        self.cast(0, *ray, max_distance, Wanted::Several(usize::MAX, hits));
    }

    #[inline]
    fn cast(&self, ray_index: usize, ray: B::Ray, limit: f32, wanted: Wanted) -> Option<Nearest> {
        let (scope, best) = (self.scope.scope(), Best::new(wanted, limit));
        let exact =
            self.refine.test().map(|hit| move |index| hit(Candidate { index, ray, ray_index }));
        cast(scope.tree.kernels, scope, B::ray_to_3d(ray), exact.as_ref().map(|it| it as _), best)
    }
}

/// # Batches of rays
///
/// A batch takes its rays and their distances in any layout, or one for all. Parallel kernels share
/// it among threads. It panics, before it writes anything, if the lengths differ.
impl<B: TreeBox, S: TreeScope + Sync, R: Refine<B::Ray> + Sync> BoxTree<B, S, R> {
    /// [`nearest_hit`](Self::nearest_hit) for each ray.
    ///
    /// ```
    /// # use swathe::{Aabb, AabbTree, Kernels, Ray, Vec3};
    /// let eyes = [Vec3::ZERO, Vec3::X * 5.0];
    /// let bodies = eyes.map(|eye| Aabb::from_center_half_size(eye, Vec3::ONE));
    /// let shots = eyes.map(|origin| Ray { origin, direction: Vec3::X });
    /// let tree = AabbTree::new(Kernels::detect(), &bodies);
    ///
    /// // Each shooter's ray passes through its own body.
    /// let others = tree.refined(|it| it.ray.intersect_aabb(bodies[it.index]).filter(|_| it.index != it.ray_index));
    /// let mut hits = [None; 2];
    /// others.nearest_hit_of_each(&shots, 100.0, &mut hits);
    /// assert_eq!(hits.map(|hit| hit.map(|hit| hit.index)), [Some(1), None]);
    /// ```
    #[doc(alias = "RaycastCommand")]
    #[track_caller]
    pub fn nearest_hit_of_each(
        &self,
        rays: impl Input<B::Ray>,
        max_distance: impl Input<f32>,
        hits: &mut [Option<Nearest>],
    ) {
        let (rays, limits) = (rays.view(), max_distance.view());
        let kernels = self.check("AabbTree::nearest_hit_of_each", &rays, &limits, hits.len());
        answer_each(kernels, PART, hits, |index, hit| {
            *hit = self.cast(index, rays.get(index), limits.get(index), Wanted::Nearest);
        });
    }

    /// Sets each ray's bit to [`any_hit`](Self::any_hit). `blocked` is as long as the batch.
    #[track_caller]
    pub fn any_hit_of_each(
        &self,
        rays: impl Input<B::Ray>,
        max_distance: impl Input<f32>,
        blocked: &mut Mask,
    ) {
        let (rays, limits, len) = (rays.view(), max_distance.view(), blocked.len());
        let kernels = self.check("AabbTree::any_hit_of_each", &rays, &limits, len);
        answer_each(kernels, PART / WORD_BITS, blocked.words_mut(), |word, bits| {
            *bits = 0;
            for index in word * WORD_BITS..len.min((word + 1) * WORD_BITS) {
                let hit = self.cast(index, rays.get(index), limits.get(index), Wanted::Any);
                *bits |= u64::from(hit.is_some()) << (index % WORD_BITS);
            }
        });
    }

    /// [`all_hits`](Self::all_hits) for each ray.
    #[track_caller]
    pub fn all_hits_of_each(
        &self,
        rays: impl Input<B::Ray>,
        max_distance: impl Input<f32>,
        hits: &mut [Vec<Nearest>],
    ) {
        let (rays, limits) = (rays.view(), max_distance.view());
        let kernels = self.check("AabbTree::all_hits_of_each", &rays, &limits, hits.len());
        answer_each(kernels, PART, hits, |index, hits| {
            self.cast(index, rays.get(index), limits.get(index), Wanted::Several(usize::MAX, hits));
        });
    }

    /// Checks the lengths of a batch, and returns the kernels for it.
    #[track_caller]
    fn check(&self, name: &str, rays: &View<B::Ray>, limits: &View<f32>, len: usize) -> Kernels {
        check_lengths(name, len, rays.len().unwrap_or(len));
        check_lengths(name, len, limits.len().unwrap_or(len));
        let kernels = self.scope.scope().tree.kernels;
        // Threads would only queue for the lock of `Structs`.
        if rays.is_direct() && limits.is_direct() { kernels } else { kernels.alone() }
    }
}
