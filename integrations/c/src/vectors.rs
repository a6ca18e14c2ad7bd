//! Vectors
//!
//! A *pass* does one thing to each of `count` entities. NaN or infinity in one has no effect on the others.

use swathe::{Aabb, Vec3};

export! {
    /// Scales each vector to unit length. One that has no direction becomes zero.
    fn swathe_normalize3(kernels: kernels, count: count, r#in: in Vec3, out: out Vec3) {
        kernels.normalize(r#in, out)
    } or if r#in is out { kernels.normalize_in_place(out) }

    /// Gets each vector's length.
    fn swathe_length3(kernels: kernels, count: count, vectors: in Vec3, out: out f32) {
        kernels.length(vectors, out)
    }

    /// Gets the distance between each pair of points.
    fn swathe_distance3(kernels: kernels, count: count, a: in Vec3, b: in Vec3, out: out f32) {
        kernels.distance(a, b, out)
    }

    /// Gets each pair's dot product.
    fn swathe_dot3(kernels: kernels, count: count, a: in Vec3, b: in Vec3, out: out f32) {
        kernels.dot(a, b, out)
    }

    /// Gets each pair's cross product.
    fn swathe_cross3(kernels: kernels, count: count, a: in Vec3, b: in Vec3, out: out Vec3) {
        kernels.cross(a, b, out)
    }

    /// Goes the share `t` of the way from `a` to `b`, or beyond them.
    fn swathe_lerp3(kernels: kernels, count: count, a: in Vec3, b: in Vec3, t: in f32, out: out Vec3) {
        kernels.lerp(a, b, t, out)
    } or if a is out { kernels.lerp_in_place(out, b, t) }

    /// Keeps each vector's length between `min` and `max`.
    fn swathe_clamp_length3(kernels: kernels, count: count, vectors: in Vec3, min: in f32, max: in f32, out: out Vec3) {
        kernels.clamp_length(vectors, min, max, out)
    } or if vectors is out { kernels.clamp_length_in_place(out, min, max) }

    /// Gets the box around the finite points. With none, it is empty: its least corner is above its greatest.
    fn swathe_aabb_of_points(kernels: kernels, count: count, points: in Vec3, aabb: set Aabb) {
        *aabb = kernels.bounds(points.each()).unwrap_or(Aabb::EMPTY)
    }
}
