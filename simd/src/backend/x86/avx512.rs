//! What is particular to AVX-512.

use bytemuck::Pod;

use super::arch::{__m512, _mm512_mask_storeu_ps, _mm512_maskz_loadu_ps};
use super::{Avx2, Floats, Ints, Isa, instructions, intrinsic, riffle};
use crate::backend::{Primitives, grouping, read, write};
use crate::packet::{components, components_mut};

#[derive(Clone, Copy)]
pub(super) enum Avx512 {}

type F = Floats<Avx512>;
type I = Ints<Avx512>;
/// Every CPU with AVX-512 has AVX2.
type Half = Floats<Avx2>;

impl Isa for Avx512 {
    type Register = __m512;
    /// A bit for each lane.
    type Bools = u16;

    instructions! {
        splat(value: f32) -> F = _mm512_set1_ps;
        add(a: F, b: F) -> F = _mm512_add_ps;
        sub(a: F, b: F) -> F = _mm512_sub_ps;
        mul(a: F, b: F) -> F = _mm512_mul_ps;
        div(a: F, b: F) -> F = _mm512_div_ps;
        sqrt(a: F) -> F = _mm512_sqrt_ps;
        splat_int(value: u32) -> I = _mm512_set1_epi32;
        add_ints(a: I, b: I) -> I = _mm512_add_epi32;
        sub_ints(a: I, b: I) -> I = _mm512_sub_epi32;
        mul_ints(a: I, b: I) -> I = _mm512_mullo_epi32;
        and(a: I, b: I) -> I = _mm512_and_si512;
        or(a: I, b: I) -> I = _mm512_or_si512;
        xor(a: I, b: I) -> I = _mm512_xor_si512;
        shift_left(a: I, counts: I) -> I = _mm512_sllv_epi32;
        shift_right(a: I, counts: I) -> I = _mm512_srlv_epi32;
        signed_to_float(a: I) -> F = _mm512_cvtepi32_ps;
        even_products(a: F, factors: I) -> F = _mm512_mul_epu32;
        equal_ints(a: I, b: I) -> u16 = _mm512_cmpeq_epi32_mask;
        greater_signed_ints(a: I, b: I) -> u16 = _mm512_cmpgt_epi32_mask;
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn compare<const PREDICATE: i32>(a: F, b: F) -> u16 {
        intrinsic!(_mm512_cmp_ps_mask<PREDICATE>(a, b))
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn select(mask: u16, if_true: F, if_false: F) -> F {
        intrinsic!(_mm512_mask_blend_ps(mask, if_false, if_true))
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn to_bitmask(mask: u16) -> u32 {
        mask.into()
    }

    #[inline(always)]
    fn from_bitmask(bits: u32) -> u16 {
        bits as u16
    }
}

grouping!(F, 16);

impl Primitives for F {
    const HAS_MASKED_MOVES: bool = true;
    const FUSES: bool = true;

    #[inline(always)]
    fn out_of_line(work: impl FnOnce()) {
        // SAFETY: the CPU has AVX-512.
        unsafe { super::call_on_avx512(work) }
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn lesser(self, rhs: Self) -> Self {
        intrinsic!(_mm512_min_ps(self, rhs))
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn greater(self, rhs: Self) -> Self {
        intrinsic!(_mm512_max_ps(self, rhs))
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn rough_mul_add(self, factor: Self, term: Self) -> Self {
        intrinsic!(_mm512_fmadd_ps(self, factor, term))
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn shuffle<const PICKS: i32>(self, rhs: Self) -> Self {
        intrinsic!(_mm512_shuffle_ps<PICKS>(self, rhs))
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn zip(self, rhs: Self) -> [Self; 2] {
        [intrinsic!(_mm512_unpacklo_ps(self, rhs)), intrinsic!(_mm512_unpackhi_ps(self, rhs))]
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn truncated(self) -> Self {
        intrinsic!(_mm512_cvttps_epi32(self))
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn crossed_product(self, factor: u32) -> [Self; 2] {
        self.product_by_halves(factor)
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn load(floats: &[f32]) -> Self {
        read::<16, _>(floats)
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn store(self, floats: &mut [f32]) {
        write::<16, _>(self, floats);
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn load_present(floats: &[f32], start: usize) -> Self {
        let (first, present) = (floats.as_ptr().wrapping_add(start), Self::present(floats, start));
        // SAFETY: the CPU has AVX-512, and reads only the lanes that are within `floats`.
        Self(unsafe { _mm512_maskz_loadu_ps(present, first) })
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn store_present(self, floats: &mut [f32], start: usize) {
        let present = Self::present(floats, start);
        // SAFETY: the CPU has AVX-512, and writes only the lanes that are within `floats`.
        unsafe { _mm512_mask_storeu_ps(floats.as_mut_ptr().wrapping_add(start), present, self.0) }
    }

    #[inline(always)]
    unsafe fn load_three(address: *const u8) -> wide::f32x4 {
        // SAFETY: the caller's promise.
        unsafe { Half::load_three(address) }
    }

    #[inline(always)]
    fn load_quads(floats: &[f32], stride: usize) -> Self {
        join(Half::load_quads(floats, stride), Half::load_quads(&floats[2 * stride..], stride))
    }

    #[inline(always)]
    fn store_quads(self, floats: &mut [f32], stride: usize) {
        let [low, high] = split(self);
        low.store_quads(floats, stride);
        high.store_quads(&mut floats[2 * stride..], stride);
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn load_eights(floats: &[f32], stride: usize) -> Self {
        join(Half::load(floats), Half::load(&floats[stride..]))
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn store_eights(self, floats: &mut [f32], stride: usize) {
        let [low, high] = split(self);
        low.store(floats);
        high.store(&mut floats[stride..]);
    }

    #[inline(always)]
    fn load_rows<P: Pod>(floats: &[f32]) -> P {
        let mut rows = P::zeroed();
        for (index, vector) in components_mut::<Self, P>(&mut rows).iter_mut().enumerate() {
            *vector = Self::load(&floats[16 * index..]);
        }
        riffle::to_columns(rows)
    }

    #[inline(always)]
    fn store_rows<P: Pod>(packet: &P, floats: &mut [f32]) {
        for (index, vector) in components::<Self, P>(&riffle::to_rows(*packet)).iter().enumerate() {
            vector.store(&mut floats[16 * index..]);
        }
    }
}

#[cfg_attr(debug_assertions, inline)]
#[cfg_attr(not(debug_assertions), inline(always))]
fn join(low: Half, high: Half) -> F {
    let low: __m512 = intrinsic!(_mm512_castps256_ps512(low));
    intrinsic!(_mm512_insertf32x8<1>(low, high))
}

#[cfg_attr(debug_assertions, inline)]
#[cfg_attr(not(debug_assertions), inline(always))]
fn split(whole: F) -> [Half; 2] {
    [intrinsic!(_mm512_castps512_ps256(whole)), intrinsic!(_mm512_extractf32x8_ps<1>(whole))]
}
