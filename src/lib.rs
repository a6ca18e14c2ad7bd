//! SIMD game maths for thousands of entities at a time, with the same results on every CPU.
//!
//! An *entity* is anything that has an index in your arrays. A *pass* is a method of [`Kernels`] that
//! does one thing to every entity, with the widest vector instructions that the CPU has. It gives
//! exactly what a loop over the function for a single value would give.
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
//! A pass works on a [`Batch`], which is a structure of arrays and is the fastest, on a plain slice,
//! or on a field of your own structs. [`data`] describes these layouts. A pass that tests
//! entities writes a [`Mask`], which has a bit for each.
//!
//! Larger jobs have structures, which skip the work that a frame does not need:
//!
//! | to | start with |
//! |---|---|
//! | go from a scene graph to sorted draw lists | [`Scene`] |
//! | find what is near a point, in a view or along a ray | [`AabbTree`], [`PointGrid`] |
//! | skip what is behind walls | [`OcclusionBuffer`] |
//! | cast shapes at a level, and walk through it | [`TriMesh`], [`Walker`] |
//! | play, blend and pose characters | [`Playback`], [`Animator`] |
//!
//! These pages are the reference. Each module below is one subject and lists its passes, and the common
//! names are also here at the root. To learn swathe, read the manual, which starts at `docs/README.md`
//! in the repository.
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

pub mod algebra;
pub mod animation;
pub mod data;
pub mod draw;
pub mod geometry;
pub mod lanes;
pub mod motion;
pub mod procedural;
pub mod scene;
pub mod spatial;
pub mod visibility;

mod build_info;
mod checks;
mod engine;
mod interop;
mod kernels;
mod lock;
mod threads;

#[doc(hidden)]
pub use build_info::BuildInfo;
pub use kernels::Kernels;
#[cfg(feature = "std")]
pub use threads::Threads;

// The names that the guides use.
#[doc(no_inline)]
pub use self::{
    algebra::{
        Affine3, Ease, EulerRot, Handedness, Mat2, Mat3, Mat4, Quat, Space, Transform, Vec2, Vec3,
        Vec4, math,
    },
    animation::{
        AnimationError, Animator, Channel, Clip, ClipSet, Crowd, IkChain, IkRig, IkTarget,
        Interpolation, Keys, MorphTarget, Playable, Playback, Playhead, PoseLayer, PoseOutput,
        Reach, RootMotion, Skeleton, Skin, Skinned, SkinnedMesh, Tolerance, Vertices,
    },
    data::{
        Batch, Columns, Field, Input, Mask, MaskOutput, Output, Picked, PickedMut, Structs,
        Vec3Batch,
    },
    draw::{DrawKeys, MatrixLayout, Slots, SortOrder, Sorter},
    geometry::{
        Aabb, Aabb2, AnimationCurve, BakedCurve, Capsule, Circle, CubicBezier, CurveError, Ends,
        Keyframe, Line, Obb, Plane, QuadraticBezier, Ray, Ray2, Segment, ShapeError, Sphere,
        Spline, Triangle, VectorCurve, Wrap,
    },
    lanes::{
        Affine3xN, Backend, Disagreement, IntLanes, Kernel, LaneCurve, LaneMask, Lanes, QuatxN,
        Reduction, Vec2xN, Vec3xN, f32x8, lane_math,
    },
    motion::ballistics,
    procedural::{
        BitFields, BitFieldsError, Flags, HsvRanges, Noise, NoiseError, NoiseGrid, Octaves, Random,
    },
    scene::{
        DVec3, DrawLists, DrawView, Forest, Hierarchy, HierarchyError, Node, NodeId, NodeRef,
        Position, Scene, SceneError,
    },
    spatial::{
        Aabb2Tree, AabbTree, CellSizeError, Hit, Level, LevelBatches, MeshError, NeighborKernel,
        PointGrid, Step, TriMesh, Walker, WalkerSettings,
    },
    visibility::{
        Camera, CameraError, Cascade, Cone, ConeError, DepthRange, FlatCone, Frustum, LodBands,
        Occluder, OcclusionBuffer, Sun, Viewport, YAxis,
    },
};

/// The code in the manual runs as doctests.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../README.md")]
    mod readme {}
    #[doc = include_str!("../docs/animation.md")]
    mod animation {}
    #[doc = include_str!("../docs/choosing.md")]
    mod choosing {}
    #[doc = include_str!("../docs/collision.md")]
    mod collision {}
    #[doc = include_str!("../docs/concepts.md")]
    mod concepts {}
    #[doc = include_str!("../docs/culling.md")]
    mod culling {}
    #[doc = include_str!("../docs/curves.md")]
    mod curves {}
    #[doc = include_str!("../docs/determinism.md")]
    mod determinism {}
    #[doc = include_str!("../docs/ecs.md")]
    mod ecs {}
    #[cfg(feature = "glam")]
    #[doc = include_str!("../docs/features.md")]
    mod features {}
    #[doc = include_str!("../docs/frame.md")]
    mod frame {}
    #[doc = include_str!("../docs/gltf.md")]
    mod gltf {}
    #[doc = include_str!("../docs/ik.md")]
    mod ik {}
    #[doc = include_str!("../docs/kernels.md")]
    mod kernels {}
    #[doc = include_str!("../docs/motion.md")]
    mod motion {}
    #[doc = include_str!("../docs/occlusion.md")]
    mod occlusion {}
    #[doc = include_str!("../docs/playing.md")]
    mod playing {}
    #[doc = include_str!("../docs/random.md")]
    mod random {}
    #[doc = include_str!("../docs/scene.md")]
    mod scene {}
    #[doc = include_str!("../docs/spatial.md")]
    mod spatial {}
    #[doc = include_str!("../docs/start.md")]
    mod start {}
    #[doc = include_str!("../docs/threads.md")]
    mod threads {}
    #[doc = include_str!("../docs/unity.md")]
    mod unity {}
}
