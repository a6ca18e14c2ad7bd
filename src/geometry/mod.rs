//! Shapes, rays, overlaps and curves.
//!
//! A pass here tests one shape against many, or follows one curve at many places. The queries skip an
//! entity that has NaN. To answer them without visiting every entity, see [`spatial`](crate::spatial).
//!
//! | to | passes |
//! |---|---|
//! | find the box around points | [`bounds`](crate::Kernels::bounds) |
//! | cast a ray | [`ray_hits`](crate::Kernels::ray_hits), [`nearest_hit`](crate::Kernels::nearest_hit), [`nearest_hit_among`](crate::Kernels::nearest_hit_among), [`intersect_plane`](crate::Kernels::intersect_plane), [`intersect_segments`](crate::Kernels::intersect_segments) |
//! | cast a sphere or a capsule | [`cast_spheres`](crate::Kernels::cast_spheres), [`cast_capsules`](crate::Kernels::cast_capsules) |
//! | test overlaps | [`shapes_in_capsule`](crate::Kernels::shapes_in_capsule), [`shapes_in_sphere`](crate::Kernels::shapes_in_sphere), [`shapes_in_aabb`](crate::Kernels::shapes_in_aabb), [`points_in_aabb`](crate::Kernels::points_in_aabb) |
//! | measure distances | [`signed_distance_to_plane`](crate::Kernels::signed_distance_to_plane), [`distance_to_segment`](crate::Kernels::distance_to_segment), [`distance_to_capsule`](crate::Kernels::distance_to_capsule) |
//! | find what is closest | [`nearest_point`](crate::Kernels::nearest_point), [`nearest_point_among`](crate::Kernels::nearest_point_among), [`closest_point_on_plane`](crate::Kernels::closest_point_on_plane), [`closest_point_on_segment`](crate::Kernels::closest_point_on_segment) |
//! | measure a mesh's faces | [`face_normals`](crate::Kernels::face_normals), [`face_areas`](crate::Kernels::face_areas) |
//! | follow Bezier curves | [`bezier_points`](crate::Kernels::bezier_points), [`bezier_tangents`](crate::Kernels::bezier_tangents), [`bezier_directions`](crate::Kernels::bezier_directions) |
//! | follow a spline | [`spline_points`](crate::Kernels::spline_points), [`spline_poses`](crate::Kernels::spline_poses), [`spline_points_at_distance`](crate::Kernels::spline_points_at_distance), [`spline_poses_at_distance`](crate::Kernels::spline_poses_at_distance), [`advance_along`](crate::Kernels::advance_along) |
//! | evaluate keyframes | [`evaluate_curve`](crate::Kernels::evaluate_curve), [`evaluate_vector_curve`](crate::Kernels::evaluate_vector_curve), [`evaluate_baked_curve`](crate::Kernels::evaluate_baked_curve) |

mod bezier;
mod bounds;
mod curves;
mod dimension;
mod shape;
mod spline;

pub use curves::Keyed;
pub use dimension::{Dimension, Point};
pub use shape::{CastTarget, Nearest, RayTarget, Solid, VertexIndex, VertexIndexError};
pub use swathe_scalar::{
    Aabb, Aabb2, AnimationCurve, BakedCurve, Capsule, Circle, Contact, Convex, CubicBezier,
    CurveError, CurvePoint, CurveValue, Ends, Keyframe, Line, Line2, Obb, Plane, QuadraticBezier,
    Ray, Ray2, Segment, Segment2, ShapeError, Sphere, Spline, Straight2, Triangle, VectorCurve,
    Wrap,
};
