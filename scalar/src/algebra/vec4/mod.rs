//! The 4D vector.

use crate::Vec3;
use crate::algebra::operators::{array_conversions, vector_operators};

/// A 4D vector: a homogeneous point, or a column of a [`Mat4`](crate::Mat4).
///
/// ```
/// # use swathe_scalar::{Vec3, Vec4};
/// let clip = Vec4::new(2.0, 4.0, 1.0, 2.0);
/// assert_eq!(clip.truncate() / clip.w, Vec3::new(1.0, 2.0, 0.5));
/// ```
#[doc(alias = "Vector4")]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Vec4 {
    /// The first component.
    pub x: f32,
    /// The second component.
    pub y: f32,
    /// The third component.
    pub z: f32,
    /// The fourth component.
    pub w: f32,
}

vector_operators!(Vec4 { x, y, z, w });
array_conversions!(Vec4, 4);

impl Vec4 {
    /// The unit vector along +X.
    pub const X: Self = Self::new(1.0, 0.0, 0.0, 0.0);
    /// The unit vector along +Y.
    pub const Y: Self = Self::new(0.0, 1.0, 0.0, 0.0);
    /// The unit vector along +Z.
    pub const Z: Self = Self::new(0.0, 0.0, 1.0, 0.0);
    /// The unit vector along +W.
    pub const W: Self = Self::new(0.0, 0.0, 0.0, 1.0);
    /// The unit vector along -X.
    pub const NEG_X: Self = Self::new(-1.0, 0.0, 0.0, 0.0);
    /// The unit vector along -Y.
    pub const NEG_Y: Self = Self::new(0.0, -1.0, 0.0, 0.0);
    /// The unit vector along -Z.
    pub const NEG_Z: Self = Self::new(0.0, 0.0, -1.0, 0.0);
    /// The unit vector along -W.
    pub const NEG_W: Self = Self::new(0.0, 0.0, 0.0, -1.0);
    /// The unit axes, in order.
    pub const AXES: [Self; 4] = [Self::X, Self::Y, Self::Z, Self::W];

    /// Creates a vector from its components.
    #[inline]
    #[must_use]
    pub const fn new(x: f32, y: f32, z: f32, w: f32) -> Self {
        Self { x, y, z, w }
    }

    /// Creates a vector with `value` in every component.
    #[inline]
    #[must_use]
    pub const fn splat(value: f32) -> Self {
        Self::new(value, value, value, value)
    }

    /// Creates a vector from `[x, y, z, w]`.
    #[inline]
    #[must_use]
    pub const fn from_array([x, y, z, w]: [f32; 4]) -> Self {
        Self { x, y, z, w }
    }

    /// Returns `[x, y, z, w]`.
    #[inline]
    #[must_use]
    pub const fn to_array(self) -> [f32; 4] {
        [self.x, self.y, self.z, self.w]
    }

    /// Drops `w`.
    #[inline]
    #[must_use]
    pub const fn truncate(self) -> Vec3 {
        Vec3::new(self.x, self.y, self.z)
    }

    /// Returns the sum of the components.
    #[inline]
    #[must_use]
    pub fn element_sum(self) -> f32 {
        // This order takes two additions in a 128-bit register.
        (self.x + self.z) + (self.y + self.w)
    }
}
