//! Rotations as the three axes that they produce.

#[cfg(doc)]
use swathe_scalar::Quat;
use swathe_scalar::shared::UNIT_SLACK;

use super::QuatxN;
use crate::{LaneMask, Lanes, Mat3xN, Vec3xN};

impl<L: Lanes> QuatxN<L> {
    /// [`Quat::from_rotation_axes`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn from_rotation_axes(x_axis: Vec3xN<L>, y_axis: Vec3xN<L>, z_axis: Vec3xN<L>) -> Self {
        let is_rotation = x_axis.is_normalized()
            & y_axis.is_normalized()
            & x_axis.dot(y_axis).abs().cmple(UNIT_SLACK)
            & x_axis.cross(y_axis).abs_diff_eq(z_axis, UNIT_SLACK);
        let quick = Self::from_unit_axes(x_axis, y_axis, z_axis);
        if is_rotation.all() {
            return quick;
        }
        Self::select(
            is_rotation,
            quick,
            Self::from_mat3(&Mat3xN::from_cols(x_axis, y_axis, z_axis)),
        )
    }

    #[inline(always)]
    pub(crate) fn from_unit_axes(x_axis: Vec3xN<L>, y_axis: Vec3xN<L>, z_axis: Vec3xN<L>) -> Self {
        let one = L::splat(1.0);
        let (xx, yy, zz) = (x_axis.x, y_axis.y, z_axis.z);
        let (xy, xz, yz) = (x_axis.y + y_axis.x, z_axis.x + x_axis.z, y_axis.z + z_axis.y);
        let (wx, wy, wz) = (y_axis.z - z_axis.y, z_axis.x - x_axis.z, x_axis.y - y_axis.x);
        let by_x_or_y = Self::select(
            xx.cmpgt(yy),
            Self::from_xyzw((one - zz) + (xx - yy), xy, xz, wx),
            Self::from_xyzw(xy, (one - zz) - (xx - yy), yz, wy),
        );
        let by_z_or_w = Self::select(
            (xx + yy).cmplt(0.0),
            Self::from_xyzw(xz, yz, (one + zz) - (xx + yy), wz),
            Self::from_xyzw(wx, wy, wz, (one + zz) + (xx + yy)),
        );
        Self::select(zz.cmplt(0.0), by_x_or_y, by_z_or_w).normalize()
    }

    /// [`Quat::to_axes`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn to_axes(self) -> [Vec3xN<L>; 3] {
        let one = L::splat(1.0);
        let Self { x, y, z, w } = self;
        let (x2, y2, z2) = (x + x, y + y, z + z);
        let (xx, xy, xz) = (x * x2, x * y2, x * z2);
        let (yy, yz, zz) = (y * y2, y * z2, z * z2);
        let (wx, wy, wz) = (w * x2, w * y2, w * z2);
        [
            Vec3xN::new(one - (yy + zz), xy + wz, xz - wy),
            Vec3xN::new(xy - wz, one - (xx + zz), yz + wx),
            Vec3xN::new(xz + wy, yz - wx, one - (xx + yy)),
        ]
    }
}
