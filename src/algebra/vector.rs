//! Lengths, angles and projections of vectors.

use crate::engine::{Compiled, Current, compile, formula};
use crate::{Input, Kernels, Output, Quat, Vec2, Vec3};

impl Kernels {
    /// Applies [`Vec3::length`] or [`Vec2::length`] to each vector.
    #[track_caller]
    pub fn length<T: Vector>(self, vectors: impl Input<T>, out: &mut (impl Output<f32> + ?Sized)) {
        T::run(self, "length", Length, vectors.view(), out.view_mut());
    }

    /// Applies [`Vec3::distance`] or [`Vec2::distance`] to each pair.
    ///
    /// ```
    /// # use swathe::{Kernels, Vec2};
    /// let (enemies, player) = ([Vec2::new(4.0, 4.0), Vec2::ZERO], Vec2::X);
    /// let mut ranges = [0.0; 2];
    /// Kernels::detect().distance(&enemies, player, &mut ranges);
    /// assert_eq!(ranges, [5.0, 1.0]);
    /// ```
    #[track_caller]
    pub fn distance<T: Vector>(
        self,
        a: impl Input<T>,
        b: impl Input<T>,
        out: &mut (impl Output<f32> + ?Sized),
    ) {
        T::run(self, "distance", Distance, (a.view(), b.view()), out.view_mut());
    }

    /// Applies [`Vec3::dot`] or [`Vec2::dot`] to each pair.
    #[track_caller]
    pub fn dot<T: Vector>(
        self,
        a: impl Input<T>,
        b: impl Input<T>,
        out: &mut (impl Output<f32> + ?Sized),
    ) {
        T::run(self, "dot", Dot, (a.view(), b.view()), out.view_mut());
    }

    /// Applies [`Vec3::cross`] to each pair.
    #[track_caller]
    pub fn cross(
        self,
        a: impl Input<Vec3>,
        b: impl Input<Vec3>,
        out: &mut (impl Output<Vec3> + ?Sized),
    ) {
        Vec3::run(self, "cross", Cross, (a.view(), b.view()), out.view_mut());
    }

    /// Applies [`Vec3::angle_between`] or [`Vec2::angle_between`] to each pair.
    #[track_caller]
    pub fn angle_between<T: Vector>(
        self,
        a: impl Input<T>,
        b: impl Input<T>,
        out: &mut (impl Output<f32> + ?Sized),
    ) {
        T::run(self, "angle_between", AngleBetween, (a.view(), b.view()), out.view_mut());
    }

    /// Applies [`Vec3::normalize`], [`Vec2::normalize`] or [`Quat::normalize`] to each value.
    ///
    /// ```
    /// # use swathe::{Kernels, Vec3};
    /// let mut headings = [Vec3::NAN; 2];
    /// Kernels::detect().normalize(&[Vec3::Z * 4.0, Vec3::ZERO], &mut headings);
    /// assert_eq!(headings, [Vec3::Z, Vec3::ZERO]);
    /// ```
    #[track_caller]
    pub fn normalize<T: Normalize>(
        self,
        values: impl Input<T>,
        out: &mut (impl Output<T> + ?Sized),
    ) {
        T::run(self, "normalize", ToUnitLength, values.view(), out.view_mut());
    }

    /// [`normalize`](Self::normalize), writing over `values`.
    pub fn normalize_in_place<T: Normalize>(self, values: &mut (impl Output<T> + ?Sized)) {
        T::run(self, "normalize_in_place", ToUnitLength, Current, values.view_mut());
    }

    /// Applies [`Vec3::clamp_length`] or [`Vec2::clamp_length`] to each vector. A `min` of zero
    /// makes it a speed limit.
    #[doc(alias = "ClampMagnitude")]
    #[track_caller]
    pub fn clamp_length<T: Vector>(
        self,
        vectors: impl Input<T>,
        min: impl Input<f32>,
        max: impl Input<f32>,
        out: &mut (impl Output<T> + ?Sized),
    ) {
        let inputs = (vectors.view(), min.view(), max.view());
        T::run(self, "clamp_length", ClampLength, inputs, out.view_mut());
    }

    /// [`clamp_length`](Self::clamp_length), writing over `vectors`.
    #[track_caller]
    pub fn clamp_length_in_place<T: Vector>(
        self,
        vectors: &mut (impl Output<T> + ?Sized),
        min: impl Input<f32>,
        max: impl Input<f32>,
    ) {
        let inputs = (Current, min.view(), max.view());
        T::run(self, "clamp_length_in_place", ClampLength, inputs, vectors.view_mut());
    }

    /// Applies [`Vec3::project_onto`] or [`Vec2::project_onto`] to each vector.
    #[track_caller]
    pub fn project_onto<T: Vector>(
        self,
        vectors: impl Input<T>,
        onto: impl Input<T>,
        out: &mut (impl Output<T> + ?Sized),
    ) {
        T::run(self, "project_onto", ProjectOnto, (vectors.view(), onto.view()), out.view_mut());
    }

    /// Applies [`Vec3::reject_from`] or [`Vec2::reject_from`] to each vector: it slides along a
    /// wall.
    #[doc(alias = "ProjectOnPlane")]
    #[track_caller]
    pub fn reject_from<T: Vector>(
        self,
        vectors: impl Input<T>,
        normals: impl Input<T>,
        out: &mut (impl Output<T> + ?Sized),
    ) {
        T::run(self, "reject_from", RejectFrom, (vectors.view(), normals.view()), out.view_mut());
    }

    /// [`reject_from`](Self::reject_from), writing over `vectors`.
    #[track_caller]
    pub fn reject_from_in_place<T: Vector>(
        self,
        vectors: &mut (impl Output<T> + ?Sized),
        normals: impl Input<T>,
    ) {
        T::run(
            self,
            "reject_from_in_place",
            RejectFrom,
            (Current, normals.view()),
            vectors.view_mut(),
        );
    }

    /// Applies [`Vec3::reflect`] or [`Vec2::reflect`] to each vector: it bounces off a wall, whose
    /// normal must be of unit length.
    #[track_caller]
    pub fn reflect<T: Vector>(
        self,
        vectors: impl Input<T>,
        normals: impl Input<T>,
        out: &mut (impl Output<T> + ?Sized),
    ) {
        T::run(self, "reflect", Reflect, (vectors.view(), normals.view()), out.view_mut());
    }

    /// [`reflect`](Self::reflect), writing over `vectors`.
    #[track_caller]
    pub fn reflect_in_place<T: Vector>(
        self,
        vectors: &mut (impl Output<T> + ?Sized),
        normals: impl Input<T>,
    ) {
        T::run(self, "reflect_in_place", Reflect, (Current, normals.view()), vectors.view_mut());
    }
}

#[derive(Clone, Copy)]
struct Length;

#[derive(Clone, Copy)]
struct Distance;

#[derive(Clone, Copy)]
struct Dot;

#[derive(Clone, Copy)]
struct Cross;

#[derive(Clone, Copy)]
struct AngleBetween;

#[derive(Clone, Copy)]
struct ToUnitLength;

#[derive(Clone, Copy)]
struct ClampLength;

#[derive(Clone, Copy)]
struct ProjectOnto;

#[derive(Clone, Copy)]
struct RejectFrom;

#[derive(Clone, Copy)]
struct Reflect;

formula! { Length for [Vec2, Vec3]: |_, vector: T| -> f32 { vector.length() } }
formula! { Distance for [Vec2, Vec3]: |_, a: T, b: T| -> f32 { a.distance(b) } }
formula! { Dot for [Vec2, Vec3]: |_, a: T, b: T| -> f32 { a.dot(b) } }
formula! { Cross: |_, a: Vec3, b: Vec3| -> Vec3 { a.cross(b) } }
formula! { heavy AngleBetween for [Vec2, Vec3]: |_, a: T, b: T| -> f32 { a.angle_between(b) } }
formula! { ToUnitLength for [Vec2, Vec3, Quat]: |_, value: T| -> T { value.normalize() } }
formula! { ProjectOnto for [Vec2, Vec3]: |_, vector: T, onto: T| -> T { vector.project_onto(onto) } }
formula! { RejectFrom for [Vec2, Vec3]: |_, vector: T, from: T| -> T { vector.reject_from(from) } }
formula! { Reflect for [Vec2, Vec3]: |_, vector: T, normal: T| -> T { vector.reflect(normal) } }
formula! {
    ClampLength for [Vec2, Vec3]: |_, vector: T, min: f32, max: f32| -> T {
        vector.clamp_length(min, max)
    }
}

compile! {
    /// A vector that passes such as [`Kernels::length`] and [`Kernels::reflect`] can work on.
    pub trait Vector for [Vec2, Vec3]:
        Compiled<Length, Self, f32>
        + Compiled<Distance, (Self, Self), f32>
        + Compiled<Dot, (Self, Self), f32>
        + Compiled<AngleBetween, (Self, Self), f32>
        + Compiled<ClampLength, (Self, f32, f32), Self>
        + Compiled<ClampLength, (Current, f32, f32), Self>
        + Compiled<ProjectOnto, (Self, Self), Self>
        + Compiled<RejectFrom, (Self, Self), Self>
        + Compiled<RejectFrom, (Current, Self), Self>
        + Compiled<Reflect, (Self, Self), Self>
        + Compiled<Reflect, (Current, Self), Self>
}

compile! {
    /// A value that [`Kernels::normalize`] can bring to unit length.
    pub trait Normalize for [Vec2, Vec3, Quat]:
        Compiled<ToUnitLength, Self, Self> + Compiled<ToUnitLength, Current, Self>
}

compile!(Vec3: Compiled<Cross, (Vec3, Vec3), Vec3>);
