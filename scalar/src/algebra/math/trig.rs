//! Sine, cosine and tangent.

use core::f32::consts::FRAC_2_PI;

use super::basic::{nearest_integer, polynomial};
use super::coefficients::{COS_TAIL, FRAC_PI_2_PARTS, LARGE_ANGLE, SIN_TAIL, TAN_TAIL};

/// Returns the sine and the cosine of an angle in radians.
///
/// Both are within 1.1 ULP for every finite angle, and never outside `-1..=1`. An infinite angle
/// gives NaN. An angle beyond 6400, about a thousand turns, takes a slower path, one lane at a time.
#[inline]
#[must_use]
pub fn sin_cos(angle: f32) -> (f32, f32) {
    let Reduced { quarter_turns, rest, error } = Reduced::new(angle.abs());

    let square = rest * rest;
    let sin = rest + (rest * square * polynomial(square, &SIN_TAIL) + error);
    let cos =
        1.0 - (square * 0.5 - (square * square * polynomial(square, &COS_TAIL) - rest * error));

    let (sin, cos) = if quarter_turns & 1 == 0 { (sin, cos) } else { (cos, sin) };
    // Signs are flipped as bits, because a branch on the quadrant is hard to predict.
    let sin_sign = (quarter_turns << 30) ^ angle.to_bits();
    let cos_sign = quarter_turns.wrapping_add(1) << 30;
    (flip_sign(sin, sin_sign), flip_sign(cos, cos_sign))
}

/// Returns the sine of an angle in radians: the first half of [`sin_cos`].
#[doc(alias = "Sin")]
#[inline]
#[must_use]
pub fn sin(angle: f32) -> f32 {
    sin_cos(angle).0
}

/// Returns the cosine of an angle in radians: the second half of [`sin_cos`].
#[doc(alias = "Cos")]
#[inline]
#[must_use]
pub fn cos(angle: f32) -> f32 {
    sin_cos(angle).1
}

/// Returns the tangent of an angle in radians.
///
/// Finite and within 1.8 ULP for every finite angle. An infinite angle gives NaN.
#[doc(alias = "Tan")]
#[inline]
#[must_use]
pub fn tan(angle: f32) -> f32 {
    let Reduced { quarter_turns, rest, error } = Reduced::new(angle.abs());

    let square = rest * rest;
    let tan = rest + (square * (rest * polynomial(square, &TAN_TAIL) + error) + error);
    flip_sign(if quarter_turns & 1 == 0 { tan } else { -1.0 / tan }, angle.to_bits())
}

/// Negates `x` if the top bit of `sign` is set.
#[inline]
fn flip_sign(x: f32, sign: u32) -> f32 {
    f32::from_bits(x.to_bits() ^ (sign & (1 << 31)))
}

/// A positive angle as `quarter_turns * pi / 2 + rest + error`, with `|rest| <= pi / 4`.
#[derive(Clone, Copy, Debug)]
pub struct Reduced {
    /// Only the last two bits count.
    pub quarter_turns: u32,
    /// The angle from the nearest axis.
    pub rest: f32,
    /// What rounding took from `rest`.
    pub error: f32,
}

impl Reduced {
    #[inline]
    fn new(angle: f32) -> Self {
        if angle > LARGE_ANGLE { Self::from_large(angle) } else { Self::from_small(angle) }
    }

    #[inline]
    fn from_small(angle: f32) -> Self {
        let [first, second, third, fourth] = FRAC_PI_2_PARTS;
        let (count, quarter_turns) = nearest_integer(angle * FRAC_2_PI);
        let exact = (angle - count * first) - count * second;
        let correction = count * third;
        let rest = exact - correction;
        Self { quarter_turns, rest, error: ((exact - rest) - correction) - count * fourth }
    }

    /// Payne and Hanek's reduction: multiplies by just those bits of 2 / pi that reach the last two
    /// bits of the quarter-turn count and the fraction below them.
    #[cold]
    #[must_use]
    pub fn from_large(angle: f32) -> Self {
        /// The first 256 bits of the fraction of 2 / pi.
        const FRAC_2_PI_BITS: [u128; 2] =
            [0xa2f9_836e_4e44_1529_fc27_57d1_f534_ddc0, 0xdb62_9599_3c43_9041_fe51_63ab_debb_c561];
        const TWO_POW_128: f64 = u128::MAX as f64;

        if angle == f32::INFINITY {
            return Self { quarter_turns: 0, rest: f32::NAN, error: 0.0 };
        }
        let mantissa = u128::from(angle.to_bits() & 0x7f_ffff | 0x80_0000);
        let exponent = (angle.to_bits() >> 23).cast_signed() - 150;
        let [high, low] = FRAC_2_PI_BITS;
        let window = match exponent - 2 {
            skipped @ 1.. => (high << skipped) | (low >> (128 - skipped)),
            skipped => high >> -skipped,
        };

        // Fixed point, with two bits above the point. Whole turns wrap away.
        let quarters = mantissa.wrapping_mul(window);
        let quarter_turns = (quarters.wrapping_add(1 << 125) >> 126) as u32;
        let fraction = (quarters << 2).cast_signed() as f64 / TWO_POW_128;
        let precise = fraction * core::f64::consts::FRAC_PI_2;
        let rest = precise as f32;
        Self { quarter_turns, rest, error: (precise - f64::from(rest)) as f32 }
    }
}
