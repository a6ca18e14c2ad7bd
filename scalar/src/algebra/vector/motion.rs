//! Moving one vector towards another.

use super::{Vector, length};
use crate::motion::damp::{Damping, Rate};
use crate::{Vec2, Vec3, Vec4, math};

macro_rules! motion_methods {
    ($($vector:ident),+) => {$(
        impl $vector {
            /// Applies [`math::lerp`] to each component: `self` at 0, `rhs` at 1, and on beyond them.
            #[doc(alias = "LerpUnclamped")]
            #[inline]
            #[must_use]
            pub fn lerp(self, rhs: Self, t: f32) -> Self {
                self * (1.0 - t) + rhs * t
            }

            /// Applies [`math::lerp_clamped`] to each component.
            #[doc(alias = "Lerp")]
            #[inline]
            #[must_use]
            pub fn lerp_clamped(self, rhs: Self, t: f32) -> Self {
                self.lerp(rhs, math::saturate(t)).clamp(self.min(rhs), self.max(rhs))
            }

            /// Moves straight towards `target` by `max_distance`, and lands on it exactly once it is within
            /// reach. If `max_distance` is zero, negative or NaN, the result is `self`.
            ///
            /// As in [`math::move_towards`], a component stays put if its share of the step is too
            /// small for an `f32` of its size, so far from the origin a slow mover may never arrive.
            #[doc(alias = "MoveTowards")]
            #[inline]
            #[must_use]
            pub fn move_towards(self, target: Self, max_distance: f32) -> Self {
                move_towards(self, target, max_distance)
            }

            /// Applies [`math::damp()`] to each component.
            #[inline]
            #[must_use]
            pub fn damp(self, target: Self, sharpness: f32, dt: f32) -> Self {
                damp(self, target, Damping::new(Rate::Sharpness, sharpness, dt))
            }

            /// Applies [`math::damp_half_life`] to each component.
            #[inline]
            #[must_use]
            pub fn damp_half_life(self, target: Self, half_life: f32, dt: f32) -> Self {
                damp(self, target, Damping::new(Rate::HalfLife, half_life, dt))
            }
        }
    )+};
}

motion_methods!(Vec2, Vec3, Vec4);

#[inline]
fn damp<V: Vector>(current: V, target: V, step: Option<Damping>) -> V {
    step.map_or(current, |step| current.zip(target, |current, target| step.apply(current, target)))
}

#[inline]
fn move_towards<V: Vector>(current: V, target: V, max_distance: f32) -> V {
    let gap = target - current;
    let distance = length::length(gap);
    if max_distance > 0.0 {
        if distance <= max_distance {
            target
        } else if distance == f32::INFINITY {
            let (direction, _) = length::split(target * 0.5 - current * 0.5, V::ZERO);
            current + direction * max_distance
        } else {
            // A true division makes a step along an axis exact.
            current + gap / distance * max_distance
        }
    } else {
        current
    }
}
