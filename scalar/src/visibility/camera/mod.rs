//! Cameras: views, projections, viewports, and the way between the world and pixels.

mod cascade;
mod error;
mod projection;
mod view;
pub(crate) mod viewport;

pub use cascade::{Cascade, Sun};
pub use error::CameraError;
use error::require;
pub use viewport::Viewport;

use crate::{DepthRange, Handedness, Mat2, Mat3, Mat4, Quat, Vec2, Vec3};

/// A placed projection and its viewport: what takes points of the world to pixels and back.
///
/// It keeps its position apart from its matrices, so it is as precise far from the origin as near
/// it. Inverting a view-projection matrix is not.
///
/// ```
/// # use swathe_scalar::*;
/// let window = Viewport::new(Vec2::ZERO, Vec2::new(800.0, 600.0), YAxis::Down)?;
/// let (fov, aspect) = (90_f32.to_radians(), window.aspect_ratio());
/// let (hand, depth) = (Handedness::Left, DepthRange::ZeroToOne);
/// let lens = Mat4::perspective(fov, aspect, 0.1, 1e3, hand, depth)?;
/// let camera = Camera::new(Vec3::ZERO, Quat::IDENTITY, lens, hand, depth, window)?;
///
/// let lamp = Vec3::new(0.0, 5.0, 10.0);
/// assert_eq!(camera.world_to_pixel(lamp), Some(Vec2::new(400.0, 150.0)));
/// assert_eq!(camera.pixel_to_world(Vec2::new(400.0, 150.0), camera.distance_ahead(lamp)), lamp);
/// assert_eq!(camera.world_to_pixel(-lamp), None);
/// # Ok::<(), CameraError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    position: Vec3,
    /// As given, so that a loaded camera works out the very same `axes`.
    rotation: Quat,
    axes: Mat3,
    projection: Mat4,
    handedness: Handedness,
    depth_range: DepthRange,
    viewport: Viewport,
    /// The projection of offsets from `position`.
    offset_to_clip: Mat4,
    unprojection: Mat4,
}

impl Camera {
    /// Creates a camera that looks along the forward axis, turned by `rotation`. The rotation is
    /// normalized, and the projection may come from anywhere: name the conventions that it was made for.
    /// A matrix does not show its depth range, so a wrong one is not caught.
    ///
    /// # Errors
    ///
    /// Returns a [`CameraError`] that names the argument which makes no sense, or says that a
    /// perspective was made for the other handedness.
    pub fn new(
        position: Vec3,
        rotation: Quat,
        projection: Mat4,
        handedness: Handedness,
        depth_range: DepthRange,
        viewport: Viewport,
    ) -> Result<Self, CameraError> {
        require(position.is_finite(), CameraError::Position(position))?;
        let axes =
            Mat3::from_quat(rotation.try_normalize().ok_or(CameraError::Rotation(rotation))?);
        let unprojection = projection.try_inverse().ok_or(CameraError::Projection)?;
        let w_ahead = projection.z_axis.w * handedness.forward().z;
        require(w_ahead >= 0.0, CameraError::Handedness(handedness))?;
        let offset_to_clip = projection * Mat4::from_mat3(axes.transpose());
        Ok(Self {
            position,
            rotation,
            axes,
            projection,
            handedness,
            depth_range,
            viewport,
            offset_to_clip,
            unprojection,
        })
    }

    /// Returns where the eye is.
    #[inline]
    #[must_use]
    pub const fn position(&self) -> Vec3 {
        self.position
    }

    /// Returns the rotation, as it was given.
    #[inline]
    #[must_use]
    pub const fn rotation(&self) -> Quat {
        self.rotation
    }

    /// Returns the unit direction of view.
    #[inline]
    #[must_use]
    pub fn forward(&self) -> Vec3 {
        self.axes.z_axis * self.handedness.forward().z
    }

    /// Returns the handedness that the projection was made for.
    #[inline]
    #[must_use]
    pub const fn handedness(&self) -> Handedness {
        self.handedness
    }

    /// Returns the depth range that the projection was made for.
    #[inline]
    #[must_use]
    pub const fn depth_range(&self) -> DepthRange {
        self.depth_range
    }

    /// Returns the viewport.
    #[inline]
    #[must_use]
    pub const fn viewport(&self) -> Viewport {
        self.viewport
    }

    /// Returns the matrix from the world to the camera's own space.
    #[doc(alias = "worldToCameraMatrix")]
    #[inline]
    #[must_use]
    pub fn view(&self) -> Mat4 {
        view::view_matrix(&self.axes, self.position)
    }

    /// Returns the matrix from the camera's own space to clip space.
    #[doc(alias = "projectionMatrix")]
    #[inline]
    #[must_use]
    pub const fn projection(&self) -> Mat4 {
        self.projection
    }

    /// Returns the matrix from the world to clip space.
    #[inline]
    #[must_use]
    pub fn view_projection(&self) -> Mat4 {
        self.projection * self.view()
    }

    /// Returns the matrix from offsets from the eye, along the world's axes, to clip space. Drawing
    /// with it does not jitter far from the origin.
    #[inline]
    #[must_use]
    pub const fn relative_view_projection(&self) -> Mat4 {
        self.offset_to_clip
    }

    /// Returns how far `point` is in front of the eye, along the direction of view.
    #[inline]
    #[must_use]
    pub fn distance_ahead(&self, point: Vec3) -> f32 {
        (point - self.position).dot(self.forward())
    }

    /// Returns the normalized device coordinates of `point`, with its depth as `z`.
    ///
    /// It is `None` if the point is level with or behind the eye of a perspective, or the result
    /// would not be finite. Nothing else is clipped.
    #[doc(alias = "WorldToViewportPoint")]
    #[inline]
    #[must_use]
    pub fn world_to_ndc(&self, point: Vec3) -> Option<Vec3> {
        let clip = self.offset_to_clip * (point - self.position).extend(1.0);
        let ndc = clip.truncate() / clip.w;
        (clip.w > 0.0 && ndc.is_finite()).then_some(ndc)
    }

    /// Returns the pixel at which `point` appears, inside the viewport or not. It is `None` on the
    /// terms of [`world_to_ndc`](Self::world_to_ndc).
    #[doc(alias = "WorldToScreenPoint")]
    #[inline]
    #[must_use]
    pub fn world_to_pixel(&self, point: Vec3) -> Option<Vec2> {
        let pixel = self.viewport.ndc_to_pixel(self.world_to_ndc(point)?.truncate());
        pixel.is_finite().then_some(pixel)
    }

    /// Undoes [`world_to_ndc`](Self::world_to_ndc), as for a value from the depth buffer. It is
    /// `None` if no finite point in front of the eye has that depth, as at an infinite far plane.
    #[inline]
    #[must_use]
    pub fn ndc_to_world(&self, ndc: Vec3) -> Option<Vec3> {
        let local = self.unprojection * ndc.extend(1.0);
        let point = self.axes * (local.truncate() / local.w) + self.position;
        (local.w > 0.0 && point.is_finite()).then_some(point)
    }

    /// Returns the point that appears at `pixel` and is a given
    /// [`distance_ahead`](Self::distance_ahead). At zero, that is the eye or, without a
    /// perspective, level with it.
    #[doc(alias = "ScreenToWorldPoint")]
    #[inline]
    #[must_use]
    pub fn pixel_to_world(&self, pixel: Vec2, distance_ahead: f32) -> Vec3 {
        let (start, step) = self.line_of_sight(pixel);
        self.axes * (start + step * distance_ahead) + self.position
    }

    /// Returns the unit direction of the line of sight through `pixel`, within `1e-6` radians
    /// wherever the camera is.
    #[doc(alias = "ScreenPointToRay")]
    #[inline]
    #[must_use]
    pub fn pixel_to_direction(&self, pixel: Vec2) -> Vec3 {
        (self.axes * self.line_of_sight(pixel).1).normalize()
    }

    /// Returns the distance ahead at which the view through `pixel` begins, if that is behind the
    /// eye, and otherwise zero.
    pub(crate) fn first_distance_seen(&self, pixel: Vec2) -> f32 {
        let (start, step) = self.line_of_sight(pixel);
        let (start, step) =
            (self.projection * start.extend(1.0), self.projection * step.extend(0.0));
        // Both ends are tried, since nothing checks which way round the depth range was named.
        [self.depth_range.near(), self.depth_range.far()].into_iter().fold(0.0, |first, depth| {
            let distance = (depth * start.w - start.z) / (step.z - depth * step.w);
            // Behind the eye of a perspective, `w` is negative and nothing is seen.
            let is_seen = distance.is_finite() && start.w + step.w * distance > 0.0;
            if is_seen && distance < first { distance } else { first }
        })
    }

    /// Returns, in the camera's own space, the point level with the eye that appears at `pixel`, and
    /// the step that takes it one unit ahead. Depth plays no part, so its rounding does no harm.
    fn line_of_sight(&self, pixel: Vec2) -> (Vec3, Vec3) {
        self.line_through(self.viewport.pixel_to_ndc(pixel))
    }

    /// [`line_of_sight`](Self::line_of_sight) from normalized device coordinates.
    fn line_through(&self, ndc: Vec2) -> (Vec3, Vec3) {
        // The line is where two planes meet: `clip.x = ndc.x * clip.w`, and the same for `y`.
        let [x, y, z, constant] = [0, 1, 2, 3].map(|index| {
            let column = self.projection.col(index);
            Vec2::new(column.x, column.y) - ndc * column.w
        });
        let solve = -Mat2::from_cols(x, y).inverse();
        ((solve * constant).extend(0.0), (solve * z).extend(1.0) * self.handedness.forward().z)
    }
}
