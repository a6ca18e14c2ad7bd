//! Many entities on one spline or keyframed curve.

use swathe_scalar::shared::{Domain, Track, track_by_distance, track_by_parameter, track_by_time};
use swathe_simd::shared::{advance_within, track_point, track_pose};

use crate::data::Element;
use crate::engine::{Compiled, Current, compile, formula};
use crate::{AnimationCurve, Input, Kernels, Output, Spline, Vec2, Vec3};

impl Kernels {
    /// Applies [`Spline::point`] to each parameter.
    #[track_caller]
    pub fn spline_points<T: SplinePoint>(
        self,
        spline: &Spline<T>,
        t: impl Input<f32>,
        out: &mut (impl Output<T> + ?Sized),
    ) {
        T::run(self, "spline_points", Points(track_by_parameter(spline)), t.view(), out.view_mut());
    }

    /// Applies [`Spline::point`] and [`Spline::direction`] to each parameter.
    #[track_caller]
    pub fn spline_poses<T: SplinePoint>(
        self,
        spline: &Spline<T>,
        t: impl Input<f32>,
        points: &mut (impl Output<T> + ?Sized),
        directions: &mut (impl Output<T> + ?Sized),
    ) {
        let out = (points.view_mut(), directions.view_mut());
        T::run(self, "spline_poses", Poses(track_by_parameter(spline)), t.view(), out);
    }

    /// Applies [`Spline::point_at_distance`] to each distance.
    ///
    /// ```
    /// # use swathe::{Ends, Kernels, Spline, Vec2};
    /// let circuit = Spline::catmull_rom(&[Vec2::ZERO, Vec2::X * 90.0, Vec2::Y * 40.0], Ends::Closed)?;
    /// let (mut distances, mut cars) = ([0.0, 5.0], [Vec2::ZERO; 2]);
    /// let kernels = Kernels::detect();
    /// kernels.advance_along(&circuit, &mut distances, &[30.0, 20.0], 0.5);
    /// kernels.spline_points_at_distance(&circuit, &distances, &mut cars);
    /// assert_eq!(cars, [circuit.point_at_distance(15.0); 2]);
    /// # Ok::<(), swathe::CurveError>(())
    /// ```
    #[track_caller]
    pub fn spline_points_at_distance<T: SplinePoint>(
        self,
        spline: &Spline<T>,
        distances: impl Input<f32>,
        out: &mut (impl Output<T> + ?Sized),
    ) {
        let formula = Points(track_by_distance(spline));
        T::run(self, "spline_points_at_distance", formula, distances.view(), out.view_mut());
    }

    /// Applies [`Spline::point_at_distance`] and [`Spline::direction_at_distance`] to each distance.
    #[track_caller]
    pub fn spline_poses_at_distance<T: SplinePoint>(
        self,
        spline: &Spline<T>,
        distances: impl Input<f32>,
        points: &mut (impl Output<T> + ?Sized),
        directions: &mut (impl Output<T> + ?Sized),
    ) {
        let (formula, out) =
            (Poses(track_by_distance(spline)), (points.view_mut(), directions.view_mut()));
        T::run(self, "spline_poses_at_distance", formula, distances.view(), out);
    }

    /// Moves each distance by [`Spline::advance`].
    #[track_caller]
    pub fn advance_along<T: SplinePoint>(
        self,
        spline: &Spline<T>,
        distances: &mut (impl Output<f32> + ?Sized),
        speeds: impl Input<f32>,
        dt: f32,
    ) {
        let formula = Travel { domain: track_by_distance(spline).domain, dt };
        f32::run(self, "advance_along", formula, (Current, speeds.view()), distances.view_mut());
    }

    /// Applies [`AnimationCurve::evaluate`] to each time.
    #[track_caller]
    pub fn evaluate_curve(
        self,
        curve: &AnimationCurve,
        times: impl Input<f32>,
        out: &mut (impl Output<f32> + ?Sized),
    ) {
        f32::run(
            self,
            "evaluate_curve",
            Points(track_by_time(curve)),
            times.view(),
            out.view_mut(),
        );
    }
}

/// A point that [`Kernels::spline_points`] can find.
#[expect(private_bounds, reason = "it seals the trait")]
pub trait SplinePoint:
    Element
    + for<'a> Compiled<Points<'a, Self>, f32, Self>
    + for<'a> Compiled<Poses<'a, Self>, f32, (Self, Self)>
{
}

macro_rules! spline_point {
    ($point:ty) => {
        impl SplinePoint for $point {}
        compile!($point:
            Compiled<Points<'_, Self>, f32, Self> + Compiled<Poses<'_, Self>, f32, (Self, Self)>
        );
    };
}

spline_point!(Vec2);
spline_point!(Vec3);
compile!(f32: Compiled<Points<'_, f32>, f32, f32> + Compiled<Travel, (Current, f32), f32>);

#[derive(Clone, Copy)]
struct Points<'a, T>(&'a Track<T>);

#[derive(Clone, Copy)]
struct Poses<'a, T>(&'a Track<T>);

#[derive(Clone, Copy)]
struct Travel {
    domain: Domain,
    dt: f32,
}

formula! {
    heavy Points<'_, T> for [f32, Vec2, Vec3]: |this, x: f32| -> T { this.0.point(x) }
    lanes { track_point::<L, T, _>(this.0, x) }
}
formula! {
    heavy Poses<'_, T> for [Vec2, Vec3]: |this, x: f32| -> (T, T) { this.0.pose(x) }
    lanes { track_pose::<L, T>(this.0, x) }
}
formula! {
    Travel: |this, distance: f32, speed: f32| -> f32 { this.domain.advance(distance, speed, this.dt) }
    lanes { advance_within(this.domain, distance, speed, this.dt) }
}
