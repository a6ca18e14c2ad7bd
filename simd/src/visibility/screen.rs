//! Where on the screen a packet of points is, and which of them show.

use swathe_scalar::shared::depths_on_screen;
use swathe_scalar::{Camera, Vec2};

use crate::{Lanes, Vec2xN, Vec3xN};

impl<L: Lanes> Vec3xN<L> {
    /// [`Camera::world_to_screen`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn to_screen(self, camera: &Camera) -> (Vec2xN<L>, L::Mask) {
        // The compiler projects only once.
        let ((ndc, _), (pixel, has_pixel)) = (self.to_ndc(camera), self.to_pixel(camera));
        let (lowest, highest) = depths_on_screen(camera.depth_range());
        let start = camera.viewport().origin();
        let end = start + camera.viewport().size();
        let on_screen = (pixel.x.cmpge(start.x) & pixel.x.cmplt(end.x))
            & (pixel.y.cmpge(start.y) & pixel.y.cmplt(end.y))
            & (ndc.z.cmpge(lowest) & ndc.z.cmple(highest));
        (Vec2xN::select(has_pixel, pixel, Vec2::ZERO.into()), has_pixel & on_screen)
    }
}
