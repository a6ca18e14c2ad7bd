//! The primitives of one register.

use bytemuck::must_cast;
use cfg_if::cfg_if;
use wide::{f32x4, u32x4};

#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
use crate::backend::neon;
use crate::backend::{Primitives, picks, read, write};

/// Defines the minimum or the maximum. `wide` leaves its own open on a tie or a NaN, while SSE
/// defines its instructions as this very comparison and select.
macro_rules! extreme {
    ($name:ident, $instruction:ident, $compare:ident) => {
        #[inline]
        fn $name(self, rhs: Self) -> Self {
            cfg_if! {
                if #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))] {
                    // SAFETY: the target has SSE2.
                    must_cast(unsafe { core::arch::x86_64::$instruction(must_cast(self), must_cast(rhs)) })
                } else {
                    self.$compare(rhs).select(self, rhs)
                }
            }
        }
    };
}

impl Primitives for f32x4 {
    const HAS_MASKED_MOVES: bool = false;
    const FUSES: bool = cfg!(all(target_arch = "aarch64", target_feature = "neon"));

    #[inline(never)]
    fn out_of_line(work: impl FnOnce()) {
        work();
    }

    extreme!(lesser, _mm_min_ps, simd_lt);
    extreme!(greater, _mm_max_ps, simd_gt);

    #[inline]
    fn rough_mul_add(self, factor: Self, term: Self) -> Self {
        if Self::FUSES { self.mul_add(factor, term) } else { self * factor + term }
    }

    #[inline]
    fn shuffle<const PICKS: i32>(self, rhs: Self) -> Self {
        shuffle_quad::<PICKS>(self, rhs)
    }

    #[inline]
    fn zip(self, rhs: Self) -> [Self; 2] {
        [self.interleave_low(rhs), self.interleave_high(rhs)]
    }

    #[inline]
    fn truncated(self) -> Self {
        must_cast(self.fast_trunc_int())
    }

    #[inline]
    fn crossed_product(self, factor: u32) -> [Self; 2] {
        crossed_quad_product(self, factor)
    }

    #[inline]
    fn load(floats: &[f32]) -> Self {
        read::<4, _>(floats)
    }

    #[inline]
    fn store(self, floats: &mut [f32]) {
        write::<4, _>(self, floats);
    }

    #[inline]
    fn load_present(floats: &[f32], start: usize) -> Self {
        Self::from_array(match *floats.get(start..).unwrap_or_default() {
            [] => [0.0; 4],
            [x] => [x, 0.0, 0.0, 0.0],
            [x, y] => [x, y, 0.0, 0.0],
            [x, y, z] => [x, y, z, 0.0],
            [x, y, z, w, ..] => [x, y, z, w],
        })
    }

    #[inline]
    fn store_present(self, floats: &mut [f32], start: usize) {
        let lanes = self.to_array();
        match floats.get_mut(start..).unwrap_or_default() {
            [] => {}
            [x] => *x = lanes[0],
            [x, y] => [*x, *y] = [lanes[0], lanes[1]],
            [x, y, z] => [*x, *y, *z] = [lanes[0], lanes[1], lanes[2]],
            room => self.store(room),
        }
    }

    #[inline]
    fn load_quads(floats: &[f32], _: usize) -> Self {
        Self::load(floats)
    }

    #[inline]
    fn store_quads(self, floats: &mut [f32], _: usize) {
        self.store(floats);
    }

    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    #[inline(always)]
    fn load_triples(floats: &[f32]) -> [Self; 3] {
        neon::load_triples(floats)
    }

    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    #[inline(always)]
    fn store_triples(columns: [Self; 3], floats: &mut [f32]) {
        neon::store_triples(columns, floats);
    }
}

/// Hides from the optimiser where a quad came from. Otherwise it sees through a transposition to the
/// single floats that are wanted, and moves each by itself.
#[inline]
pub(crate) fn opaque(quad: f32x4) -> f32x4 {
    cfg_if! {
        if #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))] {
            let mut register: core::arch::x86_64::__m128 = must_cast(quad);
            // SAFETY: it is only a comment.
            unsafe {
                core::arch::asm!("/* {} */", inout(xmm_reg) register, options(pure, nomem, nostack, preserves_flags));
            }
            must_cast(register)
        } else {
            quad
        }
    }
}

/// `wide` has no shuffle of two vectors.
#[inline]
pub(crate) fn shuffle_quad<const PICKS: i32>(low: f32x4, high: f32x4) -> f32x4 {
    cfg_if! {
        if #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))] {
            // SAFETY: the target has SSE2.
            must_cast(unsafe { core::arch::x86_64::_mm_shuffle_ps::<PICKS>(must_cast(low), must_cast(high)) })
        } else {
            let pick = |quad: f32x4, slot: i32| quad.to_array()[(PICKS >> (2 * slot) & 3) as usize];
            f32x4::from_array([pick(low, 0), pick(low, 1), pick(high, 2), pick(high, 3)])
        }
    }
}

/// `wide` multiplies one lane at a time unless the build has SSE4.1.
#[inline]
fn crossed_quad_product(quad: f32x4, factor: u32) -> [f32x4; 2] {
    let factor = u32x4::splat(factor);
    cfg_if! {
        if #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))] {
            let even_products = |quad: f32x4| -> f32x4 {
                // SAFETY: the target has SSE2.
                must_cast(unsafe { core::arch::x86_64::_mm_mul_epu32(must_cast(quad), must_cast(factor)) })
            };
            let even = even_products(quad);
            let odd = even_products(shuffle_quad::<{ picks(1, 1, 3, 3) }>(quad, quad));
            [shuffle_quad::<{ picks(0, 2, 0, 2) }>(even, odd), shuffle_quad::<{ picks(1, 3, 1, 3) }>(even, odd)]
        } else {
            let cross = |half: u32x4| shuffle_quad::<{ picks(0, 2, 1, 3) }>(must_cast(half), must_cast(half));
            let (low, high) = must_cast::<_, u32x4>(quad).mul_keep_low_high(factor);
            [cross(low), cross(high)]
        }
    }
}
