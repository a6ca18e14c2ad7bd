//! One map of the plane applied to many 2D points or directions.

use crate::engine::{Compiled, Current, compile, formula};
use crate::lanes::Mat3xN;
use crate::{Input, Kernels, Mat3, Output, Vec2};

impl Kernels {
    /// Applies [`Mat3::transform_point2`] to each point.
    ///
    /// ```
    /// # use swathe::{Kernels, Mat3, Vec2};
    /// let scroll = Mat3::from_translation(Vec2::new(5.0, 0.0));
    /// let mut screen = [Vec2::ZERO; 2];
    /// Kernels::detect().transform_points2(&scroll, &[Vec2::X, Vec2::Y], &mut screen);
    /// assert_eq!(screen, [Vec2::new(6.0, 0.0), Vec2::new(5.0, 1.0)]);
    /// ```
    #[track_caller]
    pub fn transform_points2(
        self,
        matrix: &Mat3,
        points: impl Input<Vec2>,
        out: &mut (impl Output<Vec2> + ?Sized),
    ) {
        let formula = TransformPoints2(*matrix);
        Vec2::run(self, "transform_points2", formula, points.view(), out.view_mut());
    }

    /// [`transform_points2`](Self::transform_points2), writing over its input.
    pub fn transform_points2_in_place(
        self,
        matrix: &Mat3,
        points: &mut (impl Output<Vec2> + ?Sized),
    ) {
        let formula = TransformPoints2(*matrix);
        Vec2::run(self, "transform_points2_in_place", formula, Current, points.view_mut());
    }

    /// Applies [`Mat3::transform_vector2`] to each vector.
    #[track_caller]
    pub fn transform_vectors2(
        self,
        matrix: &Mat3,
        vectors: impl Input<Vec2>,
        out: &mut (impl Output<Vec2> + ?Sized),
    ) {
        let formula = TransformVectors2(*matrix);
        Vec2::run(self, "transform_vectors2", formula, vectors.view(), out.view_mut());
    }

    /// [`transform_vectors2`](Self::transform_vectors2), writing over its input.
    pub fn transform_vectors2_in_place(
        self,
        matrix: &Mat3,
        vectors: &mut (impl Output<Vec2> + ?Sized),
    ) {
        let formula = TransformVectors2(*matrix);
        Vec2::run(self, "transform_vectors2_in_place", formula, Current, vectors.view_mut());
    }
}

#[derive(Clone, Copy)]
struct TransformPoints2(Mat3);

#[derive(Clone, Copy)]
struct TransformVectors2(Mat3);

formula! {
    TransformPoints2: |this, point: Vec2| -> Vec2 { this.0.transform_point2(point) }
    lanes { Mat3xN::splat(this.0).transform_point2(point) }
}

formula! {
    TransformVectors2: |this, vector: Vec2| -> Vec2 { this.0.transform_vector2(vector) }
    lanes { Mat3xN::splat(this.0).transform_vector2(vector) }
}

compile! {
    Vec2: Compiled<TransformPoints2, Vec2, Vec2> + Compiled<TransformPoints2, Current, Vec2>
        + Compiled<TransformVectors2, Vec2, Vec2> + Compiled<TransformVectors2, Current, Vec2>
}
