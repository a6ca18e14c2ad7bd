use mint::IntoMint;
use swathe_scalar::*;

use super::counting;

/// glam's conversions are the independent account of what mint's types mean.
#[test]
fn values_reach_another_library_and_come_back() {
    macro_rules! check {
        ($to_array:ident: $($name:ident by $between:ident),+) => {$(
            let ours = counting::<$name>();
            let theirs = glam::$name::from(mint::$between::<f32>::from(ours));
            assert_eq!(theirs.$to_array(), ours.$to_array());
            assert_eq!($name::from(mint::$between::<f32>::from(theirs)), ours);
        )+};
    }
    check!(to_array: Vec2 by Vector2, Vec2 by Point2, Vec3 by Vector3, Vec3 by Point3);
    check!(to_array: Vec4 by Vector4, Quat by Quaternion);
    check!(to_cols_array: Mat2 by ColumnMatrix2, Mat3 by ColumnMatrix3, Mat4 by ColumnMatrix4);
    check!(to_cols_array: Mat2 by RowMatrix2, Mat3 by RowMatrix3, Mat4 by RowMatrix4);
}

#[test]
fn an_affine_has_its_translation_in_the_last_column() {
    let affine = counting::<Affine3>();
    let columns: <Affine3 as IntoMint>::MintType = affine.into();
    let rows = mint::RowMatrix3x4::from(affine);
    assert_eq!(Vec3::from(columns.w), affine.translation);
    assert_eq!(Vec4::from(rows.x), Vec4::new(1.0, 4.0, 7.0, 10.0));
    assert_eq!([Affine3::from(columns), Affine3::from(rows)], [affine; 2]);
}
