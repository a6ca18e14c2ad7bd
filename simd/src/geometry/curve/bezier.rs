//! The packet of Bezier curves.

use swathe_scalar::CubicBezier;

use super::PackedCurvePoint;
use super::cubic::CubicxN;
use crate::algebra::vector::Vector;
use crate::{LaneMask, Lanes, f32x8, packet};

/// A [`CubicBezier`] in each lane. Its methods give the bits of their namesakes there.
///
/// ```
/// # use swathe_scalar::{CubicBezier, Vec2};
/// # use swathe_simd::{CubicBezierx8, Lanes, f32x8};
/// let arch = CubicBezier::new(Vec2::ZERO, Vec2::Y, Vec2::ONE, Vec2::X);
/// let points = CubicBezierx8::splat(arch).point(f32x8::from_fn(|lane| lane as f32 / 8.0));
/// assert_eq!(points.lane(3), arch.point(0.375));
/// ```
#[derive(Clone, Copy, Debug)]
#[repr(transparent)]
pub struct CubicBezierxN<V, L>
where
    V: PackedCurvePoint,
    L: Lanes,
{
    /// The starts, the two handles and the ends.
    pub points: [V::Lanes<L>; 4],
}

/// Eight [`CubicBezier`]s.
///
/// Its own methods use the instructions that the build allows on every CPU. A pass over a slice of
/// these is dispatched.
pub type CubicBezierx8<V> = CubicBezierxN<V, f32x8>;

impl<V: PackedCurvePoint, L: Lanes> CubicBezierxN<V, L> {
    /// Puts `curve` in every lane.
    #[inline(always)]
    #[must_use]
    pub fn splat(curve: CubicBezier<V>) -> Self {
        packet::splat::<L, Self, _>(&curve)
    }

    /// Fills each lane from its index.
    #[inline]
    #[must_use]
    pub fn from_fn(curve: impl FnMut(usize) -> CubicBezier<V>) -> Self {
        packet::from_fn::<L, Self, _>(curve)
    }

    /// Returns the curve in one lane.
    ///
    /// # Panics
    ///
    /// If there is no such lane.
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn lane(&self, index: usize) -> CubicBezier<V> {
        packet::lane::<L, Self, _>(self, index)
    }

    /// [`CubicBezier::point`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn point(&self, t: impl Into<L>) -> V::Lanes<L> {
        let t: L = t.into();
        let (point, at_end) = (self.cubic().point(t), t.cmpeq(1.0));
        if at_end.any() { Vector::select(at_end, self.points[3], point) } else { point }
    }

    /// [`CubicBezier::tangent`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn tangent(&self, t: impl Into<L>) -> V::Lanes<L> {
        self.cubic().tangent::<L>(t.into())
    }

    /// [`CubicBezier::direction`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn direction(&self, t: impl Into<L>) -> V::Lanes<L> {
        self.cubic().direction::<L>(t.into())
    }

    #[inline(always)]
    fn cubic(&self) -> CubicxN<V::Lanes<L>> {
        CubicxN::from_points::<L>(self.points)
    }
}
