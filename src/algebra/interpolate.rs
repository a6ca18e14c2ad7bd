//! Going part of the way, by a fraction or by a distance.

use crate::engine::{Compiled, Current, compile, formula};
use crate::{Input, Kernels, Output, Quat, Transform, Vec2, Vec3, Vec4};

impl Kernels {
    /// Interpolates each pair by [`math::lerp`](crate::math::lerp), or its type's `lerp`.
    /// [`Quat::lerp`] normalizes, and so does [`Transform::lerp`] for its rotation.
    ///
    /// ```
    /// # use swathe::{Kernels, Vec3};
    /// let (last_tick, this_tick) = ([Vec3::ZERO, Vec3::Y], [Vec3::X, Vec3::Y]);
    /// let mut drawn = [Vec3::ZERO; 2];
    /// Kernels::detect().lerp(&last_tick, &this_tick, 0.25, &mut drawn);
    /// assert_eq!(drawn, [Vec3::X * 0.25, Vec3::Y]);
    /// ```
    #[doc(alias = "nlerp")]
    #[track_caller]
    pub fn lerp<T: Lerp>(
        self,
        a: impl Input<T>,
        b: impl Input<T>,
        t: impl Input<f32>,
        out: &mut (impl Output<T> + ?Sized),
    ) {
        T::run(self, "lerp", Blend, (a.view(), b.view(), t.view()), out.view_mut());
    }

    /// Like [`lerp`](Self::lerp), but overwrites `a`.
    #[track_caller]
    pub fn lerp_in_place<T: Lerp>(
        self,
        a: &mut (impl Output<T> + ?Sized),
        b: impl Input<T>,
        t: impl Input<f32>,
    ) {
        T::run(self, "lerp_in_place", Blend, (Current, b.view(), t.view()), a.view_mut());
    }

    /// Like [`lerp`](Self::lerp), but never beyond the ends: by
    /// [`math::lerp_clamped`](crate::math::lerp_clamped), or its type's `lerp_clamped`.
    #[doc(alias = "Lerp")]
    #[track_caller]
    pub fn lerp_clamped<T: Lerp>(
        self,
        a: impl Input<T>,
        b: impl Input<T>,
        t: impl Input<f32>,
        out: &mut (impl Output<T> + ?Sized),
    ) {
        T::run(self, "lerp_clamped", BlendWithin, (a.view(), b.view(), t.view()), out.view_mut());
    }

    /// Moves each value by [`math::move_towards`](crate::math::move_towards), or its type's
    /// `move_towards`.
    ///
    /// ```
    /// # use swathe::Kernels;
    /// let mut doors = [0.0, 8.0];
    /// Kernels::detect().move_towards(&mut doors, 10.0, 3.0);
    /// assert_eq!(doors, [3.0, 10.0]);
    /// ```
    #[track_caller]
    pub fn move_towards<T: MoveTowards>(
        self,
        current: &mut (impl Output<T> + ?Sized),
        target: impl Input<T>,
        max_distance: impl Input<f32>,
    ) {
        let input = (Current, target.view(), max_distance.view());
        T::run(self, "move_towards", Stride, input, current.view_mut());
    }
}

compile! {
    /// A value that [`Kernels::lerp`] can interpolate.
    pub trait Lerp for [f32, Vec2, Vec3, Vec4, Quat, Transform]:
        Compiled<Blend, (Self, Self, f32), Self> + Compiled<Blend, (Current, Self, f32), Self>
        + Compiled<BlendWithin, (Self, Self, f32), Self>
}

compile! {
    /// A value that [`Kernels::move_towards`] can move.
    pub trait MoveTowards for [f32, Vec2, Vec3]: Compiled<Stride, (Current, Self, f32), Self>
}

#[derive(Clone, Copy)]
struct Blend;

#[derive(Clone, Copy)]
struct BlendWithin;

#[derive(Clone, Copy)]
struct Stride;

formula! { Blend: |_, a: f32, b: f32, t: f32| -> f32 { math::lerp(a, b, t) } }
formula! { Blend for [Vec2, Vec3, Vec4]: |_, a: T, b: T, t: f32| -> T { a.lerp(b, t) } }
formula! { heavy Blend for [Quat, Transform]: |_, a: T, b: T, t: f32| -> T { a.lerp(b, t) } }

formula! { BlendWithin: |_, a: f32, b: f32, t: f32| -> f32 { math::lerp_clamped(a, b, t) } }
formula! {
    heavy BlendWithin for [Vec2, Vec3, Vec4, Quat, Transform]: |_, a: T, b: T, t: f32| -> T {
        a.lerp_clamped(b, t)
    }
}

formula! {
    Stride: |_, current: f32, target: f32, step: f32| -> f32 { math::move_towards(current, target, step) }
}
formula! {
    Stride for [Vec2, Vec3]: |_, current: T, target: T, step: f32| -> T {
        current.move_towards(target, step)
    }
}
