//! The rectangle of pixels that a camera draws to.

use super::error::{CameraError, require};
use crate::{Vec2, YAxis};

/// A rectangle of pixels, and which way their `y` runs.
///
/// Normalized device coordinates (NDC) run from -1 to 1 across it, with +Y up whichever way the
/// pixels run. Whole pixel coordinates are the corners of pixels, not their centres.
///
/// ```
/// # use swathe_scalar::{Vec2, Viewport, YAxis};
/// let window = Viewport::new(Vec2::ZERO, Vec2::new(800.0, 600.0), YAxis::Down)?;
/// assert_eq!(window.ndc_to_pixel(Vec2::new(0.2, 0.7)), Vec2::new(480.0, 90.0));
/// # Ok::<(), swathe_scalar::CameraError>(())
/// ```
#[doc(alias = "pixelRect")]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    origin: Vec2,
    size: Vec2,
    y_axis: YAxis,
}

impl Viewport {
    /// Creates a viewport from its corner with the lowest coordinates, and its size.
    ///
    /// # Errors
    ///
    /// Returns a [`CameraError`] if the origin is not finite, or the size is not positive and
    /// finite, as that of a minimized window may not be.
    pub fn new(origin: Vec2, size: Vec2, y_axis: YAxis) -> Result<Self, CameraError> {
        require(origin.is_finite(), CameraError::ViewportOrigin(origin))?;
        let has_area = size.is_finite() && size.min_element() >= f32::MIN_POSITIVE;
        require(has_area, CameraError::ViewportSize(size))?;
        Ok(Self { origin, size, y_axis })
    }

    /// Returns the corner with the lowest coordinates.
    #[inline]
    #[must_use]
    pub const fn origin(&self) -> Vec2 {
        self.origin
    }

    /// Returns the width and the height.
    #[inline]
    #[must_use]
    pub const fn size(&self) -> Vec2 {
        self.size
    }

    /// Returns which way `y` runs.
    #[inline]
    #[must_use]
    pub const fn y_axis(&self) -> YAxis {
        self.y_axis
    }

    /// Returns the width over the height.
    #[doc(alias = "aspect")]
    #[inline]
    #[must_use]
    pub fn aspect_ratio(&self) -> f32 {
        self.size.x / self.size.y
    }

    /// Returns whether `pixel` is inside. The two highest edges are not, so viewports that touch
    /// share no pixel. NaN is outside.
    #[inline]
    #[must_use]
    pub fn contains(&self, pixel: Vec2) -> bool {
        let end = self.origin + self.size;
        (self.origin.x..end.x).contains(&pixel.x) && (self.origin.y..end.y).contains(&pixel.y)
    }

    /// Converts normalized device coordinates to pixels, inside the viewport or not.
    #[inline]
    #[must_use]
    pub fn ndc_to_pixel(&self, ndc: Vec2) -> Vec2 {
        let (center, reach) = pixel_map(self);
        ndc * reach + center
    }

    /// Undoes [`ndc_to_pixel`](Self::ndc_to_pixel).
    #[inline]
    #[must_use]
    pub fn pixel_to_ndc(&self, pixel: Vec2) -> Vec2 {
        let (center, reach) = pixel_map(self);
        (pixel - center) / reach
    }
}

/// Returns the pixel at the middle of a viewport, and the step from there to its top right corner.
#[inline]
#[must_use]
pub fn pixel_map(viewport: &Viewport) -> (Vec2, Vec2) {
    let half = viewport.size * 0.5;
    let reach = match viewport.y_axis {
        YAxis::Up => half,
        YAxis::Down => Vec2::new(half.x, -half.y),
    };
    (viewport.origin + half, reach)
}
