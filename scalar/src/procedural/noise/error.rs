//! Why a noise or a grid could not be made.

use core::fmt;

use super::Octaves;
use super::grid::MAX_SIDE;

/// What is wrong with the [`Octaves`] of a noise, or with a [`NoiseGrid`](crate::NoiseGrid).
///
/// ```
/// # use swathe_scalar::{Noise, NoiseError, Octaves};
/// let none = Octaves { count: 0, ..Octaves::default() };
/// assert_eq!(Noise::fractal(1, none), Err(NoiseError::OctaveCount(0)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum NoiseError {
    /// There are no octaves, or more than [`Octaves::MAX_COUNT`].
    OctaveCount(u32),
    /// An octave has this frequency, which is not positive and finite.
    Frequency(f32),
    /// The lacunarity is not positive and finite.
    Lacunarity(f32),
    /// The gain is negative or NaN, or so large that the weights overflow.
    Gain(f32),
    /// A grid has more than 2^24 points along an axis, or 2^32 or more in all.
    GridSize([u32; 3]),
}

impl fmt::Display for NoiseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OctaveCount(count) => {
                write!(f, "noise must have from 1 to {} octaves, not {count}", Octaves::MAX_COUNT)
            }
            Self::Frequency(frequency) => {
                write!(f, "each octave's frequency must be positive and finite, not {frequency}")
            }
            Self::Lacunarity(lacunarity) => {
                write!(f, "noise's lacunarity must be positive and finite, not {lacunarity}")
            }
            Self::Gain(gain) => {
                write!(f, "noise's gain must be zero or more, with finite powers, not {gain}")
            }
            Self::GridSize([x, y, z]) => write!(
                f,
                "a grid may have {MAX_SIDE} points a side and {} in all, not {x} by {y} by {z}",
                u32::MAX
            ),
        }
    }
}

impl core::error::Error for NoiseError {}
