//! View matrices: from the world to a camera's own space.

use super::error::{CameraError, require};
use crate::algebra::vector::thresholds::PARALLEL_SINE_SQUARED;
use crate::{Handedness, Mat3, Mat4, Quat, Vec3};

impl Mat4 {
    /// Creates the view matrix of a camera at `eye` that faces `target`, as
    /// [`look_to`](Self::look_to) does.
    ///
    /// Unity's `Matrix4x4.LookAt` is the inverse of this: it places an object, as
    /// [`Transform::look_at`](crate::Transform::look_at) does.
    ///
    /// # Errors
    ///
    /// Returns a [`CameraError`] that names the argument which makes no sense.
    #[doc(alias = "look_at_lh", alias = "look_at_rh", alias = "worldToCameraMatrix")]
    pub fn look_at(
        eye: Vec3,
        target: Vec3,
        up: Vec3,
        handedness: Handedness,
    ) -> Result<Self, CameraError> {
        Self::look_to(eye, target - eye, up, handedness)
    }

    /// Creates the view matrix of a camera at `eye` that faces along `direction`. It takes `eye` to
    /// the origin, `direction` to the forward axis, and `up` as near to +Y as it can go.
    ///
    /// Both vectors may have any length. Looking straight along `up` is no error: the camera is
    /// then turned as by [`Quat::look_rotation`].
    ///
    /// # Errors
    ///
    /// Returns a [`CameraError`] that names the argument which makes no sense.
    #[doc(alias = "look_to_lh", alias = "look_to_rh")]
    pub fn look_to(
        eye: Vec3,
        direction: Vec3,
        up: Vec3,
        handedness: Handedness,
    ) -> Result<Self, CameraError> {
        require(eye.is_finite(), CameraError::Position(eye))?;
        let forward = direction.try_normalize().ok_or(CameraError::Direction(direction))?;
        let unit_up = up.try_normalize().ok_or(CameraError::Up(up))?;

        // Going by way of a quaternion would leave rounding errors in a view along an axis.
        let z_axis = forward * handedness.forward().z;
        let upright = z_axis.cross(unit_up.cross(z_axis));
        let axes = if upright.length_squared() >= PARALLEL_SINE_SQUARED {
            let y_axis = upright.normalize();
            Mat3::from_cols(y_axis.cross(z_axis), y_axis, z_axis)
        } else {
            Mat3::from_quat(Quat::look_rotation(direction, up, handedness))
        };
        let view = view_matrix(&axes, eye);
        require(view.is_finite(), CameraError::OutOfRange).map(|()| view)
    }
}

/// Returns the inverse of the map that rotates by `axes`, then translates to `eye`.
pub(super) fn view_matrix(axes: &Mat3, eye: Vec3) -> Mat4 {
    let turn_back = axes.transpose();
    Mat4::from_mat3_translation(turn_back, -(turn_back * eye))
}
