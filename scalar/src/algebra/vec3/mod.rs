//! The 3D vector.

mod angle;
mod arc;
mod sides;

use crate::algebra::operators::{array_conversions, vector_operators};
use crate::{Vec2, Vec4};

/// A point or a direction in 3D.
///
/// ```
/// # use swathe_scalar::Vec3;
/// let offset = Vec3::new(5.0, 0.0, 5.0) - Vec3::new(2.0, 0.0, 1.0);
/// assert_eq!(offset.length(), 5.0);
/// assert_eq!(Vec3::Z.cross(offset), 3.0 * Vec3::Y);
/// ```
#[doc(alias = "Vector3")]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Vec3 {
    /// The first component.
    pub x: f32,
    /// The second component.
    pub y: f32,
    /// The third component.
    pub z: f32,
}

vector_operators!(Vec3 { x, y, z });
array_conversions!(Vec3, 3);

impl Vec3 {
    /// The unit vector along +X.
    pub const X: Self = Self::new(1.0, 0.0, 0.0);
    /// The unit vector along +Y.
    pub const Y: Self = Self::new(0.0, 1.0, 0.0);
    /// The unit vector along +Z.
    pub const Z: Self = Self::new(0.0, 0.0, 1.0);
    /// The unit vector along -X.
    pub const NEG_X: Self = Self::new(-1.0, 0.0, 0.0);
    /// The unit vector along -Y.
    pub const NEG_Y: Self = Self::new(0.0, -1.0, 0.0);
    /// The unit vector along -Z.
    pub const NEG_Z: Self = Self::new(0.0, 0.0, -1.0);
    /// The unit axes, in order.
    pub const AXES: [Self; 3] = [Self::X, Self::Y, Self::Z];

    /// Creates a vector from its components.
    #[inline]
    #[must_use]
    pub const fn new(x: f32, y: f32, z: f32) -> Self {
        Self { x, y, z }
    }

    /// Creates a vector with `value` in every component.
    #[inline]
    #[must_use]
    pub const fn splat(value: f32) -> Self {
        Self::new(value, value, value)
    }

    /// Creates a vector from `[x, y, z]`.
    #[inline]
    #[must_use]
    pub const fn from_array([x, y, z]: [f32; 3]) -> Self {
        Self { x, y, z }
    }

    /// Returns `[x, y, z]`.
    #[inline]
    #[must_use]
    pub const fn to_array(self) -> [f32; 3] {
        [self.x, self.y, self.z]
    }

    /// Appends a fourth component.
    #[inline]
    #[must_use]
    pub const fn extend(self, w: f32) -> Vec4 {
        Vec4::new(self.x, self.y, self.z, w)
    }

    /// Drops `z`.
    #[inline]
    #[must_use]
    pub const fn truncate(self) -> Vec2 {
        Vec2::new(self.x, self.y)
    }

    /// Returns the sum of the components.
    #[inline]
    #[must_use]
    pub fn element_sum(self) -> f32 {
        self.x + self.y + self.z
    }

    /// Returns the cross product: `X.cross(Y)` is `Z`.
    #[inline]
    #[must_use]
    pub fn cross(self, rhs: Self) -> Self {
        Self::new(
            self.y * rhs.z - self.z * rhs.y,
            self.z * rhs.x - self.x * rhs.z,
            self.x * rhs.y - self.y * rhs.x,
        )
    }

    /// Returns a vector at right angles to this one, and from 0.7 to 1 times as long.
    #[inline]
    #[must_use]
    pub fn any_orthogonal_vector(self) -> Self {
        if self.x.abs() > self.y.abs() {
            Self::new(-self.z, 0.0, self.x)
        } else {
            Self::new(0.0, self.z, -self.y)
        }
    }

    /// Returns a unit vector at right angles to this one, which may have any length. A vector that
    /// is zero or not finite gives +Y.
    #[inline]
    #[must_use]
    pub fn any_orthonormal_vector(self) -> Self {
        self.any_orthogonal_vector().normalize_or(Self::Y)
    }
}
