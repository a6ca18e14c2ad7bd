//! Exponential damping.

use core::any::TypeId;

use bytemuck::Pod;
use swathe_scalar::shared::{Damping, Rate};
use swathe_simd::shared::{DampingxN, components, components_mut};

use crate::engine::{passes, sealed};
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
        self.damp_at("damp", current, target, Rate::Sharpness, sharpness, dt);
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
        self.damp_at("damp_half_life", current, target, Rate::HalfLife, half_life, dt);
    }

    #[inline(always)]
    #[track_caller]
    fn damp_at<T: Damp>(
        self,
        name: &str,
        current: &mut (impl Output<T> + ?Sized),
        target: impl Input<T>,
        kind: Rate,
        rates: impl Input<f32>,
        dt: f32,
    ) {
        let shared = rates.view().as_shared().and_then(|rate| Damping::new(kind, rate, dt));
        let Some(step) = shared else {
            return self.damp_each(name, current, target, kind, rates, dt);
        };
        let (mut current, target) = (current.view_mut(), target.view());
        // Each component of a vector moves alone, so rows need no transposing.
        match (current.as_floats_mut(target.len()), target.as_floats()) {
            (Some(mut current), Some(target)) if TypeId::of::<T>() != TypeId::of::<Quat>() => {
                self.damp_all(name, &mut current, target, step);
            }
            _ => self.damp_all(name, &mut current, target, step),
        }
    }
}

passes! {
    fn damp_all<T: Damp>(name: &str, current: inout T, target: in T, step: Damping) {
        Light for [f32, Vec2, Vec3, Vec4] => damp_components(step, current, target),
        lanes => damp_lanes(DampingxN::<L>::splat(step), L::Mask::splat(true), current, target);
        Heavy for [Quat] => step.turn(current, target),
        lanes => DampingxN::splat(step).turn(current, target);
    }

    fn damp_each<T: Damp>(
        name: &str,
        current: inout T,
        target: in T,
        kind: Rate,
        rates: in f32,
        dt: f32,
    ) {
        Heavy for [f32, Vec2, Vec3, Vec4] => {
            let step = Damping::new(kind, rates, dt);
            step.map_or(current, |step| damp_components(step, current, target))
        },
        lanes => {
            let (step, moves) = DampingxN::new(kind, rates, L::splat(dt));
            damp_lanes(step, moves, current, target)
        };
        Heavy for [Quat] => {
            Damping::new(kind, rates, dt).map_or(current, |step| step.turn(current, target))
        },
        lanes => {
            let (step, moves) = DampingxN::new(kind, rates, L::splat(dt));
            QuatxN::select(moves, step.turn(current, target), current)
        };
    }
}

sealed! {
    /// A value that [`Kernels::damp`] can move.
    pub trait Damp for [f32, Vec2, Vec3, Vec4, Quat]: damp_all + damp_each {}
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
