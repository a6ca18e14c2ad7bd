//! Where on the screen a point is, and whether it shows.

use crate::{Camera, DepthRange, Vec2, Vec3, math};

/// Rounding can carry a distant point this far past a depth of 1 or -1.
const DEPTH_SLACK: f32 = 1.0 + 4.0 * f32::EPSILON;

impl Camera {
    /// Returns [`world_to_pixel`](Self::world_to_pixel), or zero where that is `None`, and whether
    /// the point is on the screen: in the viewport, and between the near and far planes.
    ///
    /// A point that is not finite is not on the screen.
    ///
    /// ```
    /// # use swathe_scalar::*;
    /// let window = Viewport::new(Vec2::ZERO, Vec2::splat(600.0), YAxis::Down)?;
    /// let (hand, depth) = (Handedness::Left, DepthRange::ZeroToOne);
    /// let lens = Mat4::orthographic(-3.0, 3.0, -3.0, 3.0, 0.0, 9.0, hand, depth)?;
    /// let camera = Camera::new(Vec3::ZERO, Quat::IDENTITY, lens, hand, depth, window)?;
    /// assert_eq!(camera.world_to_screen(Vec3::Z), (Vec2::splat(300.0), true));
    /// assert_eq!(camera.world_to_screen(-Vec3::Z), (Vec2::splat(300.0), false));
    /// # Ok::<(), CameraError>(())
    /// ```
    #[doc(alias = "WorldToScreenPoint")]
    #[inline]
    #[must_use]
    pub fn world_to_screen(&self, point: Vec3) -> (Vec2, bool) {
        let (Some(ndc), Some(pixel)) = (self.world_to_ndc(point), self.world_to_pixel(point))
        else {
            return (Vec2::ZERO, false);
        };
        let (lowest, highest) = depths_on_screen(self.depth_range());
        (pixel, self.viewport().contains(pixel) & (lowest..=highest).contains(&ndc.z))
    }
}

/// Returns the lowest and the highest depth of a point that is on the screen.
#[inline]
#[must_use]
pub fn depths_on_screen(depth: DepthRange) -> (f32, f32) {
    (math::min(depth.near(), depth.far()) * DEPTH_SLACK, DEPTH_SLACK)
}
