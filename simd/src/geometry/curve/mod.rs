//! Bezier curves, and the tracks behind splines and keyframed curves.

mod baked;
mod bezier;
mod cubic;
pub(crate) mod track;

pub use baked::LaneCurve;
pub use bezier::{CubicBezierx8, CubicBezierxN};
use swathe_scalar::{CurvePoint, Vec2, Vec3};

use crate::algebra::linear::Linear;
use crate::algebra::vector::Vector;
use crate::{Lanes, Vec2xN, Vec3xN};

/// A [`CurvePoint`] with its packet: [`Vec2`] or [`Vec3`].
///
/// ```
/// # use swathe_simd::{CubicBezierxN, Lanes, PackedCurvePoint};
/// fn halfway<V: PackedCurvePoint, L: Lanes>(arcs: CubicBezierxN<V, L>) -> V::Lanes<L> {
///     arcs.point(0.5)
/// }
/// ```
#[expect(private_bounds, reason = "the formulas need more of a packet than its users do")]
pub trait PackedCurvePoint: CurvePoint {
    /// One such point in each lane of `L`.
    type Lanes<L: Lanes>: Vector<L> + Linear<L> + core::fmt::Debug;
}

impl PackedCurvePoint for Vec2 {
    type Lanes<L: Lanes> = Vec2xN<L>;
}

impl PackedCurvePoint for Vec3 {
    type Lanes<L: Lanes> = Vec3xN<L>;
}
