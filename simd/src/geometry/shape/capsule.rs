//! The packets of capsules and turned boxes.

use swathe_scalar::{Aabb, Capsule, Obb};

use crate::packet::packet;
use crate::{AabbxN, Lanes, QuatxN, SpherexN, Vec3xN, f32x8};

/// A [`Capsule`] in each lane. Its methods give the bits of their namesakes there.
///
/// ```
/// # use swathe_scalar::{Capsule, Sphere, Vec3};
/// # use swathe_simd::{Capsulex8, LaneMask, Spherex8};
/// let blade = Capsulex8::splat(Capsule::new(Vec3::ZERO, Vec3::X * 2.0, 0.25));
/// let heads = Spherex8::from_fn(|lane| Sphere::new(Vec3::X * lane as f32, 0.25));
/// assert_eq!(blade.overlaps(heads).bitmask(), 0b111);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct CapsulexN<L> {
    /// The centres of the first ends.
    pub a: Vec3xN<L>,
    /// The centres of the other ends.
    pub b: Vec3xN<L>,
    /// The radii.
    pub radius: L,
}

/// Eight [`Capsule`]s. See [`Vec3x8`](crate::Vec3x8) for the instructions that it uses.
pub type Capsulex8 = CapsulexN<f32x8>;

packet!(CapsulexN of Capsule);

impl<L: Lanes> CapsulexN<L> {
    /// Creates a packet from its fields.
    #[inline(always)]
    #[must_use]
    pub const fn new(a: Vec3xN<L>, b: Vec3xN<L>, radius: L) -> Self {
        Self { a, b, radius }
    }

    /// [`Capsule::bounds`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn bounds(self) -> AabbxN<L> {
        let bounds =
            AabbxN::new(self.a.min(self.b) - self.radius, self.a.max(self.b) + self.radius);
        AabbxN::select(self.radius.cmplt(0.0), Aabb::EMPTY.into(), bounds)
    }
}

impl<L: Lanes> From<SpherexN<L>> for CapsulexN<L> {
    #[inline(always)]
    fn from(SpherexN { center, radius }: SpherexN<L>) -> Self {
        Self::new(center, center, radius)
    }
}

/// An [`Obb`] in each lane.
///
/// ```
/// # use swathe_scalar::{Obb, Quat, Ray, Vec3};
/// # use swathe_simd::{LaneMask, Obbx8, Rayx8};
/// let crates = Obbx8::from_fn(|lane| Obb::new(Vec3::Y * lane as f32, Vec3::ONE, Quat::IDENTITY));
/// let shot = Rayx8::splat(Ray { origin: Vec3::X * 9.0, direction: -Vec3::X });
/// assert_eq!(shot.intersect_obb(crates).1.bitmask(), 0b11);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct ObbxN<L> {
    /// The middles.
    pub center: Vec3xN<L>,
    /// How they are turned.
    pub rotation: QuatxN<L>,
    /// Half the lengths of their edges.
    pub half_size: Vec3xN<L>,
}

/// Eight [`Obb`]s. See [`Vec3x8`](crate::Vec3x8) for the instructions that it uses.
pub type Obbx8 = ObbxN<f32x8>;

packet!(ObbxN of Obb);
