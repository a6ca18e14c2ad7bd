//! Tests against a cone.

use swathe_scalar::shared::{ConeTest, Opening, cone_test};

use super::regions::check_masks;
use crate::engine::passes;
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
        match *cone_test(cone) {
            ConeTest {
                opening: Opening::Ordinary { signed_cos_squared },
                shrunk_range_squared: None,
                ..
            } => {
                self.in_ordinary_cone("points_in_cone", cone, signed_cos_squared, points, inside);
            }
            _ => self.in_any_cone("points_in_cone", cone, points, inside),
        }
    }

    /// [`points_in_cone`](Self::points_in_cone) for many observers.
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
        check_masks("points_in_cones", cones.len(), &[points.view().len()], inside);
        for (cone, mask) in cones.iter().zip(inside) {
            self.points_in_cone(cone, &points, mask);
        }
    }

    /// [`spheres_in_cone`](Self::spheres_in_cone) for many lights.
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
        check_masks("spheres_in_cones", cones.len(), &[spheres.view().len()], inside);
        for (cone, mask) in cones.iter().zip(inside) {
            self.spheres_in_cone(cone, &spheres, mask);
        }
    }

    /// [`points_in_flat_cone`](Self::points_in_flat_cone) for many observers.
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
        check_masks("points_in_flat_cones", cones.len(), &[points.view().len()], inside);
        for (cone, mask) in cones.iter().zip(inside) {
            self.points_in_flat_cone(cone, &points, mask);
        }
    }
}

passes! {
    /// Sets each observer's bit to whether its cone [`contains`](Cone::contains) the target: which guards
    /// see the thief. The arguments are those of [`Cone::new`], and a cone that it refuses holds nothing.
    ///
    /// ```
    /// # use swathe::{Kernels, Mask, Vec3};
    /// let (eyes, facings) = ([Vec3::ZERO, Vec3::X * 8.0], [Vec3::X, Vec3::X]);
    /// let mut sees = Mask::new(2);
    /// Kernels::detect().cones_containing(&eyes, &facings, 0.6, 20.0, Vec3::X * 5.0, &mut sees);
    /// assert!(sees.iter_ones().eq([0]));
    /// ```
    pub fn cones_containing(
        apexes: in Vec3,
        axes: in Vec3,
        half_angle: in f32,
        range: in f32,
        target: in Vec3,
        sees: out bool,
    ) {
        Heavy => Cone::new(apexes, axes, half_angle, range).is_ok_and(|cone| cone.contains(target)),
        lanes => target.is_in_own_cone(apexes, axes, half_angle, range);
    }

    /// The usual cone, of a middling angle and a finite range, gets a loop with no branch on its kind.
    fn in_ordinary_cone(
        name: &str,
        cone: &Cone,
        signed_cos_squared: f32,
        points: in Vec3,
        inside: out bool,
    ) {
        Light => cone.contains(points),
        lanes => {
            let opening = Opening::Ordinary { signed_cos_squared };
            let test = ConeTest { opening, shrunk_range_squared: None, ..*cone_test(cone) };
            points.passes_cone_test(&test)
        };
    }

    fn in_any_cone(name: &str, cone: &Cone, points: in Vec3, inside: out bool) {
        Heavy => cone.contains(points),
        lanes => points.is_in_cone(cone);
    }

    /// Sets each sphere's bit to [`Cone::overlaps_sphere`].
    pub fn spheres_in_cone(cone: &Cone, spheres: in Sphere, inside: out bool) {
        Heavy => cone.overlaps_sphere(spheres),
        lanes => spheres.is_in_cone(cone);
    }

    /// Sets each point's bit to [`FlatCone::contains`].
    pub fn points_in_flat_cone(cone: &FlatCone, points: in Vec3, inside: out bool) {
        Light => cone.contains(points),
        lanes => points.is_in_flat_cone(cone);
    }
}
