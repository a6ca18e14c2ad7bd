//! Lengths, angles and projections of vectors.

use crate::engine::{passes, sealed};
use crate::{Quat, Vec2, Vec3};

passes! {
    /// Applies [`Vec3::length`] or [`Vec2::length`] to each vector.
    pub fn length<T: Vector>(vectors: in T, out: out f32) {
        Light for [Vec2, Vec3] => vectors.length();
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
    pub fn distance<T: Vector>(a: in T, b: in T, out: out f32) {
        Light for [Vec2, Vec3] => a.distance(b);
    }

    /// Applies [`Vec3::dot`] or [`Vec2::dot`] to each pair.
    pub fn dot<T: Vector>(a: in T, b: in T, out: out f32) {
        Light for [Vec2, Vec3] => a.dot(b);
    }

    /// Applies [`Vec3::cross`] to each pair.
    pub fn cross(a: in Vec3, b: in Vec3, out: out Vec3) {
        Light => a.cross(b);
    }

    /// Applies [`Vec3::angle_between`] or [`Vec2::angle_between`] to each pair.
    pub fn angle_between<T: Vector>(a: in T, b: in T, out: out f32) {
        Heavy for [Vec2, Vec3] => a.angle_between(b);
    }

    /// Applies [`Vec3::normalize`], [`Vec2::normalize`] or [`Quat::normalize`] to each value.
    ///
    /// ```
    /// # use swathe::{Kernels, Vec3};
    /// let mut headings = [Vec3::NAN; 2];
    /// Kernels::detect().normalize(&[Vec3::Z * 4.0, Vec3::ZERO], &mut headings);
    /// assert_eq!(headings, [Vec3::Z, Vec3::ZERO]);
    /// ```
    pub fn normalize<T: Normalize>(values: in T, out: out T),
    /// [`normalize`](Self::normalize), writing over `values`.
    pub fn normalize_in_place<T: Normalize>(values: inout T) {
        Light for [Vec2, Vec3, Quat] => values.normalize();
    }

    /// Applies [`Vec3::clamp_length`] or [`Vec2::clamp_length`] to each vector. A `min` of zero
    /// makes it a speed limit.
    #[doc(alias = "ClampMagnitude")]
    pub fn clamp_length<T: Vector>(vectors: in T, min: in f32, max: in f32, out: out T),
    /// [`clamp_length`](Self::clamp_length), writing over `vectors`.
    pub fn clamp_length_in_place<T: Vector>(vectors: inout T, min: in f32, max: in f32) {
        Light for [Vec2, Vec3] => vectors.clamp_length(min, max);
    }

    /// Applies [`Vec3::project_onto`] or [`Vec2::project_onto`] to each vector.
    pub fn project_onto<T: Vector>(vectors: in T, onto: in T, out: out T) {
        Light for [Vec2, Vec3] => vectors.project_onto(onto);
    }

    /// Applies [`Vec3::reject_from`] or [`Vec2::reject_from`] to each vector: it slides along a
    /// wall.
    #[doc(alias = "ProjectOnPlane")]
    pub fn reject_from<T: Vector>(vectors: in T, normals: in T, out: out T),
    /// [`reject_from`](Self::reject_from), writing over `vectors`.
    pub fn reject_from_in_place<T: Vector>(vectors: inout T, normals: in T) {
        Light for [Vec2, Vec3] => vectors.reject_from(normals);
    }

    /// Applies [`Vec3::reflect`] or [`Vec2::reflect`] to each vector: it bounces off a wall, whose
    /// normal may have any length.
    pub fn reflect<T: Vector>(vectors: in T, normals: in T, out: out T),
    /// [`reflect`](Self::reflect), writing over `vectors`.
    pub fn reflect_in_place<T: Vector>(vectors: inout T, normals: in T) {
        Light for [Vec2, Vec3] => vectors.reflect(normals);
    }
}

sealed! {
    /// A vector that passes such as [`length`](crate::Kernels::length) can work on.
    pub trait Vector for [Vec2, Vec3]:
        length + distance + dot + angle_between + clamp_length + clamp_length_in_place
        + project_onto + reject_from + reject_from_in_place + reflect + reflect_in_place {}
}

sealed! {
    /// A value that [`normalize`](crate::Kernels::normalize) can bring to unit length.
    pub trait Normalize for [Vec2, Vec3, Quat]: normalize + normalize_in_place {}
}
