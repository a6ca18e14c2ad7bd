//! The frustum of a camera's parameters. No matrix comes between, so every plane is where it was
//! asked for.

use super::Frustum;
use super::precise::{HalfSpace, cross, dot};
use crate::{CameraError, DepthRange, Handedness, Mat4, Quat, Vec3, math};

impl Frustum {
    /// Creates the frustum of a camera at `eye` that looks along the forward axis, turned by
    /// `rotation`. The other arguments are those of [`Mat4::perspective`], and `far` may be infinite.
    ///
    /// # Errors
    ///
    /// Returns a [`CameraError`] that names the argument which makes no sense.
    pub fn perspective(
        eye: Vec3,
        rotation: Quat,
        vertical_fov: f32,
        aspect_ratio: f32,
        near: f32,
        far: f32,
        handedness: Handedness,
    ) -> Result<Self, CameraError> {
        let [right, up, ahead] = camera_axes(eye, rotation, handedness)?;
        Mat4::perspective(
            vertical_fov,
            aspect_ratio,
            near,
            far,
            handedness,
            DepthRange::OneToZero,
        )?;
        let half_height = f64::from(math::tan(vertical_fov * 0.5));
        let half_width = half_height * f64::from(aspect_ratio);
        let sides = [
            ahead * half_width + right,
            ahead * half_width + right * -1.0,
            ahead * half_height + up,
            ahead * half_height + up * -1.0,
        ];
        Ok(Self::new(eye, sides.into_iter().chain(slab(ahead, near, far))))
    }

    /// Creates the box that a camera at `eye` sees along the forward axis, turned by `rotation`.
    /// The other arguments are those of [`Mat4::orthographic`].
    ///
    /// # Errors
    ///
    /// Returns a [`CameraError`] that names the argument which makes no sense.
    #[expect(clippy::too_many_arguments, reason = "the six bounds are in their customary order")]
    pub fn orthographic(
        eye: Vec3,
        rotation: Quat,
        left: f32,
        right: f32,
        bottom: f32,
        top: f32,
        near: f32,
        far: f32,
        handedness: Handedness,
    ) -> Result<Self, CameraError> {
        let [x, y, ahead] = camera_axes(eye, rotation, handedness)?;
        Mat4::orthographic(left, right, bottom, top, near, far, handedness, DepthRange::OneToZero)?;
        let slabs = [slab(x, left, right), slab(y, bottom, top), slab(ahead, near, far)];
        Ok(Self::new(eye, slabs.into_iter().flatten()))
    }
}

/// Returns the functions that give an offset's distance to the right, up and ahead.
fn camera_axes(
    eye: Vec3,
    rotation: Quat,
    handedness: Handedness,
) -> Result<[HalfSpace; 3], CameraError> {
    if !eye.is_finite() {
        return Err(CameraError::Position(eye));
    }
    rotation.try_normalize().ok_or(CameraError::Rotation(rotation))?;
    let (vector, w) = ([rotation.x, rotation.y, rotation.z].map(f64::from), f64::from(rotation.w));
    let scale = 2.0 / (dot(vector, vector) + w * w);
    Ok([Vec3::X, Vec3::Y, handedness.forward()].map(|axis| {
        let axis = axis.to_array().map(f64::from);
        let once = cross(vector, axis);
        let twice = cross(vector, once);
        HalfSpace { normal: [0, 1, 2].map(|i| axis[i] + (once[i] * w + twice[i]) * scale), d: 0.0 }
    }))
}

/// Returns the two half-spaces in which `axis` is between `a` and `b`.
fn slab(axis: HalfSpace, a: f32, b: f32) -> [HalfSpace; 2] {
    let (low, high) = (f64::from(math::min(a, b)), f64::from(math::max(a, b)));
    [HalfSpace { d: -low, ..axis }, HalfSpace { d: high, ..axis * -1.0 }]
}
