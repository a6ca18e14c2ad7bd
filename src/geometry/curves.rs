//! Many entities on one curve of vectors or colours, or on one baked curve.

use swathe_scalar::shared::vector_track;
use swathe_simd::LaneCurve;
use swathe_simd::shared::track_point;

use crate::engine::{passes, sealed};
use crate::geometry::{BakedCurve, CurveValue};
use crate::{Vec2, Vec3, Vec4, VectorCurve};

passes! {
    /// Applies [`VectorCurve::evaluate`] to each time.
    #[doc(alias = "gradient")]
    pub fn evaluate_vector_curve<T: Keyed>(
        curve: &VectorCurve<T> as &VectorCurve<T> = curve,
        times: in f32,
        out: out T,
    ) {
        Heavy for [f32, Vec2, Vec3, Vec4] => curve.evaluate(times),
        lanes => track_point::<L, T, _>(vector_track(curve), times);
    }

    /// Applies [`BakedCurve::evaluate`] to each time.
    ///
    /// ```
    /// # use swathe::{Kernels, Vec4, VectorCurve};
    /// let fade = VectorCurve::linear(&[(0.0, Vec4::ONE), (1.0, Vec4::ZERO)])?.bake(1.0 / 512.0)?;
    /// let mut colours = [Vec4::ZERO; 2];
    /// Kernels::detect().evaluate_baked_curve(&fade, &[0.25, 7.0], &mut colours);
    /// assert_eq!(colours, [Vec4::splat(0.75), Vec4::ZERO]);
    /// # Ok::<(), swathe::CurveError>(())
    /// ```
    pub fn evaluate_baked_curve<T: Keyed>(
        curve: &BakedCurve<T> as &BakedCurve<T> = curve,
        times: in f32,
        out: out T,
    ) {
        Light for [f32, Vec2, Vec3, Vec4] => curve.evaluate(times),
        lanes => curve.evaluate_lanes(times);
    }
}

sealed! {
    /// A value that [`evaluate_vector_curve`](crate::Kernels::evaluate_vector_curve) can give.
    pub trait Keyed: CurveValue for [f32, Vec2, Vec3, Vec4]:
        evaluate_vector_curve + evaluate_baked_curve {}
}
