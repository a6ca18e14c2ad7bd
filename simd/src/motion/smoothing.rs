//! The critically damped spring, for vectors.

use bytemuck::{must_cast, must_cast_mut};

use crate::algebra::operators::twin_of;
use crate::algebra::vector::{Vector, length};
use crate::motion::spring::SpringxN;
use crate::{LaneMask, Lanes, Vec2xN, Vec3xN, Vec4xN};

/// Gives a packet type its `smooth_damp`.
macro_rules! smooth_damp {
    ($packet:ident of $value:ident, $size:literal) => {
        impl<L: Lanes> $packet<L> {
            #[doc = twin_of!($value::smooth_damp)]
            #[inline(always)]
            #[must_use]
            pub fn smooth_damp(
                self,
                target: Self,
                velocity: &mut Self,
                smooth_time: impl Into<L>,
                max_speed: impl Into<L>,
                dt: impl Into<L>,
            ) -> Self {
                let (step, moves) = SpringxN::new(smooth_time.into(), max_speed.into(), dt.into());
                let before = *velocity;
                let next = self.spring_by(target, velocity, step);
                *velocity = Self::select(moves, *velocity, before);
                Self::select(moves, next, self)
            }

            /// `smooth_damp` with a prepared step, for the passes.
            #[doc(hidden)]
            #[inline(always)]
            #[must_use]
            pub fn spring_by(self, target: Self, velocity: &mut Self, step: SpringxN<L>) -> Self {
                let stretch = must_cast(shorten(target - self, step.reach));
                let velocity = must_cast_mut::<Self, [L; $size]>(velocity);
                must_cast(step.advance(must_cast(self), must_cast(target), stretch, velocity))
            }
        }
    };
}

smooth_damp!(Vec2xN of Vec2, 2);
smooth_damp!(Vec3xN of Vec3, 3);
smooth_damp!(Vec4xN of Vec4, 4);

#[inline(always)]
fn shorten<L: Lanes, V: Vector<L>>(gap: V, reach: L) -> V {
    let far = gap.dot(gap).cmpge(reach * reach);
    if far.any() { V::select(far, length::clamp(gap, L::splat(0.0), reach), gap) } else { gap }
}
