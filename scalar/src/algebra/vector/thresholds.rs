//! Where the scalar and the lane formulas for vectors leave their common path.

use core::ops::Range;

/// How far from 1 the squared length of a "normalized" vector may be.
pub const UNIT_SLACK: f32 = 2e-4;

/// While the product of two squared lengths is in this range, the squared cross product keeps all
/// its bits down to an angle of `1e-11`.
pub const MODERATE_PRODUCT: Range<f32> = 1e-16..1e36;

/// Below this squared sine, the cross product of two unit vectors may be nothing but rounding.
pub const PARALLEL_SINE_SQUARED: f32 = 1e-13;

/// Projecting onto a vector with a squared length in this range loses under `1e-38` to underflow.
pub const MODERATE_SQUARE: Range<f32> = 1e-12..1e12;
