//! Points on Bezier curves.

use super::{Dimension, Point};
use crate::engine::passes;
use crate::lanes::CubicBezierxN;
use crate::{Input, Kernels, Output, Vec2, Vec3};

impl Kernels {
    /// Applies [`CubicBezier::point`](crate::CubicBezier::point) to each parameter. The entities can share one curve, which is
    /// faster, or each have their own.
    ///
    /// ```
    /// # use swathe::{CubicBezier, Kernels, Vec2};
    /// let arch = CubicBezier::new(Vec2::ZERO, Vec2::Y, Vec2::ONE, Vec2::X);
    /// let mut beads = [Vec2::ZERO; 2];
    /// Kernels::detect().bezier_points(arch, &[0.5, 1.0], &mut beads);
    /// assert_eq!(beads, [Vec2::new(0.5, 0.75), Vec2::X]);
    /// ```
    #[track_caller]
    pub fn bezier_points<T: Point>(
        self,
        curves: impl Input<T::Curve>,
        t: impl Input<f32>,
        out: &mut (impl Output<T> + ?Sized),
    ) {
        match curves.view().as_shared() {
            Some(curve) => self.on_one_curve("bezier_points", &curve, t, out),
            None => self.on_own_curves("bezier_points", curves, t, out),
        }
    }
}

passes! {
    fn on_one_curve<T: Point>(name: &str, curve: &<T as Dimension>::Curve, t: in f32, out: out T) {
        Light for [Vec2, Vec3] => curve.point(t),
        lanes => CubicBezierxN::<T, L>::splat(*curve).point(t);
    }

    fn on_own_curves<T: Point>(
        name: &str,
        curves: in <T as Dimension>::Curve,
        t: in f32,
        out: out T,
    ) {
        Light for [Vec2, Vec3] => curves.point(t);
    }

    /// Like [`bezier_points`](Self::bezier_points), by [`CubicBezier::tangent`](crate::CubicBezier::tangent).
    pub fn bezier_tangents<T: Point>(curves: in <T as Dimension>::Curve, t: in f32, out: out T) {
        Light for [Vec2, Vec3] => curves.tangent(t);
    }

    /// Like [`bezier_points`](Self::bezier_points), by [`CubicBezier::direction`](crate::CubicBezier::direction).
    pub fn bezier_directions<T: Point>(curves: in <T as Dimension>::Curve, t: in f32, out: out T) {
        Heavy for [Vec2, Vec3] => curves.direction(t);
    }
}
