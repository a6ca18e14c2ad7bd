//! Numbers, vectors, quaternions and matrices, one at a time or as passes.
//!
//! Angles are in radians, and `a * b` applies `b` first. Many passes have a twin whose name ends in
//! `_in_place`, which writes over its input.
//!
//! | to | passes |
//! |---|---|
//! | apply one matrix to many values | [`transform_points`](crate::Kernels::transform_points), [`transform_vectors`](crate::Kernels::transform_vectors), [`project_points`](crate::Kernels::project_points), [`transform_normals`](crate::Kernels::transform_normals), [`transform_points2`](crate::Kernels::transform_points2), [`transform_vectors2`](crate::Kernels::transform_vectors2) |
//! | apply a matrix of its own to each | [`points_to_world`](crate::Kernels::points_to_world), [`vectors_to_world`](crate::Kernels::vectors_to_world), [`points_to_local`](crate::Kernels::points_to_local), [`vectors_to_local`](crate::Kernels::vectors_to_local) |
//! | make and combine matrices | [`compose_affines`](crate::Kernels::compose_affines), [`to_affines`](crate::Kernels::to_affines), [`mul_matrices`](crate::Kernels::mul_matrices), [`premul_matrices_in_place`](crate::Kernels::premul_matrices_in_place), [`invert_affines`](crate::Kernels::invert_affines) |
//! | measure vectors | [`length`](crate::Kernels::length), [`distance`](crate::Kernels::distance), [`dot`](crate::Kernels::dot), [`cross`](crate::Kernels::cross), [`angle_between`](crate::Kernels::angle_between), [`signed_angle_between`](crate::Kernels::signed_angle_between), [`angle_to`](crate::Kernels::angle_to) |
//! | change vectors | [`normalize`](crate::Kernels::normalize), [`clamp_length`](crate::Kernels::clamp_length), [`project_onto`](crate::Kernels::project_onto), [`reject_from`](crate::Kernels::reject_from), [`reflect`](crate::Kernels::reflect) |
//! | turn vectors | [`rotate_vectors`](crate::Kernels::rotate_vectors), [`rotate_around`](crate::Kernels::rotate_around), [`slerp_vectors`](crate::Kernels::slerp_vectors), [`rotate_vectors_towards`](crate::Kernels::rotate_vectors_towards) |
//! | make rotations | [`look_rotation`](crate::Kernels::look_rotation), [`rotations_from_euler`](crate::Kernels::rotations_from_euler), [`rotations_to_euler`](crate::Kernels::rotations_to_euler), [`rotations_from_axis_angle`](crate::Kernels::rotations_from_axis_angle), [`rotations_from_arc`](crate::Kernels::rotations_from_arc) |
//! | combine rotations | [`mul_quats`](crate::Kernels::mul_quats), [`premul_quats_in_place`](crate::Kernels::premul_quats_in_place), [`slerp`](crate::Kernels::slerp), [`rotate_towards`](crate::Kernels::rotate_towards), [`aim_within`](crate::Kernels::aim_within) |
//! | interpolate | [`lerp`](crate::Kernels::lerp), [`lerp_clamped`](crate::Kernels::lerp_clamped), [`move_towards`](crate::Kernels::move_towards), [`smoothstep`](crate::Kernels::smoothstep), [`ease`](crate::Kernels::ease), [`remap`](crate::Kernels::remap), [`remap_clamped`](crate::Kernels::remap_clamped) |
//! | work with angles and cycles | [`delta_angle`](crate::Kernels::delta_angle), [`lerp_angle`](crate::Kernels::lerp_angle), [`move_towards_angle`](crate::Kernels::move_towards_angle), [`repeat`](crate::Kernels::repeat), [`ping_pong`](crate::Kernels::ping_pong) |
//! | take functions of numbers | [`sin_cos`](crate::Kernels::sin_cos), [`atan2`](crate::Kernels::atan2), [`exp`](crate::Kernels::exp) |
//! | compare numbers, to a mask | [`less_than`](crate::Kernels::less_than), [`at_most`](crate::Kernels::at_most), [`greater_than`](crate::Kernels::greater_than), [`at_least`](crate::Kernels::at_least) |

mod affine;
mod angles;
mod compare;
mod compose;
mod ease;
mod elementary;
mod interpolate;
mod matrices;
mod orient;
mod remap;
mod rotation;
mod transform;
mod turn;
mod vector;

pub use interpolate::{Lerp, MoveTowards};
pub use matrices::Matrix;
pub use swathe_scalar::math::{self, Ease};
pub use swathe_scalar::{
    Affine3, EulerRot, Handedness, Mat2, Mat3, Mat4, Quat, Space, Transform, Vec2, Vec3, Vec4,
};
pub use turn::{Rotation, Turn};
pub use vector::{Normalize, Vector};
