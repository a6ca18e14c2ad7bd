//! Points on Bezier curves.

use crate::data::Element;
use crate::engine::{Compiled, compile, formula};
use crate::lanes::CubicBezierxN;
use crate::{CubicBezier, Input, Kernels, Output, Vec2, Vec3};

impl Kernels {
    /// Applies [`CubicBezier::point`] to each parameter. The entities can share one curve, which is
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
    pub fn bezier_points<T: BezierPoint>(
        self,
        curves: impl Input<T::Curve>,
        t: impl Input<f32>,
        out: &mut (impl Output<T> + ?Sized),
    ) {
        let (pass, curves) = ("bezier_points", curves.view());
        match curves.as_shared() {
            Some(curve) => T::run(self, pass, OnOneCurve(curve), t.view(), out.view_mut()),
            None => T::run(self, pass, OnCurves, (curves, t.view()), out.view_mut()),
        }
    }

    /// Like [`bezier_points`](Self::bezier_points), by [`CubicBezier::tangent`].
    #[track_caller]
    pub fn bezier_tangents<T: BezierPoint>(
        self,
        curves: impl Input<T::Curve>,
        t: impl Input<f32>,
        out: &mut (impl Output<T> + ?Sized),
    ) {
        T::run(self, "bezier_tangents", Tangents, (curves.view(), t.view()), out.view_mut());
    }

    /// Like [`bezier_points`](Self::bezier_points), by [`CubicBezier::direction`].
    #[track_caller]
    pub fn bezier_directions<T: BezierPoint>(
        self,
        curves: impl Input<T::Curve>,
        t: impl Input<f32>,
        out: &mut (impl Output<T> + ?Sized),
    ) {
        T::run(self, "bezier_directions", Directions, (curves.view(), t.view()), out.view_mut());
    }
}

/// Names `CubicBezier<Self>` in a way that shows it to be an [`Element`].
pub trait HasCurve {
    /// `CubicBezier<Self>`.
    type Curve: Element;
}

impl HasCurve for Vec2 {
    type Curve = CubicBezier<Self>;
}

impl HasCurve for Vec3 {
    type Curve = CubicBezier<Self>;
}

/// A point that [`Kernels::bezier_points`] can find. Its `Curve` is `CubicBezier<Self>`.
#[expect(private_bounds, reason = "it seals the trait")]
pub trait BezierPoint:
    Element
    + HasCurve
    + Compiled<OnOneCurve<<Self as HasCurve>::Curve>, f32, Self>
    + Compiled<OnCurves, (<Self as HasCurve>::Curve, f32), Self>
    + Compiled<Tangents, (<Self as HasCurve>::Curve, f32), Self>
    + Compiled<Directions, (<Self as HasCurve>::Curve, f32), Self>
{
}

macro_rules! bezier_point {
    ($point:ty) => {
        impl BezierPoint for $point {}
        compile!($point:
            Compiled<OnOneCurve<CubicBezier<Self>>, f32, Self>
            + Compiled<OnCurves, (CubicBezier<Self>, f32), Self>
            + Compiled<Tangents, (CubicBezier<Self>, f32), Self>
            + Compiled<Directions, (CubicBezier<Self>, f32), Self>
        );
    };
}

bezier_point!(Vec2);
bezier_point!(Vec3);

#[derive(Clone, Copy)]
struct OnOneCurve<C>(C);

#[derive(Clone, Copy)]
struct OnCurves;

#[derive(Clone, Copy)]
struct Tangents;

#[derive(Clone, Copy)]
struct Directions;

type Shared<T> = OnOneCurve<CubicBezier<T>>;

formula! {
    Shared<T> for [Vec2, Vec3]: |this, t: f32| -> T { this.0.point(t) }
    lanes { CubicBezierxN::<T, L>::splat(this.0).point(t) }
}
formula! { OnCurves for [Vec2, Vec3]: |_, curve: CubicBezier<T>, t: f32| -> T { curve.point(t) } }
formula! { Tangents for [Vec2, Vec3]: |_, curve: CubicBezier<T>, t: f32| -> T { curve.tangent(t) } }
formula! { heavy Directions for [Vec2, Vec3]: |_, curve: CubicBezier<T>, t: f32| -> T { curve.direction(t) } }
