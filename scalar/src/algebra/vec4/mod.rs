//! The 4D vector.

use crate::algebra::operators::{array_conversions, vector_operators};
use crate::algebra::vector::Vector;
use crate::{Vec3, math};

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
    /// All zeros.
    pub const ZERO: Self = Self::splat(0.0);
    /// All ones.
    pub const ONE: Self = Self::splat(1.0);
    /// All minus one.
    pub const NEG_ONE: Self = Self::splat(-1.0);
    /// All positive infinity.
    pub const INFINITY: Self = Self::splat(f32::INFINITY);
    /// All negative infinity.
    pub const NEG_INFINITY: Self = Self::splat(f32::NEG_INFINITY);
    /// All NaN.
    pub const NAN: Self = Self::splat(f32::NAN);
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

    /// Returns whether no component is infinite or NaN.
    #[inline]
    #[must_use]
    pub fn is_finite(self) -> bool {
        self.all(f32::is_finite)
    }

    /// Returns whether any component is NaN.
    #[inline]
    #[must_use]
    pub fn is_nan(self) -> bool {
        !self.all(|component| !component.is_nan())
    }

    /// Returns whether each component is within `max_abs_diff` of its twin in `rhs`. NaN and
    /// infinity are near nothing.
    #[inline]
    #[must_use]
    pub fn abs_diff_eq(self, rhs: Self, max_abs_diff: f32) -> bool {
        (self - rhs).all(|gap| gap.abs() <= max_abs_diff)
    }

    /// Returns the magnitude of each component.
    #[inline]
    #[must_use]
    pub fn abs(self) -> Self {
        self.map(f32::abs)
    }

    /// Returns the [`math::min`] of each pair of components.
    #[inline]
    #[must_use]
    pub fn min(self, rhs: Self) -> Self {
        self.zip(rhs, math::min)
    }

    /// Returns the [`math::max`] of each pair of components.
    #[inline]
    #[must_use]
    pub fn max(self, rhs: Self) -> Self {
        self.zip(rhs, math::max)
    }

    /// Applies [`math::clamp`] to each component.
    #[inline]
    #[must_use]
    pub fn clamp(self, min: Self, max: Self) -> Self {
        max.min(min.max(self))
    }

    /// Applies [`math::floor`] to each component.
    #[inline]
    #[must_use]
    pub fn floor(self) -> Self {
        self.map(math::floor)
    }

    /// Applies [`math::ceil`] to each component.
    #[inline]
    #[must_use]
    pub fn ceil(self) -> Self {
        self.map(math::ceil)
    }

    /// Applies [`math::round`] to each component.
    #[inline]
    #[must_use]
    pub fn round(self) -> Self {
        self.map(math::round)
    }

    /// Returns the least component, by [`math::min`] from `x` on.
    #[inline]
    #[must_use]
    pub fn min_element(self) -> f32 {
        self.reduce(math::min)
    }

    /// Returns the greatest component, by [`math::max`] from `x` on.
    #[inline]
    #[must_use]
    pub fn max_element(self) -> f32 {
        self.reduce(math::max)
    }

    /// Returns the sum of the components.
    #[inline]
    #[must_use]
    pub fn element_sum(self) -> f32 {
        // This order takes two additions in a 128-bit register.
        (self.x + self.z) + (self.y + self.w)
    }

    /// Returns the dot product.
    #[inline]
    #[must_use]
    pub fn dot(self, rhs: Self) -> f32 {
        (self * rhs).element_sum()
    }
}
