//! One matrix applied to many points, directions or normals.

use crate::engine::passes;
use crate::lanes::{Mat3xN, Mat4xN};
use crate::{Mat3, Mat4, Vec2, Vec3};

passes! {
    /// Applies [`Mat4::transform_point3`] to each point.
    ///
    /// ```
    /// # use swathe::{Kernels, Mat4, Quat, Vec3};
    /// let model = Mat4::from_scale_rotation_translation(Vec3::ONE, Quat::IDENTITY, Vec3::Z);
    /// let mut world = [Vec3::ZERO; 2];
    /// Kernels::detect().transform_points(&model, &[Vec3::X, Vec3::Y], &mut world);
    /// assert_eq!(world, [Vec3::X + Vec3::Z, Vec3::Y + Vec3::Z]);
    /// ```
    ///
    /// For an `Affine3`, or a map for each point, use [`points_to_world`](Self::points_to_world).
    #[doc(alias = "TransformPoints")]
    pub fn transform_points(matrix: &Mat4, points: in Vec3, out: out Vec3),
    /// [`transform_points`](Self::transform_points), writing over its input.
    pub fn transform_points_in_place(matrix: &Mat4, points: inout Vec3) {
        Light => matrix.transform_point3(points),
        lanes => Mat4xN::splat(*matrix).transform_point3(points);
    }

    /// Applies [`Mat4::transform_vector3`] to each vector.
    #[doc(alias = "TransformVectors")]
    pub fn transform_vectors(matrix: &Mat4, vectors: in Vec3, out: out Vec3),
    /// [`transform_vectors`](Self::transform_vectors), writing over its input.
    pub fn transform_vectors_in_place(matrix: &Mat4, vectors: inout Vec3) {
        Light => matrix.transform_vector3(vectors),
        lanes => Mat4xN::splat(*matrix).transform_vector3(vectors);
    }

    /// Applies [`Mat4::project_point3`] to each point: the transform, then the perspective divide.
    pub fn project_points(matrix: &Mat4, points: in Vec3, out: out Vec3),
    /// [`project_points`](Self::project_points), writing over its input.
    pub fn project_points_in_place(matrix: &Mat4, points: inout Vec3) {
        Light => matrix.project_point3(points),
        lanes => Mat4xN::splat(*matrix).project_point3(points);
    }

    /// Applies [`Mat4::transform_normal3`] to each normal. Pass the matrix that transforms the
    /// surface's points: the pass works out the normal matrix, and normalizes each result.
    ///
    /// ```
    /// # use swathe::{Kernels, Mat4, Vec3};
    /// let stretch = Mat4::from_scale(Vec3::new(4.0, 3.0, 1.0));
    /// let mut normals = [Vec3::ZERO];
    /// Kernels::detect().transform_normals(&stretch, &[Vec3::new(1.0, 1.0, 0.0)], &mut normals);
    /// assert!(normals[0].abs_diff_eq(Vec3::new(0.6, 0.8, 0.0), 1e-6));
    /// ```
    pub fn transform_normals(
        matrix: &Mat4 as Mat3 = matrix.normal_matrix(),
        normals: in Vec3,
        out: out Vec3,
    ),
    /// [`transform_normals`](Self::transform_normals), writing over its input.
    pub fn transform_normals_in_place(
        matrix: &Mat4 as Mat3 = matrix.normal_matrix(),
        normals: inout Vec3,
    ) {
        Light => (*matrix * normals).normalize();
    }

    /// Applies [`Mat3::transform_point2`] to each point.
    ///
    /// ```
    /// # use swathe::{Kernels, Mat3, Vec2};
    /// let scroll = Mat3::from_translation(Vec2::new(5.0, 0.0));
    /// let mut screen = [Vec2::ZERO; 2];
    /// Kernels::detect().transform_points2(&scroll, &[Vec2::X, Vec2::Y], &mut screen);
    /// assert_eq!(screen, [Vec2::new(6.0, 0.0), Vec2::new(5.0, 1.0)]);
    /// ```
    pub fn transform_points2(matrix: &Mat3, points: in Vec2, out: out Vec2),
    /// [`transform_points2`](Self::transform_points2), writing over its input.
    pub fn transform_points2_in_place(matrix: &Mat3, points: inout Vec2) {
        Light => matrix.transform_point2(points),
        lanes => Mat3xN::splat(*matrix).transform_point2(points);
    }

    /// Applies [`Mat3::transform_vector2`] to each vector.
    pub fn transform_vectors2(matrix: &Mat3, vectors: in Vec2, out: out Vec2),
    /// [`transform_vectors2`](Self::transform_vectors2), writing over its input.
    pub fn transform_vectors2_in_place(matrix: &Mat3, vectors: inout Vec2) {
        Light => matrix.transform_vector2(vectors),
        lanes => Mat3xN::splat(*matrix).transform_vector2(vectors);
    }
}
