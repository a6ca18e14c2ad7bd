//! Perlin's gradient noise, and fractal sums of it.

pub(crate) mod coefficients;
mod error;
pub(crate) mod grid;
mod perlin;
mod point;

use coefficients::{OCTAVE_KEY_STEP, OCTAVE_SHIFT};
pub use error::NoiseError;
pub use grid::NoiseGrid;
pub use point::NoisePoint;

use crate::math;
use crate::procedural::random::philox::{halves, philox};

/// A smooth random field in one, two and three dimensions, with values in `-1..=1`.
///
/// It is Perlin's gradient noise, or a sum of several octaves of it. A seed's field is the same on
/// every target and in every version.
///
/// ```
/// # use swathe_scalar::{Noise, Octaves, Vec2};
/// let flicker = Noise::new(7).sample(12.3);
///
/// let hills = Noise::fractal(7, Octaves { count: 5, frequency: 0.01, ..Octaves::default() })?;
/// let height = hills.sample(Vec2::new(140.0, -35.0));
/// assert!(flicker.abs() <= 1.0 && height.abs() <= 1.0);
/// # Ok::<(), swathe_scalar::NoiseError>(())
/// ```
#[doc(alias = "PerlinNoise", alias = "fbm")]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Noise {
    seed: u64,
    octaves: Octaves,
    first: Octave,
}

/// The layers of a fractal [`Noise`]. The default is one octave, with a cell for each unit.
///
/// ```
/// # use swathe_scalar::{Noise, Octaves};
/// assert_eq!(Noise::fractal(7, Octaves::default()), Ok(Noise::new(7)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Octaves {
    /// The number of octaves. Each takes as long as the first.
    pub count: u32,
    /// The first octave's cells for each unit of length.
    pub frequency: f32,
    /// Each octave's frequency over the last one's: 2 by default.
    pub lacunarity: f32,
    /// Each octave's weight over the last one's: 0.5 by default. The weights add up to 1.
    pub gain: f32,
}

impl Octaves {
    /// The most octaves that a noise may have.
    pub const MAX_COUNT: u32 = 32;
}

impl Default for Octaves {
    #[inline]
    fn default() -> Self {
        Self { count: 1, frequency: 1.0, lacunarity: 2.0, gain: 0.5 }
    }
}

impl Noise {
    /// Creates one octave of noise, with a cell for each unit. It is zero at whole coordinates.
    #[inline]
    #[must_use]
    pub fn new(seed: u64) -> Self {
        // No draw of a `Random` gets as far as this counter, so the two may share a seed.
        let [x, y, z, _] = philox([u32::MAX; 4], halves(seed));
        let first = Octave { keys: [x, y, z], frequency: 1.0, shift: 0.0, weight: 1.0 };
        Self { seed, octaves: Octaves::default(), first }
    }

    /// Creates a weighted mean of octaves, each an independent field.
    ///
    /// # Errors
    ///
    /// If the count is not from 1 to 32, the lacunarity or an octave's frequency is not positive
    /// and finite, or the gain is negative or has a power that is not finite.
    pub fn fractal(seed: u64, octaves: Octaves) -> Result<Self, NoiseError> {
        let Octaves { count, frequency, lacunarity, gain } = octaves;
        let is_scale = |x: f32| x > 0.0 && x.is_finite();
        if !(1..=Octaves::MAX_COUNT).contains(&count) {
            return Err(NoiseError::OctaveCount(count));
        }
        if !is_scale(lacunarity) {
            return Err(NoiseError::Lacunarity(lacunarity));
        }

        let first = Octave { frequency, ..Self::new(seed).first };
        let (mut octave, mut total_weight) = (first, 0.0);
        for _ in 0..count {
            if !is_scale(octave.frequency) {
                return Err(NoiseError::Frequency(octave.frequency));
            }
            total_weight += octave.weight;
            octave = octave.next(&octaves);
        }
        if !(gain >= 0.0 && gain.is_finite() && total_weight.is_finite()) {
            return Err(NoiseError::Gain(gain));
        }
        Ok(Self { seed, octaves, first: Octave { weight: 1.0 / total_weight, ..first } })
    }

    /// Returns the seed.
    #[inline]
    #[must_use]
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Returns the octaves.
    #[inline]
    #[must_use]
    pub fn octaves(&self) -> Octaves {
        self.octaves
    }

    /// Returns the noise at an `f32`, a [`Vec2`](crate::Vec2) or a [`Vec3`](crate::Vec3).
    ///
    /// The result is in `-1..=1` unless a coordinate is NaN, which gives NaN. One octave at a
    /// frequency of 1 is within 4e-6 of the exact blend of its gradients. Detail fades as an `f32`
    /// runs out of fraction, towards 2^23 cells from the origin; past 2^31 cells, infinity included,
    /// a coordinate makes no further difference.
    #[inline]
    #[must_use]
    pub fn sample(&self, point: impl NoisePoint) -> f32 {
        let (mut octave, mut sum) = (self.first, 0.0);
        for _ in 0..self.octaves.count {
            sum += point.octave(octave.frequency, octave.shift, octave.keys) * octave.weight;
            octave = octave.next(&self.octaves);
        }
        // The exact sum is in range, but rounding could carry it just outside.
        math::clamp(sum, -1.0, 1.0)
    }
}

/// One layer of a noise.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Octave {
    /// A key for each axis.
    pub keys: [u32; 3],
    /// What a coordinate is multiplied by.
    pub frequency: f32,
    /// What is then added to it.
    pub shift: f32,
    /// What the result is multiplied by.
    pub weight: f32,
}

impl Octave {
    /// Returns the coarsest layer.
    #[inline]
    #[must_use]
    pub fn first(noise: &Noise) -> Self {
        noise.first
    }

    /// Returns the layer after this one.
    #[inline]
    #[must_use]
    pub fn next(self, octaves: &Octaves) -> Self {
        let [x, y, z] = self.keys;
        let step = |key: u32| key.wrapping_add(OCTAVE_KEY_STEP);
        Self {
            keys: [step(x), step(y), step(z)],
            frequency: self.frequency * octaves.lacunarity,
            shift: self.shift + OCTAVE_SHIFT,
            weight: self.weight * octaves.gain,
        }
    }
}
