//! Points to pixels.

use crate::engine::passes;
use crate::{Camera, Vec2, Vec3};

passes! {
    /// Applies [`Camera::world_to_screen`] to each point, as for name tags and health bars.
    ///
    /// ```
    /// # use swathe::*;
    /// let window = Viewport::new(Vec2::ZERO, Vec2::new(800.0, 600.0), YAxis::Down)?;
    /// let (hand, depth) = (Handedness::Left, DepthRange::ZeroToOne);
    /// let lens = Mat4::perspective(1.0, window.aspect_ratio(), 0.1, 1e3, hand, depth)?;
    /// let camera = Camera::new(Vec3::ZERO, Quat::IDENTITY, lens, hand, depth, window)?;
    ///
    /// let (mut pixels, mut on_screen) = ([Vec2::ZERO; 2], Mask::new(2));
    /// Kernels::detect().world_to_screen(&camera, &[Vec3::Z, -Vec3::Z], &mut pixels, &mut on_screen);
    /// assert_eq!(pixels[0], Vec2::new(400.0, 300.0));
    /// assert!(on_screen.iter_ones().eq([0]));
    /// # Ok::<(), CameraError>(())
    /// ```
    #[doc(alias = "WorldToScreenPoint")]
    pub fn world_to_screen(
        camera: &Camera,
        points: in Vec3,
        pixels: out Vec2,
        on_screen: out bool,
    ) {
        Light => camera.world_to_screen(points),
        lanes => points.to_screen(camera);
    }
}
