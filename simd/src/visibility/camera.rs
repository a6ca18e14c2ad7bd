//! Packets of points, as a camera sees them.

use swathe_scalar::Camera;
use swathe_scalar::shared::pixel_map;

use crate::{Lanes, Vec2xN, Vec3xN};

impl<L: Lanes> Vec3xN<L> {
    /// [`Camera::world_to_ndc`] on each lane. Only the lanes in the mask have a result.
    #[inline(always)]
    #[must_use]
    pub fn to_ndc(self, camera: &Camera) -> (Self, L::Mask) {
        let clip = camera.relative_view_projection() * (self - camera.position()).extend(1.0);
        let ndc = clip.truncate() / clip.w;
        (ndc, clip.w.cmpgt(0.0) & ndc.is_finite())
    }

    /// [`Camera::world_to_pixel`] on each lane. Only the lanes in the mask have a result.
    #[inline(always)]
    #[must_use]
    pub fn to_pixel(self, camera: &Camera) -> (Vec2xN<L>, L::Mask) {
        let (ndc, has_image) = self.to_ndc(camera);
        let (center, reach) = pixel_map(&camera.viewport());
        let pixel = ndc.truncate() * reach + center;
        (pixel, has_image & pixel.is_finite())
    }
}
