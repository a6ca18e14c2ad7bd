//! What is particular to AVX2.

use bytemuck::must_cast;
use fearless_simd::Avx2;
use fearless_simd::prelude::*;

use super::arch::{__m256, __m256i};
use super::lanes::{load_quad, store_quad};
use super::{Floats, Ints, Isa, intrinsic};
use crate::IntLanes;
use crate::backend::{Primitives, grouping, read, write};

impl Isa for Avx2 {
    /// Each lane is all ones or all zeros.
    type Bools = Ints<Self>;

    #[inline]
    fn proof() -> Self {
        // SAFETY: only an `Extension`, and the lane types that it hands out, call this.
        unsafe { Self::assume_supported() }
    }

    #[inline]
    fn compare<const PREDICATE: i32>(a: Floats<Self>, b: Floats<Self>) -> Ints<Self> {
        intrinsic!(Avx2, _mm256_cmp_ps<PREDICATE>(a: __m256, b: __m256) -> __m256)
    }

    #[inline]
    fn equal_ints(a: Ints<Self>, b: Ints<Self>) -> Ints<Self> {
        intrinsic!(Avx2, _mm256_cmpeq_epi32(a: __m256i, b: __m256i) -> __m256i)
    }

    #[inline]
    fn greater_signed_ints(a: Ints<Self>, b: Ints<Self>) -> Ints<Self> {
        intrinsic!(Avx2, _mm256_cmpgt_epi32(a: __m256i, b: __m256i) -> __m256i)
    }

    #[inline]
    fn select(mask: Ints<Self>, if_true: Floats<Self>, if_false: Floats<Self>) -> Floats<Self> {
        intrinsic!(Avx2, _mm256_blendv_ps(if_false: __m256, if_true: __m256, mask: __m256) -> __m256)
    }

    #[inline]
    fn to_bitmask(mask: Ints<Self>) -> u32 {
        intrinsic!(Avx2, _mm256_movemask_ps(mask: __m256) -> i32)
    }

    #[inline]
    fn from_bitmask(bits: u32) -> Ints<Self> {
        let lane_bits = must_cast([1_u32, 2, 4, 8, 16, 32, 64, 128]);
        Self::equal_ints(Ints::splat(bits) & lane_bits, lane_bits)
    }

    #[inline]
    fn even_products(lanes: Floats<Self>, factor: u32) -> Floats<Self> {
        let factor = Ints::<Self>::splat(factor);
        intrinsic!(Avx2, _mm256_mul_epu32(lanes: __m256i, factor: __m256i) -> __m256i)
    }
}

grouping!(Floats<Avx2>, 8);

impl Primitives for Floats<Avx2> {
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
        intrinsic!(Avx2, _mm256_shuffle_ps<PICKS>(lhs: __m256, rhs: __m256) -> __m256)
    }

    #[inline]
    fn zip(self, rhs: Self) -> [Self; 2] {
        let lhs = self;
        [
            intrinsic!(Avx2, _mm256_unpacklo_ps(lhs: __m256, rhs: __m256) -> __m256),
            intrinsic!(Avx2, _mm256_unpackhi_ps(lhs: __m256, rhs: __m256) -> __m256),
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
        read::<8, _>(floats)
    }

    #[inline]
    fn store(self, floats: &mut [f32]) {
        write::<8, _>(self, floats);
    }

    #[inline]
    fn load_quads(floats: &[f32], stride: usize) -> Self {
        Self(load_quad(Avx2::proof(), floats).combine(load_quad(Avx2::proof(), &floats[stride..])))
    }

    #[inline]
    fn store_quads(self, floats: &mut [f32], stride: usize) {
        let (low, high) = self.0.split();
        store_quad(low, floats);
        store_quad(high, &mut floats[stride..]);
    }
}
