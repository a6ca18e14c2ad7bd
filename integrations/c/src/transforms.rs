//! Transforms and boxes
//!
//! An entity's own matrix is an `Affine3`, which is a `Mat4` without its last row.

use swathe::{Aabb, Affine3, Mat4, Quat, Sphere, Transform, Vec3, kernel};

/// A box whose `min` holds its centre, and whose `max` holds half its size.
pub(crate) type Bounds = Aabb;

kernel! {
    struct ToCorners {}

    fn apply(&self, bounds: Aabb, out: &mut Aabb) {
        (out.min, out.max) = (bounds.min - bounds.max, bounds.min + bounds.max);
    }
}

kernel! {
    struct ToCenters {}

    fn apply(&self, aabb: Aabb, out: &mut Aabb) {
        (out.min, out.max) = (aabb.center(), aabb.half_size());
    }
}

export! {
    /// Applies one matrix to each point. It does not divide by w.
    fn swathe_transform_points(kernels: kernels, count: count, matrix: one Mat4, points: in Vec3, out: out Vec3) {
        kernels.transform_points(&matrix, points, out)
    } or if points is out { kernels.transform_points_in_place(&matrix, out) }

    /// Applies one matrix to each vector, without its translation.
    fn swathe_transform_vectors(kernels: kernels, count: count, matrix: one Mat4, vectors: in Vec3, out: out Vec3) {
        kernels.transform_vectors(&matrix, vectors, out)
    } or if vectors is out { kernels.transform_vectors_in_place(&matrix, out) }

    /// Gets the unit normals that a surface has after one matrix is applied to it.
    fn swathe_transform_normals(kernels: kernels, count: count, matrix: one Mat4, normals: in Vec3, out: out Vec3) {
        kernels.transform_normals(&matrix, normals, out)
    } or if normals is out { kernels.transform_normals_in_place(&matrix, out) }

    /// Applies one matrix to each point, and divides by w.
    fn swathe_project_points(kernels: kernels, count: count, matrix: one Mat4, points: in Vec3, out: out Vec3) {
        kernels.project_points(&matrix, points, out)
    } or if points is out { kernels.project_points_in_place(&matrix, out) }

    /// Applies each entity's own matrix to its point.
    fn swathe_points_to_world(kernels: kernels, count: count, matrices: in Affine3, points: in Vec3, out: out Vec3) {
        kernels.points_to_world(matrices, points, out)
    } or if points is out { kernels.points_to_world_in_place(matrices, out) }

    /// Undoes `swathe_points_to_world`.
    fn swathe_points_to_local(kernels: kernels, count: count, matrices: in Affine3, points: in Vec3, out: out Vec3) {
        kernels.points_to_local(matrices, points, out)
    }

    /// Makes the matrices that scale, then rotate, and then translate.
    fn swathe_compose_affines(
        kernels: kernels, count: count, scales: in Vec3, rotations: in Quat, translations: in Vec3, out: out Affine3,
    ) {
        kernels.compose_affines(scales, rotations, translations, out)
    }

    /// Makes each transform's matrix.
    fn swathe_transforms_to_affines(kernels: kernels, count: count, transforms: in Transform, out: out Affine3) {
        kernels.to_affines(transforms, out)
    }

    /// Splits each matrix into a transform, which loses any shear.
    fn swathe_affines_to_transforms(kernels: kernels, count: count, matrices: in Affine3, out: out Transform) {
        _ = kernels;
        out.fill(matrices.iter().map(Transform::from_affine3))
    }

    /// Drops each matrix's last row. `swathe_pack_matrices` puts it back.
    fn swathe_matrices_to_affines(kernels: kernels, count: count, matrices: in Mat4, out: out Affine3) {
        _ = kernels;
        out.fill(matrices.iter().map(Affine3::from_mat4))
    }

    /// Multiplies each pair, such as a parent's matrix and its child's.
    fn swathe_mul_affines(kernels: kernels, count: count, a: in Affine3, b: in Affine3, out: out Affine3) {
        kernels.mul_matrices(a, b, out)
    }

    /// Multiplies each pair, such as one view-projection and each entity's matrix.
    fn swathe_mul_matrices(kernels: kernels, count: count, a: in Mat4, b: in Mat4, out: out Mat4) {
        kernels.mul_matrices(a, b, out)
    }

    /// Inverts each matrix.
    fn swathe_invert_affines(kernels: kernels, count: count, matrices: in Affine3, out: out Affine3) {
        kernels.invert_affines(matrices, out)
    }

    /// Gets the box around each box under its matrix.
    fn swathe_transform_aabbs(kernels: kernels, count: count, matrices: in Affine3, aabbs: in Aabb, out: out Aabb) {
        kernels.transform_aabbs(matrices, aabbs, out)
    }

    /// Gets a sphere around each sphere under its matrix.
    fn swathe_transform_spheres(kernels: kernels, count: count, matrices: in Affine3, spheres: in Sphere, out: out Sphere) {
        kernels.transform_spheres(matrices, spheres, out)
    }

    /// Turns boxes that are a centre and extents, as Unity's are, into two corners.
    fn swathe_bounds_to_aabbs(kernels: kernels, count: count, bounds: in Bounds, out: out Aabb) {
        kernels.run(&ToCorners {}, bounds, out)
    }

    /// Turns boxes that are two corners into a centre and extents.
    fn swathe_aabbs_to_bounds(kernels: kernels, count: count, aabbs: in Aabb, out: out Bounds) {
        kernels.run(&ToCenters {}, aabbs, out)
    }
}
