//! Quick bounds on how soon a capsule can meet a shape, and how near a triangle can be.
//!
//! Seen along any axis, each shape covers a stretch, and the shapes can touch only while their
//! stretches do. That holds for every axis, however badly it was rounded. So these bounds need to
//! allow only for the rounding of a few dot products, and no sliver or parallel edge can fool them.
//! NaN rules nothing out.

use super::convex::ConvexxN;
use crate::algebra::vector::length::is_ordinary;
use crate::{CapsulexN, LaneMask, Lanes, TrianglexN, Vec3xN};

/// Each stretch grows by this much of the lengths in play, which is several times their rounding.
const SLACK: f32 = 1e-6;
/// And by this much, for underflow.
const LEAST_SLACK: f32 = 1e-37;

/// A capsule on its way, prepared for many targets.
#[derive(Clone, Copy, Debug)]
pub struct SweepxN<L> {
    start: Vec3xN<L>,
    axis: Vec3xN<L>,
    radius: L,
    /// A unit vector, or zero.
    direction: Vec3xN<L>,
    /// Its reciprocals.
    pace: Vec3xN<L>,
    /// The corners of the box around the capsule's axis.
    low: Vec3xN<L>,
    high: Vec3xN<L>,
    /// The radius, and the slack for the capsule's own coordinates.
    margin: L,
}

/// The distances between which a sweep may be touching its target.
pub(super) struct Window<L> {
    enter: L,
    exit: L,
}

impl<L: Lanes> Window<L> {
    /// Keeps the distances at which the capsule has moved from `low` to `high` along some axis.
    #[inline(always)]
    fn clip(&mut self, low: L, high: L, pace: L) {
        let backwards = pace.cmplt(0.0);
        self.enter = (backwards.select(high, low) * pace).max(self.enter);
        self.exit = (backwards.select(low, high) * pace).min(self.exit);
    }

    #[inline(always)]
    fn is_open(&self) -> L::Mask {
        self.enter.cmple(self.exit)
    }
}

impl<L: Lanes> SweepxN<L> {
    /// Prepares a capsule that moves along `direction`, or stays put if that is zero.
    #[inline(always)]
    #[must_use]
    pub fn new(CapsulexN { a, b, radius }: CapsulexN<L>, direction: Vec3xN<L>) -> Self {
        let (direction, one) = (direction.normalize_or_zero(), L::splat(1.0));
        Self {
            start: a,
            axis: b - a,
            radius,
            direction,
            pace: Vec3xN::new(one / direction.x, one / direction.y, one / direction.z),
            low: a.min(b),
            high: a.max(b),
            margin: radius + ((a.abs().max(b.abs()).max_element() + radius) * SLACK + LEAST_SLACK),
        }
    }

    /// Returns a distance that is no more than that of any touch, and the lanes in which there may be
    /// one within `max_distance`.
    #[inline(always)]
    pub fn earliest(&self, target: &impl ConvexxN<L>, max_distance: L) -> (L, L::Mask) {
        let mut window = Window { enter: L::splat(0.0), exit: max_distance.min(f32::MAX) };
        let bounds = target.around();
        let margin = self.margin + bounds.max.max(-bounds.min).max_element() * SLACK;
        let (low, high) = (bounds.min - margin - self.high, bounds.max + margin - self.low);
        window.clip(low.x, high.x, self.pace.x);
        window.clip(low.y, high.y, self.pace.y);
        window.clip(low.z, high.z, self.pace.z);
        if window.is_open().any() {
            target.narrow(self, &mut window);
        }
        (window.enter, window.is_open())
    }

    #[inline(always)]
    pub(super) fn narrow_to_triangle(&self, triangle: &TrianglexN<L>, window: &mut Window<L>) {
        let corners = relative(triangle, self.start);
        let size = longest(&corners) + self.axis.abs().element_sum() + self.radius;
        let margin = self.radius + (size * SLACK + LEAST_SLACK);
        let TrianglexN { a, b, c } = *triangle;
        let (ab, bc, ca) = (b - a, c - b, a - c);
        let normal = ab.cross(bc);
        self.clip_along(normal, &corners, margin, window);
        if window.is_open().any() {
            self.clip_along(ab.cross(normal), &corners, margin, window);
            self.clip_along(bc.cross(normal), &corners, margin, window);
            self.clip_along(ca.cross(normal), &corners, margin, window);
        }
        // A capsule on a floor is within its radius of several triangles by every test so far. The way
        // to their edges shows which of them it only overhangs.
        if window.is_open().any() {
            self.clip_along(to_nearest_edge(&corners), &corners, margin, window);
        }
    }

    #[inline(always)]
    fn clip_along(
        &self,
        axis: Vec3xN<L>,
        corners: &TrianglexN<L>,
        margin: L,
        window: &mut Window<L>,
    ) {
        let axis = unit(axis);
        let ((low, high), own) = (span(corners, axis), self.axis.dot(axis));
        let pace = L::splat(1.0) / self.direction.dot(axis);
        window.clip(low - own.max(0.0) - margin, high - own.min(0.0) + margin, pace);
    }
}

/// Returns a distance that is no more than that from `point` to the triangle's `closest_point`, and
/// hardly less.
#[inline(always)]
pub fn least_distance<L: Lanes>(triangle: &TrianglexN<L>, point: Vec3xN<L>) -> L {
    let corners = relative(triangle, point);
    let TrianglexN { a, b, c } = corners;
    let to_edge = to_nearest_edge(&corners);
    let (over_face, beside) = (gap(&corners, (b - a).cross(c - a)), gap(&corners, to_edge));
    let slack = (longest(&corners) + point.abs().max_element()) * SLACK + LEAST_SLACK;
    (over_face.max(beside) - slack).max(0.0)
}

#[inline(always)]
fn relative<L: Lanes>(triangle: &TrianglexN<L>, origin: Vec3xN<L>) -> TrianglexN<L> {
    TrianglexN::new(triangle.a - origin, triangle.b - origin, triangle.c - origin)
}

/// Returns a length that no corner exceeds.
#[inline(always)]
fn longest<L: Lanes>(TrianglexN { a, b, c }: &TrianglexN<L>) -> L {
    a.abs().max(b.abs()).max(c.abs()).element_sum()
}

/// Returns `axis` at unit length, or NaN if it is too short or too long to be of use.
#[inline(always)]
fn unit<L: Lanes>(axis: Vec3xN<L>) -> Vec3xN<L> {
    let square = axis.length_squared();
    axis * is_ordinary(square).select(L::splat(1.0) / square.sqrt(), f32::NAN)
}

#[inline(always)]
fn span<L: Lanes>(corners: &TrianglexN<L>, axis: Vec3xN<L>) -> (L, L) {
    let (a, b, c) = (corners.a.dot(axis), corners.b.dot(axis), corners.c.dot(axis));
    (a.min(b).min(c), a.max(b).max(c))
}

/// Returns how far the triangle is from the origin, as seen along `axis`.
#[inline(always)]
fn gap<L: Lanes>(corners: &TrianglexN<L>, axis: Vec3xN<L>) -> L {
    let (low, high) = span(corners, unit(axis));
    low.max(-high).max(0.0)
}

/// Returns the shortest way from the origin to an edge.
#[inline(always)]
fn to_nearest_edge<L: Lanes>(&TrianglexN { a, b, c }: &TrianglexN<L>) -> Vec3xN<L> {
    shorter(shorter(to_segment(a, b), to_segment(b, c)), to_segment(c, a))
}

#[inline(always)]
fn to_segment<L: Lanes>(from: Vec3xN<L>, to: Vec3xN<L>) -> Vec3xN<L> {
    let step = to - from;
    from + step * (-from.dot(step) / step.length_squared()).max(0.0).min(1.0)
}

#[inline(always)]
fn shorter<L: Lanes>(a: Vec3xN<L>, b: Vec3xN<L>) -> Vec3xN<L> {
    Vec3xN::select(a.length_squared().cmplt(b.length_squared()), a, b)
}
