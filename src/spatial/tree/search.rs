//! Going through a tree from near to far: for rays, and for the entity nearest to a point.

use alloc::vec::Vec;

use swathe_scalar::shared::SLAB_SLACK;
use swathe_simd::layout::load;

use super::nodes::{Boxes, LEAVES, MAX_LEVELS, Tree};
use super::scope::Filter;
use crate::engine::dispatched;
use crate::geometry::Nearest;
use crate::spatial::LANES;
use crate::spatial::found::{by_distance, lanes_of};
use crate::{LaneMask, Lanes, Ray, Vec3, Vec3xN, math};

/// What to look for.
pub(super) trait Search {
    /// The level whose nodes' children are what it looks for.
    const FLOOR: usize = LEAVES;

    /// Returns the distances to the children of a node on `level`, and those that are within the
    /// limit. No child may be further than anything below it. Spare lanes may give anything.
    fn measure<L: Lanes>(&self, boxes: &Boxes, level: usize) -> (L, L::Mask);
    /// Returns the greatest distance that is still of interest.
    fn limit(&self) -> f32;
    /// Takes a child of the floor that is within the limit.
    fn offer(&mut self, child: u32, distance: f32);
}

/// A child that is still to be looked at.
#[derive(Clone, Copy)]
struct Lead {
    distance: f32,
    child: u32,
    parents_level: u32,
}

impl Tree {
    #[inline(always)]
    pub(super) fn search<L: Lanes, S: Search>(&self, filter: Filter, search: &mut S) {
        let mut leads =
            [Lead { distance: 0.0, child: 0, parents_level: 0 }; (LANES - 1) * MAX_LEVELS + 1];
        let (mut level, mut node, mut count) = (self.top, self.root, 0);
        loop {
            let (distances, near) = search.measure::<L>(&self.levels[level].boxes[node], level);
            let parent = &self.levels[level].nodes[node];
            if near.any() && filter.may_admit(parent) {
                // Sorted in, so that the nearest is taken first.
                let older = count;
                for lane in lanes_of(near.bitmask() & parent.lanes()) {
                    let (distance, mut place) = (distances.lane(lane), count);
                    while place > older && leads[place - 1].distance < distance {
                        leads[place] = leads[place - 1];
                        place -= 1;
                    }
                    leads[place] = Lead {
                        distance,
                        child: parent.children[lane],
                        parents_level: level as u32,
                    };
                    count += 1;
                    if level > S::FLOOR {
                        self.levels[level - 1].prefetch(parent.children[lane]);
                    }
                }
            }
            (level, node) = loop {
                let Some(last) = count.checked_sub(1) else { return };
                count = last;
                let Lead { distance, child, parents_level } = leads[last];
                if distance <= search.limit() {
                    if parents_level as usize > S::FLOOR {
                        break (parents_level as usize - 1, child);
                    } else if filter.admits(self, child) {
                        search.offer(child, distance);
                    }
                }
            };
        }
    }
}

/// Gives the distance along a ray to an entity's own shape, if it is hit.
pub(super) type Refine<'a> = &'a dyn Fn(usize) -> Option<f32>;

/// Which hits are wanted.
pub(super) enum Wanted<'a> {
    Nearest,
    Any,
    All(&'a mut Vec<Nearest>),
}

/// The search along a ray.
///
/// It works out [`Ray::intersect_aabb`] to the bit. Rounding never reverses an order, so by that
/// formula a ray enters a box no later than any box inside it, and leaves no sooner.
struct Cast<'a, 'b> {
    origin: Vec3,
    /// The distance along the ray for one unit along each axis.
    pace: Vec3,
    /// For each axis, which rows of [`Boxes`] have the faces that the ray meets first and last.
    faces: [[usize; 2]; 3],
    limit: f32,
    refine: Option<Refine<'a>>,
    wanted: Wanted<'b>,
    best: Option<Nearest>,
}

/// A shape's own test may hit what its box just misses. So for those, each box grows by this much
/// of its coordinates, which is three times what a triangle's or a sphere's test may be out by.
const PADDING: f32 = 2e-6;

impl Search for Cast<'_, '_> {
    #[inline(always)]
    fn measure<L: Lanes>(&self, boxes: &Boxes, _: usize) -> (L, L::Mask) {
        let [mut near, mut far] = [Vec3xN::<L>::splat(self.origin); 2];
        let (rows, [x, y, z]) = (&boxes.0, self.faces);
        near = Vec3xN::new(load::<L>(&rows[x[0]]), load(&rows[y[0]]), load(&rows[z[0]])) - near;
        far = Vec3xN::new(load::<L>(&rows[x[1]]), load(&rows[y[1]]), load(&rows[z[1]])) - far;
        let pace = Vec3xN::<L>::splat(self.pace);
        if self.refine.is_some() {
            let size = near.abs().max(far.abs()).element_sum() + self.origin.abs().element_sum();
            let way = |pace: f32| PADDING.copysign(pace);
            let ways = Vec3::new(way(self.pace.x), way(self.pace.y), way(self.pace.z));
            let padding = Vec3xN::<L>::splat(ways) * size;
            (near, far) = (near - padding, far + padding);
        }
        let (near, far) = (near * pace, far * pace);
        // A ray that runs in a face gives NaN, which loses as the first operand.
        let enter = near.z.max(near.y.max(near.x.max(0.0)));
        let exit = far.z.min(far.y.min(far.x.min(f32::INFINITY)));
        (enter, enter.cmple((exit * SLAB_SLACK).min(self.limit)))
    }

    #[inline(always)]
    fn limit(&self) -> f32 {
        self.limit
    }

    #[inline(always)]
    fn offer(&mut self, entity: u32, distance: f32) {
        let index = entity as usize;
        let distance = self.refine.map_or(Some(distance), |refine| refine(index));
        let Some(distance) = distance.filter(|&distance| distance <= self.limit) else { return };
        let hit = Nearest { index, distance };
        match &mut self.wanted {
            Wanted::Nearest => self.limit = keep_nearer(&mut self.best, hit),
            Wanted::Any => (self.best, self.limit) = (Some(hit), f32::NEG_INFINITY),
            Wanted::All(hits) => hits.push(hit),
        }
    }
}

/// Keeps the better of two results, and returns its distance.
#[inline(always)]
fn keep_nearer(best: &mut Option<Nearest>, found: Nearest) -> f32 {
    let kept = best.filter(|best| by_distance(best, &found).is_lt()).unwrap_or(found);
    best.insert(kept).distance
}

dispatched! {
    /// Returns the hit that is `wanted`, or adds them all to the list, in no order.
    pub(super) fn cast(
        tree: &Tree,
        filter: Filter,
        ray: Ray,
        max_distance: f32,
        refine: Option<Refine<'_>>,
        wanted: Wanted<'_>,
    ) -> Option<Nearest> {
        let Ray { origin, direction } = ray;
        if !(origin.is_finite() && direction.is_finite()) {
            return None;
        }
        let pace = Vec3::new(1.0 / direction.x, 1.0 / direction.y, 1.0 / direction.z);
        let faces = [0, 1, 2].map(|x| if pace[x] < 0.0 { [x + 3, x] } else { [x, x + 3] });
        let limit = math::min(f32::MAX, max_distance);
        let mut cast = Cast { origin, pace, faces, limit, refine, wanted, best: None };
        tree.search::<L, _>(filter, &mut cast);
        cast.best
    }
}

/// The search for the box nearest to a point.
struct Around {
    point: Vec3,
    limit: f32,
    best: Option<Nearest>,
}

impl Search for Around {
    #[inline(always)]
    fn measure<L: Lanes>(&self, boxes: &Boxes, level: usize) -> (L, L::Mask) {
        let mut distances = boxes.load::<L>().distance(self.point.into());
        if level > LEAVES {
            // A length at an extreme scale is rounded another way, and may come out a little less.
            distances = distances.min(f32::MAX) * 0.999_99;
        }
        (distances, distances.cmple(self.limit))
    }

    #[inline(always)]
    fn limit(&self) -> f32 {
        self.limit
    }

    #[inline(always)]
    fn offer(&mut self, entity: u32, distance: f32) {
        self.limit = keep_nearer(&mut self.best, Nearest { index: entity as usize, distance });
    }
}

dispatched! {
    pub(super) fn nearest(tree: &Tree, filter: Filter, point: Vec3, max_distance: f32) -> Option<Nearest> {
        let mut around = Around { point, limit: math::min(f32::MAX, max_distance), best: None };
        if point.is_finite() {
            tree.search::<L, _>(filter, &mut around);
        }
        around.best
    }
}
