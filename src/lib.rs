//! Game maths for thousands of entities at a time.
//!
//! A *pass* is a method of [`Kernels`] that does one thing to every entity, with the widest vector
//! instructions that the CPU has. Every backend gives the bits of the single-value function.
//!
//! ```
//! use swathe::{Cone, Kernels, Mask, Mat4, Quat, Vec3, Vec3Batch};
//!
//! let kernels = Kernels::detect();
//! let local: Vec3Batch = (0..1000).map(|i| Vec3::new(i as f32, 0.0, 0.0)).collect();
//!
//! let model = Mat4::from_quat(Quat::from_rotation_y(0.5));
//! let mut world = Vec3Batch::zeros(local.len());
//! kernels.transform_points(&model, &local, &mut world);
//!
//! let view = Cone::new(Vec3::ZERO, Vec3::X, 0.6, 99.5)?;
//! let mut seen = Mask::new(world.len());
//! kernels.points_in_cone(&view, &world, &mut seen);
//! assert_eq!(seen.count_ones(), 100);
//! # Ok::<(), swathe::ConeError>(())
//! ```
//!
//! A pass reads any [`Input`] and writes any [`Output`]: a [`Batch`], which is fastest, borrowed
//! [`Columns`], a plain slice, a slice of packets such as [`Vec3x8`], or a [`Field`] of your own structs.
//!
//! # A tour
//!
//! | for | single values | passes |
//! |---|---|---|
//! | everyday maths | [`Vec3`], [`Quat`], [`Mat4`], [`Affine3`], [`Transform`], [`Camera`], [`math`] | [`normalize`](Kernels::normalize), [`slerp`](Kernels::slerp), [`damp`](Kernels::damp), [`mul_matrices`](Kernels::mul_matrices) |
//! | placing entities | [`Transform::to_affine3`] | [`Hierarchy`], [`Forest`] |
//! | what is visible | [`Frustum`], [`Cone`] | [`spheres_in_frustum`](Kernels::spheres_in_frustum), [`points_in_cone`](Kernels::points_in_cone) |
//! | what to draw | [`Sun`], [`DrawKeys`] | [`Sorter`], [`Picked`], [`pack_transforms`](Kernels::pack_transforms) |
//! | what is hit or near | [`Ray`], [`Sphere`], [`Aabb`], [`Plane`], [`Triangle`] | [`nearest_hit`](Kernels::nearest_hit), [`nearest_point`](Kernels::nearest_point) |
//! | the same, without visiting every entity | | [`AabbTree`], [`PointGrid`] |
//! | the same in 2D | [`Ray2`], [`Circle`], [`Aabb2`], [`Segment2`] | [`nearest_hit2`](Kernels::nearest_hit2), [`shapes_in_circle`](Kernels::shapes_in_circle) |
//! | the same, without visiting every entity | | [`AabbTree`], [`PointGrid`] |
//! | large worlds and shadows | [`DVec3`], [`Sun`] | [`advance_positions`](Kernels::advance_positions) |
//! | draw lists | [`DrawKeys`] | [`Sorter`], [`Picked`], [`pack_transforms`](Kernels::pack_transforms) |
//! | characters | [`Skeleton`], [`Clip`], [`Reach`] | [`Animator`], [`skin`](Kernels::skin), [`reach`](Kernels::reach) |
//! | noise and chance | [`Noise`], [`Random`] | [`noise`](Kernels::noise), [`fill_f32`](Kernels::fill_f32) |
//! | a fused pass of your own | | [`Kernel`], over [`Lanes`] and packets such as [`Vec3xN`] |
//!
//! Angles are radians, `a * b` applies `b` first, and a call that depends on [`Handedness`] or a
//! [`DepthRange`] takes it as an argument. Searching these docs for a Unity name finds ours.
//!
//! # Features
//!
//! | feature | adds |
//! |---|---|
//! | `std` (default) | run-time detection of AVX2 and AVX-512 |
//! | `libm` | the square root, for builds without `std` |
//! | `rayon` | passes on several threads |
//! | `glam`, `mint` | `From` both ways, and their values as arguments of a pass |
//! | `serde` | `Serialize` and `Deserialize`, with the constructors' checks |
//! | `approx` | approx's comparisons |
//! | `rand_core` | [`Random`] as a generator for the `rand` crates |

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod algebra;
mod animation;
mod batch;
mod build_info;
mod checks;
mod custom;
mod driver;
mod element;
mod fields;
mod geometry;
mod interop;
mod kernels;
mod mask;
mod motion;
mod procedural;
mod scene;
mod spatial;
mod view;
mod visibility;

pub use animation::{
    AnimationError, Animator, Channel, Clip, Crowd, Interpolation, Keys, MorphTarget, PoseLayer,
    PoseOutput, RootMotion, Skeleton, Skin, Skinned, SkinnedMesh, Vertices,
};
pub use batch::{
    Batch, Columns, ColumnsMut, QuatBatch, UnevenColumns, Values, Vec2Batch, Vec3Batch, Vec4Batch,
};
pub use build_info::BuildInfo;
pub use custom::{Disagreement, Kernel, Reduction};
pub use driver::Packet;
pub use element::Element;
pub use fields::{Field, FieldMut, FieldValue, Picked, PickedMut, Structs};
pub use geometry::{Nearest, VertexIndexError};
pub use kernels::Kernels;
pub use mask::{Mask, Ones};
pub use scene::{Forest, Hierarchy, HierarchyError, Position};
pub use spatial::{
    Aabb2Tree, AabbTree, BoxTree, Candidate, CellSizeError, Filtered, NeighborKernel, PointGrid,
};
#[doc(no_inline)]
pub use swathe_scalar::math::Ease;
pub use swathe_scalar::{
    Aabb, Aabb2, Affine3, AnimationCurve, BitFields, BitFieldsError, Camera, CameraError, Circle,
    Cone, ConeError, CubicBezier, CurveError, DepthRange, Ends, EulerRot, Flags, FlatCone, Frustum,
    FrustumError, Handedness, HsvRanges, Keyframe, Line, Line2, LodBands, LodError, Mat2, Mat3,
    Mat4, Noise, NoiseError, NoiseGrid, Octaves, Plane, QuadraticBezier, Quat, Random, Ray, Ray2,
    Reach, Segment, Segment2, ShapeError, Space, Sphere, Spline, Transform, Triangle, Vec2, Vec3,
    Vec4, Viewport, Wrap, YAxis, ballistics, math,
};
pub use swathe_scalar::{BakedCurve, Cascade, DVec3, DrawKeys, Sun, VectorCurve};
/// The paths of [`ballistics`] on every lane of a vector at once.
#[doc(inline)]
pub use swathe_simd::ballistics as lane_ballistics;
/// The functions of [`math`] on every lane of a vector at once.
#[doc(inline)]
pub use swathe_simd::math as lane_math;
pub use swathe_simd::{
    Aabb2x8, Aabb2xN, Aabbx8, AabbxN, Affine3x8, Affine3xN, Backend, Circlex8, CirclexN,
    CubicBezierx8, CubicBezierxN, IntLanes, LaneMask, Lanes, Maskx8, Mat3x8, Mat3xN, Mat4x8,
    Mat4xN, ParseBackendError, Planex8, PlanexN, Quatx8, QuatxN, Ray2x8, Ray2xN, Rayx8, RayxN,
    ReachxN, Segment2x8, Segment2xN, Segmentx8, SegmentxN, Spherex8, SpherexN, Transformx8,
    TransformxN, Trianglex8, TrianglexN, UnsupportedBackend, Vec2x8, Vec2xN, Vec3x8, Vec3xN,
    Vec4x8, Vec4xN, f32x8, u32x8,
};
pub use view::{Input, MaskMut, MaskOutput, Output, View, ViewMut};
pub use visibility::{MatrixLayout, Slots, SortOrder, Sorter};

/// The sealed traits that say which types a call takes.
///
/// No call needs them in scope. Name one to write generic code of your own:
///
/// ```
/// # use swathe::Kernels;
/// fn follow<T: swathe::traits::Damp>(values: &mut [T], target: T) {
///     Kernels::detect().damp_half_life(values, target, 1.0, 1.0);
/// }
/// let mut heights = [0.0];
/// follow(&mut heights, 8.0);
/// assert_eq!(heights, [4.0]);
/// ```
pub mod traits {
    pub use swathe_scalar::{CurvePoint, CurveValue, NoisePoint, Straight2};
    pub use swathe_simd::PackedCurvePoint;

    pub use crate::algebra::{Lerp, Matrix, MoveTowards, Normalize, Turn, Vector};
    pub use crate::batch::Arrays;
    pub use crate::custom::{KernelInputs, KernelOutputs};
    pub use crate::driver::Operand;
    pub use crate::geometry::{
        BezierPoint, Keyed, Point, RayTarget, RayTarget2, Solid, Solid2, SplinePoint, VertexIndex,
    };
    pub use crate::motion::{Bob, Damp, Integrate, SmoothDamp, Steer};
    pub use crate::procedural::NoiseElement;
    pub use crate::scene::{Locals, Placed};
    pub use crate::spatial::{GridPoint, IndexOutput, TreeBox, TreeScope};
    pub use crate::view::Row;
    pub use crate::visibility::{InRange, SortKey};
}

/// The code in the manual runs as doctests.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../README.md")]
    mod readme {}
    #[doc = include_str!("../docs/animation.md")]
    mod animation {}
    #[doc = include_str!("../docs/ecs.md")]
    mod ecs {}
    #[doc = include_str!("../docs/frame.md")]
    mod frame {}
    #[doc = include_str!("../docs/kernels.md")]
    mod kernels {}
    #[doc = include_str!("../docs/motion.md")]
    mod motion {}
    #[doc = include_str!("../docs/random.md")]
    mod random {}
    #[doc = include_str!("../docs/spatial.md")]
    mod spatial {}
    #[doc = include_str!("../docs/unity.md")]
    mod unity {}
}
