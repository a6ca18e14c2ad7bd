//! The packet of rays in 2D.

use swathe_scalar::Ray2;

use crate::packet::packet;
use crate::{Aabb2xN, CirclexN, Lanes, RayxN, Vec2xN, f32x8};

/// A [`Ray2`] in each lane. Its methods give the bits of their namesakes there.
///
/// ```
/// # use swathe_scalar::{Circle, Ray2, Vec2};
/// # use swathe_simd::{LaneMask, Ray2x8};
/// let volley = Ray2x8::from_fn(|lane| Ray2 { origin: Vec2::X * lane as f32, direction: Vec2::Y });
/// let (distances, hits) = volley.intersect_circle(Circle::new(Vec2::Y * 9.0, 2.5).into());
/// assert_eq!((distances.to_array()[0], hits.bitmask()), (6.5, 0b111));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Ray2xN<L> {
    /// Where the rays start.
    pub origin: Vec2xN<L>,
    /// Their unit directions.
    pub direction: Vec2xN<L>,
}

/// Eight [`Ray2`]s. See [`Vec3x8`](crate::Vec3x8) for the instructions that it uses.
pub type Ray2x8 = Ray2xN<f32x8>;

packet!(Ray2xN of Ray2);

impl<L: Lanes> Ray2xN<L> {
    /// [`Ray2::point_at`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn point_at(self, distance: impl Into<L>) -> Vec2xN<L> {
        self.origin + self.direction * distance.into()
    }

    /// [`Ray2::closest_point`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn closest_point(self, point: Vec2xN<L>) -> Vec2xN<L> {
        self.lifted().closest_point(point.extend(0.0)).truncate()
    }

    /// [`Ray2::distance`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn distance(self, point: Vec2xN<L>) -> L {
        self.lifted().distance(point.extend(0.0))
    }

    /// [`Ray2::intersect_circle`] on each lane. The mask holds the lanes that hit.
    #[inline(always)]
    #[must_use]
    pub fn intersect_circle(self, circle: CirclexN<L>) -> (L, L::Mask) {
        self.lifted().intersect_sphere(circle.lifted())
    }

    /// [`Ray2::intersect_aabb`] on each lane. The mask holds the lanes that hit.
    #[inline(always)]
    #[must_use]
    pub fn intersect_aabb(self, aabb: Aabb2xN<L>) -> (L, L::Mask) {
        self.lifted().intersect_aabb(aabb.lifted())
    }

    #[inline(always)]
    fn lifted(self) -> RayxN<L> {
        RayxN { origin: self.origin.extend(0.0), direction: self.direction.extend(0.0) }
    }
}
