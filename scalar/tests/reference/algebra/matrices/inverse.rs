use glam::DMat4;
use proptest::prelude::*;
use swathe_scalar::{Affine3, Mat2, Mat3, Mat4, Quat, Vec2, Vec3, Vec4};

use super::{
    any_mat4, assert_matrix_near, factor, largest, placement, precise_mat4, rotation, scale,
};
use crate::support::{assert_near, cases, precise, vec3};

/// One type's view of a matrix, padded back to 4x4.
#[derive(Debug)]
struct Inverted {
    matrix: Mat4,
    determinant: f32,
    inverse: Option<Mat4>,
}

/// Inverts as much of `matrix` as each type holds: `Mat4`, `Affine3`, `Mat3`, then `Mat2`.
fn invert_as_each_type(matrix: Mat4) -> [Inverted; 4] {
    macro_rules! invert {
        ($part:expr, $zero:expr, $pad:expr) => {{
            assert_eq!($part.inverse(), $part.try_inverse().unwrap_or($zero));
            let inverse = $part.try_inverse().map($pad);
            Inverted { matrix: $pad($part), determinant: $part.determinant(), inverse }
        }};
    }
    let (affine, linear) = (Affine3::from_mat4(matrix), Mat3::from_mat4(matrix));
    let pad_flat = |flat| Mat4::from_mat3(Mat3::from_mat2(flat));
    [
        invert!(matrix, Mat4::ZERO, Mat4::from),
        invert!(affine, Affine3::ZERO, Mat4::from),
        invert!(linear, Mat3::ZERO, Mat4::from_mat3),
        invert!(Mat2::from_mat3(linear), Mat2::ZERO, pad_flat),
    ]
}

#[track_caller]
fn assert_inverted(inverted: &Inverted, bound: f64) {
    let exact = precise_mat4(inverted.matrix);
    let inverse = inverted.inverse.unwrap_or_else(|| panic!("no inverse: {inverted:?}"));
    assert_matrix_near(inverse, exact.inverse(), largest(exact.inverse()) * bound);
    let determinant = exact.determinant();
    if (determinant as f32).is_normal() {
        assert_near([inverted.determinant], [determinant], determinant.abs() * bound);
    }
}

#[test]
fn a_small_scale_has_an_inverse() {
    let offset = Vec3::new(1.0, 2.0, 3.0);
    let small = Mat4::from_scale_rotation_translation(Vec3::splat(1e-3), Quat::IDENTITY, offset);
    let expected =
        DMat4::from_translation(precise(offset) * -1e3) * DMat4::from_scale([1e3; 3].into());
    assert_matrix_near(small.inverse(), expected, 5e-4);
    assert_matrix_near(Affine3::from_mat4(small).inverse(), expected, 5e-4);
}

#[test]
fn every_power_of_two_inverts_exactly() {
    let turn = Mat4::from_cols(Vec4::Y, -Vec4::X, Vec4::Z, Vec4::W);
    let power = |exponent| 2_f64.powi(exponent) as f32;
    for a in -127..=127 {
        for (b, c) in [(a, a), (a, -a), (0, -a), (-a, 60), (a, -60)] {
            let matrix = turn * Mat4::from_scale([a, b, c].map(power).into());
            for Inverted { matrix, inverse, .. } in invert_as_each_type(matrix) {
                assert_eq!(inverse.map(precise_mat4), Some(precise_mat4(matrix).inverse()));
            }
        }
    }
}

#[test]
fn an_inverse_must_fit() {
    for inverted in invert_as_each_type(Mat4::from_scale(Vec3::new(1e-40, 1.0, 1.0))) {
        assert_eq!(inverted.inverse, None);
    }
    let far =
        Mat4::from_scale_rotation_translation(Vec3::splat(1e-3), Quat::IDENTITY, Vec3::X * 1e37);
    assert_eq!((far.try_inverse(), Affine3::from_mat4(far).try_inverse()), (None, None));
}

#[test]
fn what_is_not_finite_has_no_inverse() {
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        for index in 0..16 {
            let mut matrix = Mat4::from_axis_angle(Vec3::ONE, 1.0);
            matrix.col_mut(index / 4)[index % 4] = bad;
            for Inverted { matrix, inverse, .. } in invert_as_each_type(matrix) {
                assert_eq!(inverse.is_some(), matrix.is_finite(), "{matrix}");
            }
            let linear = Mat3::from_mat4(matrix);
            assert_eq!(linear.normal_matrix() == Mat3::ZERO, !linear.is_finite(), "{matrix}");
        }
    }
}

#[test]
fn a_determinant_made_of_rounding_is_singular() {
    let tenths = Mat3::from_cols_array(&[0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9]);
    assert_eq!(tenths.try_inverse(), None);
    let nearly = Mat2::from_cols(Vec2::ONE, Vec2::new(1.0, 1.0 + 1.0 / 65536.0));
    assert_eq!(nearly.inverse() * nearly, Mat2::IDENTITY);
}

#[test]
fn a_normal_leans_away_from_a_stretch() {
    let stretch = Mat3::from_scale(Vec2::new(2.0, 1.0));
    let normal = Vec3::new(1.0, -1.0, 0.0);
    assert_eq!(stretch.normal_matrix() * normal, Vec3::new(0.5, -1.0, 0.0));
    assert_near(stretch.transform_normal3(normal), [0.447_213_6, -0.894_427_2, 0.0], 2e-7);
    assert_eq!(stretch.transform_normal3(Vec3::ZERO), Vec3::ZERO);
}

#[test]
fn normals_outlive_the_inverse() {
    let slanted = Vec3::new(1.0, -1.0, 1.0);
    for size in [1e-42, 1e-20, 1.0, 1e30] {
        let flat = Affine3::from_scale(Vec3::new(size, 0.0, size));
        assert_near(flat.transform_normal3(slanted), [0.0, -1.0, 0.0], 2e-7);
        let line = Affine3::from_scale(Vec3::new(size, 0.0, 0.0));
        assert_eq!(line.transform_normal3(slanted), Vec3::ZERO);
        let mirror = Affine3::from_scale(Vec3::new(-size, size, size));
        assert_near(mirror.transform_normal3(Vec3::X), [-1.0, 0.0, 0.0], 2e-7);
    }
}

#[test]
fn local_coordinates_are_precise_far_from_the_origin() {
    let turn = Quat::from_rotation_y(0.7);
    let ship = Affine3::from_rotation_translation(turn, Vec3::splat(4e6));
    let crew = Affine3::from_translation(ship.translation + Vec3::X);
    let expected = [0.7_f64.cos(), 0.0, 0.7_f64.sin()];
    assert_near(ship.inverse_transform_point3(crew.translation), expected, 1e-6);
    assert_near(Affine3::change_of_basis(&crew, &ship).translation, expected, 1e-6);
}

proptest! {
    #![proptest_config(cases(1000))]

    #[test]
    fn any_matrix_is_inverted_within_the_bound(matrix in any_mat4(), size in factor(30.0)) {
        for inverted in [matrix, matrix * size].map(invert_as_each_type).as_flattened() {
            assert_inverted(inverted, 5e-5);
        }
    }

    #[test]
    fn nearly_dependent_columns_are_inverted_within_the_bound(
        mut matrix in any_mat4(),
        gap in 0.0..3.0_f32,
    ) {
        matrix.y_axis = matrix.x_axis + matrix.y_axis * 10_f32.powf(-gap);
        for inverted in invert_as_each_type(matrix) {
            let exact = precise_mat4(inverted.matrix);
            if largest(exact) * largest(exact.inverse()) < 1e5 {
                assert_inverted(&inverted, 5e-5);
            }
        }
    }

    #[test]
    fn placements_are_inverted_closely_at_any_scale(usual in placement(2.0), wild in placement(30.0)) {
        for matrix in [usual.to_mat4(), wild.to_mat4()] {
            let [full, affine, linear, _] = invert_as_each_type(matrix);
            assert_inverted(&linear, 1e-6);
            // The translation is a sum of its own, and may cancel.
            let inverse = precise_mat4(matrix).inverse();
            let bound = largest(inverse.abs() * precise_mat4(Mat4::from_translation(matrix.w_axis.truncate().abs()))) * 1e-6;
            assert_matrix_near(full.inverse.unwrap(), inverse, bound);
            assert_matrix_near(affine.inverse.unwrap(), inverse, bound);
        }
    }

    #[test]
    fn dependent_columns_or_rows_have_no_inverse(
        mut matrix in any_mat4(),
        multiple in prop::sample::select(&[0.0, 1.0, -2.0, 0.25][..]),
        (twice, by_rows) in any::<(bool, bool)>(),
        size in factor(30.0),
    ) {
        matrix *= size;
        matrix.y_axis = matrix.x_axis * multiple;
        if twice {
            matrix.w_axis = matrix.z_axis;
        }
        let matrix = if by_rows { matrix.transpose() } else { matrix };
        for Inverted { determinant, inverse, .. } in invert_as_each_type(matrix) {
            assert_eq!((determinant, inverse), (0.0, None));
        }
    }

    #[test]
    fn normals_match_f64(scale in scale(1.0), size in factor(30.0), turn in rotation(), normal in vec3(1.0)) {
        let model = Mat4::from_scale_rotation_translation(scale * size, turn, Vec3::ONE);
        let exact = precise_mat4(model).inverse().transpose();
        let expected = (exact * precise(normal).extend(0.0)).truncate().normalize();
        assert_near(model.transform_normal3(normal), expected.to_array(), 2e-6);
        assert_eq!(model.normal_matrix(), Mat3::from_mat4(model).inverse().transpose());
        assert_eq!(model.normal_matrix(), Affine3::from_mat4(model).normal_matrix());
    }
}

proptest! {
    #![proptest_config(cases(1000))]

    /// A translation this large is past `f32`'s reach, and sends the same linear part through every check.
    #[test]
    fn a_thin_map_has_the_bits_of_the_checked_inverse(
        (parent, child) in (vec3(3.0), vec3(3.0)),
        is_level in any::<bool>(),
        power in -4.0..-1.5_f32,
    ) {
        let axes = if is_level { Vec3::Z } else { Vec3::ONE };
        let (width, turn) = (10_f32.powf(power), |by: Vec3| Quat::from_scaled_axis(by * axes));
        let thin = Mat3::from_scale_rotation(Vec3::new(1.0, width, width), turn(parent)) * Mat3::from_quat(turn(child));
        let size = [0, 1, 2].map(|index| thin.col(index).abs().element_sum()).iter().product::<f32>();
        if thin.determinant().abs() > size / 300.0 {
            return Ok(());
        }
        let bits = |matrix: Mat3| matrix.to_cols_array().map(f32::to_bits);
        let [quick, checked] = [1.0, 1e8].map(|shift| {
            Affine3::from_mat3_translation(thin, Vec3::splat(shift)).try_inverse().map(|map| map.matrix3)
        });
        prop_assert_eq!(quick.map(bits), checked.map(bits));
        if let Some(inverse) = checked {
            prop_assert_eq!(thin.normal_matrix(), inverse.transpose());
        }
    }
}
