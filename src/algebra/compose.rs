//! Scale, rotation and translation to matrices.

use crate::engine::{Compiled, compile, formula};
use crate::{Affine3, Affine3xN, Input, Kernels, Output, Quat, Transform, Vec3};

impl Kernels {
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
    #[track_caller]
    pub fn compose_affines(
        self,
        scales: impl Input<Vec3>,
        rotations: impl Input<Quat>,
        translations: impl Input<Vec3>,
        out: &mut (impl Output<Affine3> + ?Sized),
    ) {
        let parts = (scales.view(), rotations.view(), translations.view());
        Affine3::run(self, "compose_affines", ComposeAffines, parts, out.view_mut());
    }

    /// Applies [`Transform::to_affine3`] to each transform.
    #[track_caller]
    pub fn to_affines(
        self,
        transforms: impl Input<Transform>,
        out: &mut (impl Output<Affine3> + ?Sized),
    ) {
        Affine3::run(self, "to_affines", ToAffines, transforms.view(), out.view_mut());
    }
}

#[derive(Clone, Copy)]
struct ComposeAffines;

#[derive(Clone, Copy)]
struct ToAffines;

formula! {
    ComposeAffines: |_, scale: Vec3, rotation: Quat, translation: Vec3| -> Affine3 {
        Affine3::from_scale_rotation_translation(scale, rotation, translation)
    }
    lanes { Affine3xN::from_scale_rotation_translation(scale, rotation, translation) }
}

formula! { ToAffines: |_, transform: Transform| -> Affine3 { transform.to_affine3() } }

compile! {
    Affine3: Compiled<ComposeAffines, (Vec3, Quat, Vec3), Affine3>
        + Compiled<ToAffines, Transform, Affine3>
}
