//! Exponential damping.

use core::any::TypeId;

use bytemuck::Pod;
use swathe_scalar::shared::{Damping, Rate};
use swathe_simd::shared::{DampingxN, components, components_mut};

use crate::data::{View, ViewMut};
use crate::engine::{Compiled, Current, compile, formula};
use crate::{Input, Kernels, LaneMask, Lanes, Output, Quat, QuatxN, Vec2, Vec3, Vec4};

impl Kernels {
    /// Moves each value towards its target by [`math::damp`](crate::math::damp), or its type's `damp`.
    ///
    /// The target and the sharpness can each be shared or per entity. A shared sharpness is
    /// faster, since it takes one exponential for the whole pass.
    ///
    /// ```
    /// # use swathe::{Kernels, math};
    /// let mut zooms = [0.0, 4.0];
    /// Kernels::detect().damp(&mut zooms, 10.0, &[5.0, 0.0], 0.5);
    /// assert_eq!(zooms, [math::damp(0.0, 10.0, 5.0, 0.5), 4.0]);
    /// ```
    #[track_caller]
    pub fn damp<T: Damp>(
        self,
        current: &mut (impl Output<T> + ?Sized),
        target: impl Input<T>,
        sharpness: impl Input<f32>,
        dt: f32,
    ) {
        let step = OwnRates { kind: Rate::Sharpness, dt };
        self.damp_by("damp", current.view_mut(), target.view(), sharpness.view(), step);
    }

    /// Like [`damp`](Self::damp), by [`math::damp_half_life`](crate::math::damp_half_life).
    #[track_caller]
    pub fn damp_half_life<T: Damp>(
        self,
        current: &mut (impl Output<T> + ?Sized),
        target: impl Input<T>,
        half_life: impl Input<f32>,
        dt: f32,
    ) {
        let step = OwnRates { kind: Rate::HalfLife, dt };
        self.damp_by("damp_half_life", current.view_mut(), target.view(), half_life.view(), step);
    }

    #[inline(always)]
    #[track_caller]
    fn damp_by<'a, T: Damp>(
        self,
        pass: &str,
        current: ViewMut<'_, T>,
        target: View<'a, T>,
        rates: View<'a, f32>,
        step: OwnRates,
    ) {
        let Some(shared) =
            rates.as_shared().and_then(|rate| Damping::new(step.kind, rate, step.dt))
        else {
            T::run(self, pass, step, (Current, target, rates), current);
            return;
        };
        if TypeId::of::<T>() == TypeId::of::<Quat>() {
            T::run(self, pass, SharedRate(shared), (Current, target), current);
        } else {
            T::run_by_component(self, pass, SharedRate(shared), (Current, target), current);
        }
    }
}

compile! {
    /// A value that [`Kernels::damp`] can move.
    pub trait Damp for [f32, Vec2, Vec3, Vec4, Quat]:
        Compiled<SharedRate, (Current, Self), Self> + Compiled<OwnRates, (Current, Self, f32), Self>
}

#[derive(Clone, Copy)]
struct SharedRate(Damping);

#[derive(Clone, Copy)]
struct OwnRates {
    kind: Rate,
    dt: f32,
}

formula! {
    SharedRate for [f32, Vec2, Vec3, Vec4]: |this, current: T, target: T| -> T {
        damp_components(this.0, current, target)
    } lanes {
        damp_lanes(DampingxN::<L>::splat(this.0), L::Mask::splat(true), current, target)
    }
}

formula! {
    heavy OwnRates for [f32, Vec2, Vec3, Vec4]: |this, current: T, target: T, rate: f32| -> T {
        Damping::new(this.kind, rate, this.dt).map_or(current, |step| damp_components(step, current, target))
    } lanes {
        let (step, moves) = DampingxN::new(this.kind, rate, L::splat(this.dt));
        damp_lanes(step, moves, current, target)
    }
}

formula! {
    heavy SharedRate: |this, current: Quat, target: Quat| -> Quat { this.0.turn(current, target) }
    lanes { DampingxN::splat(this.0).turn(current, target) }
}

formula! {
    heavy OwnRates: |this, current: Quat, target: Quat, rate: f32| -> Quat {
        Damping::new(this.kind, rate, this.dt).map_or(current, |step| step.turn(current, target))
    } lanes {
        let (step, moves) = DampingxN::new(this.kind, rate, L::splat(this.dt));
        QuatxN::select(moves, step.turn(current, target), current)
    }
}

#[inline(always)]
fn damp_components<T: Pod>(step: Damping, mut current: T, target: T) -> T {
    for (float, &target) in components_mut(&mut current).iter_mut().zip(components(&target)) {
        *float = step.apply(*float, target);
    }
    current
}

#[inline(always)]
fn damp_lanes<L: Lanes, P: Pod>(
    step: DampingxN<L>,
    moves: L::Mask,
    mut current: P,
    target: P,
) -> P {
    for (index, lanes) in components_mut::<L, P>(&mut current).iter_mut().enumerate() {
        *lanes = moves.select(step.apply(*lanes, components(&target)[index]), *lanes);
    }
    current
}
