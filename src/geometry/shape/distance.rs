//! How far many points are from a plane, a segment or another point, and where they come closest.

use super::nearest::{Limit, Measure, Nearest, Search, search};
use crate::data::Element;
use crate::engine::{Compiled, Packet, compile, formula};
use crate::geometry::Segment2;
use crate::lanes::{PlanexN, Segment2xN, SegmentxN};
use crate::{Input, Kernels, LaneMask, Lanes, Mask, Output, Plane, Segment, Vec2, Vec3};

impl Kernels {
    /// Applies [`Plane::signed_distance`] to each point.
    ///
    /// ```
    /// # use swathe::{Kernels, Plane, Vec3};
    /// let water = Plane { normal: Vec3::Y, d: -2.0 };
    /// let mut heights = [0.0; 2];
    /// Kernels::detect().signed_distance_to_plane(&water, &[Vec3::X, Vec3::Y * 5.0], &mut heights);
    /// assert_eq!(heights, [-2.0, 3.0]);
    /// ```
    #[track_caller]
    pub fn signed_distance_to_plane(
        self,
        plane: &Plane,
        points: impl Input<Vec3>,
        out: &mut (impl Output<f32> + ?Sized),
    ) {
        Vec3::run(self, "signed_distance_to_plane", ToPlane(*plane), points.view(), out.view_mut());
    }

    /// Applies [`Segment::distance`] to each point.
    #[track_caller]
    pub fn distance_to_segment(
        self,
        segment: &Segment,
        points: impl Input<Vec3>,
        out: &mut (impl Output<f32> + ?Sized),
    ) {
        Vec3::run(self, "distance_to_segment", ToSegment(*segment), points.view(), out.view_mut());
    }

    /// Applies [`Plane::closest_point`] to each point.
    #[doc(alias = "ClosestPointOnPlane")]
    #[track_caller]
    pub fn closest_point_on_plane(
        self,
        plane: &Plane,
        points: impl Input<Vec3>,
        out: &mut (impl Output<Vec3> + ?Sized),
    ) {
        Vec3::run(self, "closest_point_on_plane", OnPlane(*plane), points.view(), out.view_mut());
    }

    /// Applies [`Segment::closest_point`] to each pair. Either side may be shared.
    ///
    /// ```
    /// # use swathe::{Kernels, Segment, Vec3};
    /// let rail = Segment::new(Vec3::ZERO, Vec3::X * 4.0);
    /// let mut snapped = [Vec3::ZERO; 2];
    /// Kernels::detect().closest_point_on_segment(&rail, &[Vec3::ONE, Vec3::X * 9.0], &mut snapped);
    /// assert_eq!(snapped, [Vec3::X, Vec3::X * 4.0]);
    /// ```
    #[track_caller]
    pub fn closest_point_on_segment(
        self,
        segments: impl Input<Segment>,
        points: impl Input<Vec3>,
        out: &mut (impl Output<Vec3> + ?Sized),
    ) {
        Vec3::run(
            self,
            "closest_point_on_segment",
            OnSegment,
            (segments.view(), points.view()),
            out.view_mut(),
        );
    }

    /// [`distance_to_segment`](Self::distance_to_segment) in 2D.
    #[track_caller]
    pub fn distance_to_segment2(
        self,
        segment: &Segment2,
        points: impl Input<Vec2>,
        out: &mut (impl Output<f32> + ?Sized),
    ) {
        Vec2::run(
            self,
            "distance_to_segment2",
            ToSegment2(*segment),
            points.view(),
            out.view_mut(),
        );
    }

    /// [`closest_point_on_segment`](Self::closest_point_on_segment) in 2D.
    #[track_caller]
    pub fn closest_point_on_segment2(
        self,
        segments: impl Input<Segment2>,
        points: impl Input<Vec2>,
        out: &mut (impl Output<Vec2> + ?Sized),
    ) {
        Vec2::run(
            self,
            "closest_point_on_segment2",
            OnSegment,
            (segments.view(), points.view()),
            out.view_mut(),
        );
    }

    /// Returns the point at the least [`distance`](Vec3::distance) from `target`, if that is within
    /// `max_distance`, which may be infinite.
    ///
    /// Ties go to the lowest index. A point whose distance is not finite is skipped.
    #[doc(alias = "nearest_entity")]
    #[must_use]
    pub fn nearest_point<T: Point>(
        self,
        target: T,
        max_distance: f32,
        points: impl Input<T>,
    ) -> Option<Nearest> {
        search(self, "nearest_point", (target, max_distance), points.view(), None)
    }

    /// [`nearest_point`](Self::nearest_point) among the points whose bits are set in `candidates`.
    ///
    /// ```
    /// # use swathe::{Kernels, Mask, Vec2};
    /// let units = [Vec2::ZERO, Vec2::X, Vec2::new(3.0, 4.0)];
    /// let enemies: Mask = [false, false, true].into_iter().collect();
    /// let foe = Kernels::detect().nearest_point_among(units[0], 10.0, &units, &enemies).unwrap();
    /// assert_eq!((foe.index, foe.distance), (2, 5.0));
    /// ```
    #[must_use]
    #[track_caller]
    pub fn nearest_point_among<T: Point>(
        self,
        target: T,
        max_distance: f32,
        points: impl Input<T>,
        candidates: &Mask,
    ) -> Option<Nearest> {
        search(self, "nearest_point_among", (target, max_distance), points.view(), Some(candidates))
    }
}

#[derive(Clone, Copy)]
struct ToPlane(Plane);
#[derive(Clone, Copy)]
struct ToSegment(Segment);
#[derive(Clone, Copy)]
struct ToSegment2(Segment2);
#[derive(Clone, Copy)]
struct OnPlane(Plane);
#[derive(Clone, Copy)]
struct OnSegment;

formula! {
    ToPlane: |this, point: Vec3| -> f32 { this.0.signed_distance(point) }
    lanes { PlanexN::splat(this.0).signed_distance(point) }
}

formula! {
    ToSegment: |this, point: Vec3| -> f32 { this.0.distance(point) }
    lanes { SegmentxN::splat(this.0).distance(point) }
}

formula! {
    heavy ToSegment2: |this, point: Vec2| -> f32 { this.0.distance(point) }
    lanes { Segment2xN::splat(this.0).distance(point) }
}

formula! {
    OnPlane: |this, point: Vec3| -> Vec3 { this.0.closest_point(point) }
    lanes { PlanexN::splat(this.0).closest_point(point) }
}

formula! { heavy OnSegment: |_, segment: Segment, point: Vec3| -> Vec3 { segment.closest_point(point) } }
formula! { heavy OnSegment: |_, segment: Segment2, point: Vec2| -> Vec2 { segment.closest_point(point) } }

compile!(Vec3: Compiled<ToPlane, Vec3, f32> + Compiled<ToSegment, Vec3, f32>);
compile!(Vec3: Compiled<OnPlane, Vec3, Vec3> + Compiled<OnSegment, (Segment, Vec3), Vec3>);
compile!(Vec2: Compiled<ToSegment2, Vec2, f32> + Compiled<OnSegment, (Segment2, Vec2), Vec2>);

/// A position that a pass can search for the nearest of: a [`Vec2`] or a [`Vec3`].
#[expect(private_bounds, reason = "it seals the trait")]
pub trait Point: Element + for<'a> Compiled<Search<'a, Self, Self>, Self, ()> {}

macro_rules! points {
    ($($point:ident),+) => {$(
        impl Point for $point {}

        impl Measure<Self> for $point {
            #[inline(always)]
            fn single(&self, point: Self) -> Option<f32> {
                Some(point.distance(*self))
            }

            #[inline(always)]
            fn lanes<L: Lanes>(&self, points: Packet<Self, L>, limit: Limit) -> (L, L::Mask) {
                let offset = points - *self;
                let is_near = offset.length_squared().cmple(limit.square);
                (if is_near.any() { offset.length() } else { L::splat(f32::INFINITY) }, is_near)
            }
        }

        compile!($point: Compiled<Search<'_, $point, $point>, $point, ()>);
    )+};
}

points!(Vec2, Vec3);
