//! Points to pixels.

use crate::engine::{Compiled, compile, formula};
use crate::{Camera, Input, Kernels, MaskOutput, Output, Vec2, Vec3};

impl Kernels {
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
    #[track_caller]
    pub fn world_to_screen(
        self,
        camera: &Camera,
        points: impl Input<Vec3>,
        pixels: &mut (impl Output<Vec2> + ?Sized),
        on_screen: &mut impl MaskOutput,
    ) {
        let output = (pixels.view_mut(), on_screen.view_mut());
        Vec3::run(self, "world_to_screen", ToScreen(*camera), points.view(), output);
    }
}

#[derive(Clone, Copy)]
struct ToScreen(Camera);

formula! {
    ToScreen: |this, point: Vec3| -> (Vec2, bool) { this.0.world_to_screen(point) }
    lanes { point.to_screen(&this.0) }
}

compile!(Vec3: Compiled<ToScreen, Vec3, (Vec2, bool)>);
