use std::array::from_fn;

use swathe_scalar::{Affine3, Mat2, Mat3, Mat4, Transform, Vec2, Vec3, Vec4};

fn counting<const N: usize>() -> [f32; N] {
    from_fn(|index| index as f32 + 1.0)
}

#[test]
fn rows_and_columns_are_where_their_names_say() {
    let mut matrix = Mat3::from_rows_array(&counting());
    assert_eq!(matrix.to_cols_array(), [1.0, 4.0, 7.0, 2.0, 5.0, 8.0, 3.0, 6.0, 9.0]);
    assert_eq!(matrix.to_rows_array(), counting());
    assert_eq!(matrix.transpose(), Mat3::from_cols_array(&counting()));
    assert_eq!(Mat3::from_rows(matrix.row(0), matrix.row(1), matrix.row(2)), matrix);
    assert_eq!(matrix.col(1), Vec3::new(2.0, 5.0, 8.0));
    assert_eq!(matrix.diagonal(), Vec3::new(1.0, 5.0, 9.0));

    matrix.set_row(0, Vec3::ZERO);
    *matrix.col_mut(2) = Vec3::NEG_ONE;
    assert_eq!(matrix.to_cols_array_2d(), [[0.0, 4.0, 7.0], [0.0, 5.0, 8.0], [-1.0; 3]]);
    assert_eq!(Mat3::from(<[[f32; 3]; 3]>::from(matrix)), matrix);

    assert_eq!(Mat2::from_rows(Vec2::ONE, Vec2::Y).to_cols_array(), [1.0, 0.0, 1.0, 1.0]);
    assert_eq!(Mat4::from_rows_array(&counting()).w_axis, Vec4::new(4.0, 8.0, 12.0, 16.0));
    assert_eq!(Mat4::from_diagonal(counting().into()).diagonal().to_array(), counting());
}

#[test]
fn a_translation_is_found_in_every_convention() {
    let offset = Vec3::new(7.0, 8.0, 9.0);
    let row_major = [1.0, 0.0, 0.0, 7.0, 0.0, 1.0, 0.0, 8.0, 0.0, 0.0, 1.0, 9.0];
    assert_eq!(Affine3::from_translation(offset).to_rows_array(), row_major);
    assert_eq!(Affine3::from_rows_array(&row_major), Affine3::from_translation(offset));
    assert_eq!(Mat4::from_translation(offset).to_rows_array()[..12], row_major);

    // Direct3D's quarter turn about Z, then the translation.
    let direct3d = [0., 1., 0., 0., -1., 0., 0., 0., 0., 0., 1., 0., 7., 8., 9., 1.];
    let imported = Mat4::from_row_vector_array(&direct3d);
    assert_eq!(imported.transform_point3(Vec3::X), offset + Vec3::Y);
    assert_eq!(imported.to_row_vector_array(), direct3d);
}

#[test]
fn every_entry_counts_in_a_comparison() {
    let zero = Affine3::ZERO;
    assert!(zero.is_finite() && !zero.is_nan() && Affine3::NAN.is_nan());
    for index in 0..12 {
        let with = |x| Affine3::from_cols_array(&from_fn(|i| if i == index { x } else { 0.0 }));
        assert!(with(f32::NAN).is_nan() && !with(f32::INFINITY).is_nan());
        assert!(!with(f32::INFINITY).is_finite());
        assert!(zero.abs_diff_eq(with(0.5), 0.5) && !zero.abs_diff_eq(with(0.5), 0.4));
    }
}

#[test]
fn defaults_change_nothing() {
    assert_eq!(Mat2::default() * Vec2::new(1.0, 2.0), Vec2::new(1.0, 2.0));
    assert_eq!(Mat4::from_mat3(Mat3::default()), Mat4::IDENTITY);
    assert_eq!(Mat4::from(Affine3::default()), Mat4::default());
    assert_eq!(Mat4::from(Transform::default()), Mat4::IDENTITY);
}

#[test]
fn display_lists_the_columns_at_the_callers_precision() {
    assert_eq!(format!("{:.1}", Mat2::from_cols_array(&counting())), "[[1.0, 2.0], [3.0, 4.0]]");
    assert_eq!(Affine3::IDENTITY.to_string(), "[[1, 0, 0], [0, 1, 0], [0, 0, 1], [0, 0, 0]]");
    assert_eq!(
        format!("{:.0}", Transform::from(counting().map(|x| x + 0.25))),
        "translation [1, 2, 3], rotation [4, 5, 6, 7], scale [8, 9, 10]"
    );
}

#[test]
#[should_panic(expected = "index out of bounds")]
fn there_is_no_fourth_row_of_three() {
    let _ = Mat3::IDENTITY.row(3);
}
