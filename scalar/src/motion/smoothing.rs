//! The critically damped spring, for vectors.

use crate::algebra::vector::{Vector, length};
use crate::motion::spring::Spring;
use crate::{Vec2, Vec3, Vec4};

/// Gives a vector type its `smooth_damp`.
macro_rules! smooth_damp {
    ($vector:ident, $size:literal) => {
        impl $vector {
            /// Like [`math::smooth_damp`](crate::math::smooth_damp), with `max_speed` as a limit on
            /// the velocity's length.
            ///
            /// A step that draws level with the target, as seen from `self`, ends on it with no
            /// velocity.
            #[doc(alias = "SmoothDamp")]
            #[inline]
            #[must_use]
            pub fn smooth_damp(
                self,
                target: Self,
                velocity: &mut Self,
                smooth_time: f32,
                max_speed: f32,
                dt: f32,
            ) -> Self {
                Spring::new(smooth_time, max_speed, dt)
                    .map_or(self, |step| self.spring_by(target, velocity, step))
            }

            /// `smooth_damp` with a prepared step, for the passes.
            #[doc(hidden)]
            #[inline(always)]
            #[must_use]
            pub fn spring_by(self, target: Self, velocity: &mut Self, step: Spring) -> Self {
                let stretch = shorten(target - self, step.reach);
                let velocity = bytemuck::must_cast_mut::<Self, [f32; $size]>(velocity);
                step.advance(self.into(), target.into(), stretch.into(), velocity).into()
            }
        }
    };
}

smooth_damp!(Vec2, 2);
smooth_damp!(Vec3, 3);
smooth_damp!(Vec4, 4);

/// Cuts `gap` down to a length of `reach`, with no square root where it is plainly shorter.
#[inline]
fn shorten<V: Vector>(gap: V, reach: f32) -> V {
    if gap.dot(gap) >= reach * reach { length::clamp(gap, 0.0, reach) } else { gap }
}
