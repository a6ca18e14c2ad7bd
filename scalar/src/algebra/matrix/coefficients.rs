//! Numbers that the scalar and the lane formulas for matrices share.
//!
//! The first four only choose between `f32` and `f64` arithmetic. None of them decides whether a
//! matrix is singular.

/// A determinant this many times smaller than its terms has lost too many bits for `f32`.
pub const MAX_CANCELLATION: f32 = 256.0;

/// 2^20. A 3x3 determinant in `f32` errs by under five roundings of its terms, and a singular matrix's is within
/// eight. So one that has cancelled less than this, which leaves sixteen, surely has an inverse.
pub const MAX_SAFE_CANCELLATION: f32 = 1_048_576.0;

/// 2^24. While the entries add up to less, no cofactor overflows.
pub const MAX_MATRIX_SIZE: f32 = f32::from_bits((127 + 24) << 23);

/// 2^-50. Above this, underflow has not touched a determinant, and no inverse overflows.
pub const MIN_DETERMINANT: f32 = f32::from_bits((127 - 50) << 23);

/// Unit vectors whose cross product has a smaller squared length are parallel, but for rounding.
pub const PARALLEL_AXES: f32 = 1e-12;
