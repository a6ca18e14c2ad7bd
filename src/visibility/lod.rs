//! Range tests, and levels of detail.

use crate::engine::{passes, sealed};
use crate::{Input, Kernels, LodBands, MaskOutput, Vec2, Vec3};

impl Kernels {
    /// Sets each point's bit to [`Vec3::is_in_range`], or [`Vec2::is_in_range`]. The centre and the
    /// range can each be shared or per entity.
    ///
    /// ```
    /// # use swathe::{Kernels, Mask, Vec3};
    /// let (guards, hearing) = ([Vec3::X * 8.0; 2], [5.0, 20.0]);
    /// let mut alerted = Mask::new(2);
    /// Kernels::detect().points_in_range(&guards, Vec3::ZERO, &hearing, &mut alerted);
    /// assert!(alerted.iter_ones().eq([1]));
    /// ```
    #[track_caller]
    pub fn points_in_range<T: InRange>(
        self,
        points: impl Input<T>,
        center: impl Input<T>,
        range: impl Input<f32>,
        inside: &mut impl MaskOutput,
    ) {
        match center.view().as_shared() {
            Some(center) => self.around_one("points_in_range", points, center, range, inside),
            None => self.around_each("points_in_range", points, center, range, inside),
        }
    }
}

passes! {
    /// A shared centre is the usual case. As an input it would force the loop for mixed layouts.
    fn around_one<T: InRange>(name: &str, points: in T, center: T, range: in f32, inside: out bool),
    fn around_each<T: InRange>(
        name: &str,
        points: in T,
        center: in T,
        range: in f32,
        inside: out bool,
    ) {
        Light for [Vec2, Vec3] => points.is_in_range(center.into(), range);
    }

    /// Applies [`LodBands::level`] to each point.
    ///
    /// ```
    /// # use swathe::{Kernels, LodBands, Mask, Vec3};
    /// let (kernels, bands) = (Kernels::detect(), LodBands::new([10.0, 50.0])?);
    /// let (mut levels, mut coarse) = ([0; 3], Mask::new(3));
    /// kernels.levels_of_detail(&bands, Vec3::ZERO, &[5.0, 20.0, 90.0].map(|z| Vec3::Z * z), &mut levels);
    /// assert_eq!(levels, [0, 1, 2]);
    /// kernels.at_level(&levels, 1, &mut coarse);
    /// assert!(coarse.iter_ones().eq([1]));
    /// # Ok::<(), swathe::visibility::LodError>(())
    /// ```
    pub fn levels_of_detail(
        bands: &LodBands as &LodBands = bands,
        eye: Vec3,
        points: in Vec3,
        levels: out u32,
    ) {
        Light => bands.level(eye, points),
        lanes => points.level_of_detail(bands, eye);
    }
}

sealed! {
    /// A point that [`Kernels::points_in_range`] can test.
    pub trait InRange for [Vec2, Vec3]: around_one + around_each {}
}
