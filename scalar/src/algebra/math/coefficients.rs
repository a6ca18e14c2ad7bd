//! Numbers that the scalar and the lane formulas share.
//!
//! The polynomials are minimax fits for relative error, each term rounded to `f32` before the rest
//! were fitted again. The constant term comes first.

use core::f32::consts::LN_2;

/// 1.5 * 2^23. Adding it leaves no bits for a fraction, so the sum rounds to an integer.
pub const ROUNDER: f32 = 12_582_912.0;

/// 2^23. Every `f32` from here on is an integer.
pub const ALL_INTEGERS: f32 = 8_388_608.0;

/// The `f32` just below one half.
pub const ALMOST_HALF: f32 = 0.5_f32.next_down();

/// ln 2 as a sum. The first part is short enough that its product with an exponent is exact.
pub const LN_2_PARTS: [f32; 2] = [0.693_145_75, 1.428_606_8e-6];

/// `(e^r - 1 - r) / r^2` for `|r| <= ln(2) / 2`.
pub const EXP_TAIL: [f32; 5] =
    [0.499_999_97, 0.166_665_46, 0.041_667_435, 0.008_366_259, 0.001_387_064_6];

/// `(2^r - 1) / r` for `|r| <= 1 / 2`.
pub const EXP2_TAIL: [f32; 6] =
    [LN_2, 0.240_226_48, 0.055_503_596, 0.009_618_499, 0.001_339_097, 0.000_153_293_09];

/// Up to this magnitude of `x`, both `e^x` and `2^x` are normal numbers.
pub const ORDINARY_EXPONENT: f32 = 87.0;

/// Past this magnitude of `x`, both `e^x` and `2^x` round to zero or infinity.
pub const EXTREME_EXPONENT: f32 = 160.0;

/// `(ln(1 + r) - r) / r^2`, for `1 + r` within a factor of `sqrt(2)` of 1.
pub const LN_TAIL: [f32; 9] = [
    -0.499_999_88,
    0.333_333_25,
    -0.250_016_03,
    0.200_020_07,
    -0.166_086_67,
    0.141_809_25,
    -0.132_452_64,
    0.129_111_1,
    -0.076_249_35,
];

/// `log2(e) - 1`.
pub const LOG2_E_FRACTION: f32 = (core::f64::consts::LOG2_E - 1.0) as f32;

/// Past this, `1 - e^-x` rounds to 1.
pub const FULL_DECAY: f32 = 20.0;

/// A damped value this near its target has arrived. It stops a decay short of the subnormals, on
/// which many CPUs are a hundred times slower.
pub const ARRIVAL_GAP: f32 = 1e-30;

/// Past this, what is left of a spring's motion, `(1 + x) * e^-x`, is lost to rounding.
pub const FULL_SWING: f32 = 21.0;

/// Up to this `x`, [`EXP_TAIL`] applies to `-x` as it is.
pub const SHORT_SWING: f32 = 0.34;

/// A spring this near its target and this slow has settled, while its gap is still safe to square.
pub const SETTLED: f32 = 1e-15;

/// Just over 2^-24. This part of a number is enough to move it to the next `f32`, and no further.
pub const LEAST_STEP: f32 = (f32::EPSILON / 2.0).next_up();

/// The bits of a period whose product with a count up to [`MANY_PERIODS`] is exact, as is the rest's.
pub const PERIOD_HEAD_BITS: u32 = 0xffff_f000;

/// The most periods that a remainder can take away without long division.
pub const MANY_PERIODS: f32 = 1024.0;

/// The relative difference below which two numbers are approximately equal.
pub const APPROXIMATE: f32 = 1e-6;

/// pi / 2 as a sum. The first three parts have 12 bits at most, so their products with a count of
/// quarter turns below 4096 are exact.
pub const FRAC_PI_2_PARTS: [f32; 4] =
    [1.570_800_8, -4.410_743_7e-6, -4.371_395_3e-8, 2.563_344e-12];

/// The largest angle that [`FRAC_PI_2_PARTS`] can reduce.
pub const LARGE_ANGLE: f32 = 6400.0;

/// `(sin r - r) / r^3` in powers of `r^2`, for `|r| <= pi / 4`.
pub const SIN_TAIL: [f32; 3] = [-0.166_666_55, 0.008_332_187, -0.000_195_178_86];

/// `(cos r - 1 + r^2 / 2) / r^4` in powers of `r^2`, for `|r| <= pi / 4`.
pub const COS_TAIL: [f32; 3] = [0.041_666_646, -0.001_388_731, 2.443_232_7e-5];

/// `(tan r - r) / r^3` in powers of `r^2`, for `|r| <= pi / 4`.
pub const TAN_TAIL: [f32; 7] = [
    0.333_333_5,
    0.133_326_72,
    0.054_059_427,
    0.021_282_978,
    0.010_836_88,
    8.523_805_4e-5,
    0.004_379_537_4,
];

/// `(asin r - r) / r^3` in powers of `r^2`, for `|r| <= 1 / 2`.
pub const ASIN_TAIL: [f32; 5] =
    [0.166_667_52, 0.074_953_094, 0.045_469_15, 0.024_184_778, 0.042_158_306];

/// `(atan r - r) / r^3` in powers of `r^2`, for `|r| <= 1`.
pub const ATAN_TAIL: [f32; 8] = [
    -0.333_331_53,
    0.199_937_69,
    -0.142_110_24,
    0.106_658_93,
    -0.075_519_934,
    0.043_209_426,
    -0.016_366_52,
    0.002_920_359_8,
];

/// pi / 2 as a sum. The first part is so short that taking most of an angle from it is exact.
pub const QUARTER_TURN_PARTS: [f32; 2] = [1.5, 0.070_796_326];

/// How often the exponential easings double.
pub const EASE_DOUBLINGS: f32 = 10.0;

/// `2^EASE_DOUBLINGS - 1`: how far they grow in that time.
pub const EASE_GROWTH: f32 = 1023.0;

/// The time that a bouncing ball takes to come to rest, where its first fall takes 1.
pub const BOUNCE_TIME: f32 = 2.75;

/// When it reaches the top of each arc, and how high that is.
pub const BOUNCE_PEAKS: [(f32, f32); 4] =
    [(0.0, 1.0), (1.5, 0.25), (2.25, 0.0625), (2.625, 0.015_625)];

/// A squared length below this may have lost bits to underflow.
pub const TINY_SQUARE: f32 = 1e-30;

/// 2^100. It lifts any vector that is too short to square, subnormals included, into range.
pub const GROW: f32 = f32::from_bits((127 + 100) << 23);

/// 2^-70. It brings any finite vector that is too long to square into range.
pub const SHRINK: f32 = f32::from_bits((127 - 70) << 23);
