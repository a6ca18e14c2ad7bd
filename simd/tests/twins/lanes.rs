use swathe_simd::shared::{truncate, wide_product};

use crate::support::Random;

/// [`twins!`], and again on the pair of vectors that AVX2 uses for some kernels.
macro_rules! primitives {
    ($($formulas:tt)+) => {{
        twins!(@Natural $($formulas)+);
        twins!(@Sixteen $($formulas)+);
    }};
}

fn two_floats(random: &mut Random) -> (f32, f32) {
    let first: f32 = random.any();
    let second = match () {
        () if random.rarely(8) => first,
        () if random.rarely(8) => -first,
        () => random.any(),
    };
    (first, second)
}

#[test]
fn arithmetic_is_that_of_f32() {
    primitives!(two_floats, |a: f32, b: f32| -> (f32, f32, f32, f32) {
        (a + b, a - b, a * b, a / b)
    });
    primitives!(two_floats, |a: f32, b: f32| -> (f32, f32, f32) { (-a, a.abs(), b.sqrt()) });
    primitives!(two_floats, |a: f32, b: f32| -> (f32, f32) { (math::min(a, b), math::max(a, b)) });
    primitives!(two_floats, |a: f32, b: f32| -> (f32, f32) { (a * 0.1 + 0.3, b / 0.7 - 0.9) });
    primitives!(two_floats, |a: f32, b: f32| -> (f32, f32, f32, f32) {
        let mut results = (a, a, a, a);
        results.0 += b;
        results.1 -= 0.3;
        results.2 *= b;
        results.3 /= b;
        results
    });
    primitives!(|r: &mut Random| (r.bits(), r.bits() < 1 << 31, r.bits() < 1 << 31), |x: u32,
                                                                                      a: bool,
                                                                                      b: bool|
     -> (
        u32,
        bool
    ) {
        let (mut bits, mut flag) = (x, a);
        bits >>= 3;
        bits ^= x;
        flag |= b;
        (bits, flag)
    });
}

#[test]
fn comparisons_are_those_of_f32() {
    primitives!(two_floats, |a: f32, b: f32| -> (bool, bool, bool, bool, bool, bool) {
        (a == b, a != b, a < b, a <= b, a > b, a >= b)
    } lanes {
        (a.cmpeq(b), a.cmpne(b), a.cmplt(b), a.cmple(b), a.cmpgt(b), a.cmpge(b))
    });
}

#[test]
fn masks_are_bools() {
    let inputs = |r: &mut Random| (r.rarely(2), r.rarely(2), r.any(), r.any());
    primitives!(inputs, |p: bool, q: bool, a: f32, b: f32| -> (bool, bool, bool, bool, f32) {
        (p & q, p | q, p ^ q, !p, if p { a } else { b })
    } lanes {
        assert_eq!(p.any(), p.bitmask() != 0);
        assert_eq!((!p).all(), p.bitmask() == 0);
        assert_eq!(L::Mask::splat(true).bitmask(), (1 << L::WIDTH) - 1);
        (p & q, p | q, p ^ q, !p, p.select(a, b))
    });
}

#[test]
fn integers_are_wrapping_u32s() {
    let inputs = |r: &mut Random| {
        let first = r.bits();
        (first, if r.rarely(3) { first } else { r.bits() })
    };
    primitives!(inputs, |a: u32, b: u32| -> (u32, u32, u32, u32, u32, u32) {
        (a & b, a | b, a ^ b, !a, a << 7, b >> 9)
    });
    primitives!(inputs, |a: u32, b: u32| -> (u32, u32, u32, u32, f32) {
        let choice = if a == b { 5 } else { b };
        (a.wrapping_add(b), a.wrapping_sub(b), a.wrapping_mul(b), choice, a.cast_signed() as f32)
    } lanes {
        (a + b, a - b, a * b, L::Bits::select(a.cmpeq(b), L::Bits::splat(5), b), a.signed_to_float())
    });
}

#[test]
fn integers_have_an_unsigned_min_and_max() {
    primitives!(|r: &mut Random| (r.bits(), r.bits()), |a: u32, b: u32| -> (u32, u32) {
        (a.min(b), a.max(b))
    } lanes {
        (a.min(b), a.max(b))
    });
}

#[test]
fn integers_compare_and_widen() {
    let edgy = |r: &mut Random| {
        if r.rarely(2) {
            [0, 1, (1 << 31) - 1, 1 << 31, u32::MAX][r.bits() as usize % 5]
        } else {
            r.bits()
        }
    };
    for factor in [0, 3, 0xd251_1f53, u32::MAX] {
        primitives!(|r| (edgy(r), edgy(r)), with factor: u32, |a: u32, b: u32| -> (bool, bool, u32, u32) {
            let product = u64::from(a) * u64::from(factor);
            (a.cast_signed() < b.cast_signed(), a < b, product as u32, (product >> 32) as u32)
        } lanes {
            let [low, high] = wide_product::<L>(a, factor);
            (a.signed_cmplt(b), a.unsigned_cmplt(b), low, high)
        });
    }
}

#[test]
fn floats_truncate_to_i32s() {
    let inputs =
        |r: &mut Random| (r.bits().cast_signed() as f32 / (1_u64 << (r.bits() % 36)) as f32,);
    primitives!(inputs, |x: f32| -> u32 { (x as i32).cast_unsigned() } lanes { truncate(x) });
}

#[test]
fn the_methods_are_the_functions_of_math() {
    primitives!(two_floats, |a: f32, b: f32| -> (f32, f32, f32) {
        (math::min(a, b), math::max(a, b), math::clamp(a, -1.0, b))
    } lanes {
        (a.min(b), a.max(b), a.clamp(-1.0, b))
    });
    primitives!(two_floats, |a: f32, b: f32| -> (f32, f32, f32, f32) {
        (a.floor(), a.ceil(), math::round(b), b.trunc())
    } lanes {
        (a.floor(), a.ceil(), b.round(), b.trunc())
    });
}

#[test]
fn any_float_becomes_an_integer_as_a_cast_does() {
    primitives!(two_floats, |a: f32, b: f32| -> (u32, u32) {
        ((a as i32).cast_unsigned(), ((b * 2e7) as i32).cast_unsigned())
    } lanes {
        (a.to_signed(), (b * 2e7).to_signed())
    });
}

#[test]
fn each_lane_looks_up_its_own_row() {
    const FLOATS: [f32; 5] = [0.5, -1.0, 7.0, 1e30, 3.0];
    const INTEGERS: [u32; 5] = [9, u32::MAX, 0, 1 << 31, 4];
    primitives!(|r: &mut Random| (r.bits() % 5,), |index: u32| -> (f32, u32, u32) {
        (FLOATS[index as usize], INTEGERS[index as usize], index + 1)
    } lanes {
        (L::lookup(&FLOATS, index), L::Bits::lookup(&INTEGERS, index), L::Bits::from_fn(|lane| index.lane(lane) + 1))
    });
}
