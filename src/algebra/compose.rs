//! Scale, rotation and translation to matrices.

use crate::engine::passes;
use crate::{Affine3, Affine3xN, Quat, Transform, Vec3};

passes! {
    /// Applies [`Affine3::from_scale_rotation_translation`] to each entity.
    ///
    /// ```
    /// # use swathe::{Affine3, Kernels, Quat, Vec3};
    /// let (rotations, translations) = ([Quat::IDENTITY; 2], [Vec3::X, Vec3::Y]);
    /// let mut maps = [Affine3::ZERO; 2];
    /// Kernels::detect().compose_affines(Vec3::ONE, &rotations, &translations, &mut maps);
    /// assert_eq!(maps, translations.map(Affine3::from_translation));
    /// ```
    #[doc(alias = "TRS", alias = "from_scale_rotation_translation")]
    pub fn compose_affines(
        scales: in Vec3,
        rotations: in Quat,
        translations: in Vec3,
        out: out Affine3,
    ) {
        Light => Affine3::from_scale_rotation_translation(scales, rotations, translations),
        lanes => Affine3xN::from_scale_rotation_translation(scales, rotations, translations);
    }

    /// Applies [`Transform::to_affine3`] to each transform.
    pub fn to_affines(transforms: in Transform, out: out Affine3) {
        Light => transforms.to_affine3();
    }
}
