//! The primitives of two registers.

use bytemuck::must_cast;
use wide::{f32x4, f32x8};

use super::four::shuffle_quad;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
use crate::backend::neon;
use crate::backend::{Primitives, read, write};

impl Primitives for f32x8 {
    const HAS_MASKED_MOVES: bool = false;
    const FUSES: bool = f32x4::FUSES;
    const IS_PAIR: bool = true;

    #[inline(never)]
    fn out_of_line(work: impl FnOnce()) {
        work();
    }

    #[inline]
    fn lesser(self, rhs: Self) -> Self {
        let ([a, b], [c, d]) = (quads(self), quads(rhs));
        must_cast([a.lesser(c), b.lesser(d)])
    }

    #[inline]
    fn greater(self, rhs: Self) -> Self {
        let ([a, b], [c, d]) = (quads(self), quads(rhs));
        must_cast([a.greater(c), b.greater(d)])
    }

    #[inline]
    fn rough_mul_add(self, factor: Self, term: Self) -> Self {
        if Self::FUSES { self.mul_add(factor, term) } else { self * factor + term }
    }

    #[inline]
    fn shuffle<const PICKS: i32>(self, rhs: Self) -> Self {
        let ([a, b], [c, d]) = (quads(self), quads(rhs));
        must_cast([shuffle_quad::<PICKS>(a, c), shuffle_quad::<PICKS>(b, d)])
    }

    #[inline]
    fn zip(self, rhs: Self) -> [Self; 2] {
        let ([a, b], [c, d]) = (quads(self), quads(rhs));
        [
            must_cast([a.interleave_low(c), b.interleave_low(d)]),
            must_cast([a.interleave_high(c), b.interleave_high(d)]),
        ]
    }

    #[inline]
    fn truncated(self) -> Self {
        must_cast(self.fast_trunc_int())
    }

    #[inline]
    fn crossed_product(self, factor: u32) -> [Self; 2] {
        let [first, second] = quads(self);
        let (first, second) = (first.crossed_product(factor), second.crossed_product(factor));
        [must_cast([first[0], second[0]]), must_cast([first[1], second[1]])]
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
    fn load_present(floats: &[f32], start: usize) -> Self {
        must_cast([f32x4::load_present(floats, start), f32x4::load_present(floats, start + 4)])
    }

    #[inline]
    fn store_present(self, floats: &mut [f32], start: usize) {
        let [low, high] = quads(self);
        low.store_present(floats, start);
        high.store_present(floats, start + 4);
    }

    #[inline]
    fn load_quads(floats: &[f32], stride: usize) -> Self {
        must_cast([read::<4, f32x4>(floats), read::<4, f32x4>(&floats[stride..])])
    }

    #[inline]
    fn store_quads(self, floats: &mut [f32], stride: usize) {
        let [low, high] = quads(self);
        write::<4, _>(low, floats);
        write::<4, _>(high, &mut floats[stride..]);
    }

    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    #[inline(always)]
    fn load_triples(floats: &[f32]) -> [Self; 3] {
        let ([x0, y0, z0], [x1, y1, z1]) =
            (neon::load_triples(floats), neon::load_triples(&floats[12..]));
        must_cast([x0, x1, y0, y1, z0, z1])
    }

    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    #[inline(always)]
    fn store_triples(columns: [Self; 3], floats: &mut [f32]) {
        let [x0, x1, y0, y1, z0, z1]: [f32x4; 6] = must_cast(columns);
        neon::store_triples([x0, y0, z0], floats);
        neon::store_triples([x1, y1, z1], &mut floats[12..]);
    }
}

#[inline]
pub(super) fn quads(lanes: f32x8) -> [f32x4; 2] {
    must_cast(lanes)
}
