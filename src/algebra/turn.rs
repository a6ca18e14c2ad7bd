//! Turning vectors, and the signed angles between them.

use crate::data::Element;
use crate::engine::{passes, sealed};
use crate::{Quat, Vec2, Vec3};

passes! {
    /// Turns each vector by its rotation: a [`Vec3`] by a [`Quat`], or a [`Vec2`] by an angle, as
    /// [`Vec2::rotate_angle`] does. Either side may be shared.
    ///
    /// ```
    /// # use swathe::{Kernels, Vec2};
    /// let mut headings = [Vec2::ZERO; 2];
    /// Kernels::detect().rotate_vectors(&[0.0, 2.0], Vec2::X, &mut headings);
    /// assert_eq!(headings, [Vec2::X, Vec2::from_angle(2.0)]);
    /// ```
    #[doc(alias = "TransformDirection")]
    pub fn rotate_vectors<T: Turn>(rotations: in Rotation<T>, vectors: in T, out: out T),
    /// [`rotate_vectors`](Self::rotate_vectors), writing over `vectors`.
    pub fn rotate_vectors_in_place<T: Turn>(rotations: in Rotation<T>, vectors: inout T) {
        Heavy for [Vec2] => vectors.rotate_angle(rotations);
        Light for [Vec3] => rotations * vectors;
    }

    /// Applies [`Vec3::signed_angle_between`] to each pair.
    #[doc(alias = "SignedAngle")]
    pub fn signed_angle_between(a: in Vec3, b: in Vec3, axis: in Vec3, out: out f32) {
        Heavy => a.signed_angle_between(b, axis);
    }

    /// Applies [`Vec2::angle_to`] to each pair: the turn from `a` to `b`, positive from X towards Y.
    pub fn angle_to(a: in Vec2, b: in Vec2, out: out f32) {
        Heavy => a.angle_to(b);
    }

    /// Applies [`Vec3::slerp`] or [`Vec2::slerp`] to each pair.
    pub fn slerp_vectors<T: Turn>(from: in T, to: in T, t: in f32, out: out T) {
        Heavy for [Vec2, Vec3] => from.slerp(to, t);
    }

    /// Turns each vector towards its target by [`Vec3::rotate_towards`] or [`Vec2::rotate_towards`].
    ///
    /// ```
    /// # use swathe::{Kernels, Vec3};
    /// let mut missiles = [Vec3::X * 9.0, Vec3::Z];
    /// Kernels::detect().rotate_vectors_towards(&mut missiles, Vec3::Y, 0.1);
    /// assert_eq!(missiles[0], (Vec3::X * 9.0).rotate_towards(Vec3::Y, 0.1));
    /// ```
    pub fn rotate_vectors_towards<T: Turn>(current: inout T, target: in T, max_angle: in f32) {
        Heavy for [Vec2, Vec3] => current.rotate_towards(target, max_angle);
    }
}

sealed! {
    /// A vector that passes such as [`rotate_vectors`](crate::Kernels::rotate_vectors) can turn.
    pub trait Turn: HasRotation for [Vec2, Vec3]:
        rotate_vectors + rotate_vectors_in_place + slerp_vectors + rotate_vectors_towards {}
}

/// What turns a `T`: an angle for a [`Vec2`], and a [`Quat`] for a [`Vec3`].
pub type Rotation<T> = <T as HasRotation>::Rotation;

pub trait HasRotation {
    type Rotation: Element;
}

impl HasRotation for Vec2 {
    type Rotation = f32;
}

impl HasRotation for Vec3 {
    type Rotation = Quat;
}
