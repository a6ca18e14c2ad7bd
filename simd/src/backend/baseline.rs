//! The vectors that every CPU of the target has: SSE2, NEON or simd128, through `wide`.
//!
//! Eight lanes are two registers here, which gives the CPU two independent chains to overlap.

use core::fmt;
use core::ops::{BitAnd, BitOr, BitXor, Not};

use bytemuck::must_cast;
use cfg_if::cfg_if;
use wide::{f32x4, f32x8, u32x4, u32x8};

#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
use super::neon;
use super::{Primitives, Sealed, grouping, picks, read, write};
use crate::{IntLanes, LaneMask, Lanes};

/// A `bool` for each lane of an [`f32x8`]. Its methods are those of [`LaneMask`].
///
/// ```
/// # use swathe_simd::{LaneMask, Maskx8};
/// let (near, lit) = (Maskx8::from_bitmask(0b0110), Maskx8::from_bitmask(0b0011));
/// assert_eq!((near & !lit).bitmask(), 0b0100);
/// ```
#[derive(Clone, Copy)]
pub struct Maskx8(f32x8);

impl Lanes for f32x8 {
    type Mask = Maskx8;
    type Bits = u32x8;

    #[inline]
    fn abs(self) -> Self {
        Self::abs(self)
    }

    #[inline]
    fn sqrt(self) -> Self {
        Self::sqrt(self)
    }

    #[inline]
    fn cmpeq(self, rhs: impl Into<Self>) -> Maskx8 {
        Maskx8(self.simd_eq(rhs.into()))
    }

    #[inline]
    fn cmplt(self, rhs: impl Into<Self>) -> Maskx8 {
        Maskx8(self.simd_lt(rhs.into()))
    }

    #[inline]
    fn cmple(self, rhs: impl Into<Self>) -> Maskx8 {
        Maskx8(self.simd_le(rhs.into()))
    }
}

grouping!(f32x8, 8);

impl Primitives for f32x8 {
    const HAS_MASKED_MOVES: bool = false;
    const FUSES: bool = cfg!(all(target_arch = "aarch64", target_feature = "neon"));

    #[inline(never)]
    fn out_of_line(work: impl FnOnce()) {
        work();
    }

    #[inline]
    fn lesser(self, rhs: Self) -> Self {
        let ([a, b], [c, d]) = (quads(self), quads(rhs));
        must_cast([lesser_quad(a, c), lesser_quad(b, d)])
    }

    #[inline]
    fn greater(self, rhs: Self) -> Self {
        let ([a, b], [c, d]) = (quads(self), quads(rhs));
        must_cast([greater_quad(a, c), greater_quad(b, d)])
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
        let (first, second) =
            (crossed_quad_product(first, factor), crossed_quad_product(second, factor));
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
        let quad = |start: usize| load_short_quad(floats.get(start..).unwrap_or_default());
        must_cast([quad(start), quad(start + 4)])
    }

    #[inline]
    fn store_present(self, floats: &mut [f32], start: usize) {
        let [low, high] = quads(self);
        store_short_quad(low, floats.get_mut(start..).unwrap_or_default());
        store_short_quad(high, floats.get_mut(start + 4..).unwrap_or_default());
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

/// Defines the minimum or the maximum of quads. `wide` leaves its own open on a tie or a NaN, while
/// SSE defines its instructions as this very comparison and select.
macro_rules! extreme {
    ($name:ident, $instruction:ident, $compare:ident) => {
        #[inline]
        fn $name(a: f32x4, b: f32x4) -> f32x4 {
            cfg_if! {
                if #[cfg(target_arch = "x86_64")] {
                    // SAFETY: every x86-64 CPU has SSE.
                    must_cast(unsafe { core::arch::x86_64::$instruction(must_cast(a), must_cast(b)) })
                } else {
                    a.$compare(b).select(a, b)
                }
            }
        }
    };
}

extreme!(lesser_quad, _mm_min_ps, simd_lt);
extreme!(greater_quad, _mm_max_ps, simd_gt);

/// Hides from the optimiser where a quad came from. Otherwise it sees through a transposition to the
/// single floats that are wanted, and moves each by itself.
#[inline]
pub(crate) fn opaque(quad: f32x4) -> f32x4 {
    cfg_if! {
        if #[cfg(target_arch = "x86_64")] {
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

/// Loads up to four floats, with zeros after them.
#[inline]
fn load_short_quad(floats: &[f32]) -> f32x4 {
    f32x4::from_array(match *floats {
        [] => [0.0; 4],
        [x] => [x, 0.0, 0.0, 0.0],
        [x, y] => [x, y, 0.0, 0.0],
        [x, y, z] => [x, y, z, 0.0],
        [x, y, z, w, ..] => [x, y, z, w],
    })
}

/// The inverse of [`load_short_quad`].
#[inline]
pub(super) fn store_short_quad(quad: f32x4, floats: &mut [f32]) {
    let lanes = quad.to_array();
    match floats {
        [] => {}
        [x] => *x = lanes[0],
        [x, y] => [*x, *y] = [lanes[0], lanes[1]],
        [x, y, z] => [*x, *y, *z] = [lanes[0], lanes[1], lanes[2]],
        _ => write::<4, _>(quad, floats),
    }
}

#[inline]
fn quads(lanes: f32x8) -> [f32x4; 2] {
    must_cast(lanes)
}

/// `wide` has no shuffle of two vectors.
#[inline]
pub(crate) fn shuffle_quad<const PICKS: i32>(low: f32x4, high: f32x4) -> f32x4 {
    cfg_if! {
        if #[cfg(target_arch = "x86_64")] {
            // SAFETY: every x86-64 CPU has SSE.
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
        if #[cfg(target_arch = "x86_64")] {
            let even_products = |quad: f32x4| -> f32x4 {
                // SAFETY: every x86-64 CPU has SSE2.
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

impl Sealed for Maskx8 {}

impl LaneMask<f32x8> for Maskx8 {
    #[inline]
    fn from_bitmask(bits: u32) -> Self {
        let lane_bits = u32x8::from_array([1, 2, 4, 8, 16, 32, 64, 128]);
        (u32x8::splat(bits) & lane_bits).cmpeq(lane_bits)
    }

    #[inline]
    fn bitmask(self) -> u32 {
        self.0.to_bitmask()
    }

    #[inline]
    fn any(self) -> bool {
        let [low, high] = quads(self.0);
        #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
        let low = super::neon::apart(low);
        (low | high).any()
    }

    #[inline]
    fn all(self) -> bool {
        let [low, high] = quads(self.0);
        #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
        let low = super::neon::apart(low);
        (low & high).all()
    }

    #[inline]
    fn select(self, if_true: impl Into<f32x8>, if_false: impl Into<f32x8>) -> f32x8 {
        self.0.select(if_true.into(), if_false.into())
    }
}

macro_rules! mask_operator {
    ($trait:ident :: $method:ident, $assign_trait:ident :: $assign:ident) => {
        impl $trait for Maskx8 {
            type Output = Self;
            #[inline]
            fn $method(self, rhs: Self) -> Self {
                Self(self.0.$method(rhs.0))
            }
        }

        impl core::ops::$assign_trait for Maskx8 {
            #[inline]
            fn $assign(&mut self, rhs: Self) {
                *self = self.$method(rhs);
            }
        }
    };
}

mask_operator!(BitAnd::bitand, BitAndAssign::bitand_assign);
mask_operator!(BitOr::bitor, BitOrAssign::bitor_assign);
mask_operator!(BitXor::bitxor, BitXorAssign::bitxor_assign);

impl Not for Maskx8 {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl fmt::Debug for Maskx8 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.0.to_array().map(f32::is_sign_negative)).finish()
    }
}

impl Sealed for u32x8 {}

impl IntLanes<f32x8> for u32x8 {
    #[inline]
    fn splat(value: u32) -> Self {
        Self::splat(value)
    }

    #[inline]
    fn cmpeq(self, rhs: Self) -> Maskx8 {
        Maskx8(must_cast(self.simd_eq(rhs)))
    }

    #[inline]
    fn signed_to_float(self) -> f32x8 {
        f32x8::from_i32x8(self.cast_signed())
    }

    #[inline]
    fn signed_cmplt(self, rhs: Self) -> Maskx8 {
        Maskx8(must_cast(self.cast_signed().simd_lt(rhs.cast_signed())))
    }
}
