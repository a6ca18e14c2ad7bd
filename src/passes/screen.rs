//! Points to pixels.

use crate::driver::{Compiled, compile, kernel};
use crate::{Camera, DepthRange, Input, Kernels, MaskOutput, Output, Vec2, Vec3};

impl Kernels {
    /// Applies [`Camera::world_to_screen`] to each point, as for name tags and health bars.
    ///
    /// ```
    /// # use swathe::*;
    /// let window = Viewport::new(Vec2::ZERO, Vec2::new(800.0, 600.0), YAxis::Down)?;
    /// let (hand, depth) = (Handedness::Left, DepthRange::ZeroToOne);
    /// let lens = Mat4::perspective(1.0, window.aspect_ratio(), 0.1, 1e3, hand, depth)?;
    /// let camera = Camera::new(Vec3::ZERO, Quat::IDENTITY, lens, hand, window)?;
    ///
    /// let (mut pixels, mut on_screen) = ([Vec2::ZERO; 2], Mask::new(2));
    /// Kernels::detect().points_to_pixels(&camera, &[Vec3::Z, -Vec3::Z], depth, &mut pixels, &mut on_screen);
    /// assert_eq!(pixels[0], Vec2::new(400.0, 300.0));
    /// assert!(on_screen.iter_ones().eq([0]));
    /// # Ok::<(), CameraError>(())
    /// ```
    #[doc(alias = "WorldToScreenPoint", alias = "world_to_screen")]
    #[track_caller]
    pub fn points_to_pixels(
        self,
        camera: &Camera,
        points: impl Input<Vec3>,
        depth: DepthRange,
        pixels: &mut (impl Output<Vec2> + ?Sized),
        on_screen: &mut impl MaskOutput,
    ) {
        let output = (pixels.view_mut(), on_screen.view_mut());
        Vec3::run(
            self,
            "points_to_pixels",
            ToScreen { camera: *camera, depth },
            points.view(),
            output,
        );
    }
}

#[derive(Clone, Copy)]
pub struct ToScreen {
    camera: Camera,
    depth: DepthRange,
}

kernel! {
    ToScreen: |this, point: Vec3| -> (Vec2, bool) { this.camera.world_to_screen(point, this.depth) }
    lanes { point.to_screen(&this.camera, this.depth) }
}

compile!(Vec3: Compiled<ToScreen, Vec3, (Vec2, bool)>);
