//! Tests against a cone.

use crate::driver::{Compiled, compile, kernel};
use crate::{Cone, Input, Kernels, Mask, Vec3};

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
    pub fn points_in_cone(self, cone: &Cone, points: impl Input<Vec3>, inside: &mut Mask) {
        Vec3::run(self, "points_in_cone", PointsInCone(*cone), points.view(), inside.view_mut());
    }
}

#[derive(Clone, Copy)]
pub struct PointsInCone(Cone);

kernel! {
    PointsInCone: |this, point: Vec3| -> bool { this.0.contains(point) }
    lanes { point.is_in_cone(&this.0) }
}

compile!(Vec3: Compiled<PointsInCone, Vec3, bool>);
