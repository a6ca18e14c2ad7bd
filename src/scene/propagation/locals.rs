//! The forms that local transforms come in.

use crate::checks::check_lengths;
use crate::data::View;
use crate::{Affine3, Input, Quat, Transform, Vec3};

/// The local transforms that [`Kernels::propagate`](crate::Kernels::propagate) can read: an
/// [`Input`] of [`Transform`]s or of [`Affine3`]s, or a tuple of inputs for scale, rotation and
/// translation. `Form` tells these apart, and is inferred.
///
/// ```
/// # use swathe::{Affine3, Hierarchy, Kernels, Quat, Vec3};
/// let chain = Hierarchy::new([None, Some(0)])?;
/// let (scale, rotations, translations) = (Vec3::splat(2.0), [Quat::IDENTITY; 2], [Vec3::X; 2]);
/// let mut world = [Affine3::IDENTITY; 2];
/// Kernels::detect().propagate(&chain, (scale, &rotations, &translations), &mut world);
/// assert_eq!(world[1].translation, Vec3::X * 3.0);
/// # Ok::<(), swathe::HierarchyError>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "a pass cannot read `{Self}` as local transforms",
    note = "give `Transform`s, `Affine3`s, or a tuple of scales, rotations and translations"
)]
pub trait Locals<Form> {
    #[doc(hidden)]
    fn views(&self) -> LocalViews<'_>;
}

impl<I: Input<Affine3>> Locals<Affine3> for I {
    #[inline]
    fn views(&self) -> LocalViews<'_> {
        LocalViews::Affines(self.view())
    }
}

impl<I: Input<Transform>> Locals<Transform> for I {
    #[inline]
    fn views(&self) -> LocalViews<'_> {
        LocalViews::Transforms(self.view())
    }
}

impl<S: Input<Vec3>, R: Input<Quat>, T: Input<Vec3>> Locals<(Vec3, Quat, Vec3)> for (S, R, T) {
    #[inline]
    fn views(&self) -> LocalViews<'_> {
        LocalViews::Parts(self.0.view(), self.1.view(), self.2.view())
    }
}

/// Not exported, which seals [`Locals`].
#[derive(Clone, Copy, Debug)]
pub enum LocalViews<'a> {
    Affines(View<'a, Affine3>),
    Transforms(View<'a, Transform>),
    Parts(View<'a, Vec3>, View<'a, Quat>, View<'a, Vec3>),
}

impl LocalViews<'_> {
    #[track_caller]
    pub(in crate::scene) fn check_lengths(&self, pass: &str, len: usize) {
        let lengths = match self {
            Self::Affines(maps) => [maps.len(), None, None],
            Self::Transforms(transforms) => [transforms.len(), None, None],
            Self::Parts(scales, rotations, translations) => {
                [scales.len(), rotations.len(), translations.len()]
            }
        };
        for other in lengths.into_iter().flatten() {
            check_lengths(pass, len, other);
        }
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, node: usize) {
        match self {
            Self::Affines(maps) => maps.prefetch(node),
            Self::Transforms(transforms) => transforms.prefetch(node),
            Self::Parts(scales, rotations, translations) => {
                scales.prefetch(node);
                rotations.prefetch(node);
                translations.prefetch(node);
            }
        }
    }

    #[inline(always)]
    pub(in crate::scene) fn get(&self, node: usize) -> Affine3 {
        match self {
            Self::Affines(maps) => maps.get(node),
            Self::Transforms(transforms) => transforms.get(node).to_affine3(),
            Self::Parts(scales, rotations, translations) => {
                let (scale, rotation) = (scales.get(node), rotations.get(node));
                Affine3::from_scale_rotation_translation(scale, rotation, translations.get(node))
            }
        }
    }
}
