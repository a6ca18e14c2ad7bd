//! How far many points are from a plane, a segment or another point, and where they come closest.

use super::nearest::{Limit, Measure, Nearest, search};
use crate::data::View;
use crate::engine::{Packet, compiled, passes};
use crate::geometry::{Dimension, Point};
use crate::lanes::{PlanexN, Segment2xN, SegmentxN};
use crate::{Input, Kernels, LaneMask, Lanes, Mask, Plane, Vec2, Vec3};

passes! {
    /// Applies [`Plane::signed_distance`] to each point.
    ///
    /// ```
    /// # use swathe::{Kernels, Plane, Vec3};
    /// let water = Plane { normal: Vec3::Y, d: -2.0 };
    /// let mut heights = [0.0; 2];
    /// Kernels::detect().signed_distance_to_plane(&water, &[Vec3::X, Vec3::Y * 5.0], &mut heights);
    /// assert_eq!(heights, [-2.0, 3.0]);
    /// ```
    pub fn signed_distance_to_plane(plane: &Plane, points: in Vec3, out: out f32) {
        Light => plane.signed_distance(points),
        lanes => PlanexN::splat(*plane).signed_distance(points);
    }

    /// Applies [`Segment::distance`](crate::Segment::distance), or its 2D form, to each point.
    pub fn distance_to_segment<T: Point>(
        segment: &<T as Dimension>::Segment,
        points: in T,
        out: out f32,
    ) {
        Heavy for [Vec2] => segment.distance(points),
        lanes => Segment2xN::splat(*segment).distance(points);
        Light for [Vec3] => segment.distance(points),
        lanes => SegmentxN::splat(*segment).distance(points);
    }

    /// Applies [`Plane::closest_point`] to each point.
    #[doc(alias = "ClosestPointOnPlane")]
    pub fn closest_point_on_plane(plane: &Plane, points: in Vec3, out: out Vec3) {
        Light => plane.closest_point(points),
        lanes => PlanexN::splat(*plane).closest_point(points);
    }

    /// Applies [`Segment::closest_point`](crate::Segment::closest_point), or its 2D form, to each pair.
    /// Either side may be shared.
    ///
    /// ```
    /// # use swathe::{Kernels, Segment, Vec3};
    /// let rail = Segment::new(Vec3::ZERO, Vec3::X * 4.0);
    /// let mut snapped = [Vec3::ZERO; 2];
    /// Kernels::detect().closest_point_on_segment(&rail, &[Vec3::ONE, Vec3::X * 9.0], &mut snapped);
    /// assert_eq!(snapped, [Vec3::X, Vec3::X * 4.0]);
    /// ```
    pub fn closest_point_on_segment<T: Point>(
        segments: in <T as Dimension>::Segment,
        points: in T,
        out: out T,
    ) {
        Heavy for [Vec2, Vec3] => segments.closest_point(points);
    }
}

impl Kernels {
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
        search_points(self, "nearest_point", target, max_distance, points.view(), None)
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
        let name = "nearest_point_among";
        search_points(self, name, target, max_distance, points.view(), Some(candidates))
    }
}

compiled! {
    fn search_points<T: Point>(
        kernels: Kernels,
        name: &str,
        target: T,
        max_distance: f32,
        points: View<'_, T>,
        candidates: Option<&Mask>,
    ) -> Option<Nearest>
    where T in [Vec2, Vec3] {
        search(kernels, name, (target, max_distance), points, candidates)
    }
}

macro_rules! points {
    ($($point:ident),+) => {$(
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
    )+};
}

points!(Vec2, Vec3);
