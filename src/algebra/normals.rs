//! One matrix applied to many surface normals.

use crate::engine::{Compiled, Current, compile, formula};
use crate::{Input, Kernels, Mat3, Mat4, Output, Vec3};

impl Kernels {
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
    #[track_caller]
    pub fn transform_normals(
        self,
        matrix: &Mat4,
        normals: impl Input<Vec3>,
        out: &mut (impl Output<Vec3> + ?Sized),
    ) {
        let formula = TransformNormals(matrix.normal_matrix());
        Vec3::run(self, "transform_normals", formula, normals.view(), out.view_mut());
    }

    /// [`transform_normals`](Self::transform_normals), writing over its input.
    pub fn transform_normals_in_place(
        self,
        matrix: &Mat4,
        normals: &mut (impl Output<Vec3> + ?Sized),
    ) {
        let formula = TransformNormals(matrix.normal_matrix());
        Vec3::run(self, "transform_normals_in_place", formula, Current, normals.view_mut());
    }
}

#[derive(Clone, Copy)]
struct TransformNormals(Mat3);

formula! { TransformNormals: |this, normal: Vec3| -> Vec3 { (this.0 * normal).normalize() } }

compile! {
    Vec3: Compiled<TransformNormals, Vec3, Vec3> + Compiled<TransformNormals, Current, Vec3>
}
