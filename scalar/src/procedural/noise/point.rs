//! The three kinds of point that noise is defined on.

use bytemuck::Pod;

use super::perlin;
use crate::{Vec2, Vec3};

/// A point in one, two or three dimensions: an `f32`, a [`Vec2`] or a [`Vec3`]. The trait is sealed.
///
/// ```
/// # use swathe_scalar::{Noise, NoisePoint, Vec2};
/// fn ridges(noise: &Noise, point: impl NoisePoint) -> f32 {
///     1.0 - noise.sample(point).abs()
/// }
/// assert_eq!(ridges(&Noise::new(1), Vec2::ZERO), 1.0);
/// ```
#[expect(private_bounds, reason = "it seals the trait")]
pub trait NoisePoint: Pod + Sealed {}

pub(super) trait Sealed {
    /// One octave of noise, at this point times `frequency` plus `shift`.
    fn octave(self, frequency: f32, shift: f32, keys: [u32; 3]) -> f32;
}

impl NoisePoint for f32 {}
impl NoisePoint for Vec2 {}
impl NoisePoint for Vec3 {}

impl Sealed for f32 {
    #[inline]
    fn octave(self, frequency: f32, shift: f32, keys: [u32; 3]) -> f32 {
        perlin::line(self * frequency + shift, keys)
    }
}

impl Sealed for Vec2 {
    #[inline]
    fn octave(self, frequency: f32, shift: f32, keys: [u32; 3]) -> f32 {
        perlin::plane((self * frequency + shift).to_array(), keys)
    }
}

impl Sealed for Vec3 {
    #[inline]
    fn octave(self, frequency: f32, shift: f32, keys: [u32; 3]) -> f32 {
        perlin::space((self * frequency + shift).to_array(), keys)
    }
}
