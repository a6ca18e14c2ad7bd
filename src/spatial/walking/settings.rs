//! The shape of a character, and what it can climb.

use core::f32::consts::{FRAC_PI_2, FRAC_PI_4};
use core::fmt;

use crate::Vec3;

/// The shape of a [`Walker`](super::Walker), and what it can climb. The defaults suit a person, in
/// metres.
///
/// ```
/// # use swathe::WalkerSettings;
/// let crouching = WalkerSettings { height: 1.1, ..WalkerSettings::default() };
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct WalkerSettings {
    /// The capsule's radius. The default is 0.3.
    #[cfg_attr(feature = "serde", serde(with = "number"))]
    pub radius: f32,
    /// The distance from the feet to the top of the head, which is at least twice the radius. The
    /// default is 1.8.
    #[cfg_attr(feature = "serde", serde(with = "number"))]
    pub height: f32,
    /// The gap that it keeps from walls and ceilings. The default is 0.01.
    #[doc(alias = "skinWidth")]
    #[cfg_attr(feature = "serde", serde(with = "number"))]
    pub skin: f32,
    /// The highest step that it climbs from the ground. The default is 0.3. Whatever this is, the round
    /// foot rolls over an edge as low as `radius * (1 - cos(max_slope))`.
    #[doc(alias = "stepOffset")]
    #[cfg_attr(feature = "serde", serde(with = "number"))]
    pub step_height: f32,
    /// The steepest slope that it stands on and walks up, in radians. The default is 45 degrees.
    #[doc(alias = "slopeLimit")]
    #[cfg_attr(feature = "serde", serde(with = "number"))]
    pub max_slope: f32,
    /// The deepest step down that it takes without leaving the ground. The default is 0.3. With 0, it
    /// goes down only as far as it is moved, on slopes too.
    #[cfg_attr(feature = "serde", serde(with = "number"))]
    pub snap_distance: f32,
    /// The way from its feet to its head, at any length. The default is +Y.
    pub up: Vec3,
}

/// Stores a float so that a text format keeps an infinity or a NaN.
#[cfg(feature = "serde")]
mod number {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};
    use swathe_scalar::shared::Number;

    pub(super) fn serialize<S: Serializer>(float: &f32, serializer: S) -> Result<S::Ok, S::Error> {
        Number::from(*float).serialize(serializer)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f32, D::Error> {
        Number::<f32>::deserialize(deserializer).map(f32::from)
    }
}

impl Default for WalkerSettings {
    fn default() -> Self {
        Self {
            radius: 0.3,
            height: 1.8,
            skin: 0.01,
            step_height: 0.3,
            max_slope: FRAC_PI_4,
            snap_distance: 0.3,
            up: Vec3::Y,
        }
    }
}

impl WalkerSettings {
    /// Returns the settings with `up` at unit length.
    pub(super) fn checked(self) -> Result<Self, WalkerError> {
        let Self { radius, height, max_slope, up, .. } = self;
        if !(radius > 0.0 && radius.is_finite()) {
            return Err(WalkerError::Radius(radius));
        }
        if !(height >= 2.0 * radius && height.is_finite()) {
            return Err(WalkerError::Height(height));
        }
        let lengths = [
            ("skin", self.skin),
            ("step_height", self.step_height),
            ("snap_distance", self.snap_distance),
        ];
        if let Some((name, value)) =
            lengths.into_iter().find(|(_, it)| !(0.0..f32::INFINITY).contains(it))
        {
            return Err(WalkerError::Length { name, value });
        }
        if !(0.0..FRAC_PI_2).contains(&max_slope) {
            return Err(WalkerError::MaxSlope(max_slope));
        }
        Ok(Self { up: up.try_normalize().ok_or(WalkerError::Up(up))?, ..self })
    }
}

/// Why [`Walker::new`](super::Walker::new) refused its settings. Each variant holds the offending value.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum WalkerError {
    /// The radius is not positive, or not finite.
    Radius(f32),
    /// The height is less than twice the radius, or not finite.
    Height(f32),
    /// Another length is negative or not finite.
    Length {
        /// The name of its field.
        name: &'static str,
        /// Its value.
        value: f32,
    },
    /// The slope is negative, a right angle or more, or NaN.
    MaxSlope(f32),
    /// The way up is zero or not finite.
    Up(Vec3),
}

impl fmt::Display for WalkerError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a walker's ")?;
        match self {
            Self::Radius(it) => write!(f, "radius must be finite and above zero, not {it}"),
            Self::Height(it) => {
                write!(f, "height must be finite and at least twice its radius, not {it}")
            }
            Self::Length { name, value } => {
                write!(f, "{name} must be finite and zero or more, not {value}")
            }
            Self::MaxSlope(it) => {
                write!(f, "max_slope must be from 0 to under pi/2 radians, not {it}")
            }
            Self::Up(it) => write!(f, "up must be finite and non-zero, not {it}"),
        }
    }
}

impl core::error::Error for WalkerError {}
