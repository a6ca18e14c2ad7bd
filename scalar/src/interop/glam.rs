//! Conversions to and from glam's types. Each keeps every bit.

use crate::{Affine3, DVec3, EulerRot, Mat2, Mat3, Mat4, Quat, Vec2, Vec3, Vec4};

/// Implements `From` both ways, with a pair of methods that both crates have.
macro_rules! convert {
    ($to_array:ident, $from_array:ident($($borrow:tt)?): $ours:ty => $theirs:ty) => {
        convert!(@from $to_array, $from_array($($borrow)?), $ours, $theirs);
        convert!(@from $to_array, $from_array($($borrow)?), $theirs, $ours);
    };
    (@from $to_array:ident, $from_array:ident($($borrow:tt)?), $source:ty, $target:ty) => {
        impl From<$source> for $target {
            #[inline(always)]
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
convert!(to_array, from(): DVec3 => glam::DVec3);
convert!(to_array, from_array(): Quat => glam::Quat);
convert!(to_cols_array, from_cols_array(&): Mat2 => glam::Mat2);
convert!(to_cols_array, from_cols_array(&): Mat3 => glam::Mat3);
convert!(to_cols_array, from_cols_array(&): Mat3 => glam::Mat3A);
convert!(to_cols_array, from_cols_array(&): Mat4 => glam::Mat4);
convert!(to_cols_array, from_cols_array(&): Affine3 => glam::Affine3);

// These go by single floats. By way of an array, the compiler loads each padded column across the
// stores that made the array, and the CPU stalls for longer than most passes take.

impl From<Affine3> for glam::Affine3A {
    #[inline(always)]
    fn from(Affine3 { matrix3: axes, translation }: Affine3) -> Self {
        let pad = |Vec3 { x, y, z }| glam::Vec3A::new(x, y, z);
        Self::from_cols(pad(axes.x_axis), pad(axes.y_axis), pad(axes.z_axis), pad(translation))
    }
}

impl From<glam::Affine3A> for Affine3 {
    #[inline(always)]
    fn from(glam::Affine3A { matrix3: axes, translation }: glam::Affine3A) -> Self {
        let trim = |column: glam::Vec3A| Vec3::new(column.x, column.y, column.z);
        let matrix3 = Mat3::from_cols(trim(axes.x_axis), trim(axes.y_axis), trim(axes.z_axis));
        Self { matrix3, translation: trim(translation) }
    }
}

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
