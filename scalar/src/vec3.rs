//! The 3D vector.

use bytemuck::{Pod, Zeroable};

use crate::math::coefficients::{GROW, SHRINK, TINY_SQUARE};
use crate::math::damp::{Damping, Rate};
use crate::operators::{array_conversions, vector_operators};
use crate::{Vec4, math};

/// A point or a direction in 3D.
///
/// ```
/// # use swathe_scalar::Vec3;
/// let offset = Vec3::new(5.0, 0.0, 5.0) - Vec3::new(2.0, 0.0, 1.0);
/// assert_eq!(offset.length(), 5.0);
/// assert_eq!(Vec3::Z.cross(offset), 3.0 * Vec3::Y);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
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
    /// All zeros.
    pub const ZERO: Self = Self::splat(0.0);
    /// All ones.
    pub const ONE: Self = Self::splat(1.0);
    /// All positive infinity.
    pub const INFINITY: Self = Self::splat(f32::INFINITY);
    /// All negative infinity.
    pub const NEG_INFINITY: Self = Self::splat(f32::NEG_INFINITY);
    /// The unit vector along +X.
    pub const X: Self = Self::new(1.0, 0.0, 0.0);
    /// The unit vector along +Y.
    pub const Y: Self = Self::new(0.0, 1.0, 0.0);
    /// The unit vector along +Z.
    pub const Z: Self = Self::new(0.0, 0.0, 1.0);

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

    /// Returns whether no component is infinite or NaN.
    #[inline]
    #[must_use]
    pub fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite() && self.z.is_finite()
    }

    /// Returns the [`math::min`] of each pair of components.
    #[inline]
    #[must_use]
    pub fn min(self, rhs: Self) -> Self {
        Self::new(math::min(self.x, rhs.x), math::min(self.y, rhs.y), math::min(self.z, rhs.z))
    }

    /// Returns the [`math::max`] of each pair of components.
    #[inline]
    #[must_use]
    pub fn max(self, rhs: Self) -> Self {
        Self::new(math::max(self.x, rhs.x), math::max(self.y, rhs.y), math::max(self.z, rhs.z))
    }

    /// Returns the dot product.
    #[inline]
    #[must_use]
    pub fn dot(self, rhs: Self) -> f32 {
        self.x * rhs.x + self.y * rhs.y + self.z * rhs.z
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

    /// Returns the squared length.
    #[doc(alias = "sqrMagnitude")]
    #[inline]
    #[must_use]
    pub fn length_squared(self) -> f32 {
        self.dot(self)
    }

    /// Returns the length, even where its square would overflow or underflow.
    #[doc(alias = "magnitude")]
    #[inline]
    #[must_use]
    pub fn length(self) -> f32 {
        let scale = self.scale_for_squaring();
        math::sqrt((self * scale).length_squared()) / scale
    }

    /// Returns the unit vector in this direction, or `None` if the vector is zero or not finite.
    #[inline]
    #[must_use]
    pub fn try_normalize(self) -> Option<Self> {
        let scaled = self * self.scale_for_squaring();
        let length = math::sqrt(scaled.length_squared());
        (length > 0.0 && length.is_finite()).then(|| scaled / length)
    }

    /// Returns a power of two that makes this vector safe to square.
    #[inline]
    fn scale_for_squaring(self) -> f32 {
        match self.length_squared() {
            ..TINY_SQUARE => GROW,
            f32::INFINITY => SHRINK,
            _ => 1.0,
        }
    }

    /// Applies [`math::damp`] to each component.
    #[inline]
    #[must_use]
    pub fn damp(self, target: Self, sharpness: f32, dt: f32) -> Self {
        self.damp_by(target, Damping::new(Rate::Sharpness, sharpness, dt))
    }

    /// Applies [`math::damp_half_life`] to each component.
    #[inline]
    #[must_use]
    pub fn damp_half_life(self, target: Self, half_life: f32, dt: f32) -> Self {
        self.damp_by(target, Damping::new(Rate::HalfLife, half_life, dt))
    }

    #[inline]
    fn damp_by(self, target: Self, step: Option<Damping>) -> Self {
        let Some(step) = step else { return self };
        Self::new(
            step.apply(self.x, target.x),
            step.apply(self.y, target.y),
            step.apply(self.z, target.z),
        )
    }
}
