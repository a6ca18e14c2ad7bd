//! Tests of eight boxes at once, for the visitors of a [walk](super::walk).
//!
//! The boxes of entities get the very test that the brute-force pass makes. The boxes above them get
//! a test that errs outwards by more than any rounding, so it drops nothing that the other would keep.

use swathe_scalar::shared::{CULLING_SLACK, FrustumTest, SLAB_SLACK, SQUARE_SLACK, TINY_SQUARE};
use swathe_simd::layout::load;

use super::walk::Branch;
use crate::lanes::{AabbxN, SpherexN};
use crate::{Aabb, Cone, LaneMask, Lanes, Ray, Sphere, Vec3, Vec3xN};

/// Returns a square that no distance within `limit` exceeds, however it was rounded.
#[inline(always)]
pub(crate) fn square_with_slack(limit: f32) -> f32 {
    limit * limit * SQUARE_SLACK + TINY_SQUARE
}

/// A volume whose entities are to be listed.
pub(crate) trait Region {
    /// Returns which boxes may have one of the region's entities within them, and which surely have
    /// no others.
    fn sort_out<L: Lanes>(&self, boxes: AabbxN<L>) -> (L::Mask, L::Mask);
    /// Returns which entities are in the region.
    fn keeps<L: Lanes>(&self, boxes: AabbxN<L>) -> L::Mask;
}

impl Region for Aabb {
    #[inline(always)]
    fn sort_out<L: Lanes>(&self, boxes: AabbxN<L>) -> (L::Mask, L::Mask) {
        (
            self.keeps(boxes),
            ordered(self.min.into(), boxes.min) & ordered(boxes.max, self.max.into()),
        )
    }

    #[inline(always)]
    fn keeps<L: Lanes>(&self, boxes: AabbxN<L>) -> L::Mask {
        overlap(*self, boxes)
    }
}

/// [`Aabb::overlaps`] for boxes that are each usable or `EMPTY`.
#[inline(always)]
pub(crate) fn overlap<L: Lanes>(one: Aabb, others: AabbxN<L>) -> L::Mask {
    ordered(one.min.into(), others.max) & ordered(others.min, one.max.into())
}

#[inline(always)]
fn ordered<L: Lanes>(low: Vec3xN<L>, high: Vec3xN<L>) -> L::Mask {
    low.x.cmple(high.x) & low.y.cmple(high.y) & low.z.cmple(high.z)
}

impl Region for Sphere {
    #[inline(always)]
    fn sort_out<L: Lanes>(&self, boxes: AabbxN<L>) -> (L::Mask, L::Mask) {
        let (below, above) = (boxes.min - self.center, -(boxes.max - self.center));
        let nearest = below.max(above).max(Vec3::ZERO.into()).length_squared();
        let furthest = below.min(above).length_squared();
        (
            nearest.cmple(square_with_slack(self.radius)),
            (furthest * SQUARE_SLACK + TINY_SQUARE).cmplt(self.radius * self.radius),
        )
    }

    #[inline(always)]
    fn keeps<L: Lanes>(&self, boxes: AabbxN<L>) -> L::Mask {
        // A spare lane's infinities would take the test's slow way.
        let boxes = AabbxN::select(boxes.is_empty(), Aabb::new(Vec3::NAN, Vec3::NAN).into(), boxes);
        SpherexN::splat(*self).overlaps_aabb(boxes)
    }
}

impl Region for FrustumTest<'_> {
    #[inline(always)]
    fn sort_out<L: Lanes>(&self, boxes: AabbxN<L>) -> (L::Mask, L::Mask) {
        let (min, max) = (boxes.min - self.anchor, boxes.max - self.anchor);
        let (center, half) = ((max + min) * 0.5, (max - min) * 0.5);
        // It is infinite wherever an entity's own test could overflow, and then settles nothing.
        let slack = (center.abs() + half).element_sum() * 4.0 * CULLING_SLACK + TINY_SQUARE;
        let [mut nearest, mut furthest] = [L::splat(f32::NEG_INFINITY); 2];
        for side in self.first.iter().chain(self.rest) {
            if side.normal != Vec3::ZERO {
                let beyond = Vec3xN::<L>::splat(side.normal).dot(center) + side.d;
                let thickness = Vec3xN::<L>::splat(side.normal.abs()).dot(half);
                nearest = nearest.max(beyond - thickness);
                furthest = furthest.max(beyond + thickness);
            }
        }
        (!nearest.cmpgt(slack), furthest.cmplt(-slack))
    }

    #[inline(always)]
    fn keeps<L: Lanes>(&self, boxes: AabbxN<L>) -> L::Mask {
        boxes.passes_exact_test(self)
    }
}

impl Region for Cone {
    #[inline(always)]
    fn sort_out<L: Lanes>(&self, boxes: AabbxN<L>) -> (L::Mask, L::Mask) {
        // The sphere around a box reaches at most the root of 2 times as far from the centre of a
        // box that holds it as that box's corners do.
        let center = boxes.center();
        let slack = (center.abs() * 1e-6 + (center - self.apex()).abs() * 2e-5).element_sum();
        let radius = boxes.half_size().length() * 1.5 + slack + 2.0 * Self::APEX_RADIUS;
        let touched = SpherexN::new(center, radius).is_in_cone(self) | !radius.cmplt(f32::INFINITY);
        (touched, L::Mask::splat(false))
    }

    #[inline(always)]
    fn keeps<L: Lanes>(&self, boxes: AabbxN<L>) -> L::Mask {
        SpherexN::new(boxes.center(), boxes.half_size().length()).is_in_cone(self)
    }
}

/// A ray or a point, from which distances are measured.
pub(crate) trait Probe {
    /// Returns the distances to a branch's children, and which are within `limit`. If `is_padded`,
    /// they are less than those to any shape in the boxes.
    fn measure<L: Lanes>(&self, branch: &Branch<'_>, limit: f32, is_padded: bool) -> (L, L::Mask);
}

/// A shape's own test may find what its box just misses. So for those, each box grows by this much
/// of its coordinates, which is three times what a triangle's or a sphere's test may be out by.
const PADDING: f32 = 2e-6;

/// A ray, prepared to work out [`Ray::intersect_aabb`] to the bit. Rounding never reverses an order,
/// so by that formula a ray enters a box no later than any box inside it, and leaves no sooner.
pub(crate) struct Slabs {
    origin: Vec3,
    /// The distance along the ray for one unit along each axis.
    pace: Vec3,
    /// For each axis, which rows of the boxes have the faces that the ray meets first and last.
    faces: [[usize; 2]; 3],
}

impl Slabs {
    /// Returns `None` for a ray that is not finite, which hits nothing.
    #[inline(always)]
    pub(crate) fn new(Ray { origin, direction }: Ray) -> Option<Self> {
        let pace = Vec3::new(1.0 / direction.x, 1.0 / direction.y, 1.0 / direction.z);
        let faces = [0, 1, 2].map(|x| if pace[x] < 0.0 { [x + 3, x] } else { [x, x + 3] });
        (origin.is_finite() && direction.is_finite()).then_some(Self { origin, pace, faces })
    }
}

impl Probe for Slabs {
    #[inline(always)]
    fn measure<L: Lanes>(&self, branch: &Branch<'_>, limit: f32, is_padded: bool) -> (L, L::Mask) {
        let [mut near, mut far] = [Vec3xN::<L>::splat(self.origin); 2];
        let (rows, [x, y, z]) = (&branch.boxes.0, self.faces);
        near = Vec3xN::new(load::<L>(&rows[x[0]]), load(&rows[y[0]]), load(&rows[z[0]])) - near;
        far = Vec3xN::new(load::<L>(&rows[x[1]]), load(&rows[y[1]]), load(&rows[z[1]])) - far;
        let pace = Vec3xN::<L>::splat(self.pace);
        if is_padded {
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
        (enter, enter.cmple((exit * SLAB_SLACK).min(limit)))
    }
}

impl Probe for Vec3 {
    #[inline(always)]
    fn measure<L: Lanes>(&self, branch: &Branch<'_>, limit: f32, is_padded: bool) -> (L, L::Mask) {
        let boxes = branch.boxes.load::<L>();
        let mut distances = boxes.distance((*self).into());
        if is_padded || branch.leaves & branch.used != branch.used {
            // A length at an extreme scale is rounded another way, and may come out a little less.
            distances = distances.min(f32::MAX) * 0.999_99;
        }
        if is_padded {
            distances -= (boxes.min.abs().max(boxes.max.abs()) * PADDING).element_sum();
        }
        (distances, distances.cmple(limit))
    }
}
