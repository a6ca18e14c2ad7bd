//! Numbers that the scalar and the lane formulas for rotations share.
//!
//! The polynomials are minimax fits, each term rounded to `f32` before the rest were fitted again.
//! The lowest power comes first.

/// The terms in `v`, `v^3` and so on of `acos(1 - v)^2`, which they and [`ARC_SQUARED_EVEN`] give
/// within `2.3e-7` for `v` in `0..=1`.
pub const ARC_SQUARED_ODD: [f32; 4] = [2.000_016_7, 0.092_100_26, 0.033_544_198, 0.011_902_477];

/// Its terms in `v^2`, `v^4` and `v^6`.
pub const ARC_SQUARED_EVEN: [f32; 3] = [0.332_933_46, 0.016_541_604, -0.019_637_806];

/// `sin(r) / r` in powers of `r^2`, for `|r| <= pi / 2`, within `7e-9` of itself.
pub const SINC: [f32; 5] = [1.0, -0.166_666_6, 0.008_333_069, -0.000_198_097_78, 2.606_103_2e-6];

/// Below this cosine of the middle Euler angle, only rounding tells the other two apart.
pub const GIMBAL_LOCK_COSINE: f32 = 5e-7;
