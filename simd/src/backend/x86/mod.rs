//! AVX2 and AVX-512, chosen at run time, through `fearless_simd`.
//!
//! That crate passes a token around as proof that the CPU has the instructions. Here the lane type
//! is the proof instead: it is private, and only [`Extension::run`], which holds a real token, hands
//! it to any code. So formulas can write `L::splat(1.0)`, and packets can be `Pod`.

mod assign;
mod avx2;
mod avx512;
mod lanes;
mod pair;
mod riffle;

use core::ops::{BitAnd, BitOr, BitXor, Not};

use fearless_simd::{Avx2, Avx512, Level, Simd};

use self::assign::assigning_operators;
use self::lanes::{Floats, Ints};
use self::pair::Pair;
use crate::backend::{Task, Width};
use crate::{Backend, Lanes};

/// Instructions beyond the baseline, with the proof that this CPU has them.
#[derive(Clone, Copy, Debug)]
pub(super) enum Extension {
    Avx2(Avx2),
    Avx512(Avx512),
}

impl Extension {
    pub(super) fn detect(backend: Backend) -> Option<Self> {
        // Without `std` nothing is detected, and the build's own features decide.
        let level = Level::try_detect().unwrap_or(Level::baseline());
        match backend {
            Backend::Avx2 => level.as_avx2().map(Self::Avx2),
            Backend::Avx512 => level.as_avx512().map(Self::Avx512),
            _ => None,
        }
    }

    pub(super) fn backend(self) -> Backend {
        match self {
            Self::Avx2(_) => Backend::Avx2,
            Self::Avx512(_) => Backend::Avx512,
        }
    }

    #[inline]
    pub(super) fn run<T: Task>(self, task: &mut T) -> T::Output {
        match self {
            Self::Avx512(token) if const { !matches!(T::WIDTH, Width::Eight) } => token.vectorize(
                #[inline(always)]
                || run_aligned::<T, Floats<Avx512>>(task),
            ),
            // Either token proves AVX2.
            _ => Avx2::proof().vectorize(
                #[inline(always)]
                || match const { matches!(T::WIDTH, Width::Sixteen) } {
                    true => run_aligned::<T, Pair<Floats<Avx2>>>(task),
                    false => run_aligned::<T, Floats<Avx2>>(task),
                },
            ),
        }
    }
}

/// Runs a task in a stack frame that starts on a cache line.
///
/// Otherwise LLVM spills vectors at any multiple of 16 bytes. Those that straddle two lines can
/// double a loop's time, in some runs of a program and not in others.
#[inline(always)]
fn run_aligned<T: Task, L: Lanes>(task: &mut T) -> T::Output {
    #[repr(align(64))]
    struct Line(#[expect(dead_code)] u8);

    core::hint::black_box(&mut Line(0));
    task.run::<L>()
}

/// An instruction set whose token can be had from its type.
///
/// Masks use its instructions directly. `fearless_simd` passes its own through arrays, which under
/// debug assertions keeps them out of registers.
trait Isa: Simd {
    /// What a comparison gives.
    type Bools: Copy
        + Not<Output = Self::Bools>
        + BitAnd<Output = Self::Bools>
        + BitOr<Output = Self::Bools>
        + BitXor<Output = Self::Bools>;

    fn proof() -> Self;

    /// Compares by one of the `_CMP_` predicates.
    fn compare<const PREDICATE: i32>(a: Floats<Self>, b: Floats<Self>) -> Self::Bools;
    fn equal_ints(a: Ints<Self>, b: Ints<Self>) -> Self::Bools;
    fn greater_signed_ints(a: Ints<Self>, b: Ints<Self>) -> Self::Bools;
    fn select(mask: Self::Bools, if_true: Floats<Self>, if_false: Floats<Self>) -> Floats<Self>;
    fn to_bitmask(mask: Self::Bools) -> u32;
    fn from_bitmask(bits: u32) -> Self::Bools;

    /// Multiplies the bits of each even lane by `factor`, into that lane and the next.
    fn even_products(lanes: Floats<Self>, factor: u32) -> Floats<Self>;
}

/// Calls an intrinsic on vectors of any type of the right size.
macro_rules! intrinsic {
    ($isa:ident, $name:ident $(<$constant:ident>)? ($($argument:ident: $type:ty),+) -> $result:ty) => {{
        fearless_simd::kernel!(
            #[inline(always)]
            fn call $(<const $constant: i32>)? (_token: $isa, $($argument: $type),+) -> $result {
                $crate::backend::x86::arch::$name $(::<$constant>)? ($($argument),+)
            }
        );
        bytemuck::must_cast(call $(::<$constant>)? ($isa::proof(), $(bytemuck::must_cast($argument)),+))
    }};
}

use intrinsic;

cfg_if::cfg_if! {
    if #[cfg(target_arch = "x86")] {
        use core::arch::x86 as arch;
    } else {
        use core::arch::x86_64 as arch;
    }
}
