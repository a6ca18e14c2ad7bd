//! SIMD lanes, packets, and passes of your own.
//!
//! [`Lanes`] is a vector of floats on whichever instructions the CPU has. A *packet* such as [`Vec3xN`]
//! holds one value in each lane, and has the methods of the single value. Code that is written once over
//! these gives the same bits on every backend.
//!
//! | to | passes |
//! |---|---|
//! | run a [`kernel!`](crate::kernel) of your own | [`run`](crate::Kernels::run) |
//! | run a [`Reduction`] of your own | [`reduce`](crate::Kernels::reduce) |
//! | test that a kernel gives the same bits everywhere | [`check`](crate::Kernels::check) |

mod arguments;
mod check;
mod inlined;
mod kernel;
mod reduction;

use arguments::Seal;
pub use arguments::{KernelInputs, KernelOutputs};
pub use check::Disagreement;
pub use kernel::Kernel;
pub use reduction::Reduction;
/// The paths of [`ballistics`](crate::ballistics) on every lane of a vector at once.
#[doc(inline)]
pub use swathe_simd::ballistics as lane_ballistics;
/// The functions of [`math`](crate::math) on every lane of a vector at once.
#[doc(inline)]
pub use swathe_simd::math as lane_math;
pub use swathe_simd::{
    Aabb2x8, Aabb2xN, Aabbx8, AabbxN, Affine3x8, Affine3xN, Backend, Capsulex8, CapsulexN,
    Circlex8, CirclexN, ConvexxN, CubicBezierx8, CubicBezierxN, IntLanes, LaneCurve, LaneMask,
    Lanes, Maskx8, Mat3x8, Mat3xN, Mat4x8, Mat4xN, Obbx8, ObbxN, PackedCurvePoint,
    ParseBackendError, Planex8, PlanexN, Quatx8, QuatxN, Ray2x8, Ray2xN, Rayx8, RayxN, ReachxN,
    Segment2x8, Segment2xN, Segmentx8, SegmentxN, Spherex8, SpherexN, Transformx8, TransformxN,
    Trianglex8, TrianglexN, UnsupportedBackend, Vec2x8, Vec2xN, Vec3x8, Vec3xN, Vec4x8, Vec4xN,
    f32x8, u32x8,
};

pub use crate::engine::{Operand, Packet};
