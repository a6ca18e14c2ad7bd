//! From Bevy's values to swathe's.

use bevy_math::Affine3A;

#[inline]
pub(crate) fn vector(vector: impl Into<[f32; 3]>) -> swathe::Vec3 {
    let [x, y, z] = vector.into();
    swathe::Vec3::new(x, y, z)
}

#[inline]
pub(crate) fn affine(affine: Affine3A) -> swathe::Affine3 {
    let axes = affine.matrix3;
    let matrix3 =
        swathe::Mat3::from_cols(vector(axes.x_axis), vector(axes.y_axis), vector(axes.z_axis));
    swathe::Affine3 { matrix3, translation: vector(affine.translation) }
}
