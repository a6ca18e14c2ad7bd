//! Choices by distance, for a packet of points.

use swathe_scalar::{LodBands, Vec3};

use crate::{IntLanes, LaneMask, Lanes, Vec2xN, Vec3xN, math};

impl<L: Lanes> Vec3xN<L> {
    /// [`Vec3::is_in_range`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn is_in_range(self, center: Self, range: impl Into<L>) -> L::Mask {
        self.distance(center).cmple(math::min(L::splat(f32::MAX), range))
    }

    /// [`LodBands::level`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn level_of_detail(self, bands: &LodBands, eye: Vec3) -> L::Bits {
        let distance = (self - eye).length();
        let distance = distance.cmplt(f32::INFINITY).select(distance, 0.0);
        let (zero, one) = (L::Bits::splat(0), L::Bits::splat(1));
        let mut level = zero;
        for &limit in bands.limits() {
            level += L::Bits::select(distance.cmpgt(limit), one, zero);
        }
        level
    }
}

impl<L: Lanes> Vec2xN<L> {
    /// [`Vec2::is_in_range`](swathe_scalar::Vec2::is_in_range) on each lane.
    #[inline(always)]
    #[must_use]
    pub fn is_in_range(self, center: Self, range: impl Into<L>) -> L::Mask {
        self.distance(center).cmple(math::min(L::splat(f32::MAX), range))
    }
}
