//! Two vectors of eight lanes as one of sixteen.
//!
//! In a long formula each step waits for the last, and the CPU cannot see as far as the next group of
//! entities. A pair gives it a second chain of steps to fill those waits with.

use core::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Neg, Not, Shl, Shr, Sub};

use bytemuck::{Pod, Zeroable};

use super::{Avx2, Floats, assigning_operators};
use crate::backend::{Primitives, Sealed, grouping};
use crate::{IntLanes, LaneMask, Lanes};

/// The low half and the high half: of floats, of integers or of a mask.
#[derive(Clone, Copy, Debug)]
#[repr(transparent)]
pub(super) struct Pair<H>([H; 2]);

// SAFETY: this is a transparent wrapper of an array, which has no padding.
unsafe impl<H: Zeroable> Zeroable for Pair<H> {}
// SAFETY: as above.
unsafe impl<H: Pod> Pod for Pair<H> {}

type Half = Floats<Avx2>;
type Mask = Pair<<Half as Lanes>::Mask>;
type Ints = Pair<<Half as Lanes>::Bits>;

/// Evaluates a formula on the low halves of some pairs, and on their high halves.
macro_rules! halves {
    ($($half:ident = $pair:expr),+ => $formula:expr) => {{
        $(let Pair($half) = $pair;)+
        [{ $(let $half = $half[0];)+ $formula }, { $(let $half = $half[1];)+ $formula }]
    }};
}

macro_rules! operators {
    ($($trait:ident :: $method:ident),+) => {$(
        impl<H: Copy + $trait<Output = H>> $trait for Pair<H> {
            type Output = Self;
            #[cfg_attr(debug_assertions, inline)]
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn $method(self, rhs: Self) -> Self {
                Self(halves!(a = self, b = rhs => a.$method(b)))
            }
        }
    )+};
    (with $rhs:ty: $($trait:ident :: $method:ident),+) => {$(
        impl<H: Copy + $trait<$rhs, Output = H>> $trait<$rhs> for Pair<H> {
            type Output = Self;
            #[cfg_attr(debug_assertions, inline)]
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn $method(self, rhs: $rhs) -> Self {
                Self(halves!(a = self => a.$method(rhs)))
            }
        }
    )+};
    (alone: $($trait:ident :: $method:ident),+) => {$(
        impl<H: Copy + $trait<Output = H>> $trait for Pair<H> {
            type Output = Self;
            #[cfg_attr(debug_assertions, inline)]
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn $method(self) -> Self {
                Self(halves!(a = self => a.$method()))
            }
        }
    )+};
}

operators!(Add::add, Sub::sub, Mul::mul, Div::div, BitAnd::bitand, BitOr::bitor, BitXor::bitxor);
operators!(with f32: Add::add, Sub::sub, Mul::mul, Div::div);
operators!(with u32: Shl::shl, Shr::shr);
operators!(alone: Neg::neg, Not::not);
assigning_operators!([H] Pair<H>);

impl From<f32> for Pair<Half> {
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn from(value: f32) -> Self {
        Self([Half::from(value); 2])
    }
}

impl Lanes for Pair<Half> {
    type Mask = Mask;
    type Bits = Ints;

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn abs(self) -> Self {
        Self(halves!(a = self => a.abs()))
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn sqrt(self) -> Self {
        Self(halves!(a = self => a.sqrt()))
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn cmpeq(self, rhs: impl Into<Self>) -> Mask {
        Pair(halves!(a = self, b = rhs.into() => a.cmpeq(b)))
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn cmplt(self, rhs: impl Into<Self>) -> Mask {
        Pair(halves!(a = self, b = rhs.into() => a.cmplt(b)))
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn cmple(self, rhs: impl Into<Self>) -> Mask {
        Pair(halves!(a = self, b = rhs.into() => a.cmple(b)))
    }
}

grouping!(Pair<Half>, 16);

impl Primitives for Pair<Half> {
    const HAS_MASKED_MOVES: bool = Half::HAS_MASKED_MOVES;
    const FUSES: bool = Half::FUSES;
    const IS_PAIR: bool = true;

    #[inline(always)]
    fn out_of_line(work: impl FnOnce()) {
        Half::out_of_line(work);
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn lesser(self, rhs: Self) -> Self {
        Self(halves!(a = self, b = rhs => a.lesser(b)))
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn greater(self, rhs: Self) -> Self {
        Self(halves!(a = self, b = rhs => a.greater(b)))
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn rough_mul_add(self, factor: Self, term: Self) -> Self {
        Self(halves!(a = self, b = factor, c = term => a.rough_mul_add(b, c)))
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn shuffle<const PICKS: i32>(self, rhs: Self) -> Self {
        Self(halves!(a = self, b = rhs => a.shuffle::<PICKS>(b)))
    }

    #[inline(always)]
    fn zip(self, rhs: Self) -> [Self; 2] {
        let [low, high] = halves!(a = self, b = rhs => a.zip(b));
        [Self([low[0], high[0]]), Self([low[1], high[1]])]
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn truncated(self) -> Self {
        Self(halves!(a = self => a.truncated()))
    }

    #[inline(always)]
    fn crossed_product(self, factor: u32) -> [Self; 2] {
        let [low, high] = halves!(a = self => a.crossed_product(factor));
        [Self([low[0], high[0]]), Self([low[1], high[1]])]
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn load(floats: &[f32]) -> Self {
        Self::load_eights(floats, 8)
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn store(self, floats: &mut [f32]) {
        self.store_eights(floats, 8);
    }

    #[inline(always)]
    fn load_present(floats: &[f32], start: usize) -> Self {
        Self([Half::load_present(floats, start), Half::load_present(floats, start + 8)])
    }

    #[inline(always)]
    fn store_present(self, floats: &mut [f32], start: usize) {
        self.0[0].store_present(floats, start);
        self.0[1].store_present(floats, start + 8);
    }

    #[inline(always)]
    unsafe fn load_three(address: *const u8) -> wide::f32x4 {
        // SAFETY: the caller's promise.
        unsafe { Half::load_three(address) }
    }

    #[inline(always)]
    fn load_quads(floats: &[f32], stride: usize) -> Self {
        Self([Half::load_quads(floats, stride), Half::load_quads(&floats[2 * stride..], stride)])
    }

    #[inline(always)]
    fn store_quads(self, floats: &mut [f32], stride: usize) {
        self.0[0].store_quads(floats, stride);
        self.0[1].store_quads(&mut floats[2 * stride..], stride);
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn load_eights(floats: &[f32], stride: usize) -> Self {
        Self([Half::load(floats), Half::load(&floats[stride..])])
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn store_eights(self, floats: &mut [f32], stride: usize) {
        self.0[0].store(floats);
        self.0[1].store(&mut floats[stride..]);
    }
}

impl<H> Sealed for Pair<H> {}

impl LaneMask<Pair<Half>> for Mask {
    #[inline(always)]
    fn from_bitmask(bits: u32) -> Self {
        Self([LaneMask::from_bitmask(bits), LaneMask::from_bitmask(bits >> 8)])
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn bitmask(self) -> u32 {
        self.0[0].bitmask() | self.0[1].bitmask() << 8
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn any(self) -> bool {
        (self.0[0] | self.0[1]).any()
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn all(self) -> bool {
        (self.0[0] & self.0[1]).all()
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn select(self, if_true: impl Into<Pair<Half>>, if_false: impl Into<Pair<Half>>) -> Pair<Half> {
        Pair(halves!(mask = self, a = if_true.into(), b = if_false.into() => mask.select(a, b)))
    }
}

impl IntLanes<Pair<Half>> for Ints {
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn splat(value: u32) -> Self {
        Self([IntLanes::splat(value); 2])
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn cmpeq(self, rhs: Self) -> Mask {
        Pair(halves!(a = self, b = rhs => a.cmpeq(b)))
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn signed_to_float(self) -> Pair<Half> {
        Pair(halves!(a = self => a.signed_to_float()))
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn signed_cmplt(self, rhs: Self) -> Mask {
        Pair(halves!(a = self, b = rhs => a.signed_cmplt(b)))
    }
}
