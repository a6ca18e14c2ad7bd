//! The packet of spheres.

use swathe_scalar::{Aabb, Sphere, Vec3};

use crate::packet::packet;
use crate::{AabbxN, LaneMask, Lanes, Vec3xN, f32x8, math};

/// A [`Sphere`] in each lane. Its methods give the bits of their namesakes there.
///
/// ```
/// # use swathe_scalar::{Sphere, Vec3};
/// # use swathe_simd::Spherex8;
/// let beads = Spherex8::from_fn(|lane| Sphere::new(Vec3::X * lane as f32, 0.5));
/// assert_eq!(beads.lane(1).center, Vec3::X);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct SpherexN<L> {
    /// The middles.
    pub center: Vec3xN<L>,
    /// The radii.
    pub radius: L,
}

/// Eight [`Sphere`]s. See [`Vec3x8`](crate::Vec3x8) for the instructions that it uses.
pub type Spherex8 = SpherexN<f32x8>;

packet!(SpherexN of Sphere);

impl<L: Lanes> SpherexN<L> {
    /// Creates a packet from its middles and radii.
    #[inline(always)]
    #[must_use]
    pub const fn new(center: Vec3xN<L>, radius: L) -> Self {
        Self { center, radius }
    }

    /// [`Sphere::is_empty`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn is_empty(self) -> L::Mask {
        self.radius.cmplt(0.0)
    }

    /// [`Sphere::bounds`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn bounds(self) -> AabbxN<L> {
        let bounds = AabbxN::new(self.center - self.radius, self.center + self.radius);
        AabbxN::select(self.is_empty(), Aabb::EMPTY.into(), bounds)
    }

    /// [`Sphere::closest_point`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn closest_point(self, point: Vec3xN<L>) -> Vec3xN<L> {
        let (direction, distance) = (point - self.center).normalize_and_length();
        let radius = math::max(L::splat(0.0), self.radius);
        let closest =
            Vec3xN::select(distance.cmple(radius), point, self.center + direction * radius);
        Vec3xN::select(self.is_empty(), Vec3::NEG_INFINITY.into(), closest)
    }

    /// [`Sphere::distance`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn distance(self, point: Vec3xN<L>) -> L {
        let zero = L::splat(0.0);
        let gap = math::max(zero, point.distance(self.center) - math::max(zero, self.radius));
        self.is_empty().select(f32::INFINITY, gap)
    }
}
