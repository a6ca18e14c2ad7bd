//! Why a camera was refused.

use core::fmt;

use crate::{Handedness, Quat, Vec2, Vec3};

/// The argument of a view, a projection, a viewport, a camera or a shadow cascade that makes no sense.
///
/// ```
/// # use swathe_scalar::{CameraError, DepthRange, Handedness, Mat4};
/// let in_degrees = Mat4::perspective(60.0, 1.5, 0.1, 100.0, Handedness::Left, DepthRange::ZeroToOne);
/// assert_eq!(in_degrees, Err(CameraError::FieldOfView(60.0)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum CameraError {
    /// The eye's position is not finite.
    Position(Vec3),
    /// The direction of view is zero or not finite, as when the target is at the eye.
    Direction(Vec3),
    /// The up vector is zero or not finite.
    Up(Vec3),
    /// The rotation is zero or not finite.
    Rotation(Quat),
    /// The field of view is not strictly between 0 and pi.
    FieldOfView(f32),
    /// The aspect ratio is not positive and finite.
    AspectRatio(f32),
    /// The near distance is not finite or, for a perspective, not positive.
    Near(f32),
    /// The far distance is not beyond the near one, or is infinite without a perspective.
    Far(f32),
    /// The left and right bounds are equal or not finite.
    Width(f32, f32),
    /// The bottom and top bounds are equal or not finite.
    Height(f32, f32),
    /// Each argument makes sense, but together they give a matrix that `f32` cannot hold.
    OutOfRange,
    /// The viewport's origin is not finite.
    ViewportOrigin(Vec2),
    /// The viewport's size is not positive and finite.
    ViewportSize(Vec2),
    /// The projection matrix has no inverse.
    Projection,
    /// The projection matrix looks the opposite way to this handedness.
    Handedness(Handedness),
    /// A shadow map has fewer than 4 texels a side.
    Resolution(u32),
    /// The bias of a split into cascades is not between 0 and 1.
    Bias(f32),
    /// The direction of the sun's light is zero or not finite.
    Sunlight(Vec3),
    /// The distances that shadows are to cover are not finite, or do not rise.
    ShadowRange(f32, f32),
}

impl fmt::Display for CameraError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a camera's ")?;
        match self {
            Self::Position(position) => write!(f, "position must be finite, not {position}"),
            Self::Direction(direction) => {
                write!(f, "direction of view must be finite and non-zero, not {direction}")
            }
            Self::Sunlight(direction) => {
                write!(f, "sun must shine in a finite, non-zero direction, not {direction}")
            }
            Self::ShadowRange(start, end) => {
                write!(f, "range of shadows must be finite and rise, not {start}..{end}")
            }
            Self::Up(up) => write!(f, "up vector must be finite and non-zero, not {up}"),
            Self::Rotation(rotation) => {
                write!(f, "rotation must be finite and non-zero, not {rotation}")
            }
            Self::FieldOfView(angle) => {
                write!(f, "field of view must be between 0 and pi radians, not {angle}")
            }
            Self::AspectRatio(ratio) => {
                write!(f, "aspect ratio must be positive and finite, not {ratio}")
            }
            Self::Near(near) => {
                write!(f, "near distance must be finite, and positive in perspective, not {near}")
            }
            Self::Far(far) => write!(
                f,
                "far distance must be beyond the near one, and finite if orthographic, not {far}"
            ),
            Self::Width(left, right) => {
                write!(f, "left and right bounds must be finite and differ, not {left} and {right}")
            }
            Self::Height(bottom, top) => {
                write!(f, "bottom and top bounds must be finite and differ, not {bottom} and {top}")
            }
            Self::OutOfRange => f.write_str("arguments give a matrix beyond the range of f32"),
            Self::ViewportOrigin(origin) => {
                write!(f, "viewport origin must be finite, not {origin}")
            }
            Self::ViewportSize(size) => {
                write!(f, "viewport size must be positive and finite, not {size}")
            }
            Self::Projection => f.write_str("projection must have an inverse"),
            Self::Handedness(handedness) => {
                write!(f, "projection looks backwards for Handedness::{handedness:?}")
            }
            Self::Resolution(texels) => {
                write!(f, "shadow map must have at least 4 texels a side, not {texels}")
            }
            Self::Bias(bias) => write!(f, "cascades must have a bias from 0 to 1, not {bias}"),
        }
    }
}

impl core::error::Error for CameraError {}

/// Returns `error` unless `condition` holds.
pub(super) fn require(condition: bool, error: CameraError) -> Result<(), CameraError> {
    if condition { Ok(()) } else { Err(error) }
}

pub(super) fn is_positive_and_finite(number: f32) -> bool {
    number > 0.0 && number.is_finite()
}
