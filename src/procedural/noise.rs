//! Noise at points and over grids.

use swathe_scalar::shared::grid_point;
use swathe_simd::shared::{GridxN, sample_noise};

use crate::checks::check_lengths;
use crate::engine::{Index, Indices, Packet, passes, sealed};
use crate::procedural::NoisePoint;
use crate::{Kernels, Noise, NoiseGrid, Output, Vec2, Vec3};

passes! {
    /// Applies [`Noise::sample`] to each `f32`, [`Vec2`] or [`Vec3`].
    ///
    /// ```
    /// # use swathe::{Kernels, Noise, Vec3};
    /// let (wind, leaves) = (Noise::new(7), [Vec3::splat(0.3), Vec3::splat(5.8)]);
    /// let mut sway = [0.0; 2];
    /// Kernels::detect().noise(&wind, &leaves, &mut sway);
    /// assert_eq!(sway[1], wind.sample(leaves[1]));
    /// ```
    pub fn noise<T: NoiseElement>(field: &Noise, points: in T, out: out f32) {
        Heavy for [f32, Vec2, Vec3] => field.sample(points),
        lanes => sample_noise(field, &points);
    }

    fn over_grid<T: NoiseElement>(
        name: &str,
        field: &Noise,
        grid: &GridxN<T>,
        index: view Index,
        out: out f32,
    ) {
        Heavy for [f32, Vec2, Vec3] => field.sample(grid_point(&grid.grid, index)),
        lanes => sample_noise(field, &grid.point::<L, Packet<T, L>>(index));
    }
}

impl Kernels {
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
    pub fn noise_grid<T: NoiseElement>(
        self,
        noise: &Noise,
        grid: &NoiseGrid<T>,
        out: &mut (impl Output<f32> + ?Sized),
    ) {
        check_lengths("noise_grid", out.view_mut().len(), grid.len());
        self.over_grid("noise_grid", noise, &GridxN::new(grid), Indices::ALL, out);
    }
}

sealed! {
    /// A point at which [`Kernels::noise`] can sample.
    pub trait NoiseElement: NoisePoint for [f32, Vec2, Vec3]: noise + over_grid {}
}
