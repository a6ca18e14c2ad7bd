//! Conversions to and from mint's types. Each keeps every bit.

use crate::{Affine3, DVec3, Mat2, Mat3, Mat4, Quat, Vec2, Vec3, Vec4};

/// Pairs each type with mint's own for it, and the array that both convert through. A second mint
/// type converts through the first.
macro_rules! convert {
    ($($ours:ty: $array:ty => $theirs:ident $(, $other:ident)?;)+) => {$(
        impl mint::IntoMint for $ours {
            type MintType = mint::$theirs<f32>;
        }

        convert!(@both $ours, $array, mint::$theirs<f32>);
        $(convert!(@both $ours, mint::$theirs<f32>, mint::$other<f32>);)?
    )+};
    (@both $ours:ty, $between:ty, $theirs:ty) => {
        convert!(@from $ours, $between, $theirs);
        convert!(@from $theirs, $between, $ours);
    };
    (@from $source:ty, $between:ty, $target:ty) => {
        impl From<$source> for $target {
            #[inline]
            fn from(value: $source) -> Self {
                Into::<$between>::into(value).into()
            }
        }
    };
}

convert! {
    Vec2: [f32; 2] => Vector2, Point2;
    Vec3: [f32; 3] => Vector3, Point3;
    Vec4: [f32; 4] => Vector4;
    Quat: [f32; 4] => Quaternion;
    Mat2: [[f32; 2]; 2] => ColumnMatrix2, RowMatrix2;
    Mat3: [[f32; 3]; 3] => ColumnMatrix3, RowMatrix3;
    Mat4: [[f32; 4]; 4] => ColumnMatrix4, RowMatrix4;
    Affine3: [[f32; 3]; 4] => ColumnMatrix3x4, RowMatrix3x4;
}

convert!(@both DVec3, [f64; 3], mint::Vector3<f64>);
convert!(@both DVec3, [f64; 3], mint::Point3<f64>);
