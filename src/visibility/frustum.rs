//! Culling against one frustum, or several.

use swathe_scalar::shared::{FrustumTest, PlacedBox, frustum_test};
use swathe_simd::shared::PlacedBoxxN;

use super::regions::{check_masks, place_once};
use crate::engine::passes;
use crate::{Aabb, Affine3, Frustum, Input, Kernels, MaskOutput, Sphere, Vec3};

passes! {
    /// Sets each point's bit to [`Frustum::contains`].
    pub fn points_in_frustum(
        frustum: &Frustum as FrustumTest<'_> = frustum_test(frustum),
        points: in Vec3,
        visible: out bool,
    ) {
        Light => frustum.keeps_point(points),
        lanes => points.passes_frustum_test(frustum);
    }

    /// Sets each sphere's bit to [`Frustum::intersects_sphere`].
    ///
    /// ```
    /// # use swathe::{Frustum, Handedness, Kernels, Mask, Quat, Sphere, Vec3};
    /// let view = Frustum::perspective(Vec3::ZERO, Quat::IDENTITY, 1.0, 1.5, 0.1, 1e3, Handedness::Left)?;
    /// let bounds = [-9.0, -0.5, 9.0, f32::NAN].map(|z| Sphere::new(Vec3::Z * z, 1.0));
    /// let mut visible = Mask::new(4);
    /// Kernels::detect().spheres_in_frustum(&view, &bounds, &mut visible);
    /// assert!(visible.iter_ones().eq([1, 2, 3]));
    /// # Ok::<(), swathe::CameraError>(())
    /// ```
    #[doc(alias = "cull", alias = "CullingGroup")]
    pub fn spheres_in_frustum(
        frustum: &Frustum as FrustumTest<'_> = frustum_test(frustum),
        spheres: in Sphere,
        visible: out bool,
    ) {
        Light => frustum.keeps_sphere(spheres),
        lanes => spheres.passes_frustum_test(frustum);
    }

    /// Sets each box's bit to [`Frustum::intersects_aabb`].
    #[doc(alias = "TestPlanesAABB")]
    pub fn aabbs_in_frustum(
        frustum: &Frustum as FrustumTest<'_> = frustum_test(frustum),
        aabbs: in Aabb,
        visible: out bool,
    ) {
        Light => frustum.keeps_aabb(aabbs),
        lanes => aabbs.passes_frustum_test(frustum);
    }

    /// Sets each entity's bit to [`Frustum::intersects_local_aabb`]. Instances of one mesh can
    /// share its box.
    pub fn local_aabbs_in_frustum(
        frustum: &Frustum as FrustumTest<'_> = frustum_test(frustum),
        transforms: in Affine3,
        aabbs: in Aabb,
        visible: out bool,
    ) {
        Light => frustum.keeps_placed_box(&PlacedBox::new(&transforms, aabbs)),
        lanes => PlacedBoxxN::new(&transforms, aabbs).passes_frustum_test(frustum);
    }
}

impl Kernels {
    /// [`points_in_frustum`](Self::points_in_frustum) for many views.
    ///
    /// # Panics
    ///
    /// Unless there is one mask for each frustum.
    #[track_caller]
    pub fn points_in_frusta(
        self,
        frusta: &[Frustum],
        points: impl Input<Vec3>,
        visible: &mut [impl MaskOutput],
    ) {
        check_masks("points_in_frusta", frusta.len(), &[points.view().len()], visible);
        for (frustum, mask) in frusta.iter().zip(visible) {
            self.points_in_frustum(frustum, &points, mask);
        }
    }

    /// [`spheres_in_frustum`](Self::spheres_in_frustum) for many views, such as a camera and its
    /// shadow cascades.
    ///
    /// ```
    /// # use swathe::{Frustum, Handedness, Kernels, Mask, Quat, Sphere, Vec3};
    /// let slice = |near, far| {
    ///     Frustum::perspective(Vec3::ZERO, Quat::IDENTITY, 1.0, 1.5, near, far, Handedness::Left)
    /// };
    /// let cascades = [slice(0.1, 10.0)?, slice(10.0, 100.0)?];
    /// let bounds = [5.0, 10.0, 50.0].map(|z| Sphere::new(Vec3::Z * z, 1.0));
    /// let mut visible = vec![Mask::new(3); 2];
    /// Kernels::detect().spheres_in_frusta(&cascades, &bounds, &mut visible);
    /// assert!(visible[0].iter_ones().eq([0, 1]) && visible[1].iter_ones().eq([1, 2]));
    /// # Ok::<(), swathe::CameraError>(())
    /// ```
    ///
    /// # Panics
    ///
    /// Unless there is one mask for each frustum.
    #[track_caller]
    pub fn spheres_in_frusta(
        self,
        frusta: &[Frustum],
        spheres: impl Input<Sphere>,
        visible: &mut [impl MaskOutput],
    ) {
        check_masks("spheres_in_frusta", frusta.len(), &[spheres.view().len()], visible);
        for (frustum, mask) in frusta.iter().zip(visible) {
            self.spheres_in_frustum(frustum, &spheres, mask);
        }
    }

    /// [`aabbs_in_frustum`](Self::aabbs_in_frustum) for many views.
    ///
    /// # Panics
    ///
    /// Unless there is one mask for each frustum.
    #[track_caller]
    pub fn aabbs_in_frusta(
        self,
        frusta: &[Frustum],
        aabbs: impl Input<Aabb>,
        visible: &mut [impl MaskOutput],
    ) {
        check_masks("aabbs_in_frusta", frusta.len(), &[aabbs.view().len()], visible);
        for (frustum, mask) in frusta.iter().zip(visible) {
            self.aabbs_in_frustum(frustum, &aabbs, mask);
        }
    }

    /// [`local_aabbs_in_frustum`](Self::local_aabbs_in_frustum) for many views. Each box is placed
    /// once for every eight of them.
    ///
    /// # Panics
    ///
    /// Unless there is one mask for each frustum.
    #[track_caller]
    pub fn local_aabbs_in_frusta(
        self,
        frusta: &[Frustum],
        transforms: impl Input<Affine3>,
        aabbs: impl Input<Aabb>,
        visible: &mut [impl MaskOutput],
    ) {
        let (transforms, aabbs) = (transforms.view(), aabbs.view());
        check_masks(
            "local_aabbs_in_frusta",
            frusta.len(),
            &[transforms.len(), aabbs.len()],
            visible,
        );
        if visible.iter_mut().all(|mask| !mask.view_mut().limit.is_set()) {
            return place_once(self, frusta, transforms, aabbs, visible);
        }
        for (frustum, mask) in frusta.iter().zip(visible) {
            self.local_aabbs_in_frustum(frustum, transforms, aabbs, mask);
        }
    }
}
