//! Bezier curves, splines and keyframed curves.
//!
//! All of them are made of one [`Cubic`](cubic::Cubic) formula. Splines and keyframed curves lay
//! cubics end to end on a [`Track`](track::Track).

mod arc_length;
pub(crate) mod baked;
mod bezier;
pub(crate) mod cubic;
mod error;
pub(crate) mod keyframes;
mod nearest;
pub(crate) mod spline;
pub(crate) mod track;
pub(crate) mod vector;

use core::fmt::Debug;

pub use baked::BakedCurve;
pub use bezier::{CubicBezier, QuadraticBezier};
pub use error::CurveError;
pub use keyframes::{AnimationCurve, Keyframe};
pub use spline::{Ends, Spline};
pub use track::Wrap;
pub use vector::{CurveValue, VectorCurve};

use crate::algebra::linear::Linear;
use crate::algebra::vector::Vector;
use crate::{Vec2, Vec3};

/// A point that a curve can run through: [`Vec2`] or [`Vec3`].
///
/// ```
/// # use swathe_scalar::{CurvePoint, QuadraticBezier};
/// fn halfway<V: CurvePoint>(arc: QuadraticBezier<V>) -> V {
///     arc.point(0.5)
/// }
/// ```
#[expect(private_bounds, reason = "it seals the trait")]
pub trait CurvePoint: Vector + Linear + Debug + PartialEq {}

impl CurvePoint for Vec2 {}
impl CurvePoint for Vec3 {}
