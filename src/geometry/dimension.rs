//! What lets one pass serve both 2D and 3D.

use super::bezier::{bezier_directions, bezier_tangents, on_one_curve, on_own_curves};
use super::bounds::find_bounds;
use super::shape::{closest_point_on_segment, distance_to_segment, points_in_aabb, search_points};
use super::spline::{
    spline_points, spline_points_at_distance, spline_poses, spline_poses_at_distance,
};
use crate::data::Element;
use crate::engine::sealed;
use crate::geometry::Segment2;
use crate::{
    Aabb, Aabb2, Capsule, Circle, CubicBezier, Obb, Ray, Ray2, Segment, Sphere, Triangle, Vec2,
    Vec3,
};

/// The shapes that go with a point or a shape, by its dimension.
///
/// A pass that takes a `&<T as Dimension>::Aabb` takes an [`Aabb`] with 3D entities, and an [`Aabb2`] with 2D ones.
pub trait Dimension {
    /// [`Aabb`] or [`Aabb2`].
    type Aabb: Element;
    /// [`Sphere`] or [`Circle`].
    type Sphere: Element;
    /// [`Ray`] or [`Ray2`].
    type Ray: Element;
    /// [`Segment`] or [`Segment2`].
    type Segment: Element;
    /// A [`CubicBezier`] of [`Vec3`]s or of [`Vec2`]s.
    type Curve: Element;
}

macro_rules! dimension {
    ($point:ty, $aabb:ty, $sphere:ty, $ray:ty, $segment:ty: $($each:ty),+) => {$(
        impl Dimension for $each {
            type Aabb = $aabb;
            type Sphere = $sphere;
            type Ray = $ray;
            type Segment = $segment;
            type Curve = CubicBezier<$point>;
        }
    )+};
}

dimension!(Vec2, Aabb2, Circle, Ray2, Segment2: Vec2, Aabb2, Circle, Segment2);
dimension!(Vec3, Aabb, Sphere, Ray, Segment: Vec3, Aabb, Sphere, Triangle, Capsule, Obb);

sealed! {
    /// A position that the passes of this module can work on.
    pub trait Point: Dimension for [Vec2, Vec3]:
        find_bounds + points_in_aabb + search_points + distance_to_segment + closest_point_on_segment
        + on_one_curve + on_own_curves + bezier_tangents + bezier_directions
        + spline_points + spline_poses + spline_points_at_distance + spline_poses_at_distance {}
}
