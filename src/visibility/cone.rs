//! Tests against a cone.

use swathe_scalar::shared::{ConeTest, Opening, cone_test};

use crate::engine::{
    Bank, Compiled, InRegions, Region, Target, Test, compile, formula, in_regions,
};
use crate::{Cone, FlatCone, Input, Kernels, MaskOutput, Sphere, Vec3};

impl Kernels {
    /// Sets each point's bit to [`Cone::contains`].
    ///
    /// ```
    /// # use swathe::{Cone, Kernels, Mask, Vec3};
    /// let view = Cone::new(Vec3::ZERO, Vec3::Z, 0.5, f32::INFINITY)?;
    /// let mut seen = Mask::new(3);
    /// Kernels::detect().points_in_cone(&view, &[Vec3::X, Vec3::Z, -Vec3::Z], &mut seen);
    /// assert!(seen.iter_ones().eq([1]));
    /// # Ok::<(), swathe::ConeError>(())
    /// ```
    #[track_caller]
    pub fn points_in_cone(
        self,
        cone: &Cone,
        points: impl Input<Vec3>,
        inside: &mut impl MaskOutput,
    ) {
        let (pass, points, inside) = ("points_in_cone", points.view(), inside.view_mut());
        match *cone_test(cone) {
            ConeTest {
                opening: Opening::Ordinary { signed_cos_squared },
                shrunk_range_squared: None,
                ..
            } => {
                Vec3::run(
                    self,
                    pass,
                    InOrdinaryCone { cone: *cone, signed_cos_squared },
                    points,
                    inside,
                );
            }
            _ => Vec3::run(self, pass, InAnyCone(*cone), points, inside),
        }
    }

    /// Sets each sphere's bit to [`Cone::overlaps_sphere`].
    #[track_caller]
    pub fn spheres_in_cone(
        self,
        cone: &Cone,
        spheres: impl Input<Sphere>,
        inside: &mut impl MaskOutput,
    ) {
        Sphere::run(self, "spheres_in_cone", InAnyCone(*cone), spheres.view(), inside.view_mut());
    }

    /// Sets each point's bit to [`FlatCone::contains`].
    #[track_caller]
    pub fn points_in_flat_cone(
        self,
        cone: &FlatCone,
        points: impl Input<Vec3>,
        inside: &mut impl MaskOutput,
    ) {
        Vec3::run(self, "points_in_flat_cone", InFlatCone(*cone), points.view(), inside.view_mut());
    }

    /// [`points_in_cone`](Self::points_in_cone) for many observers, in one read of the points for
    /// every eight.
    ///
    /// ```
    /// # use swathe::{Cone, Kernels, Mask, Vec3};
    /// let guards = [Cone::new(Vec3::ZERO, Vec3::Z, 0.5, 9.0)?, Cone::new(Vec3::ZERO, Vec3::X, 0.5, 9.0)?];
    /// let mut seen = vec![Mask::new(3); 2];
    /// Kernels::detect().points_in_cones(&guards, &[Vec3::X, Vec3::Y, Vec3::Z], &mut seen);
    /// assert!(seen[0].iter_ones().eq([2]) && seen[1].iter_ones().eq([0]));
    /// # Ok::<(), swathe::ConeError>(())
    /// ```
    ///
    /// # Panics
    ///
    /// Unless there is one mask for each cone.
    #[track_caller]
    pub fn points_in_cones(
        self,
        cones: &[Cone],
        points: impl Input<Vec3>,
        inside: &mut [impl MaskOutput],
    ) {
        in_regions::<Vec3, _>(self, "points_in_cones", cones, points.view(), inside);
    }

    /// [`spheres_in_cone`](Self::spheres_in_cone) for many lights, in one read of the spheres for
    /// every eight.
    ///
    /// # Panics
    ///
    /// Unless there is one mask for each cone.
    #[track_caller]
    pub fn spheres_in_cones(
        self,
        cones: &[Cone],
        spheres: impl Input<Sphere>,
        inside: &mut [impl MaskOutput],
    ) {
        in_regions::<Sphere, _>(self, "spheres_in_cones", cones, spheres.view(), inside);
    }

    /// [`points_in_flat_cone`](Self::points_in_flat_cone) for many observers, in one read of the
    /// points for every eight.
    ///
    /// # Panics
    ///
    /// Unless there is one mask for each cone.
    #[track_caller]
    pub fn points_in_flat_cones(
        self,
        cones: &[FlatCone],
        points: impl Input<Vec3>,
        inside: &mut [impl MaskOutput],
    ) {
        in_regions::<Vec3, _>(self, "points_in_flat_cones", cones, points.view(), inside);
    }
}

#[derive(Clone, Copy)]
struct InAnyCone(Cone);

/// The usual cone, of a middling angle and a finite range, gets a loop with no branch on its kind.
#[derive(Clone, Copy)]
struct InOrdinaryCone {
    cone: Cone,
    signed_cos_squared: f32,
}

formula! {
    heavy InAnyCone: |this, point: Vec3| -> bool { this.0.contains(point) }
    lanes { point.is_in_cone(&this.0) }
}

formula! {
    InOrdinaryCone: |this, point: Vec3| -> bool { this.cone.contains(point) }
    lanes {
        let opening = Opening::Ordinary { signed_cos_squared: this.signed_cos_squared };
        point.passes_cone_test(&ConeTest { opening, shrunk_range_squared: None, ..*cone_test(&this.cone) })
    }
}

formula! {
    heavy InAnyCone: |this, sphere: Sphere| -> bool { this.0.overlaps_sphere(sphere) }
    lanes { sphere.is_in_cone(&this.0) }
}

#[derive(Clone, Copy)]
struct InFlatCone(FlatCone);

formula! {
    InFlatCone: |this, point: Vec3| -> bool { this.0.contains(point) }
    lanes { point.is_in_flat_cone(&this.0) }
}

compile!(Vec3: Compiled<InAnyCone, Vec3, bool> + Compiled<InOrdinaryCone, Vec3, bool>);
compile!(Vec3: Compiled<InFlatCone, Vec3, bool>);
compile!(Sphere: Compiled<InAnyCone, Sphere, bool>);
compile!(Cone: Compiled<InRegions<'_, Cone, Vec3>, Vec3, Bank> + Compiled<InRegions<'_, Cone, Sphere>, Sphere, Bank>);
compile!(FlatCone: Compiled<InRegions<'_, FlatCone, Vec3>, Vec3, Bank>);

impl<T: Target> Region<T> for Cone
where
    InAnyCone: Test<T>,
{
    #[inline(always)]
    fn test(&self) -> impl Test<T> {
        InAnyCone(*self)
    }
}

impl Region<Vec3> for FlatCone {
    #[inline(always)]
    fn test(&self) -> impl Test<Vec3> {
        InFlatCone(*self)
    }
}
