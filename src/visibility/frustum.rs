//! Culling against one frustum, or several.

use swathe_scalar::shared::{FrustumTest, PlacedBox, frustum_test};
use swathe_simd::shared::PlacedBoxxN;

use crate::engine::{
    Bank, Compiled, InRegions, Region, Target, Test, compile, formula, in_regions,
};
use crate::lanes::AabbxN;
use crate::{Aabb, Affine3, Affine3xN, Frustum, Input, Kernels, Lanes, MaskOutput, Sphere, Vec3};

impl Kernels {
    /// Sets each point's bit to [`Frustum::contains`].
    #[track_caller]
    pub fn points_in_frustum(
        self,
        frustum: &Frustum,
        points: impl Input<Vec3>,
        visible: &mut impl MaskOutput,
    ) {
        let test = InFrustum::new(frustum);
        Vec3::run(self, "points_in_frustum", test, points.view(), visible.view_mut());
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
    #[track_caller]
    pub fn spheres_in_frustum(
        self,
        frustum: &Frustum,
        spheres: impl Input<Sphere>,
        visible: &mut impl MaskOutput,
    ) {
        let test = InFrustum::new(frustum);
        Sphere::run(self, "spheres_in_frustum", test, spheres.view(), visible.view_mut());
    }

    /// Sets each box's bit to [`Frustum::intersects_aabb`].
    #[doc(alias = "TestPlanesAABB")]
    #[track_caller]
    pub fn aabbs_in_frustum(
        self,
        frustum: &Frustum,
        aabbs: impl Input<Aabb>,
        visible: &mut impl MaskOutput,
    ) {
        let test = InFrustum::new(frustum);
        Aabb::run(self, "aabbs_in_frustum", test, aabbs.view(), visible.view_mut());
    }

    /// Sets each entity's bit to [`Frustum::intersects_local_aabb`]. Instances of one mesh can
    /// share its box.
    #[track_caller]
    pub fn local_aabbs_in_frustum(
        self,
        frustum: &Frustum,
        transforms: impl Input<Affine3>,
        aabbs: impl Input<Aabb>,
        visible: &mut impl MaskOutput,
    ) {
        let (test, input) = (InFrustum::new(frustum), (transforms.view(), aabbs.view()));
        Aabb::run(self, "local_aabbs_in_frustum", test, input, visible.view_mut());
    }

    /// [`points_in_frustum`](Self::points_in_frustum) for many views, in one read of the points.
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
        in_regions::<Vec3, _>(self, "points_in_frusta", frusta, points.view(), visible);
    }

    /// [`spheres_in_frustum`](Self::spheres_in_frustum) for many views, such as a camera and its
    /// shadow cascades, in one read of the spheres for every eight views.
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
        in_regions::<Sphere, _>(self, "spheres_in_frusta", frusta, spheres.view(), visible);
    }

    /// [`aabbs_in_frustum`](Self::aabbs_in_frustum) for many views, in one read of the boxes.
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
        in_regions::<Aabb, _>(self, "aabbs_in_frusta", frusta, aabbs.view(), visible);
    }

    /// [`local_aabbs_in_frustum`](Self::local_aabbs_in_frustum) for many views. Each box is read
    /// and transformed once.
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
        let input = (transforms.view(), aabbs.view());
        in_regions::<PlacedBox, _>(self, "local_aabbs_in_frusta", frusta, input, visible);
    }
}

#[derive(Clone, Copy)]
struct InFrustum<'a>(FrustumTest<'a>);

impl<'a> InFrustum<'a> {
    #[inline(always)]
    fn new(frustum: &'a Frustum) -> Self {
        Self(frustum_test(frustum))
    }
}

formula! {
    InFrustum<'_>: |this, point: Vec3| -> bool { this.0.keeps_point(point) }
    lanes { point.passes_frustum_test(&this.0) }
}

formula! {
    InFrustum<'_>: |this, sphere: Sphere| -> bool { this.0.keeps_sphere(sphere) }
    lanes { sphere.passes_frustum_test(&this.0) }
}

formula! {
    InFrustum<'_>: |this, aabb: Aabb| -> bool { this.0.keeps_aabb(aabb) }
    lanes { aabb.passes_frustum_test(&this.0) }
}

formula! {
    InFrustum<'_>: |this, transform: Affine3, aabb: Aabb| -> bool {
        this.0.keeps_placed_box(&PlacedBox::new(&transform, aabb))
    } lanes {
        PlacedBoxxN::new(&transform, aabb).passes_frustum_test(&this.0)
    }
}

compile!(Vec3: Compiled<InFrustum<'_>, Vec3, bool>);
compile!(Sphere: Compiled<InFrustum<'_>, Sphere, bool>);
compile!(Aabb: Compiled<InFrustum<'_>, Aabb, bool> + Compiled<InFrustum<'_>, (Affine3, Aabb), bool>);

compile! {
    Frustum: Compiled<InRegions<'_, Frustum, Vec3>, Vec3, Bank>
        + Compiled<InRegions<'_, Frustum, Sphere>, Sphere, Bank>
        + Compiled<InRegions<'_, Frustum, Aabb>, Aabb, Bank>
        + Compiled<InRegions<'_, Frustum, PlacedBox>, (Affine3, Aabb), Bank>
}

impl<T: Target> Region<T> for Frustum
where
    for<'a> InFrustum<'a>: Test<T>,
{
    #[inline(always)]
    fn test(&self) -> impl Test<T> {
        InFrustum::new(self)
    }
}

impl Target for PlacedBox {
    type Input = (Affine3, Aabb);
    type Lanes<L: Lanes> = PlacedBoxxN<L>;

    #[inline(always)]
    fn single((transform, aabb): (Affine3, Aabb)) -> Self {
        Self::new(&transform, aabb)
    }

    #[inline(always)]
    fn lanes<L: Lanes>((transform, aabb): (Affine3xN<L>, AabbxN<L>)) -> PlacedBoxxN<L> {
        PlacedBoxxN::new(&transform, aabb)
    }
}

impl Test<PlacedBox> for InFrustum<'_> {
    #[inline(always)]
    fn single(&self, placed: PlacedBox) -> bool {
        self.0.keeps_placed_box(&placed)
    }

    #[inline(always)]
    fn lanes<L: Lanes>(&self, placed: &PlacedBoxxN<L>) -> L::Mask {
        placed.passes_frustum_test(&self.0)
    }
}
