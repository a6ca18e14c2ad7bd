//! Conversions to and from glam's types. Each keeps every bit.

use crate::{Affine3, EulerRot, Mat2, Mat3, Mat4, Quat, Vec2, Vec3, Vec4};

/// Implements `From` both ways, with a pair of methods that both crates have.
macro_rules! convert {
    ($to_array:ident, $from_array:ident($($borrow:tt)?): $ours:ty => $theirs:ty) => {
        convert!(@from $to_array, $from_array($($borrow)?), $ours, $theirs);
        convert!(@from $to_array, $from_array($($borrow)?), $theirs, $ours);
    };
    (@from $to_array:ident, $from_array:ident($($borrow:tt)?), $source:ty, $target:ty) => {
        impl From<$source> for $target {
            #[inline]
            fn from(value: $source) -> Self {
                Self::$from_array($($borrow)? value.$to_array())
            }
        }
    };
}

convert!(to_array, from_array(): Vec2 => glam::Vec2);
convert!(to_array, from_array(): Vec3 => glam::Vec3);
convert!(to_array, from_array(): Vec3 => glam::Vec3A);
convert!(to_array, from_array(): Vec4 => glam::Vec4);
convert!(to_array, from_array(): Quat => glam::Quat);
convert!(to_cols_array, from_cols_array(&): Mat2 => glam::Mat2);
convert!(to_cols_array, from_cols_array(&): Mat3 => glam::Mat3);
convert!(to_cols_array, from_cols_array(&): Mat3 => glam::Mat3A);
convert!(to_cols_array, from_cols_array(&): Mat4 => glam::Mat4);
convert!(to_cols_array, from_cols_array(&): Affine3 => glam::Affine3);
convert!(to_cols_array, from_cols_array(&): Affine3 => glam::Affine3A);

impl From<glam::Affine2> for Mat3 {
    /// Adds the last row, `0 0 1`.
    #[inline]
    fn from(affine: glam::Affine2) -> Self {
        glam::Mat3::from(affine).into()
    }
}

impl From<EulerRot> for glam::EulerRot {
    #[inline]
    fn from(order: EulerRot) -> Self {
        match order {
            EulerRot::XYZ => Self::XYZ,
            EulerRot::XZY => Self::XZY,
            EulerRot::YXZ => Self::YXZ,
            EulerRot::YZX => Self::YZX,
            EulerRot::ZXY => Self::ZXY,
            EulerRot::ZYX => Self::ZYX,
        }
    }
}
