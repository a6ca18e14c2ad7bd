//! The sphere.

use bytemuck::{Pod, Zeroable};

use crate::Vec3;

/// A solid ball.
///
/// ```
/// # use swathe_scalar::{Sphere, Vec3};
/// assert_eq!(Sphere::new(Vec3::Y, 2.0).radius, 2.0);
/// ```
#[doc(alias = "BoundingSphere")]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub struct Sphere {
    /// The middle.
    pub center: Vec3,
    /// The distance from the middle to the surface.
    pub radius: f32,
}

impl Sphere {
    /// Creates a sphere.
    #[inline]
    #[must_use]
    pub const fn new(center: Vec3, radius: f32) -> Self {
        Self { center, radius }
    }
}
