//! What is particular to AVX-512.

use bytemuck::must_cast;
use fearless_simd::prelude::*;
use fearless_simd::{Avx512, f32x4, f32x8, kernel};

use super::arch::{
    __m512, __m512i, _mm512_mul_epu32, _mm512_permutex2var_ps, _mm512_set1_epi32,
    _mm512_shuffle_ps, _mm512_unpackhi_ps, _mm512_unpacklo_ps,
};
use super::{Floats, Isa};
use crate::backend::Primitives;

impl Isa for Avx512 {
    #[inline]
    fn proof() -> Self {
        // SAFETY: only `Floats<Avx512>` and its kin call this, and they run only after detection.
        unsafe { Self::assume_supported() }
    }

    #[inline]
    fn even_products(lanes: Floats<Self>, factor: u32) -> Floats<Self> {
        must_cast(even_products(Self::proof(), must_cast(lanes), factor))
    }
}

impl Primitives for Floats<Avx512> {
    type Group<T> = [T; 16];

    #[inline]
    fn groups<T>(items: &[T]) -> &[[T; 16]] {
        items.as_chunks().0
    }

    #[inline]
    fn groups_mut<T>(items: &mut [T]) -> &mut [[T; 16]] {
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
        must_cast(shuffle::<PICKS>(Avx512::proof(), must_cast(self), must_cast(rhs)))
    }

    #[inline]
    fn zip(self, rhs: Self) -> [Self; 2] {
        must_cast(zip(Avx512::proof(), must_cast(self), must_cast(rhs)))
    }

    #[inline]
    fn truncated(self) -> Self {
        self.truncated_bits()
    }

    #[inline]
    fn crossed_product(self, factor: u32) -> [Self; 2] {
        self.product_by_halves(factor)
    }

    #[inline(always)]
    fn load_quads(floats: &[f32], stride: usize) -> Self {
        let quad =
            |index: usize| f32x4::from_slice(Avx512::proof(), &floats[index * stride..][..4]);
        Self(quad(0).combine(quad(1)).combine(quad(2).combine(quad(3))))
    }

    #[inline(always)]
    fn store_quads(self, floats: &mut [f32], stride: usize) {
        let (low, high) = self.0.split();
        let ((first, second), (third, fourth)) = (low.split(), high.split());
        first.store_slice(&mut floats[..4]);
        second.store_slice(&mut floats[stride..][..4]);
        third.store_slice(&mut floats[2 * stride..][..4]);
        fourth.store_slice(&mut floats[3 * stride..][..4]);
    }

    #[inline]
    fn load_eights(floats: &[f32], stride: usize) -> Self {
        let low = f32x8::from_slice(Avx512::proof(), &floats[..8]);
        let high = f32x8::from_slice(Avx512::proof(), &floats[stride..stride + 8]);
        Self(low.combine(high))
    }

    #[inline]
    fn store_eights(self, floats: &mut [f32], stride: usize) {
        let (low, high) = self.0.split();
        low.store_slice(&mut floats[..8]);
        high.store_slice(&mut floats[stride..stride + 8]);
    }

    #[inline(always)]
    fn load_triples(floats: &[f32]) -> [Self; 3] {
        let rows = [Self::load(floats), Self::load(&floats[16..]), Self::load(&floats[32..])];
        must_cast(reorder(Avx512::proof(), must_cast(rows), &TO_COLUMNS))
    }

    #[inline(always)]
    fn store_triples(columns: [Self; 3], floats: &mut [f32]) {
        let rows: [Self; 3] = must_cast(reorder(Avx512::proof(), must_cast(columns), &TO_ROWS));
        rows[0].store(floats);
        rows[1].store(&mut floats[16..]);
        rows[2].store(&mut floats[32..]);
    }
}

const TO_COLUMNS: Reordering = Reordering::transpose(16, 3);
const TO_ROWS: Reordering = Reordering::transpose(3, 16);

/// A new order for the 48 lanes of three vectors. Each result takes two permutes: the first draws
/// on the first two vectors, and the second adds lanes of the third.
struct Reordering {
    first: [[u32; 16]; 3],
    second: [[u32; 16]; 3],
}

impl Reordering {
    /// Transposes a table that is stored row by row.
    const fn transpose(rows: usize, columns: usize) -> Self {
        let mut plan = Self { first: [[0; 16]; 3], second: [[0; 16]; 3] };
        let mut target = 0;
        while target < 48 {
            let source = (target % rows * columns + target / rows) as u32;
            let (vector, lane) = (target / 16, target % 16);
            plan.first[vector][lane] = source % 32;
            plan.second[vector][lane] = if source < 32 { lane as u32 } else { source - 16 };
            target += 1;
        }
        plan
    }
}

kernel!(
    #[inline(always)]
    fn reorder(_token: Avx512, vectors: [__m512; 3], plan: &Reordering) -> [__m512; 3] {
        let [a, b, c] = vectors;
        let draw = |index: usize| {
            let partial = _mm512_permutex2var_ps(a, must_cast(plan.first[index]), b);
            _mm512_permutex2var_ps(partial, must_cast(plan.second[index]), c)
        };
        [draw(0), draw(1), draw(2)]
    }
);

kernel!(
    #[inline(always)]
    fn shuffle<const PICKS: i32>(_token: Avx512, a: __m512, b: __m512) -> __m512 {
        _mm512_shuffle_ps::<PICKS>(a, b)
    }
);

kernel!(
    #[inline(always)]
    fn zip(_token: Avx512, a: __m512, b: __m512) -> [__m512; 2] {
        [_mm512_unpacklo_ps(a, b), _mm512_unpackhi_ps(a, b)]
    }
);

kernel!(
    #[inline(always)]
    fn even_products(_token: Avx512, lanes: __m512i, factor: u32) -> __m512i {
        _mm512_mul_epu32(lanes, _mm512_set1_epi32(factor.cast_signed()))
    }
);
