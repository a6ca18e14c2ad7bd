//! The rotation quaternion.

mod aim;
mod algebra;
mod axes;
mod axis_angle;
pub(crate) mod coefficients;
mod euler;
mod interpolation;

use crate::algebra::operators::array_conversions;

/// A rotation, as a quaternion of unit length.
///
/// ```
/// # use swathe_scalar::{Quat, Vec3};
/// let quarter_turn = Quat::from_rotation_y(90_f32.to_radians());
/// assert!((quarter_turn * Vec3::Z).abs_diff_eq(Vec3::X, 1e-6));
///
/// let halfway = Quat::IDENTITY.slerp(quarter_turn, 0.5);
/// assert!((halfway * halfway).angle_between(quarter_turn) < 1e-6);
/// ```
#[doc(alias = "Quaternion")]
#[derive(Clone, Copy, Debug, PartialEq)]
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
}

impl Default for Quat {
    #[inline]
    fn default() -> Self {
        Self::IDENTITY
    }
}
