//! A sphere or a capsule against any convex shape: distances, overlaps and casts.
//!
//! Every shape here is a *hull* with a radius around it. The hull is a segment, a triangle or a box,
//! and each knows just one hard thing: where it is nearest to a segment. The distance between two
//! shapes is that between their hulls, less the radii, and a cast is a search for where it is zero.
//!
//! All of it is in `f64`, measured from the capsule's first end, and rounded once.

mod block;
mod hull;
mod sweep;

pub(super) use block::Block;
pub(super) use hull::Hull;
use hull::{Face, Gap, Stick};

use super::precise::Precise;
use crate::{Aabb, Capsule, Obb, Sphere, Triangle, Vec3, math};

/// Where a sphere or a capsule meets a target, or comes nearest to it.
///
/// ```
/// # use swathe_scalar::{Sphere, Triangle, Vec3};
/// let floor = Triangle::new(Vec3::ZERO, Vec3::Z * 9.0, Vec3::X * 9.0);
/// let sunk = Sphere::new(Vec3::new(1.0, 0.25, 1.0), 1.0).contact(floor).unwrap();
/// assert_eq!(sunk.normal * -sunk.distance, Vec3::Y * 0.75);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    /// For a cast, how far the shape moved. Otherwise the gap between the shapes, which is negative
    /// if they overlap.
    pub distance: f32,
    /// The point of the target.
    pub point: Vec3,
    /// The unit vector that leads away from the target there.
    pub normal: Vec3,
}

/// A shape that a [`Sphere`] or a [`Capsule`] can be cast at and measured against: a [`Triangle`], an
/// [`Aabb`], an [`Obb`], a [`Sphere`] or a [`Capsule`]. A triangle of no area counts as its edges.
///
/// ```
/// # use swathe_scalar::{Convex, Sphere, Vec3};
/// fn is_in_blast(shape: impl Convex) -> bool {
///     Sphere::new(Vec3::ZERO, 5.0).distance_to(shape) == 0.0
/// }
/// assert!(is_in_blast(Sphere::new(Vec3::X * 6.0, 1.0)));
/// ```
#[expect(private_bounds, reason = "it seals the trait")]
pub trait Convex: Copy + Rounded {}

trait Rounded {
    /// Returns the hull as measured from `origin`, and the radius around it, unless the shape is
    /// empty or not finite.
    fn parts(self, origin: Vec3) -> Option<(impl Hull, f32)>;
}

macro_rules! convex {
    ($($shape:ident: |$this:ident, $origin:ident| $parts:expr;)+) => {$(
        impl Convex for $shape {}

        impl Rounded for $shape {
            #[inline(always)]
            fn parts(self, $origin: Vec3) -> Option<(impl Hull, f32)> {
                let $this = self;
                $parts
            }
        }
    )+};
}

convex! {
    Triangle: |triangle, origin| Some((Face::new(triangle, origin)?, 0.0));
    Aabb: |aabb, origin| Some((Block::of_aabb(aabb, origin)?, 0.0));
    Obb: |obb, origin| Some((Block::of_obb(obb, origin)?, 0.0));
    Sphere: |sphere, origin| Capsule::from(sphere).parts(origin);
    Capsule: |it, origin| it.is_usable().then(|| (Stick::new(it.axis(), origin), it.radius));
}

impl Capsule {
    /// Moves the capsule along `direction`, which may have any length, and returns where it first
    /// meets `target` within `max_distance`, which may be infinite.
    ///
    /// A capsule that overlaps the target from the start hits it at 0, with the normal that leads
    /// out. One that only touches it is free to slide along it or to leave, and one that only grazes
    /// it passes. So nothing catches on the seams of a flat floor.
    ///
    /// Touching allows for rounded positions. It reaches a depth of `3e-7` of the sum of the capsule's
    /// largest coordinate and the distance moved, plus `2e-5` of the radii, and never twice that.
    /// Otherwise the distance is within `2e-7` of the sum of itself and the radii.
    #[doc(alias = "CapsuleCast", alias = "sweep", alias = "time_of_impact")]
    #[inline]
    #[must_use]
    pub fn cast(self, direction: Vec3, max_distance: f32, target: impl Convex) -> Option<Contact> {
        if !(direction.is_finite() && max_distance >= 0.0) {
            return None;
        }
        self.against(target)?.sweep(Precise::of(direction), math::min(max_distance, f32::MAX))
    }

    /// Returns where the capsule is nearest to `target`, unless one of them is empty or not finite.
    ///
    /// If they overlap, the distance is negative, and `normal * -distance` is the shortest move that
    /// takes the capsule out. Each number is worked out in `f64` and rounded once.
    #[doc(alias = "ComputePenetration", alias = "signed_distance")]
    #[inline]
    #[must_use]
    pub fn contact(self, target: impl Convex) -> Option<Contact> {
        Some(self.against(target)?.contact())
    }

    /// Returns the gap between the capsule and `target`, as [`contact`](Self::contact) finds it. It
    /// is 0 if they overlap, and infinite if one of them is empty or not finite.
    #[inline]
    #[must_use]
    pub fn distance_to(self, target: impl Convex) -> f32 {
        self.against(target).map_or(f32::INFINITY, |pair| math::max(pair.clearance() as f32, 0.0))
    }

    /// Returns whether the capsule overlaps or touches `target`: whether
    /// [`distance_to`](Self::distance_to) is 0.
    #[doc(alias = "CheckCapsule")]
    #[inline]
    #[must_use]
    pub fn overlaps(self, target: impl Convex) -> bool {
        self.distance_to(target) == 0.0
    }

    #[inline(always)]
    fn against(self, target: impl Convex) -> Option<Pair<impl Hull>> {
        let (hull, padding) = target.parts(self.a).filter(|_| self.is_usable())?;
        let (axis, padding) = (Precise::between(self.a, self.b), f64::from(padding));
        Some(Pair { origin: self.a, axis, hull, padding, reach: f64::from(self.radius) + padding })
    }
}

impl Sphere {
    /// Moves the sphere along `direction`, and returns where it first meets `target`, as
    /// [`Capsule::cast`] does.
    #[doc(alias = "SphereCast")]
    #[inline]
    #[must_use]
    pub fn cast(self, direction: Vec3, max_distance: f32, target: impl Convex) -> Option<Contact> {
        Capsule::from(self).cast(direction, max_distance, target)
    }

    /// Returns where the sphere is nearest to `target`, as [`Capsule::contact`] does.
    #[inline]
    #[must_use]
    pub fn contact(self, target: impl Convex) -> Option<Contact> {
        Capsule::from(self).contact(target)
    }

    /// Returns the gap between the sphere and `target`, as [`Capsule::distance_to`] does.
    #[inline]
    #[must_use]
    pub fn distance_to(self, target: impl Convex) -> f32 {
        Capsule::from(self).distance_to(target)
    }
}

impl Triangle {
    /// Returns whether the triangle overlaps or touches the box, worked out in `f64`. A shape that is
    /// empty or not finite overlaps nothing.
    #[inline]
    #[must_use]
    pub fn overlaps_aabb(self, aabb: Aabb) -> bool {
        let (Some(face), Some(block)) = (Face::new(self, self.a), Block::of_aabb(aabb, self.a))
        else {
            return false;
        };
        let overlap_along = |axis: Precise| {
            let (own, other) = (face.span(axis), block.span(axis));
            own.0 <= other.1 && other.0 <= own.1
        };
        // If they are apart, that shows along an axis of the box, or at right angles to two edges.
        let (edges @ [u, v, _], axes) = (face.edges(), block.edges());
        let bounds = Aabb::new(self.a.min(self.b).min(self.c), self.a.max(self.b).max(self.c));
        bounds.overlaps(aabb)
            && overlap_along(u.cross(v))
            && edges.iter().all(|edge| axes.iter().all(|&axis| overlap_along(edge.cross(axis))))
    }
}

/// A capsule and its target.
struct Pair<H> {
    /// The capsule's first end, from which the rest is measured.
    origin: Vec3,
    /// The way to its other end.
    axis: Precise,
    hull: H,
    /// The target's radius.
    padding: f64,
    /// The sum of the radii.
    reach: f64,
}

impl<H: Hull> Pair<H> {
    /// Returns a length that is nothing but rounding, once the capsule has moved so far.
    #[inline(always)]
    fn noise(&self, moved: f64) -> f64 {
        (self.axis.largest() + self.reach + moved) * 1e-12
    }

    /// Returns the gap between the surfaces, as long as the hulls do not meet.
    #[inline(always)]
    fn clearance(&self) -> f64 {
        self.beyond_reach(self.hull.nearest(Precise::ZERO, self.axis).offset.length())
    }

    #[inline(always)]
    fn beyond_reach(&self, apart: f64) -> f64 {
        if (apart - self.reach).abs() <= self.noise(0.0) { 0.0 } else { apart - self.reach }
    }

    #[inline]
    fn contact(&self) -> Contact {
        let Gap { point, offset } = self.hull.nearest(Precise::ZERO, self.axis);
        let apart = offset.length();
        if apart > self.noise(0.0) {
            return self.report(self.beyond_reach(apart), point, offset * (1.0 / apart));
        }
        let (depth, normal) = self.way_out();
        self.report(0.0 - (depth + self.reach), point, normal)
    }

    /// Returns the shortest move that parts hulls which meet. It is at right angles to two edges.
    #[cold]
    #[inline]
    fn way_out(&self) -> (f64, Precise) {
        let ([u, v, w], axis) = (self.hull.edges(), self.axis);
        let mut best = (f64::INFINITY, Precise::new(0.0, 1.0, 0.0));
        for (first, second) in [(u, v), (v, w), (w, u), (u, axis), (v, axis), (w, axis)] {
            let Some(normal) = first.cross(second).unit() else { continue };
            let ((low, high), along) = (self.hull.span(normal), axis.dot(normal));
            for way in [(high - along.min(0.0), normal), (along.max(0.0) - low, -normal)] {
                best = if way.0 < best.0 { way } else { best };
            }
        }
        (if best.0 > 0.0 { best.0 } else { 0.0 }, best.1)
    }

    #[inline(always)]
    fn report(&self, distance: f64, on_hull: Precise, normal: Precise) -> Contact {
        let point = Precise::of(self.origin) + (on_hull + normal * self.padding);
        // Adding zero turns -0 into 0.
        Contact {
            distance: distance as f32,
            point: point.rounded(),
            normal: normal.rounded() + 0.0,
        }
    }
}
