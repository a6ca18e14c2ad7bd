//! One matrix applied to many points or directions.

use crate::engine::{Compiled, Current, compile, formula};
use crate::lanes::Mat4xN;
use crate::{Input, Kernels, Mat4, Output, Vec3};

impl Kernels {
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
    /// For an `Affine3`, or a map for each point, use [`transform_points_by`](Self::transform_points_by).
    #[doc(alias = "TransformPoints")]
    #[track_caller]
    pub fn transform_points(
        self,
        matrix: &Mat4,
        points: impl Input<Vec3>,
        out: &mut (impl Output<Vec3> + ?Sized),
    ) {
        Vec3::run(
            self,
            "transform_points",
            TransformPoints(*matrix),
            points.view(),
            out.view_mut(),
        );
    }

    /// [`transform_points`](Self::transform_points), writing over its input.
    pub fn transform_points_in_place(
        self,
        matrix: &Mat4,
        points: &mut (impl Output<Vec3> + ?Sized),
    ) {
        Vec3::run(
            self,
            "transform_points_in_place",
            TransformPoints(*matrix),
            Current,
            points.view_mut(),
        );
    }

    /// Applies [`Mat4::transform_vector3`] to each vector.
    #[doc(alias = "TransformVectors")]
    #[track_caller]
    pub fn transform_vectors(
        self,
        matrix: &Mat4,
        vectors: impl Input<Vec3>,
        out: &mut (impl Output<Vec3> + ?Sized),
    ) {
        Vec3::run(
            self,
            "transform_vectors",
            TransformVectors(*matrix),
            vectors.view(),
            out.view_mut(),
        );
    }

    /// [`transform_vectors`](Self::transform_vectors), writing over its input.
    pub fn transform_vectors_in_place(
        self,
        matrix: &Mat4,
        vectors: &mut (impl Output<Vec3> + ?Sized),
    ) {
        Vec3::run(
            self,
            "transform_vectors_in_place",
            TransformVectors(*matrix),
            Current,
            vectors.view_mut(),
        );
    }

    /// Applies [`Mat4::project_point3`] to each point: the transform, then the perspective divide.
    #[track_caller]
    pub fn project_points(
        self,
        matrix: &Mat4,
        points: impl Input<Vec3>,
        out: &mut (impl Output<Vec3> + ?Sized),
    ) {
        Vec3::run(self, "project_points", ProjectPoints(*matrix), points.view(), out.view_mut());
    }

    /// [`project_points`](Self::project_points), writing over its input.
    pub fn project_points_in_place(self, matrix: &Mat4, points: &mut (impl Output<Vec3> + ?Sized)) {
        Vec3::run(
            self,
            "project_points_in_place",
            ProjectPoints(*matrix),
            Current,
            points.view_mut(),
        );
    }
}

#[derive(Clone, Copy)]
struct TransformPoints(Mat4);

#[derive(Clone, Copy)]
struct TransformVectors(Mat4);

#[derive(Clone, Copy)]
struct ProjectPoints(Mat4);

formula! {
    TransformPoints: |this, point: Vec3| -> Vec3 { this.0.transform_point3(point) }
    lanes { Mat4xN::splat(this.0).transform_point3(point) }
}

formula! {
    TransformVectors: |this, vector: Vec3| -> Vec3 { this.0.transform_vector3(vector) }
    lanes { Mat4xN::splat(this.0).transform_vector3(vector) }
}

formula! {
    ProjectPoints: |this, point: Vec3| -> Vec3 { this.0.project_point3(point) }
    lanes { Mat4xN::splat(this.0).project_point3(point) }
}

compile! {
    Vec3: Compiled<TransformPoints, Vec3, Vec3> + Compiled<TransformPoints, Current, Vec3>
        + Compiled<TransformVectors, Vec3, Vec3> + Compiled<TransformVectors, Current, Vec3>
        + Compiled<ProjectPoints, Vec3, Vec3> + Compiled<ProjectPoints, Current, Vec3>
}
