//! glam's and mint's values as fields, as shared inputs and, where layouts agree, in slices.

use crate::data::{FieldValue, View};
use crate::{Affine3, Input, Mat4, Quat, Vec2, Vec3, Vec4};

/// Lets types that convert to and from an element be a field, or one value for all entities.
macro_rules! converted {
    ($($element:ty: $($foreign:ty),+;)+) => {$($(
        impl FieldValue<$element> for $foreign {
            #[inline(always)]
            fn into_value(self) -> $element {
                self.into()
            }

            #[inline(always)]
            fn from_value(value: $element) -> Self {
                value.into()
            }
        }

        impl Input<$element> for $foreign {
            #[inline]
            fn view(&self) -> View<'_, $element> {
                View::shared((*self).into())
            }
        }
    )+)+};
}

/// Lets slices of types with an element's layout pass as they are. The casts check that it is so.
#[cfg(feature = "glam")]
macro_rules! same_layout {
    ($($name:ident),+) => {$(
        impl crate::data::element::Sealed for glam::$name {}

        impl crate::data::Row<$name> for glam::$name {
            #[inline]
            fn view_rows(rows: &[Self]) -> View<'_, $name> {
                View::from_slice(bytemuck::must_cast_slice(rows))
            }

            #[inline]
            fn view_rows_mut(rows: &mut [Self]) -> crate::data::ViewMut<'_, $name> {
                crate::data::ViewMut::from_slice(bytemuck::must_cast_slice_mut(rows))
            }
        }
    )+};
}

#[cfg(feature = "glam")]
same_layout!(Vec2, Vec3, Vec4, Quat, Affine3, Mat4);

/// Lets slices of types with a spare float after every three pass by a stride.
#[cfg(feature = "glam")]
macro_rules! padded {
    ($($theirs:ident as $ours:ty),+) => {$(
        impl crate::data::element::Sealed for glam::$theirs {}

        impl crate::data::Row<$ours> for glam::$theirs {
            #[inline]
            fn view_rows(rows: &[Self]) -> View<'_, $ours> {
                View::from_strided(swathe_simd::shared::Strided::of(rows))
            }

            #[inline]
            fn view_rows_mut(rows: &mut [Self]) -> crate::data::ViewMut<'_, $ours> {
                crate::data::ViewMut::from_strided(swathe_simd::shared::StridedMut::of(rows))
            }
        }
    )+};
}

#[cfg(feature = "glam")]
padded!(Vec3A as Vec3, Affine3A as Affine3);

#[cfg(feature = "glam")]
converted! {
    Vec2: glam::Vec2;
    Vec3: glam::Vec3, glam::Vec3A;
    Vec4: glam::Vec4;
    Quat: glam::Quat;
    Affine3: glam::Affine3, glam::Affine3A;
    Mat4: glam::Mat4;
}

// mint's types are not `Pod`, so no slice of them can be cast without `unsafe`.
#[cfg(feature = "mint")]
converted! {
    Vec2: mint::Vector2<f32>, mint::Point2<f32>;
    Vec3: mint::Vector3<f32>, mint::Point3<f32>;
    Vec4: mint::Vector4<f32>;
    Quat: mint::Quaternion<f32>;
    Affine3: mint::ColumnMatrix3x4<f32>, mint::RowMatrix3x4<f32>;
    Mat4: mint::ColumnMatrix4<f32>, mint::RowMatrix4<f32>;
}
