//! Noise at a packet of points.

pub(crate) mod grid;
mod perlin;

use bytemuck::Pod;
use swathe_scalar::Noise;
use swathe_scalar::shared::Octave;

use crate::packet::components;
use crate::{Lanes, Vec2xN, Vec3xN, math};

/// [`Noise::sample`] on each lane.
#[inline(always)]
#[must_use]
pub fn noise<L: Lanes>(x: L, noise: &Noise) -> L {
    sample_noise(noise, &x)
}

impl<L: Lanes> Vec2xN<L> {
    /// [`Noise::sample`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn noise(self, noise: &Noise) -> L {
        sample_noise(noise, &self)
    }
}

impl<L: Lanes> Vec3xN<L> {
    /// [`Noise::sample`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn noise(self, noise: &Noise) -> L {
        sample_noise(noise, &self)
    }
}

/// [`Noise::sample`] on a packet of one, two or three components.
#[inline(always)]
#[must_use]
pub fn sample_noise<L: Lanes, P: Pod>(noise: &Noise, point: &P) -> L {
    let (octaves, point) = (noise.octaves(), components::<L, P>(point));
    let (mut octave, mut sum) = (Octave::first(noise), L::splat(0.0));
    for _ in 0..octaves.count {
        let value = if const { size_of::<P>() == size_of::<L>() } {
            perlin::line(point, &octave)
        } else if const { size_of::<P>() == 2 * size_of::<L>() } {
            perlin::plane(point, &octave)
        } else {
            perlin::space(point, &octave)
        };
        sum += value * octave.weight;
        octave = octave.next(&octaves);
    }
    math::clamp(sum, -1.0, 1.0)
}
