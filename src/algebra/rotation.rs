//! Combining, blending and applying rotations.

use crate::engine::{Compiled, Current, compile, formula};
use crate::{Input, Kernels, Output, Quat, Transform, Vec3};

impl Kernels {
    /// Applies [`Quat::mul_vec3`] to each pair. With one shared vector, such as the forward axis,
    /// it gives each entity's heading.
    ///
    /// ```
    /// # use swathe::{Kernels, Quat, Vec3};
    /// let poses = [Quat::IDENTITY, Quat::from_rotation_y(1.0)];
    /// let mut headings = [Vec3::ZERO; 2];
    /// Kernels::detect().rotate_vectors(&poses, Vec3::Z, &mut headings);
    /// assert_eq!(headings, poses.map(|pose| pose * Vec3::Z));
    /// ```
    #[track_caller]
    pub fn rotate_vectors(
        self,
        rotations: impl Input<Quat>,
        vectors: impl Input<Vec3>,
        out: &mut (impl Output<Vec3> + ?Sized),
    ) {
        Quat::run(
            self,
            "rotate_vectors",
            RotateVectors,
            (rotations.view(), vectors.view()),
            out.view_mut(),
        );
    }

    /// [`rotate_vectors`](Self::rotate_vectors), writing over `vectors`.
    #[track_caller]
    pub fn rotate_vectors_in_place(
        self,
        rotations: impl Input<Quat>,
        vectors: &mut (impl Output<Vec3> + ?Sized),
    ) {
        Quat::run(
            self,
            "rotate_vectors_in_place",
            RotateVectors,
            (rotations.view(), Current),
            vectors.view_mut(),
        );
    }

    /// Applies [`Quat::mul_quat`] to each pair: the rotation `b`, and then `a`.
    #[track_caller]
    pub fn mul_quats(
        self,
        a: impl Input<Quat>,
        b: impl Input<Quat>,
        out: &mut (impl Output<Quat> + ?Sized),
    ) {
        Quat::run(self, "mul_quats", MulQuat, (a.view(), b.view()), out.view_mut());
    }

    /// [`mul_quats`](Self::mul_quats), writing over `a`: each turns by `b` about its own axes.
    #[track_caller]
    pub fn mul_quats_in_place(self, a: &mut (impl Output<Quat> + ?Sized), b: impl Input<Quat>) {
        Quat::run(self, "mul_quats_in_place", MulQuat, (Current, b.view()), a.view_mut());
    }

    /// [`mul_quats`](Self::mul_quats), writing over `b`: each turns by `a` about the world's axes.
    #[track_caller]
    pub fn premul_quats_in_place(self, a: impl Input<Quat>, b: &mut (impl Output<Quat> + ?Sized)) {
        Quat::run(self, "premul_quats_in_place", MulQuat, (a.view(), Current), b.view_mut());
    }

    /// Applies [`Quat::slerp`] to each pair. It is fastest while every `t` is in `0..=1`.
    ///
    /// ```
    /// # use swathe::{Kernels, Quat};
    /// let (shut, open) = (Quat::IDENTITY, Quat::from_rotation_y(2.0));
    /// let mut doors = [shut; 2];
    /// Kernels::detect().slerp(shut, open, &[0.25, 1.0], &mut doors);
    /// assert_eq!(doors, [shut.slerp(open, 0.25), open]);
    /// ```
    #[track_caller]
    pub fn slerp(
        self,
        from: impl Input<Quat>,
        to: impl Input<Quat>,
        t: impl Input<f32>,
        out: &mut (impl Output<Quat> + ?Sized),
    ) {
        let inputs = (from.view(), to.view(), t.view());
        Quat::run(self, "slerp", Slerp, inputs, out.view_mut());
    }

    /// [`slerp`](Self::slerp), writing over `from`.
    #[track_caller]
    pub fn slerp_in_place(
        self,
        from: &mut (impl Output<Quat> + ?Sized),
        to: impl Input<Quat>,
        t: impl Input<f32>,
    ) {
        let inputs = (Current, to.view(), t.view());
        Quat::run(self, "slerp_in_place", Slerp, inputs, from.view_mut());
    }

    /// Turns each rotation towards its target by [`Quat::rotate_towards`].
    #[doc(alias = "RotateTowards")]
    #[track_caller]
    pub fn rotate_towards(
        self,
        current: &mut (impl Output<Quat> + ?Sized),
        target: impl Input<Quat>,
        max_angle: impl Input<f32>,
    ) {
        let inputs = (Current, target.view(), max_angle.view());
        Quat::run(self, "rotate_towards", RotateTowards, inputs, current.view_mut());
    }

    /// Swings each transform about its pivot by [`Transform::rotate_around`].
    #[doc(alias = "RotateAround")]
    #[track_caller]
    pub fn rotate_around(
        self,
        transforms: &mut (impl Output<Transform> + ?Sized),
        pivots: impl Input<Vec3>,
        rotations: impl Input<Quat>,
    ) {
        let inputs = (Current, pivots.view(), rotations.view());
        Quat::run(self, "rotate_around", RotateAround, inputs, transforms.view_mut());
    }
}

#[derive(Clone, Copy)]
struct RotateVectors;

#[derive(Clone, Copy)]
struct MulQuat;

#[derive(Clone, Copy)]
struct Slerp;

#[derive(Clone, Copy)]
struct RotateTowards;

#[derive(Clone, Copy)]
struct RotateAround;

formula! { RotateVectors: |_, rotation: Quat, vector: Vec3| -> Vec3 { rotation * vector } }
formula! { MulQuat: |_, a: Quat, b: Quat| -> Quat { a * b } }
formula! { heavy Slerp: |_, from: Quat, to: Quat, t: f32| -> Quat { from.slerp(to, t) } }

formula! {
    heavy RotateTowards: |_, current: Quat, target: Quat, max_angle: f32| -> Quat {
        current.rotate_towards(target, max_angle)
    }
}

formula! {
    heavy RotateAround: |_, transform: Transform, pivot: Vec3, rotation: Quat| -> Transform {
        let mut swung = transform;
        swung.rotate_around(pivot, rotation);
        swung
    }
}

compile! {
    Quat: Compiled<RotateVectors, (Quat, Vec3), Vec3>
        + Compiled<RotateVectors, (Quat, Current), Vec3>
        + Compiled<MulQuat, (Quat, Quat), Quat> + Compiled<MulQuat, (Current, Quat), Quat>
        + Compiled<MulQuat, (Quat, Current), Quat>
        + Compiled<Slerp, (Quat, Quat, f32), Quat> + Compiled<Slerp, (Current, Quat, f32), Quat>
        + Compiled<RotateTowards, (Current, Quat, f32), Quat>
        + Compiled<RotateAround, (Current, Vec3, Quat), Transform>
}
