//! Projection matrices: from a camera's own space to clip space, where +X is right and +Y is up.
//!
//! The entries are worked out in `f64` and rounded once, so no difference or product of the
//! arguments overflows.

use core::f32::consts::PI;

use super::error::{CameraError, is_positive_and_finite, require};
use crate::{DepthRange, Handedness, Mat4, math};

impl Mat4 {
    /// Creates a perspective projection from its vertical field of view, its width over its height,
    /// and the distances to its near and far planes. `far` may be infinite.
    ///
    /// Each entry is within `3e-7` of its value.
    ///
    /// ```
    /// # use swathe_scalar::{DepthRange, Handedness, Mat4, Vec3};
    /// let (fov, far) = (90_f32.to_radians(), f32::INFINITY);
    /// let lens = Mat4::perspective(fov, 1.0, 0.5, far, Handedness::Right, DepthRange::OneToZero)?;
    /// assert_eq!(lens.project_point3(Vec3::new(1.0, 0.0, -2.0)), Vec3::new(0.5, 0.0, 0.25));
    /// # Ok::<(), swathe_scalar::CameraError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Returns a [`CameraError`] that names the argument which makes no sense.
    #[doc(alias = "Perspective", alias = "perspective_lh", alias = "perspective_rh")]
    #[doc(alias = "perspective_infinite", alias = "perspective_infinite_reverse")]
    pub fn perspective(
        vertical_fov: f32,
        aspect_ratio: f32,
        near: f32,
        far: f32,
        handedness: Handedness,
        depth: DepthRange,
    ) -> Result<Self, CameraError> {
        require(vertical_fov > 0.0 && vertical_fov < PI, CameraError::FieldOfView(vertical_fov))?;
        require(is_positive_and_finite(aspect_ratio), CameraError::AspectRatio(aspect_ratio))?;
        let zoom = 1.0 / f64::from(math::tan(vertical_fov * 0.5));
        let x = Line { slope: zoom / f64::from(aspect_ratio), offset: 0.0 };
        let y = Line { slope: zoom, offset: 0.0 };
        with_perspective(x, y, perspective_depth(near, far, depth)?, handedness)
    }

    /// Creates a perspective projection that may be off centre, as for one eye of a headset, from
    /// the bounds of its near plane. `far` may be infinite.
    ///
    /// # Errors
    ///
    /// Returns a [`CameraError`] that names the argument which makes no sense.
    #[doc(alias = "Frustum")]
    #[expect(clippy::too_many_arguments, reason = "the six bounds are in their customary order")]
    pub fn frustum(
        left: f32,
        right: f32,
        bottom: f32,
        top: f32,
        near: f32,
        far: f32,
        handedness: Handedness,
        depth: DepthRange,
    ) -> Result<Self, CameraError> {
        let on_near_plane = |line: Line| Line { slope: line.slope * f64::from(near), ..line };
        let [x, y] = window(left, right, bottom, top)?.map(on_near_plane);
        with_perspective(x, y, perspective_depth(near, far, depth)?, handedness)
    }

    /// Creates an orthographic projection of a box. `near` may be zero or negative, and swapping
    /// `bottom` and `top` turns the picture over.
    ///
    /// # Errors
    ///
    /// Returns a [`CameraError`] that names the argument which makes no sense.
    #[doc(alias = "Ortho", alias = "orthographic_lh", alias = "orthographic_rh")]
    #[expect(clippy::too_many_arguments, reason = "the six bounds are in their customary order")]
    pub fn orthographic(
        left: f32,
        right: f32,
        bottom: f32,
        top: f32,
        near: f32,
        far: f32,
        handedness: Handedness,
        depth: DepthRange,
    ) -> Result<Self, CameraError> {
        let [x, y] = window(left, right, bottom, top)?;
        require(near.is_finite(), CameraError::Near(near))?;
        require(far > near && far.is_finite(), CameraError::Far(far))?;
        let z = Line::through([near, far], [depth.near(), depth.far()]);
        let ahead = f64::from(handedness.forward().z);
        from_precise_rows([
            [x.slope, 0.0, 0.0, x.offset],
            [0.0, y.slope, 0.0, y.offset],
            [0.0, 0.0, z.slope * ahead, z.offset],
            [0.0, 0.0, 0.0, 1.0],
        ])
    }

    /// Returns this projection, or view-projection, with +Y of clip space turned to point down, as it
    /// does in Vulkan. That also reverses the winding of triangles.
    ///
    /// Flip only the matrix that goes to the shader: a [`Camera`](crate::Camera) expects +Y up.
    ///
    /// ```
    /// # use swathe_scalar::{DepthRange, Handedness, Mat4, Vec3};
    /// let (hand, depth) = (Handedness::Right, DepthRange::ZeroToOne);
    /// let lens = Mat4::orthographic(0.0, 8.0, 0.0, 4.0, 0.0, 1.0, hand, depth)?;
    /// let top_left = lens.flip_clip_y().project_point3(Vec3::Y * 4.0);
    /// assert_eq!(top_left, Vec3::new(-1.0, -1.0, 0.0));
    /// # Ok::<(), swathe_scalar::CameraError>(())
    /// ```
    #[doc(alias = "vulkan", alias = "y_down")]
    #[inline]
    #[must_use]
    pub fn flip_clip_y(&self) -> Self {
        Self::from_rows(self.row(0), -self.row(1), self.row(2), self.row(3))
    }
}

/// The function `slope * x + offset`.
#[derive(Clone, Copy)]
struct Line {
    slope: f64,
    offset: f64,
}

impl Line {
    fn through(inputs: [f32; 2], outputs: [f32; 2]) -> Self {
        let ([x0, x1], [y0, y1]) = (inputs.map(f64::from), outputs.map(f64::from));
        Self { slope: (y1 - y0) / (x1 - x0), offset: (y0 * x1 - y1 * x0) / (x1 - x0) }
    }
}

/// Returns the lines that take each pair of bounds to -1 and 1.
fn window(left: f32, right: f32, bottom: f32, top: f32) -> Result<[Line; 2], CameraError> {
    let are_apart = |a: f32, b: f32| a.is_finite() && b.is_finite() && a != b;
    require(are_apart(left, right), CameraError::Width(left, right))?;
    require(are_apart(bottom, top), CameraError::Height(bottom, top))?;
    Ok([[left, right], [bottom, top]].map(|bounds| Line::through(bounds, [-1.0, 1.0])))
}

/// Returns the line from distance ahead to depth times that distance.
fn perspective_depth(near: f32, far: f32, depth: DepthRange) -> Result<Line, CameraError> {
    require(is_positive_and_finite(near), CameraError::Near(near))?;
    require(far > near, CameraError::Far(far))?;
    let (near, far) = (f64::from(near), f64::from(far));
    let rise = f64::from(depth.far() - depth.near());
    // This is zero for an infinite far plane, which therefore needs no formula of its own.
    let excess = near / (far - near);
    Ok(Line {
        slope: f64::from(depth.far()) + rise * excess,
        offset: -rise * near * (1.0 + excess),
    })
}

/// Builds the matrix whose `w` is the distance ahead. `x` and `y` act after the division by it.
fn with_perspective(
    x: Line,
    y: Line,
    z: Line,
    handedness: Handedness,
) -> Result<Mat4, CameraError> {
    let ahead = f64::from(handedness.forward().z);
    from_precise_rows([
        [x.slope, 0.0, x.offset * ahead, 0.0],
        [0.0, y.slope, y.offset * ahead, 0.0],
        [0.0, 0.0, z.slope * ahead, z.offset],
        [0.0, 0.0, ahead, 0.0],
    ])
}

fn from_precise_rows(rows: [[f64; 4]; 4]) -> Result<Mat4, CameraError> {
    // Adding zero turns -0 into +0.
    let rows = rows.map(|row| row.map(|entry| entry as f32 + 0.0));
    let matrix = Mat4::from_cols_array_2d(&rows).transpose();
    matrix.try_inverse().map(|_| matrix).ok_or(CameraError::OutOfRange)
}
