//! The packet of spheres.

use swathe_scalar::Sphere;

use crate::packet::packet;
use crate::{Lanes, Vec3xN, f32x8};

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
}
