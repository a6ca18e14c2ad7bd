//! Tests against a cone.

use swathe_scalar::shared::{ConeTest, Opening, cone_test};

use crate::driver::{Compiled, compile, kernel};
use crate::{Cone, Input, Kernels, MaskOutput, Vec3};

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
}

#[derive(Clone, Copy)]
pub struct InAnyCone(Cone);

/// The usual cone, of a middling angle and a finite range, gets a loop with no branch on its kind.
#[derive(Clone, Copy)]
pub struct InOrdinaryCone {
    cone: Cone,
    signed_cos_squared: f32,
}

kernel! {
    InAnyCone: |this, point: Vec3| -> bool { this.0.contains(point) }
    lanes { point.is_in_cone(&this.0) }
}

kernel! {
    InOrdinaryCone: |this, point: Vec3| -> bool { this.cone.contains(point) }
    lanes {
        let opening = Opening::Ordinary { signed_cos_squared: this.signed_cos_squared };
        point.passes_cone_test(&ConeTest { opening, shrunk_range_squared: None, ..*cone_test(&this.cone) })
    }
}

compile!(Vec3: Compiled<InAnyCone, Vec3, bool> + Compiled<InOrdinaryCone, Vec3, bool>);
