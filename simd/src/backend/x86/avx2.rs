//! What is particular to AVX2.

use bytemuck::must_cast;

use super::arch::{__m128, __m256, _mm_maskload_ps, _mm256_maskload_ps};
use super::{Floats, Ints, Isa, instructions, intrinsic};
use crate::backend::{Primitives, grouping, read, write};

#[derive(Clone, Copy)]
pub(super) enum Avx2 {}

type F = Floats<Avx2>;
type I = Ints<Avx2>;

impl Isa for Avx2 {
    type Register = __m256;
    /// Each lane is all ones or all zeros.
    type Bools = I;

    instructions! {
        splat(value: f32) -> F = _mm256_set1_ps;
        add(a: F, b: F) -> F = _mm256_add_ps;
        sub(a: F, b: F) -> F = _mm256_sub_ps;
        mul(a: F, b: F) -> F = _mm256_mul_ps;
        div(a: F, b: F) -> F = _mm256_div_ps;
        sqrt(a: F) -> F = _mm256_sqrt_ps;
        splat_int(value: u32) -> I = _mm256_set1_epi32;
        add_ints(a: I, b: I) -> I = _mm256_add_epi32;
        sub_ints(a: I, b: I) -> I = _mm256_sub_epi32;
        mul_ints(a: I, b: I) -> I = _mm256_mullo_epi32;
        and(a: I, b: I) -> I = _mm256_and_si256;
        or(a: I, b: I) -> I = _mm256_or_si256;
        xor(a: I, b: I) -> I = _mm256_xor_si256;
        shift_left(a: I, counts: I) -> I = _mm256_sllv_epi32;
        shift_right(a: I, counts: I) -> I = _mm256_srlv_epi32;
        signed_to_float(a: I) -> F = _mm256_cvtepi32_ps;
        even_products(a: F, factors: I) -> F = _mm256_mul_epu32;
        equal_ints(a: I, b: I) -> I = _mm256_cmpeq_epi32;
        greater_signed_ints(a: I, b: I) -> I = _mm256_cmpgt_epi32;
        to_bitmask(mask: I) -> u32 = _mm256_movemask_ps;
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn compare<const PREDICATE: i32>(a: F, b: F) -> I {
        intrinsic!(_mm256_cmp_ps<PREDICATE>(a, b))
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn select(mask: I, if_true: F, if_false: F) -> F {
        intrinsic!(_mm256_blendv_ps(if_false, if_true, mask))
    }

    #[inline(always)]
    fn from_bitmask(bits: u32) -> I {
        let lane_bits = must_cast([1_u32, 2, 4, 8, 16, 32, 64, 128]);
        Self::equal_ints(Self::splat_int(bits) & lane_bits, lane_bits)
    }
}

grouping!(F, 8);

impl Primitives for F {
    const HAS_MASKED_MOVES: bool = true;
    const FUSES: bool = true;

    #[inline(always)]
    fn out_of_line(work: impl FnOnce()) {
        // SAFETY: the CPU has AVX2.
        unsafe { super::call_on_avx2(work) }
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn lesser(self, rhs: Self) -> Self {
        intrinsic!(_mm256_min_ps(self, rhs))
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn greater(self, rhs: Self) -> Self {
        intrinsic!(_mm256_max_ps(self, rhs))
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn rough_mul_add(self, factor: Self, term: Self) -> Self {
        intrinsic!(_mm256_fmadd_ps(self, factor, term))
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn shuffle<const PICKS: i32>(self, rhs: Self) -> Self {
        intrinsic!(_mm256_shuffle_ps<PICKS>(self, rhs))
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn zip(self, rhs: Self) -> [Self; 2] {
        [intrinsic!(_mm256_unpacklo_ps(self, rhs)), intrinsic!(_mm256_unpackhi_ps(self, rhs))]
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn truncated(self) -> Self {
        intrinsic!(_mm256_cvttps_epi32(self))
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn crossed_product(self, factor: u32) -> [Self; 2] {
        self.product_by_halves(factor)
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn load(floats: &[f32]) -> Self {
        read::<8, _>(floats)
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn store(self, floats: &mut [f32]) {
        write::<8, _>(self, floats);
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn load_present(floats: &[f32], start: usize) -> Self {
        let (first, present) = (floats.as_ptr().wrapping_add(start), Self::present(floats, start));
        // SAFETY: the CPU has AVX2, and reads only the lanes that are within `floats`.
        Self(unsafe { _mm256_maskload_ps(first, must_cast(present)) })
    }

    /// AMD's CPUs before Zen 4 take as long over a masked store as over a whole short call.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn store_present(self, floats: &mut [f32], start: usize) {
        let Some(mut room) = floats.get_mut(start..) else { return };
        if room.len() >= 8 {
            return self.store(room);
        }
        let mut quad: __m128 = intrinsic!(_mm256_castps256_ps128(self));
        if room.len() >= 4 {
            write::<4, __m128>(quad, room);
            (quad, room) = (intrinsic!(_mm256_extractf128_ps<1>(self)), &mut room[4..]);
        }
        must_cast::<_, wide::f32x4>(quad).store_present(room, 0);
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn load_three(address: *const u8) -> wide::f32x4 {
        // SAFETY: the CPU has AVX2, and reads only the three lanes of the mask.
        must_cast(unsafe { _mm_maskload_ps(address.cast(), must_cast([-1, -1, -1, 0])) })
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn load_quads(floats: &[f32], stride: usize) -> Self {
        join_quads(read::<4, _>(floats), read::<4, _>(&floats[stride..]))
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn store_quads(self, floats: &mut [f32], stride: usize) {
        write::<4, __m128>(intrinsic!(_mm256_castps256_ps128(self)), floats);
        write::<4, __m128>(intrinsic!(_mm256_extractf128_ps<1>(self)), &mut floats[stride..]);
    }
}

#[cfg_attr(debug_assertions, inline)]
#[cfg_attr(not(debug_assertions), inline(always))]
fn join_quads(low: __m128, high: __m128) -> F {
    intrinsic!(_mm256_set_m128(high, low))
}
