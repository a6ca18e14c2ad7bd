//! Range tests, and levels of detail.

use crate::engine::{Compiled, compile, formula};
use crate::{Input, Kernels, LodBands, MaskOutput, Output, Vec2, Vec3};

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
        let (pass, points, inside) = ("points_in_range", points.view(), inside.view_mut());
        match center.view().as_shared() {
            Some(center) => T::run(self, pass, Around(center), (points, range.view()), inside),
            None => T::run(self, pass, IsInRange, (points, center.view(), range.view()), inside),
        }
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
    #[track_caller]
    pub fn levels_of_detail(
        self,
        bands: &LodBands,
        eye: Vec3,
        points: impl Input<Vec3>,
        levels: &mut (impl Output<u32> + ?Sized),
    ) {
        Vec3::run(self, "levels_of_detail", Level { bands, eye }, points.view(), levels.view_mut());
    }
}

#[derive(Clone, Copy)]
struct IsInRange;

formula! {
    IsInRange for [Vec2, Vec3]: |_, point: T, center: T, range: f32| -> bool {
        point.is_in_range(center, range)
    }
}

/// A shared centre is the usual case. As an input it would force the loop for mixed layouts.
#[derive(Clone, Copy)]
struct Around<T>(T);

type Around2 = Around<Vec2>;
type Around3 = Around<Vec3>;

formula! {
    Around2: |this, point: Vec2, range: f32| -> bool { point.is_in_range(this.0, range) }
    lanes { point.is_in_range(this.0.into(), range) }
}

formula! {
    Around3: |this, point: Vec3, range: f32| -> bool { point.is_in_range(this.0, range) }
    lanes { point.is_in_range(this.0.into(), range) }
}

compile! {
    /// A point that [`Kernels::points_in_range`] can test.
    pub trait InRange for [Vec2, Vec3]: Compiled<IsInRange, (Self, Self, f32), bool>
        + Compiled<Around<Self>, (Self, f32), bool>
}

#[derive(Clone, Copy)]
struct Level<'a> {
    bands: &'a LodBands,
    eye: Vec3,
}

formula! {
    Level<'_>: |this, point: Vec3| -> u32 { this.bands.level(this.eye, point) }
    lanes { point.level_of_detail(this.bands, this.eye) }
}

compile!(Vec3: Compiled<Level<'_>, Vec3, u32>);
