//! A rotation as the three axes that it produces.

use super::Quat;
use crate::algebra::vector::thresholds::UNIT_SLACK;
use crate::{Mat3, Vec3};

impl Quat {
    /// Creates the rotation that takes +X, +Y and +Z to these axes.
    ///
    /// Axes that are scaled, mirrored or sheared take longer, and give [`from_mat3`](Self::from_mat3) of
    /// them as columns. Zeros give the identity.
    #[inline]
    #[must_use]
    pub fn from_rotation_axes(x_axis: Vec3, y_axis: Vec3, z_axis: Vec3) -> Self {
        let is_rotation = x_axis.is_normalized()
            & y_axis.is_normalized()
            & (x_axis.dot(y_axis).abs() <= UNIT_SLACK)
            & x_axis.cross(y_axis).abs_diff_eq(z_axis, UNIT_SLACK);
        if is_rotation {
            Self::from_unit_axes(x_axis, y_axis, z_axis)
        } else {
            Self::from_mat3(&Mat3::from_cols(x_axis, y_axis, z_axis))
        }
    }

    /// For axes of unit length and at right angles, with `x_axis.cross(y_axis)` along `z_axis`.
    #[inline]
    pub(crate) fn from_unit_axes(x_axis: Vec3, y_axis: Vec3, z_axis: Vec3) -> Self {
        let (xx, yy, zz) = (x_axis.x, y_axis.y, z_axis.z);
        let (xy, xz, yz) = (x_axis.y + y_axis.x, z_axis.x + x_axis.z, y_axis.z + z_axis.y);
        let (wx, wy, wz) = (y_axis.z - z_axis.y, z_axis.x - x_axis.z, x_axis.y - y_axis.x);
        // Each candidate is the answer times four of one of its own components. The tests pick a
        // component of at least a half, so nothing cancels.
        let multiple = if zz < 0.0 {
            if xx > yy {
                Self::from_xyzw((1.0 - zz) + (xx - yy), xy, xz, wx)
            } else {
                Self::from_xyzw(xy, (1.0 - zz) - (xx - yy), yz, wy)
            }
        } else if xx + yy < 0.0 {
            Self::from_xyzw(xz, yz, (1.0 + zz) - (xx + yy), wz)
        } else {
            Self::from_xyzw(wx, wy, wz, (1.0 + zz) + (xx + yy))
        };
        multiple.normalize()
    }

    /// Returns where the rotation takes +X, +Y and +Z.
    #[inline]
    #[must_use]
    pub fn to_axes(self) -> [Vec3; 3] {
        let Self { x, y, z, w } = self;
        let (x2, y2, z2) = (x + x, y + y, z + z);
        let (xx, xy, xz) = (x * x2, x * y2, x * z2);
        let (yy, yz, zz) = (y * y2, y * z2, z * z2);
        let (wx, wy, wz) = (w * x2, w * y2, w * z2);
        [
            Vec3::new(1.0 - (yy + zz), xy + wz, xz - wy),
            Vec3::new(xy - wz, 1.0 - (xx + zz), yz + wx),
            Vec3::new(xz + wy, yz - wx, 1.0 - (xx + yy)),
        ]
    }
}
