//! Shadow cascades
//!
//! A cascade is the sun's view of one slice of a camera's range. It keeps its size as the camera turns, and moves by
//! whole texels, so the edges of shadows do not crawl.

use swathe::{DVec3, Mat4, Vec3};

use crate::cameras::Camera;
use crate::culling::Frustum;

/// A light with parallel rays.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Sun {
    /// The way in which its light travels.
    pub direction: Vec3,
    /// The texels along each side of a shadow map: at least 4.
    pub resolution: u32,
    /// How much further each depth range reaches towards the sun. It may be 0 if the renderer clamps depth.
    pub headroom: f32,
    /// Where in a large world the camera's coordinates have their origin, or zero.
    pub origin: DVec3,
}

/// How to render one shadow map. It has the camera's handedness and depth range.
#[repr(C)]
pub struct Cascade {
    pub view: Mat4,
    pub projection: Mat4,
    pub view_projection: Mat4,
    /// The matrix from offsets from the camera's position to clip space, by which to draw a scene's lists.
    pub relative_view_projection: Mat4,
    /// The size of a texel in the world.
    pub texel_size: f32,
}

export! {
    /// Divides a range of distances into slices. For n slices, it fills n + 1 borders, from the nearest on.
    ///
    /// With a `bias` of 0 they are equally long, and with 1 they grow by an even factor. About 0.8 is usual.
    fn swathe_cascade_borders(near_distance: f32, far_distance: f32, bias: f32, borders: items f32) {
        require!(borders.len() >= 2, "`borders` has {} values, but one slice needs 2", borders.len());
        let slices = swathe::Cascade::split(near_distance..far_distance, borders.len() - 1, bias)?;
        borders.iter_mut().zip(slices.map(|slice| slice.start).chain([far_distance])).for_each(|(slot, border)| *slot = border)
    }

    /// Fits a cascade round what the camera sees between two distances ahead of it.
    ///
    /// It sets `casters` to the space of all that can throw a shadow on the map, which has no end towards the sun.
    fn swathe_cascade_fit(
        sun: one Sun, camera: &Camera, near_distance: f32, far_distance: f32, casters: &mut Frustum, cascade: set Cascade,
    ) {
        let sun = swathe::Sun::new(sun.direction, sun.resolution)?.with_headroom(sun.headroom).with_origin(sun.origin);
        let fitted = sun.cascade(camera, near_distance..far_distance)?;
        **casters = fitted.frustum().clone();
        *cascade = Cascade {
            view: fitted.view(),
            projection: fitted.projection(),
            view_projection: fitted.view_projection(),
            relative_view_projection: fitted.relative_view_projection(),
            texel_size: fitted.texel_size(),
        }
    }
}
