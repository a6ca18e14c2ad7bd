//! Slices of glam's `Vec3A` and `Affine3A`, which a pass reaches as it does fields.

use bytemuck::{cast_slice, cast_slice_mut, must_cast_mut, must_cast_slice, must_cast_slice_mut};
use swathe_simd::shared::set_first_three;

use crate::data::element::Sealed;
use crate::data::view::{Fields, FieldsMut, Padded};
use crate::data::{Row, View, ViewMut};
use crate::{Affine3, Field, Mat3, Structs, Vec3, Vec4};

/// Keeps the padding as it is.
#[inline(always)]
fn set(quad: &mut Vec4, value: Vec3) {
    set_first_three(must_cast_mut(quad), value.to_array());
}

macro_rules! padded {
    ($theirs:ty as $ours:ty, $count:literal: $get:expr, $set:expr) => {
        impl Sealed for $theirs {}

        impl Row<$ours> for $theirs {
            #[inline]
            fn view_rows(rows: &[Self]) -> View<'_, $ours> {
                View::from_padded(must_cast_slice(rows), &Quads)
            }

            #[inline]
            fn view_rows_mut(rows: &mut [Self]) -> ViewMut<'_, $ours> {
                ViewMut::from_padded(must_cast_slice_mut(rows), &Quads)
            }
        }

        impl Padded<$ours> for Quads {
            #[cfg_attr(not(precompiled), inline)]
            fn fields(&self, quads: &[Vec4], visit: &mut dyn FnMut(&dyn Fields<$ours>)) {
                visit(&Field::new(
                    cast_slice::<_, [Vec4; $count]>(quads),
                    #[inline(always)]
                    $get,
                ));
            }

            #[cfg_attr(not(precompiled), inline)]
            fn fields_mut(&self, quads: &mut [Vec4], visit: &mut dyn FnMut(&dyn FieldsMut<$ours>)) {
                let structs = Structs::new(cast_slice_mut::<_, [Vec4; $count]>(quads));
                visit(&structs.field_with(
                    #[inline(always)]
                    $get,
                    #[inline(always)]
                    $set,
                ));
            }
        }
    };
}

struct Quads;

padded!(glam::Vec3A as Vec3, 1: |[quad]| quad.truncate(), |[quad], value| set(quad, value));
padded!(glam::Affine3A as Affine3, 4:
    |[x, y, z, translation]| Affine3 {
        matrix3: Mat3::from_cols(x.truncate(), y.truncate(), z.truncate()),
        translation: translation.truncate(),
    },
    |[x, y, z, translation], map: Affine3| {
        set(x, map.matrix3.x_axis);
        set(y, map.matrix3.y_axis);
        set(z, map.matrix3.z_axis);
        set(translation, map.translation);
    }
);
