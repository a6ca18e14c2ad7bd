//! The packet of rays. What they hit is in `cast.rs`.

use swathe_scalar::Ray;

use crate::algebra::vector::length::per_square;
use crate::packet::packet;
use crate::{Lanes, Vec3xN, f32x8, math};

/// A [`Ray`] in each lane. Its methods give the bits of their namesakes there.
///
/// ```
/// # use swathe_scalar::{Ray, Sphere, Vec3};
/// # use swathe_simd::{LaneMask, Rayx8};
/// let volley = Rayx8::from_fn(|lane| Ray { origin: Vec3::X * lane as f32, direction: Vec3::Z });
/// let (distances, hits) = volley.intersect_sphere(Sphere::new(Vec3::Z * 9.0, 2.5).into());
/// assert_eq!((distances.to_array()[0], hits.bitmask()), (6.5, 0b111));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct RayxN<L> {
    /// Where the rays start.
    pub origin: Vec3xN<L>,
    /// Their directions.
    pub direction: Vec3xN<L>,
}

/// Eight [`Ray`]s. See [`Vec3x8`](crate::Vec3x8) for the instructions that it uses.
pub type Rayx8 = RayxN<f32x8>;

packet!(RayxN of Ray);

impl<L: Lanes> RayxN<L> {
    /// [`Ray::point_at`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn point_at(self, distance: impl Into<L>) -> Vec3xN<L> {
        self.origin + self.direction * distance.into()
    }

    /// [`Ray::closest_point`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn closest_point(self, point: Vec3xN<L>) -> Vec3xN<L> {
        self.point_at(self.nearest_to(point))
    }

    /// [`Ray::distance`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn distance(self, point: Vec3xN<L>) -> L {
        (point - self.origin).distance(self.direction * self.nearest_to(point))
    }

    #[inline(always)]
    fn nearest_to(self, point: Vec3xN<L>) -> L {
        let along = (point - self.origin).dot(self.direction) * per_square::<L, _>(self.direction);
        math::max(L::splat(0.0), along)
    }
}
