//! What is particular to AVX2.

use bytemuck::must_cast;
use fearless_simd::prelude::*;
use fearless_simd::{Avx2, f32x4, kernel};

use super::arch::{
    __m256, __m256i, _mm256_mul_epu32, _mm256_set1_epi32, _mm256_shuffle_ps, _mm256_unpackhi_ps,
    _mm256_unpacklo_ps,
};
use super::{Floats, Isa};
use crate::backend::Primitives;

impl Isa for Avx2 {
    #[inline]
    fn proof() -> Self {
        // SAFETY: only `Floats<Avx2>` and its kin call this, and they run only after detection.
        unsafe { Self::assume_supported() }
    }

    #[inline]
    fn even_products(lanes: Floats<Self>, factor: u32) -> Floats<Self> {
        must_cast(even_products(Self::proof(), must_cast(lanes), factor))
    }
}

impl Primitives for Floats<Avx2> {
    type Group<T> = [T; 8];

    #[inline]
    fn groups<T>(items: &[T]) -> &[[T; 8]] {
        items.as_chunks().0
    }

    #[inline]
    fn groups_mut<T>(items: &mut [T]) -> &mut [[T; 8]] {
        items.as_chunks_mut().0
    }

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
        must_cast(shuffle::<PICKS>(Avx2::proof(), must_cast(self), must_cast(rhs)))
    }

    #[inline]
    fn zip(self, rhs: Self) -> [Self; 2] {
        must_cast(zip(Avx2::proof(), must_cast(self), must_cast(rhs)))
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
    fn load_quads(floats: &[f32], stride: usize) -> Self {
        let low = f32x4::from_slice(Avx2::proof(), &floats[..4]);
        let high = f32x4::from_slice(Avx2::proof(), &floats[stride..stride + 4]);
        Self(low.combine(high))
    }

    #[inline]
    fn store_quads(self, floats: &mut [f32], stride: usize) {
        let (low, high) = self.0.split();
        low.store_slice(&mut floats[..4]);
        high.store_slice(&mut floats[stride..stride + 4]);
    }
}

kernel!(
    #[inline(always)]
    fn shuffle<const PICKS: i32>(_token: Avx2, a: __m256, b: __m256) -> __m256 {
        _mm256_shuffle_ps::<PICKS>(a, b)
    }
);

kernel!(
    #[inline(always)]
    fn zip(_token: Avx2, a: __m256, b: __m256) -> [__m256; 2] {
        [_mm256_unpacklo_ps(a, b), _mm256_unpackhi_ps(a, b)]
    }
);

kernel!(
    #[inline(always)]
    fn even_products(_token: Avx2, lanes: __m256i, factor: u32) -> __m256i {
        _mm256_mul_epu32(lanes, _mm256_set1_epi32(factor.cast_signed()))
    }
);
