//! The formula behind every curve.

use crate::algebra::linear::Linear;
use crate::algebra::vector::{Vector, length};
use crate::{LaneMask, Lanes};

/// A [`Cubic`](swathe_scalar::shared::Cubic) in each lane.
#[derive(Clone, Copy)]
pub(super) struct CubicxN<P>(pub [P; 4]);

impl<P> CubicxN<P> {
    #[inline(always)]
    pub(super) fn from_points<L>([p0, p1, p2, p3]: [P; 4]) -> Self
    where
        P: Linear<L>,
    {
        Self([p0, p1 - p0, p2 - p1, p3 - p2])
    }

    #[inline(always)]
    pub(super) fn point<L: Lanes>(self, t: L) -> P
    where
        P: Linear<L>,
    {
        let (Self([start, a, b, c]), three) = (self, L::splat(3.0));
        let bend = b - a;
        start + (a * three + (bend * three + ((c - b) - bend) * t) * t) * t
    }

    #[inline(always)]
    pub(super) fn tangent<L: Lanes>(self, t: L) -> P
    where
        P: Linear<L>,
    {
        let Self([_, a, b, c]) = self;
        let rest = L::splat(1.0) - t;
        a * (rest * rest * 3.0) + b * (rest * t * 6.0) + c * (t * t * 3.0)
    }

    #[inline(always)]
    pub(super) fn direction<L: Lanes>(self, t: L) -> P
    where
        P: Vector<L>,
    {
        let (direction, speed) = length::split(self.tangent(t), P::zeroed());
        let at_rest = speed.cmpeq(0.0);
        if !at_rest.any() {
            return direction;
        }
        let Self([_, a, b, c]) = self;
        let second = (b - a) * (L::splat(1.0) - t) + (c - b) * t;
        let (second, size) = length::split(second * t.cmpeq(1.0).select(-1.0, 1.0), P::zeroed());
        let (third, _) = length::split((c - b) - (b - a), P::zeroed());
        P::select(at_rest, P::select(size.cmpeq(0.0), third, second), direction)
    }
}
