//! Many entities on one spline or keyframed curve.

use swathe_scalar::shared::{Domain, Track, track_by_distance, track_by_parameter, track_by_time};
use swathe_simd::shared::{advance_within, track_point, track_pose};

use super::Point;
use crate::engine::passes;
use crate::{AnimationCurve, Input, Kernels, Output, Spline, Vec2, Vec3};

passes! {
    /// Applies [`Spline::point`] to each parameter.
    pub fn spline_points<T: Point>(
        spline: &Spline<T> as &Track<T> = track_by_parameter(spline),
        t: in f32,
        out: out T,
    ) {
        Heavy for [Vec2, Vec3] => spline.point(t),
        lanes => track_point::<L, T, _>(spline, t);
    }

    /// Applies [`Spline::point`] and [`Spline::direction`] to each parameter.
    pub fn spline_poses<T: Point>(
        spline: &Spline<T> as &Track<T> = track_by_parameter(spline),
        t: in f32,
        points: out T,
        directions: out T,
    ) {
        Heavy for [Vec2, Vec3] => spline.pose(t),
        lanes => track_pose::<L, T>(spline, t);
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
    pub fn spline_points_at_distance<T: Point>(
        spline: &Spline<T> as &Track<T> = track_by_distance(spline),
        distances: in f32,
        out: out T,
    ) {
        Heavy for [Vec2, Vec3] => spline.point(distances),
        lanes => track_point::<L, T, _>(spline, distances);
    }

    /// Applies [`Spline::point_at_distance`] and [`Spline::direction_at_distance`] to each distance.
    pub fn spline_poses_at_distance<T: Point>(
        spline: &Spline<T> as &Track<T> = track_by_distance(spline),
        distances: in f32,
        points: out T,
        directions: out T,
    ) {
        Heavy for [Vec2, Vec3] => spline.pose(distances),
        lanes => track_pose::<L, T>(spline, distances);
    }

    /// Applies [`AnimationCurve::evaluate`] to each time.
    pub fn evaluate_curve(
        curve: &AnimationCurve as &Track<f32> = track_by_time(curve),
        times: in f32,
        out: out f32,
    ) {
        Heavy => curve.point(times),
        lanes => track_point::<L, f32, _>(curve, times);
    }

    fn travel(name: &str, domain: Domain, distances: inout f32, speeds: in f32, dt: f32) {
        Light => domain.advance(distances, speeds, dt),
        lanes => advance_within(domain, distances, speeds, dt);
    }
}

impl Kernels {
    /// Moves each distance by [`Spline::advance`].
    #[track_caller]
    pub fn advance_along<T: Point>(
        self,
        spline: &Spline<T>,
        distances: &mut (impl Output<f32> + ?Sized),
        speeds: impl Input<f32>,
        dt: f32,
    ) {
        self.travel("advance_along", track_by_distance(spline).domain, distances, speeds, dt);
    }
}
