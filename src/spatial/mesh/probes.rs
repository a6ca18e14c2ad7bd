//! Ruling out eight boxes or eight triangles at once. No test here drops what a triangle's own
//! test would find.

use swathe_simd::layout::load;
use swathe_simd::shared::{SweepxN, least_distance};

use super::nodes::{PADDING, extent, padding};
use super::placement::Placement;
use crate::lanes::{AabbxN, TrianglexN};
use crate::spatial::probes::overlap;
use crate::spatial::walk::Boxes;
use crate::{Aabb, Capsule, LaneMask, Lanes, Ray, Vec2xN, Vec3, Vec3xN};

/// A query, as the boxes see it.
pub(crate) trait BoxProbe: Copy {
    /// Returns distances that are no more than those to anything in the boxes, and a bit for each box
    /// that may have something within `limit`.
    fn measure<L: Lanes>(&self, boxes: &Boxes, limit: f32) -> (L, u32);

    /// The same for the boxes of whole meshes in the world, which have no padding of their own.
    #[inline(always)]
    fn measure_meshes<L: Lanes>(&self, boxes: &Boxes, limit: f32) -> (L, u32) {
        let (boxes, mut padded) = (boxes.load::<L>(), Boxes::EMPTY);
        let margin = boxes.max.max(-boxes.min).max_element() * PADDING;
        padded.store(&boxes.expanded(Vec3xN::new(margin, margin, margin)));
        self.measure(&padded, limit)
    }
}

/// A query, as the triangles see it.
pub(super) trait TriangleProbe<L: Lanes> {
    /// Does for triangles what [`BoxProbe::measure`] does for boxes.
    fn measure(&self, triangles: &TrianglexN<L>, limit: f32) -> (L, u32);
}

/// A box that moves along a line, or stays put.
#[derive(Clone, Copy)]
pub(crate) struct Beam {
    /// Its corner that meets another box first, and the one that leaves it last.
    front: Vec3,
    back: Vec3,
    /// The distance along the line for one unit along each axis.
    pace: Vec3,
    is_backwards: [bool; 3],
}

impl Beam {
    /// `velocity` is how far the box moves for a distance of 1.
    #[inline(always)]
    pub fn new(start: Aabb, velocity: Vec3) -> Self {
        let (center, half) = (start.center(), start.half_size() + padding(extent(start)));
        // Which way a beam goes is as good as random, so nothing here branches on it.
        let Vec3 { x, y, z } = velocity;
        let ahead = Vec3::new(half.x.copysign(x), half.y.copysign(y), half.z.copysign(z));
        let is_backwards = [x.is_sign_negative(), y.is_sign_negative(), z.is_sign_negative()];
        Self {
            front: center + ahead,
            back: center - ahead,
            pace: Vec3::ONE / velocity,
            is_backwards,
        }
    }

    /// Returns the beam of a capsule in a mesh's own space.
    #[inline(always)]
    pub(super) fn of(capsule: Capsule, velocity: Vec3, placement: Option<&Placement>) -> Self {
        let Some(placement) = placement else { return Self::new(capsule.bounds(), velocity) };
        let (a, b) = (placement.point_to_local(capsule.a), placement.point_to_local(capsule.b));
        let reach =
            placement.stretch * (capsule.radius + placement.slack(extent(capsule.bounds())));
        let velocity = placement.to_local.mul_vec3(velocity);
        if (a + b + reach + velocity).is_finite() {
            Self::new(Aabb::new(a.min(b), a.max(b)).expanded(reach), velocity)
        } else {
            // NaN rules out no box.
            Self::new(Aabb::new(Vec3::NAN, Vec3::NAN), Vec3::ZERO)
        }
    }
}

impl BoxProbe for Beam {
    #[inline(always)]
    fn measure<L: Lanes>(&self, Boxes(rows): &Boxes, limit: f32) -> (L, u32) {
        let flip = |axis: usize| 3 * usize::from(self.is_backwards[axis]);
        let (x, y, z) = (flip(0), flip(1), flip(2));
        let near = Vec3xN::<L>::new(load(&rows[x]), load(&rows[1 + y]), load(&rows[2 + z]));
        let far = Vec3xN::<L>::new(load(&rows[3 - x]), load(&rows[4 - y]), load(&rows[5 - z]));
        let pace = Vec3xN::<L>::splat(self.pace);
        let (near, far) = ((near - self.front) * pace, (far - self.back) * pace);
        // A beam that runs in a face gives NaN, which loses as the first operand.
        let enter = near.z.max(near.y.max(near.x.max(0.0)));
        let exit = far.z.min(far.y.min(far.x.min(limit)));
        (enter, enter.cmple(exit).bitmask())
    }
}

/// A point, from which distances are measured in every direction.
#[derive(Clone, Copy)]
pub(crate) struct Around {
    point: Vec3,
    /// What a step along each axis counts for.
    weights: Vec3,
    slack: f32,
}

impl Around {
    /// Past this, a distance's square may overflow.
    const FAR: f32 = 1e19;
    /// Below this, a distance's square is rounded coarsely.
    const NEAR: f32 = 1e-18;

    #[inline(always)]
    pub fn new(point: Vec3) -> Self {
        Self { point, weights: Vec3::ONE, slack: padding(point.abs().max_element()) + Self::NEAR }
    }

    /// Returns the probe of a point in a mesh's own space.
    #[inline(always)]
    pub(super) fn of(point: Vec3, placement: Option<&Placement>) -> Self {
        let Some(placement) = placement else { return Self::new(point) };
        let slack = placement.slack(point.abs().max_element()) + Self::NEAR;
        let (point, weights) = (placement.point_to_local(point), placement.weights());
        let is_usable = (point + weights).is_finite();
        Self { point, weights, slack: if is_usable { slack } else { f32::INFINITY } }
    }
}

impl BoxProbe for Around {
    #[inline(always)]
    fn measure<L: Lanes>(&self, boxes: &Boxes, limit: f32) -> (L, u32) {
        let AabbxN { min, max } = boxes.load::<L>();
        let gap = (min - self.point).max(-(max - self.point)).max(Vec3::ZERO.into());
        let distance = (gap * Vec3xN::splat(self.weights)).length_squared().sqrt();
        let distance = (distance.min(Self::FAR) - self.slack).max(0.0);
        (distance, distance.cmple(limit).bitmask())
    }
}

/// A ray, prepared for the first step of [`Ray::intersect_triangle`].
pub(super) struct Sight {
    origin: Vec3,
    right: Vec3,
    up: Vec3,
}

impl Sight {
    #[inline(always)]
    pub fn new(Ray { origin, direction }: Ray) -> Self {
        let right = direction.any_orthogonal_vector();
        Self { origin, right, up: direction.cross(right) }
    }

    #[inline(always)]
    fn flatten<L: Lanes>(&self, corner: Vec3xN<L>) -> Vec2xN<L> {
        let offset = corner - self.origin;
        Vec2xN::new(offset.dot(self.right.into()), offset.dot(self.up.into()))
    }
}

impl<L: Lanes> TriangleProbe<L> for Sight {
    #[inline(always)]
    fn measure(&self, triangles: &TrianglexN<L>, _: f32) -> (L, u32) {
        let (a, b, c) =
            (self.flatten(triangles.a), self.flatten(triangles.b), self.flatten(triangles.c));
        let weights = Vec3xN::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
        let misses = weights.min_element().cmplt(0.0) & weights.max_element().cmpgt(0.0);
        (L::splat(0.0), !misses.bitmask())
    }
}

impl<L: Lanes> TriangleProbe<L> for SweepxN<L> {
    #[inline(always)]
    fn measure(&self, triangles: &TrianglexN<L>, limit: f32) -> (L, u32) {
        let (distances, near) = self.earliest(triangles, L::splat(limit));
        (distances, near.bitmask())
    }
}

impl<L: Lanes> TriangleProbe<L> for Vec3 {
    #[inline(always)]
    fn measure(&self, triangles: &TrianglexN<L>, limit: f32) -> (L, u32) {
        let distances = least_distance(triangles, (*self).into());
        (distances, distances.cmple(limit).bitmask())
    }
}

impl<L: Lanes> TriangleProbe<L> for Aabb {
    #[inline(always)]
    fn measure(&self, &TrianglexN { a, b, c }: &TrianglexN<L>, _: f32) -> (L, u32) {
        (L::splat(0.0), overlap(*self, AabbxN::new(a.min(b).min(c), a.max(b).max(c))).bitmask())
    }
}
