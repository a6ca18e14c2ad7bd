//! Going part of the way, by a fraction or by a distance.

use crate::engine::{passes, sealed};
use crate::{Quat, Transform, Vec2, Vec3, Vec4};

passes! {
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
    pub fn lerp<T: Lerp>(a: in T, b: in T, t: in f32, out: out T),
    /// Like [`lerp`](Self::lerp), but overwrites `a`.
    pub fn lerp_in_place<T: Lerp>(a: inout T, b: in T, t: in f32) {
        Light for [f32] => math::lerp(a, b, t);
        Light for [Vec2, Vec3, Vec4] => a.lerp(b, t);
        Heavy for [Quat, Transform] => a.lerp(b, t);
    }

    /// Like [`lerp`](Self::lerp), but never beyond the ends: by
    /// [`math::lerp_clamped`](crate::math::lerp_clamped), or its type's `lerp_clamped`.
    #[doc(alias = "Lerp")]
    pub fn lerp_clamped<T: Lerp>(a: in T, b: in T, t: in f32, out: out T) {
        Light for [f32] => math::lerp_clamped(a, b, t);
        Heavy for [Vec2, Vec3, Vec4, Quat, Transform] => a.lerp_clamped(b, t);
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
    pub fn move_towards<T: MoveTowards>(current: inout T, target: in T, max_distance: in f32) {
        Light for [f32] => math::move_towards(current, target, max_distance);
        Light for [Vec2, Vec3] => current.move_towards(target, max_distance);
    }
}

sealed! {
    /// A value that [`lerp`](crate::Kernels::lerp) can interpolate.
    pub trait Lerp for [f32, Vec2, Vec3, Vec4, Quat, Transform]:
        lerp + lerp_in_place + lerp_clamped {}
}

sealed! {
    /// A value that [`move_towards`](crate::Kernels::move_towards) can move.
    pub trait MoveTowards for [f32, Vec2, Vec3]: move_towards {}
}
