//! Row vectors and 2D normals: the products with a transpose.

use glam::{DMat2, DVec2};
use proptest::prelude::*;
use swathe_scalar::{Mat2, Mat3, Mat4, Vec2, Vec3, Vec4};

use crate::support::{assert_near, cases, vec3};

#[test]
fn a_row_vector_meets_each_column() {
    let counting = |index: usize| index as f32 + 1.0;
    let (mat2, mat3, mat4) = (
        Mat2::from_cols_array(&std::array::from_fn(counting)),
        Mat3::from_cols_array(&std::array::from_fn(counting)),
        Mat4::from_cols_array(&std::array::from_fn(counting)),
    );
    assert_eq!(mat2.mul_transpose_vec2(Vec2::new(10.0, 1.0)), Vec2::new(12.0, 34.0));
    assert_eq!(
        mat3.mul_transpose_vec3(Vec3::new(100.0, 10.0, 1.0)),
        Vec3::new(123.0, 456.0, 789.0)
    );
    assert_eq!(
        mat4.mul_transpose_vec4(Vec4::new(1.0, 0.0, 0.0, 100.0)),
        Vec4::new(401.0, 805.0, 1209.0, 1613.0)
    );
}

#[test]
fn a_flattened_plane_keeps_the_normal_of_its_line() {
    let flatten = Mat3::from_scale(Vec2::new(3.0, 0.0));
    assert_eq!(flatten.transform_normal2(Vec2::ONE), Vec2::Y);
    assert_eq!(flatten.transform_normal2(Vec2::X), Vec2::ZERO);
    assert_eq!([Mat2::ZERO, Mat2::NAN].map(|matrix| matrix.normal_matrix()), [Mat2::ZERO; 2]);
}

proptest! {
    #![proptest_config(cases(2000))]

    #[test]
    fn normals_in_2d_match_f64(x in vec3(4.0), y in vec3(4.0), size in -15..15_i32, angle in -3.0..3.0_f32) {
        let matrix = Mat2::from_cols(x.truncate(), y.truncate()) * 10_f32.powi(size);
        let expected = DMat2::from_cols_array(&matrix.to_cols_array().map(f64::from)).inverse().transpose();
        let largest = expected.to_cols_array().into_iter().fold(0.0, |a, b| b.abs().max(a));
        assert_near(matrix.normal_matrix().to_cols_array(), expected.to_cols_array(), 5e-5 * largest);

        let normal = Vec2::from_angle(angle);
        let turned = expected * DVec2::new(normal.x.into(), normal.y.into());
        let actual = Mat3::from_mat2_translation(matrix, Vec2::ONE).transform_normal2(normal);
        assert_near(actual, turned.normalize().to_array(), 1e-6 * largest / turned.length());
    }
}
