//! Noise at points and over grids.

use swathe_scalar::shared::grid_point;
use swathe_simd::shared::{GridxN, sample_noise};

use crate::checks::check_lengths;
use crate::data::Element;
use crate::engine::{Compiled, Cost, Formula, Index, Indices, compile, formula};
use crate::procedural::NoisePoint;
use crate::{Input, Kernels, Lanes, Noise, NoiseGrid, Output, Vec2, Vec3};

impl Kernels {
    /// Applies [`Noise::sample`] to each `f32`, [`Vec2`] or [`Vec3`].
    ///
    /// ```
    /// # use swathe::{Kernels, Noise, Vec3};
    /// let (wind, leaves) = (Noise::new(7), [Vec3::splat(0.3), Vec3::splat(5.8)]);
    /// let mut sway = [0.0; 2];
    /// Kernels::detect().noise(&wind, &leaves, &mut sway);
    /// assert_eq!(sway[1], wind.sample(leaves[1]));
    /// ```
    #[track_caller]
    pub fn noise<T: NoiseElement>(
        self,
        noise: &Noise,
        points: impl Input<T>,
        out: &mut (impl Output<f32> + ?Sized),
    ) {
        T::run(self, "noise", AtPoints(*noise), points.view(), out.view_mut());
    }

    /// Applies [`Noise::sample`] to each of [`NoiseGrid::points`], which are never stored.
    ///
    /// ```
    /// # use swathe::{NoiseGrid, Kernels, Noise, Vec2};
    /// let (hills, tile) = (Noise::new(7), NoiseGrid::plane(Vec2::ZERO, Vec2::splat(0.1), [64, 64])?);
    /// let mut heights = vec![0.0; tile.len()];
    /// Kernels::detect().noise_grid(&hills, &tile, &mut heights);
    /// assert_eq!(heights[64 * 5 + 2], hills.sample(Vec2::new(0.2, 0.5)));
    /// # Ok::<(), swathe::NoiseError>(())
    /// ```
    #[track_caller]
    pub fn noise_grid<T: NoiseElement + NoisePoint>(
        self,
        noise: &Noise,
        grid: &NoiseGrid<T>,
        out: &mut (impl Output<f32> + ?Sized),
    ) {
        let out = out.view_mut();
        check_lengths("noise_grid", out.len(), grid.len());
        T::run(self, "noise_grid", OverGrid(*noise, GridxN::new(grid)), Indices::ALL, out);
    }
}

#[derive(Clone, Copy)]
struct AtPoints(Noise);

#[derive(Clone, Copy)]
struct OverGrid<T>(Noise, GridxN<T>);

formula! {
    heavy AtPoints for [f32, Vec2, Vec3]: |this, point: T| -> f32 { this.0.sample(point) }
    lanes { sample_noise(&this.0, &point) }
}

impl<T: Element + NoisePoint> Formula<u32, f32> for OverGrid<T> {
    const COST: Cost = Cost::Heavy;

    #[inline(always)]
    fn single(&self, index: u32) -> f32 {
        self.0.sample(grid_point(&self.1.grid, index))
    }

    #[inline(always)]
    fn lanes<L: Lanes>(&self, index: L::Bits) -> L {
        sample_noise(&self.0, &self.1.point::<L, <T as Element>::Packet<L>>(index))
    }
}

compile! {
    /// A point that a pass can sample noise at: an `f32`, a [`Vec2`] or a [`Vec3`].
    pub trait NoiseElement for [f32, Vec2, Vec3]:
        Compiled<AtPoints, Self, f32> + Compiled<OverGrid<Self>, Index, f32>
}
