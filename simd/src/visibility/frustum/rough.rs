//! A cheap test that settles the shapes which are clear of every plane.
//!
//! It measures how far a shape's centre is beyond the planes, about the world's origin and with fused
//! multiply-adds, so its rounding differs from the exact test's and from one backend to the next. But
//! both tests are within 20 roundings of the truth, and the exact one allows 16 more. So wherever the
//! answer would hold 64 roundings to either side, it is the exact test's answer too.

use swathe_scalar::Vec3;
use swathe_scalar::shared::FrustumTest;

use super::taxicab;
use crate::{AabbxN, LaneMask, Lanes, SpherexN, Vec3xN};

/// Those 64 roundings, as a fraction of the sizes that go into a test.
const MARGIN: f32 = 32.0 * f32::EPSILON;
/// Sizes are multiplied by this on the way to the margin, which so overflows before either test can.
const HEADROOM: f32 = 1024.0;
/// A size whose margin is more than any error of underflow, even with flush-to-zero.
const LEAST_SIZE: f32 = 1e-25;

/// A shape as two distances. It is kept if its centre is less than `inner` beyond every plane, and dropped
/// if that is more than `outer` beyond one.
#[derive(Clone, Copy)]
pub(super) struct Outline<L: Lanes> {
    center: Vec3xN<L>,
    inner: L,
    outer: L,
    /// At least the distance from the origin to any of the shape, with nothing cancelled.
    size: L,
    /// These lanes are dropped, whatever their distances.
    is_empty: L::Mask,
}

impl<L: Lanes> Outline<L> {
    #[inline(always)]
    pub fn of_point(center: Vec3xN<L>) -> Self {
        let (zero, is_empty) = (L::splat(0.0), L::Mask::splat(false));
        Self { center, inner: zero, outer: zero, size: taxicab(center), is_empty }
    }

    #[inline(always)]
    pub fn of_sphere(sphere @ SpherexN { center, radius }: SpherexN<L>) -> Self {
        let is_empty = sphere.is_empty();
        Self { center, inner: radius, outer: radius, size: taxicab(center) + radius, is_empty }
    }

    /// At twice the scale, which saves halving.
    #[inline(always)]
    pub fn of_doubled_box(aabb @ AabbxN { min, max }: AabbxN<L>) -> Self {
        let (center, outer) = (max + min, (max - min).element_sum());
        let is_empty = aabb.is_empty();
        Self { center, inner: L::splat(0.0), outer, size: taxicab(center) + outer, is_empty }
    }

    /// Returns the lanes that are kept, unless one is too near a plane to tell, or is not finite.
    /// The outline is `scale` times as large as the shape.
    #[inline(always)]
    pub fn settle(&self, test: &FrustumTest<'_>, scale: f32) -> Option<L::Mask> {
        let mut sides = [L::splat(0.0); 6];
        for (index, beyond) in sides.iter_mut().enumerate() {
            *beyond = self.beyond(test.first[index].normal, test.rough_offsets[index] * scale);
        }
        let [a, b, c, d, e, f] = sides;
        let mut beyond = a.max(b).max(c.max(d)).max(e.max(f));
        for side in test.rest {
            let offset = (side.normal.dot(-test.anchor) + side.d) * scale;
            beyond = beyond.max(self.beyond(side.normal, offset));
        }

        let least = (test.anchor.abs().element_sum() * scale + LEAST_SIZE) * HEADROOM;
        let margin =
            self.size.rough_mul_add(L::splat(HEADROOM), L::splat(least)) * (MARGIN / HEADROOM);
        let is_in = (beyond + margin).cmplt(self.inner);
        let is_out = self.is_empty | (beyond - margin).cmpgt(self.outer);
        (is_in | is_out).all().then_some(is_in & !self.is_empty)
    }

    #[inline(always)]
    fn beyond(&self, normal: Vec3, offset: f32) -> L {
        let (Vec3xN { x, y, z }, normal) = (self.center, Vec3xN::splat(normal));
        z.rough_mul_add(
            normal.z,
            y.rough_mul_add(normal.y, x.rough_mul_add(normal.x, L::splat(offset))),
        )
    }
}
