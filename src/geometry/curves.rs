//! Many entities on one curve of vectors or colours, or on one baked curve.

use swathe_scalar::shared::{baked_table, vector_track};
use swathe_simd::shared::{table_value, track_point};

use crate::data::Element;
use crate::engine::{Compiled, compile, formula};
use crate::geometry::{BakedCurve, CurveValue};
use crate::{Input, Kernels, Output, Vec2, Vec3, Vec4, VectorCurve};

impl Kernels {
    /// Applies [`VectorCurve::evaluate`] to each time.
    #[doc(alias = "gradient")]
    #[track_caller]
    pub fn evaluate_vector_curve<T: Keyed>(
        self,
        curve: &VectorCurve<T>,
        times: impl Input<f32>,
        out: &mut (impl Output<T> + ?Sized),
    ) {
        T::run(self, "evaluate_vector_curve", Exact(curve), times.view(), out.view_mut());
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
    #[track_caller]
    pub fn evaluate_baked_curve<T: Keyed>(
        self,
        curve: &BakedCurve<T>,
        times: impl Input<f32>,
        out: &mut (impl Output<T> + ?Sized),
    ) {
        T::run(self, "evaluate_baked_curve", Baked(curve), times.view(), out.view_mut());
    }
}

#[derive(Clone, Copy)]
struct Exact<'a, T: CurveValue>(&'a VectorCurve<T>);

#[derive(Clone, Copy)]
struct Baked<'a, T: CurveValue>(&'a BakedCurve<T>);

formula! {
    heavy Exact<'_, T> for [f32, Vec2, Vec3, Vec4]: |this, time: f32| -> T { this.0.evaluate(time) }
    lanes { track_point::<L, T, _>(vector_track(this.0), time) }
}

formula! {
    Baked<'_, T> for [f32, Vec2, Vec3, Vec4]: |this, time: f32| -> T { this.0.evaluate(time) }
    lanes { table_value::<L, T, _>(baked_table(this.0), time) }
}

/// A value that [`Kernels::evaluate_vector_curve`] and [`Kernels::evaluate_baked_curve`] can give:
/// `f32`, [`Vec2`], [`Vec3`] or [`Vec4`].
#[expect(private_bounds, reason = "it seals the trait")]
pub trait Keyed:
    Element
    + CurveValue
    + for<'a> Compiled<Exact<'a, Self>, f32, Self>
    + for<'a> Compiled<Baked<'a, Self>, f32, Self>
{
}

macro_rules! keyed {
    ($($value:ty),+) => {$(
        impl Keyed for $value {}
        compile!($value: Compiled<Exact<'_, Self>, f32, Self> + Compiled<Baked<'_, Self>, f32, Self>);
    )+};
}

keyed!(f32, Vec2, Vec3, Vec4);
