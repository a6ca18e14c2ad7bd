//! Between Bevy's values and swathe's.

use bevy_math::{Affine3A, Vec3A};
use bevy_transform::components::{GlobalTransform, Transform};

#[inline]
pub(crate) fn vector(vector: impl Into<[f32; 3]>) -> swathe::Vec3 {
    let [x, y, z] = vector.into();
    swathe::Vec3::new(x, y, z)
}

#[inline]
pub(crate) fn local(transform: &Transform) -> swathe::Transform {
    let [x, y, z, w] = transform.rotation.to_array();
    swathe::Transform {
        translation: vector(transform.translation),
        rotation: swathe::Quat::from_xyzw(x, y, z, w),
        scale: vector(transform.scale),
    }
}

#[inline]
pub(crate) fn global(world: &swathe::Affine3) -> GlobalTransform {
    let column = |column: swathe::Vec3| Vec3A::new(column.x, column.y, column.z);
    let swathe::Affine3 { matrix3, translation } = world;
    GlobalTransform::from(Affine3A::from_cols(
        column(matrix3.x_axis),
        column(matrix3.y_axis),
        column(matrix3.z_axis),
        column(*translation),
    ))
}
