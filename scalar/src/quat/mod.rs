//! The rotation quaternion.

mod algebra;
mod axes;

use bytemuck::{Pod, Zeroable};

use crate::operators::array_conversions;
use crate::{Vec3, math};

/// A rotation, as a quaternion of unit length.
///
/// ```
/// # use swathe_scalar::{Mat4, Quat, Vec3};
/// let quarter_turn = Quat::from_rotation_y(90_f32.to_radians());
/// let turned = Mat4::from_quat(quarter_turn).transform_vector3(Vec3::Z);
/// assert!((turned - Vec3::X).length() < 1e-6);
/// ```
#[doc(alias = "Quaternion")]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Quat {
    /// The first component of the vector part.
    pub x: f32,
    /// The second component of the vector part.
    pub y: f32,
    /// The third component of the vector part.
    pub z: f32,
    /// The scalar part.
    pub w: f32,
}

array_conversions!(Quat, 4);

impl Quat {
    /// No rotation.
    pub const IDENTITY: Self = Self::from_xyzw(0.0, 0.0, 0.0, 1.0);

    /// Creates a quaternion from its components, without normalizing them.
    #[inline]
    #[must_use]
    pub const fn from_xyzw(x: f32, y: f32, z: f32, w: f32) -> Self {
        Self { x, y, z, w }
    }

    /// Creates a quaternion from `[x, y, z, w]`, without normalizing it.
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

    /// Creates a rotation about `axis`, which may have any length. A zero axis gives the identity.
    #[doc(alias = "AngleAxis")]
    #[inline]
    #[must_use]
    pub fn from_axis_angle(axis: Vec3, angle: f32) -> Self {
        let Some(axis) = axis.try_normalize() else { return Self::IDENTITY };
        let (sin, cos) = math::sin_cos(angle * 0.5);
        Self::from_xyzw(axis.x * sin, axis.y * sin, axis.z * sin, cos)
    }

    /// Creates a rotation about X, which turns +Y towards +Z.
    #[inline]
    #[must_use]
    pub fn from_rotation_x(angle: f32) -> Self {
        let (sin, cos) = math::sin_cos(angle * 0.5);
        Self::from_xyzw(sin, 0.0, 0.0, cos)
    }

    /// Creates a rotation about Y, which turns +Z towards +X.
    #[inline]
    #[must_use]
    pub fn from_rotation_y(angle: f32) -> Self {
        let (sin, cos) = math::sin_cos(angle * 0.5);
        Self::from_xyzw(0.0, sin, 0.0, cos)
    }

    /// Creates a rotation about Z, which turns +X towards +Y.
    #[inline]
    #[must_use]
    pub fn from_rotation_z(angle: f32) -> Self {
        let (sin, cos) = math::sin_cos(angle * 0.5);
        Self::from_xyzw(0.0, 0.0, sin, cos)
    }
}

impl Default for Quat {
    #[inline]
    fn default() -> Self {
        Self::IDENTITY
    }
}
