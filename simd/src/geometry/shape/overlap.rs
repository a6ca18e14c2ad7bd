//! Whether spheres and boxes hold points, and whether they overlap.

use swathe_scalar::Vec3;
use swathe_scalar::shared::{TINY_SQUARE, are_precisely_within};
#[cfg(doc)]
use swathe_scalar::{Aabb, Sphere};

use super::precise::or_precise;
use crate::{AabbxN, LaneMask, Lanes, SpherexN, Vec3xN};

impl<L: Lanes> SpherexN<L> {
    /// [`Sphere::contains`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn contains(self, point: Vec3xN<L>) -> L::Mask {
        self.radius.cmpge(0.0) & are_within(self.center, point, self.radius, L::splat(0.0))
    }

    /// [`Sphere::overlaps`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn overlaps(self, other: Self) -> L::Mask {
        self.has_usable_radius()
            & other.has_usable_radius()
            & are_within(self.center, other.center, self.radius, other.radius)
    }

    /// [`Sphere::overlaps_aabb`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn overlaps_aabb(self, aabb: AabbxN<L>) -> L::Mask {
        self.has_usable_radius()
            & aabb.is_usable()
            & are_within(
                self.center,
                self.center.clamp(aabb.min, aabb.max),
                self.radius,
                L::splat(0.0),
            )
    }

    #[inline(always)]
    pub(super) fn has_usable_radius(self) -> L::Mask {
        self.radius.cmpge(0.0) & self.radius.cmplt(f32::INFINITY)
    }
}

impl<L: Lanes> AabbxN<L> {
    /// [`Aabb::contains`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn contains(self, point: Vec3xN<L>) -> L::Mask {
        let limit = Vec3xN::splat(Vec3::splat(f32::MAX));
        are_ordered((-limit).max(self.min), point) & are_ordered(point, limit.min(self.max))
    }

    /// [`Aabb::contains_aabb`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn contains_aabb(self, other: Self) -> L::Mask {
        other.is_usable() & are_ordered(self.min, other.min) & are_ordered(other.max, self.max)
    }

    /// [`Aabb::overlaps`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn overlaps(self, other: Self) -> L::Mask {
        self.is_usable()
            & other.is_usable()
            & are_ordered(self.min, other.max)
            & are_ordered(other.min, self.max)
    }

    /// [`Aabb::overlaps_sphere`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn overlaps_sphere(self, sphere: SpherexN<L>) -> L::Mask {
        sphere.overlaps_aabb(self)
    }

    #[inline(always)]
    pub(super) fn is_usable(self) -> L::Mask {
        are_ordered(self.min, self.max)
            & self.min.min_element().cmpgt(f32::NEG_INFINITY)
            & self.max.max_element().cmplt(f32::INFINITY)
    }
}

#[inline(always)]
fn are_ordered<L: Lanes>(low: Vec3xN<L>, high: Vec3xN<L>) -> L::Mask {
    low.x.cmple(high.x) & low.y.cmple(high.y) & low.z.cmple(high.z)
}

#[inline(always)]
fn are_within<L: Lanes>(a: Vec3xN<L>, b: Vec3xN<L>, a_radius: L, b_radius: L) -> L::Mask {
    let reach = a_radius + b_radius;
    let (distance_squared, reach_squared) = (a.distance_squared(b), reach * reach);
    let within = distance_squared.cmple(reach_squared);
    // NaN is not within at any precision, so it need not leave the lanes.
    let size = distance_squared + reach_squared;
    let rare = size.cmplt(TINY_SQUARE) | size.cmpeq(f32::INFINITY);
    if !rare.any() {
        return within;
    }
    let inputs = (a, b, a_radius, b_radius);
    let ones =
        or_precise::<L, _, _, L>(rare, within.select(1.0, 0.0), inputs, |(a, b, r, s), i| {
            f32::from(are_precisely_within(a.lane(i), b.lane(i), r.lane(i), s.lane(i)))
        });
    ones.cmpeq(1.0)
}
