use glam::DMat4;
use proptest::prelude::*;
use swathe_scalar::{Affine3, Mat2, Mat3, Mat4, Quat, Vec2, Vec3};

use super::{any_mat4, assert_matrix_near, placement, precise_mat4, rotation, scale};
use crate::support::{assert_near, cases, precise, vec3};

#[track_caller]
fn assert_orthonormal(axes: Mat3) {
    let exact = precise_mat4(Mat4::from_mat3(axes));
    assert!((exact.transpose() * exact).abs_diff_eq(DMat4::IDENTITY, 1e-6), "{axes}");
}

#[track_caller]
fn assert_recomposes(matrix: Mat4) {
    let (scale, rotation, translation) = matrix.to_scale_rotation_translation();
    assert!((rotation.length() - 1.0).abs() < 3e-7, "{rotation}");
    assert_eq!(rotation, Quat::from_mat4(&matrix));
    let again = Mat4::from_scale_rotation_translation(scale, rotation, translation);
    for index in 0..4 {
        let column = precise(matrix.col(index).truncate());
        assert_near(again.col(index).truncate(), column.to_array(), column.length() * 2e-6);
    }
}

/// Every way to zero some of three scales.
fn zeroings() -> impl Iterator<Item = Vec3> {
    (0..8).map(|bits| Vec3::from_array([1, 2, 4].map(|bit| f32::from(bits & bit == 0))))
}

#[test]
fn a_mirror_recomposes() {
    let mirror = Mat4::from_scale(Vec3::new(2.0, 3.0, -4.0));
    assert_eq!(mirror.to_scale_rotation_translation().0, Vec3::new(-2.0, 3.0, 4.0));
    assert_recomposes(mirror);
}

#[test]
fn zero_scales_invent_no_rotation() {
    for scale in zeroings() {
        assert_eq!(Mat3::from_diagonal(scale).to_scale_rotation(), (scale, Quat::IDENTITY));
        assert_eq!(Mat2::from_diagonal(scale.truncate()).to_scale_angle(), (scale.truncate(), 0.0));
    }
}

#[test]
fn columns_along_the_axes_always_give_a_basis() {
    let choices = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z, Vec3::NEG_Y, Vec3::NEG_Z, Vec3::ONE];
    for index in 0..7 * 7 * 7 {
        let [x, y, z] = [1, 7, 49].map(|place| choices[index / place % 7]);
        let matrix = Mat3::from_cols(x, y, z);
        assert_orthonormal(matrix.orthonormalize());
        if [x.dot(y), y.dot(z), z.dot(x)] == [0.0; 3] {
            assert_recomposes(Mat4::from_mat3(matrix));
        }
    }
}

#[test]
fn coordinates_move_between_bases() {
    let from = Mat2::from_cols(Vec2::new(2.0, 0.0), Vec2::ONE);
    let to = Mat2::from_cols(Vec2::Y, Vec2::NEG_X);
    assert_eq!(Mat2::change_of_basis(&from, &to) * Vec2::ONE, Vec2::new(1.0, -3.0));
    assert_eq!(from.in_basis(&to), Mat2::from_cols(Vec2::new(1.0, -1.0), Vec2::new(0.0, 2.0)));
    assert_eq!(Mat2::change_of_basis(&from, &Mat2::ZERO), Mat2::ZERO);
}

proptest! {
    #![proptest_config(cases(500))]

    #[test]
    fn any_scales_recompose(scale in scale(30.0), turn in rotation(), offset in vec3(1e3)) {
        for zeroing in zeroings() {
            assert_recomposes(Mat4::from_scale_rotation_translation(scale * zeroing, turn, offset));
        }
        let found = Quat::from_mat3(&Mat3::from_scale_rotation(scale.abs(), turn));
        assert!(found.abs_diff_eq(turn, 1e-6) || found.abs_diff_eq(-turn, 1e-6));
    }

    #[test]
    fn any_scales_of_the_plane_recompose(scale in scale(30.0), angle in -7.0..7.0_f32) {
        for scale in zeroings().map(|zeroing| (scale * zeroing).truncate()) {
            let matrix = Mat3::from_scale_angle_translation(scale, angle, Vec2::ONE);
            let (scale, angle, offset) = matrix.to_scale_angle_translation();
            let again = Mat3::from_scale_angle_translation(scale, angle, offset);
            for column in 0..3 {
                let expected = precise(matrix.col(column));
                assert_near(again.col(column), expected.to_array(), expected.length() * 1e-6);
            }
        }
    }

    #[test]
    fn orthonormalizing_is_gram_schmidt(matrix in any_mat4()) {
        let linear = Mat3::from_mat4(matrix);
        let [x, y, z] = [0, 1, 2].map(|index| precise(linear.col(index)).normalize());
        let across = y.reject_from(x);
        let last = z.reject_from(x).reject_from(across);
        let axes = linear.orthonormalize();
        for (index, axis) in [x, across, last].into_iter().enumerate() {
            assert_near(axes.col(index), axis.normalize().to_array(), 1e-6 / across.length());
        }
        assert_eq!(matrix.orthonormalize(), Mat4::from_mat3_translation(axes, matrix.w_axis.truncate()));

        let flat = Mat2::from_mat3(linear);
        let (x, y) = (x.truncate(), y.truncate());
        let expected = glam::DMat2::from_cols(x.normalize(), y.reject_from(x).normalize());
        assert_near(flat.orthonormalize().to_cols_array(), expected.to_cols_array(), 1e-6);
    }

    #[test]
    fn nearly_parallel_columns_still_give_a_basis(x in vec3(1.0), y in vec3(1.0), z in vec3(1.0), gap in 0.0..9.0_f32) {
        let gap = 10_f32.powf(-gap);
        assert_orthonormal(Mat3::from_cols(x, x + y * gap, z).orthonormalize());
        assert_orthonormal(Mat3::from_cols(x, y * 0.0, x + z * gap).orthonormalize());
        assert_orthonormal(Mat3::from_cols(x * 0.0, y, y + z * gap).orthonormalize());
    }

    #[test]
    fn changes_of_basis_match_f64(a in placement(0.3), b in placement(0.3)) {
        let (a, b) = (a.to_affine3(), b.to_affine3());
        let change = precise_mat4(b).inverse() * precise_mat4(a);
        let conjugate = change * precise_mat4(b);
        assert_matrix_near(Affine3::change_of_basis(&a, &b), change, 4e-4);
        assert_matrix_near(Mat4::change_of_basis(&a.into(), &b.into()), change, 4e-4);
        assert_matrix_near(a.in_basis(&b), conjugate, 8e-4);
        assert_matrix_near(Mat4::from(a).in_basis(&b.into()), conjugate, 8e-4);

        let linear = |exact| glam::DMat3::from_mat4(exact).to_cols_array();
        assert_near(Mat3::change_of_basis(&a.matrix3, &b.matrix3).to_cols_array(), linear(change), 4e-6);
        assert_near(a.matrix3.in_basis(&b.matrix3).to_cols_array(), linear(conjugate), 8e-6);
    }
}
