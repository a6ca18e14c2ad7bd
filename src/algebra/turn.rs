//! Turning vectors, and the signed angles between them.

use crate::engine::{Compiled, Current, compile, formula};
use crate::{Input, Kernels, Output, Vec2, Vec3};

impl Kernels {
    /// Applies [`Vec2::rotate_angle`] to each pair.
    ///
    /// ```
    /// # use swathe::{Kernels, Vec2};
    /// let mut headings = [Vec2::ZERO; 2];
    /// Kernels::detect().rotate_vectors2(&[0.0, 2.0], Vec2::X, &mut headings);
    /// assert_eq!(headings, [Vec2::X, Vec2::from_angle(2.0)]);
    /// ```
    #[track_caller]
    pub fn rotate_vectors2(
        self,
        angles: impl Input<f32>,
        vectors: impl Input<Vec2>,
        out: &mut (impl Output<Vec2> + ?Sized),
    ) {
        Vec2::run(
            self,
            "rotate_vectors2",
            ByAngle,
            (angles.view(), vectors.view()),
            out.view_mut(),
        );
    }

    /// [`rotate_vectors2`](Self::rotate_vectors2), writing over `vectors`.
    #[track_caller]
    pub fn rotate_vectors2_in_place(
        self,
        angles: impl Input<f32>,
        vectors: &mut (impl Output<Vec2> + ?Sized),
    ) {
        Vec2::run(
            self,
            "rotate_vectors2_in_place",
            ByAngle,
            (angles.view(), Current),
            vectors.view_mut(),
        );
    }

    /// Applies [`Vec3::signed_angle_between`] to each pair.
    #[doc(alias = "SignedAngle")]
    #[track_caller]
    pub fn signed_angle_between(
        self,
        a: impl Input<Vec3>,
        b: impl Input<Vec3>,
        axis: impl Input<Vec3>,
        out: &mut (impl Output<f32> + ?Sized),
    ) {
        let input = (a.view(), b.view(), axis.view());
        Vec3::run(self, "signed_angle_between", SignedAngle, input, out.view_mut());
    }

    /// Applies [`Vec2::angle_to`] to each pair: the turn from `a` to `b`, positive from X towards Y.
    #[doc(alias = "angle_to")]
    #[track_caller]
    pub fn signed_angle_between2(
        self,
        a: impl Input<Vec2>,
        b: impl Input<Vec2>,
        out: &mut (impl Output<f32> + ?Sized),
    ) {
        Vec2::run(self, "signed_angle_between2", SignedAngle, (a.view(), b.view()), out.view_mut());
    }

    /// Applies [`Vec3::slerp`] or [`Vec2::slerp`] to each pair.
    #[track_caller]
    pub fn slerp_vectors<T: Turn>(
        self,
        from: impl Input<T>,
        to: impl Input<T>,
        t: impl Input<f32>,
        out: &mut (impl Output<T> + ?Sized),
    ) {
        T::run(self, "slerp_vectors", Slerp, (from.view(), to.view(), t.view()), out.view_mut());
    }

    /// Turns each vector towards its target by [`Vec3::rotate_towards`] or [`Vec2::rotate_towards`].
    ///
    /// ```
    /// # use swathe::{Kernels, Vec3};
    /// let mut missiles = [Vec3::X * 9.0, Vec3::Z];
    /// Kernels::detect().rotate_vectors_towards(&mut missiles, Vec3::Y, 0.1);
    /// assert_eq!(missiles[0], (Vec3::X * 9.0).rotate_towards(Vec3::Y, 0.1));
    /// ```
    #[track_caller]
    pub fn rotate_vectors_towards<T: Turn>(
        self,
        current: &mut (impl Output<T> + ?Sized),
        target: impl Input<T>,
        max_angle: impl Input<f32>,
    ) {
        let input = (Current, target.view(), max_angle.view());
        T::run(self, "rotate_vectors_towards", Towards, input, current.view_mut());
    }
}

#[derive(Clone, Copy)]
struct ByAngle;

#[derive(Clone, Copy)]
struct SignedAngle;

#[derive(Clone, Copy)]
struct Slerp;

#[derive(Clone, Copy)]
struct Towards;

formula! { heavy ByAngle: |_, angle: f32, vector: Vec2| -> Vec2 { vector.rotate_angle(angle) } }
formula! { heavy SignedAngle: |_, a: Vec2, b: Vec2| -> f32 { a.angle_to(b) } }
formula! { heavy SignedAngle: |_, a: Vec3, b: Vec3, axis: Vec3| -> f32 { a.signed_angle_between(b, axis) } }
formula! { heavy Slerp for [Vec2, Vec3]: |_, from: T, to: T, t: f32| -> T { from.slerp(to, t) } }
formula! {
    heavy Towards for [Vec2, Vec3]: |_, current: T, target: T, max_angle: f32| -> T {
        current.rotate_towards(target, max_angle)
    }
}

compile! {
    /// A vector that [`Kernels::slerp_vectors`] and [`Kernels::rotate_vectors_towards`] can turn.
    pub trait Turn for [Vec2, Vec3]:
        Compiled<Slerp, (Self, Self, f32), Self> + Compiled<Towards, (Current, Self, f32), Self>
}

compile! {
    Vec2: Compiled<ByAngle, (f32, Vec2), Vec2> + Compiled<ByAngle, (f32, Current), Vec2>
        + Compiled<SignedAngle, (Vec2, Vec2), f32>
}
compile!(Vec3: Compiled<SignedAngle, (Vec3, Vec3, Vec3), f32>);
