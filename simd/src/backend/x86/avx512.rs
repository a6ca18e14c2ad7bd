//! What is particular to AVX-512.

use bytemuck::Pod;
use fearless_simd::prelude::*;
use fearless_simd::{Avx512, f32x8};

use super::arch::{__m256, __m512, __m512i};
use super::lanes::{load_quad, store_quad};
use super::{Floats, Ints, Isa, intrinsic, riffle};
use crate::IntLanes;
use crate::backend::{Primitives, grouping, read, write};
use crate::packet::{components, components_mut};

impl Isa for Avx512 {
    /// A bit for each lane.
    type Bools = u16;

    #[inline]
    fn proof() -> Self {
        // SAFETY: only `Floats<Avx512>` and its kin call this, and they run only after detection.
        unsafe { Self::assume_supported() }
    }

    #[inline]
    fn compare<const PREDICATE: i32>(a: Floats<Self>, b: Floats<Self>) -> u16 {
        intrinsic!(Avx512, _mm512_cmp_ps_mask<PREDICATE>(a: __m512, b: __m512) -> u16)
    }

    #[inline]
    fn equal_ints(a: Ints<Self>, b: Ints<Self>) -> u16 {
        intrinsic!(Avx512, _mm512_cmpeq_epi32_mask(a: __m512i, b: __m512i) -> u16)
    }

    #[inline]
    fn greater_signed_ints(a: Ints<Self>, b: Ints<Self>) -> u16 {
        intrinsic!(Avx512, _mm512_cmpgt_epi32_mask(a: __m512i, b: __m512i) -> u16)
    }

    #[inline]
    fn select(mask: u16, if_true: Floats<Self>, if_false: Floats<Self>) -> Floats<Self> {
        intrinsic!(Avx512, _mm512_mask_blend_ps(mask: u16, if_false: __m512, if_true: __m512) -> __m512)
    }

    #[inline]
    fn to_bitmask(mask: u16) -> u32 {
        mask.into()
    }

    #[inline]
    fn from_bitmask(bits: u32) -> u16 {
        bits as u16
    }

    #[inline]
    fn even_products(lanes: Floats<Self>, factor: u32) -> Floats<Self> {
        let factor = Ints::<Self>::splat(factor);
        intrinsic!(Avx512, _mm512_mul_epu32(lanes: __m512i, factor: __m512i) -> __m512i)
    }
}

grouping!(Floats<Avx512>, 16);

impl Primitives for Floats<Avx512> {
    #[inline]
    fn lesser(self, rhs: Self) -> Self {
        Self(self.0.min(rhs.0))
    }

    #[inline]
    fn greater(self, rhs: Self) -> Self {
        Self(self.0.max(rhs.0))
    }

    #[inline]
    fn shuffle<const PICKS: i32>(self, rhs: Self) -> Self {
        let lhs = self;
        intrinsic!(Avx512, _mm512_shuffle_ps<PICKS>(lhs: __m512, rhs: __m512) -> __m512)
    }

    #[inline]
    fn zip(self, rhs: Self) -> [Self; 2] {
        let lhs = self;
        [
            intrinsic!(Avx512, _mm512_unpacklo_ps(lhs: __m512, rhs: __m512) -> __m512),
            intrinsic!(Avx512, _mm512_unpackhi_ps(lhs: __m512, rhs: __m512) -> __m512),
        ]
    }

    #[inline]
    fn truncated(self) -> Self {
        self.truncated_bits()
    }

    #[inline]
    fn crossed_product(self, factor: u32) -> [Self; 2] {
        self.product_by_halves(factor)
    }

    #[inline]
    fn load(floats: &[f32]) -> Self {
        read::<16, _>(floats)
    }

    #[inline]
    fn store(self, floats: &mut [f32]) {
        write::<16, _>(self, floats);
    }

    #[inline(always)]
    fn load_quads(floats: &[f32], stride: usize) -> Self {
        let quad = |index: usize| load_quad(Avx512::proof(), &floats[index * stride..]);
        Self(quad(0).combine(quad(1)).combine(quad(2).combine(quad(3))))
    }

    #[inline(always)]
    fn store_quads(self, floats: &mut [f32], stride: usize) {
        let (low, high) = self.0.split();
        let ((first, second), (third, fourth)) = (low.split(), high.split());
        store_quad(first, floats);
        store_quad(second, &mut floats[stride..]);
        store_quad(third, &mut floats[2 * stride..]);
        store_quad(fourth, &mut floats[3 * stride..]);
    }

    #[inline]
    fn load_eights(floats: &[f32], stride: usize) -> Self {
        let low = f32x8::simd_from(Avx512::proof(), read::<8, __m256>(floats));
        let high = f32x8::simd_from(Avx512::proof(), read::<8, __m256>(&floats[stride..]));
        Self(low.combine(high))
    }

    #[inline]
    fn store_eights(self, floats: &mut [f32], stride: usize) {
        let (low, high) = self.0.split();
        write::<8, __m256>(low.into(), floats);
        write::<8, __m256>(high.into(), &mut floats[stride..]);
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
