//! Between Bevy's types and swathe's. They meet as arrays, so any version of glam will do.

use bevy_math::{Affine3A, Vec3A};
use bevy_transform::prelude::*;
use swathe::{Affine3, Vec3};

#[inline]
pub fn from_transform(transform: &Transform) -> swathe::Transform {
    swathe::Transform {
        translation: transform.translation.to_array().into(),
        rotation: transform.rotation.to_array().into(),
        scale: transform.scale.to_array().into(),
    }
}

#[inline]
pub fn from_global(global: &GlobalTransform) -> Affine3 {
    Affine3::from_cols_array(&global.affine().to_cols_array())
}

/// It reads the matrix where it lies. A copy by value compiles to overlapping stores on the stack,
/// which stall the loads after them.
#[inline]
pub fn to_global(Affine3 { matrix3: axes, translation }: &Affine3) -> GlobalTransform {
    let pad = |column: &Vec3| Vec3A::new(column.x, column.y, column.z);
    Affine3A::from_cols(pad(&axes.x_axis), pad(&axes.y_axis), pad(&axes.z_axis), pad(translation))
        .into()
}
