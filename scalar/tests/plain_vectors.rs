//! The vectors that stand in for `wide`'s on x86-64 without SSE must give the same bits.

#[allow(unsafe_code, dead_code, unreachable_pub)]
#[path = "../src/plain_vectors.rs"]
mod plain_vectors;

use bytemuck::must_cast;
use swathe_scalar::{Random, math};

macro_rules! results {
    ($module:ident, $floats:expr, $ints:expr, $shift:expr) => {{
        let ([a, b], [i, j]) = ($floats.map($module::f32x4::from), $ints.map($module::u32x4::from));
        let (less, (low, high)) = (a.simd_lt(b), i.mul_keep_low_high(j));
        let floats = [
            [a + b, a - 3.0, a * b, a / (b.abs() + 1.0)],
            [-a, a.abs().sqrt(), less.select(a, b), (a & b) ^ (a | !b)],
            [a.simd_gt(b), a.simd_le(b), a.simd_eq(b), $module::f32x4::from_i32x4(i.cast_signed())],
            [
                a.interleave_low(b),
                a.interleave_high(b),
                must_cast(a.fast_trunc_int()),
                a.mul_add(b, b),
            ],
            $module::f32x4::transpose([a, b, -a, -b]),
        ];
        let signed = must_cast(i.cast_signed().simd_lt(j.cast_signed()));
        let ints = [i + j, i - j, i * j, i << $shift, i >> $shift, low, high, signed];
        (
            must_cast::<_, [[u32; 16]; 5]>(floats),
            must_cast::<_, [u32; 32]>(ints),
            less.to_bitmask(),
            less.any(),
            less.all(),
        )
    }};
}

#[test]
fn plain_vectors_have_the_bits_of_wide() {
    let mut random = Random::new(1);
    for shift in 0..200_u32 {
        // Quarters tie often, and their products are exact, so it does not matter whether `mul_add` fuses.
        let floats = [(); 2].map(|()| [(); 4].map(|()| random.range_i32(-9..9) as f32 / 4.0));
        let ints = [(); 2].map(|()| [(); 4].map(|()| random.next_u32()));
        assert_eq!(
            results!(plain_vectors, floats, ints, shift),
            results!(wide, floats, ints, shift)
        );
    }
}
