//! The plane.

use bytemuck::{Pod, Zeroable};

use crate::Vec3;

/// The points `p` for which `normal.dot(p) + d` is zero.
///
/// ```
/// # use swathe_scalar::{Plane, Vec3};
/// let water = Plane { normal: Vec3::Y, d: -2.0 };
/// assert_eq!(water.signed_distance(Vec3::new(7.0, 0.5, 1.0)), -1.5);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub struct Plane {
    /// The unit vector that points to the plane's front.
    pub normal: Vec3,
    /// The signed distance of the origin from the plane.
    #[doc(alias = "distance")]
    pub d: f32,
}

impl Plane {
    /// Returns how far `point` is in front of the plane: a negative number if it is behind.
    #[doc(alias = "GetDistanceToPoint")]
    #[inline]
    #[must_use]
    pub fn signed_distance(self, point: Vec3) -> f32 {
        self.normal.dot(point) + self.d
    }
}
