//! The 2D vector.

mod angle;
mod sides;

use crate::Vec3;
use crate::algebra::operators::{array_conversions, vector_operators};

/// A point or a direction in 2D.
///
/// ```
/// # use swathe_scalar::Vec2;
/// let offset = Vec2::new(5.0, 5.0) - Vec2::new(2.0, 1.0);
/// assert_eq!(offset.length(), 5.0);
/// assert_eq!(offset.perp(), Vec2::new(-4.0, 3.0));
/// ```
#[doc(alias = "Vector2")]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Vec2 {
    /// The first component.
    pub x: f32,
    /// The second component.
    pub y: f32,
}

vector_operators!(Vec2 { x, y });
array_conversions!(Vec2, 2);

impl Vec2 {
    /// The unit vector along +X.
    pub const X: Self = Self::new(1.0, 0.0);
    /// The unit vector along +Y.
    pub const Y: Self = Self::new(0.0, 1.0);
    /// The unit vector along -X.
    pub const NEG_X: Self = Self::new(-1.0, 0.0);
    /// The unit vector along -Y.
    pub const NEG_Y: Self = Self::new(0.0, -1.0);
    /// The unit axes, in order.
    pub const AXES: [Self; 2] = [Self::X, Self::Y];

    /// Creates a vector from its components.
    #[inline]
    #[must_use]
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// Creates a vector with `value` in every component.
    #[inline]
    #[must_use]
    pub const fn splat(value: f32) -> Self {
        Self::new(value, value)
    }

    /// Creates a vector from `[x, y]`.
    #[inline]
    #[must_use]
    pub const fn from_array([x, y]: [f32; 2]) -> Self {
        Self { x, y }
    }

    /// Returns `[x, y]`.
    #[inline]
    #[must_use]
    pub const fn to_array(self) -> [f32; 2] {
        [self.x, self.y]
    }

    /// Appends a third component.
    #[inline]
    #[must_use]
    pub const fn extend(self, z: f32) -> Vec3 {
        Vec3::new(self.x, self.y, z)
    }

    /// Returns the sum of the components.
    #[inline]
    #[must_use]
    pub fn element_sum(self) -> f32 {
        self.x + self.y
    }

    /// Returns the vector turned a quarter turn, from +X towards +Y.
    #[doc(alias = "Perpendicular")]
    #[inline]
    #[must_use]
    pub const fn perp(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// Returns `self.perp().dot(rhs)`, the 2D cross product: positive if `rhs` is anticlockwise
    /// of `self`, with +Y up.
    #[doc(alias = "cross", alias = "wedge")]
    #[inline]
    #[must_use]
    pub fn perp_dot(self, rhs: Self) -> f32 {
        self.x * rhs.y - self.y * rhs.x
    }
}
