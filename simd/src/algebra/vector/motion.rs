//! Moving vectors towards others.

use swathe_scalar::shared::Rate;

use super::{Vector, length};
use crate::algebra::operators::twin_of;
use crate::motion::damp::DampingxN;
use crate::packet::{components, components_mut};
use crate::{LaneMask, Lanes, Vec2xN, Vec3xN, Vec4xN, math};

macro_rules! motion_methods {
    ($($packet:ident of $vector:ident),+) => {$(
        impl<L: Lanes> $packet<L> {
            #[doc = twin_of!($vector::lerp)]
            #[inline(always)]
            #[must_use]
            pub fn lerp(self, rhs: Self, t: impl Into<L>) -> Self {
                let t = t.into();
                self * (L::splat(1.0) - t) + rhs * t
            }

            #[doc = twin_of!($vector::lerp_clamped)]
            #[inline(always)]
            #[must_use]
            pub fn lerp_clamped(self, rhs: Self, t: impl Into<L>) -> Self {
                self.lerp(rhs, math::saturate(t.into())).clamp(self.min(rhs), self.max(rhs))
            }

            #[doc = twin_of!($vector::move_towards)]
            #[inline(always)]
            #[must_use]
            pub fn move_towards(self, target: Self, max_distance: impl Into<L>) -> Self {
                move_towards(self, target, max_distance.into())
            }

            #[doc = twin_of!($vector::damp)]
            #[inline(always)]
            #[must_use]
            pub fn damp(self, target: Self, sharpness: impl Into<L>, dt: impl Into<L>) -> Self {
                damp(self, target, Rate::Sharpness, sharpness.into(), dt.into())
            }

            #[doc = twin_of!($vector::damp_half_life)]
            #[inline(always)]
            #[must_use]
            pub fn damp_half_life(self, target: Self, half_life: impl Into<L>, dt: impl Into<L>) -> Self {
                damp(self, target, Rate::HalfLife, half_life.into(), dt.into())
            }
        }
    )+};
}

motion_methods!(Vec2xN of Vec2, Vec3xN of Vec3, Vec4xN of Vec4);

#[inline(always)]
fn damp<L: Lanes, V: Vector<L>>(mut current: V, target: V, kind: Rate, rate: L, dt: L) -> V {
    let (step, moves) = DampingxN::new(kind, rate, dt);
    let target = components::<L, V>(&target);
    for (index, lanes) in components_mut::<L, V>(&mut current).iter_mut().enumerate() {
        *lanes = moves.select(step.apply(*lanes, target[index]), *lanes);
    }
    current
}

#[inline(always)]
fn move_towards<L: Lanes, V: Vector<L>>(current: V, target: V, max_distance: L) -> V {
    let gap = target - current;
    let distance = length::length(gap);
    let mut direction = gap / distance;
    let too_far = distance.cmpeq(f32::INFINITY);
    if too_far.any() {
        let half = L::splat(0.5);
        let (rescued, _) = length::split(target * half - current * half, V::zeroed());
        direction = V::select(too_far, rescued, direction);
    }
    let moved = V::select(distance.cmple(max_distance), target, current + direction * max_distance);
    V::select(max_distance.cmpgt(0.0), moved, current)
}
