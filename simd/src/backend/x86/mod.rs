//! AVX2 and AVX-512, chosen at run time.
//!
//! The lane types here are private, and only [`Extension::run`] hands one to any code, after
//! detection. So code that has such a type runs on a CPU with its instructions. That is what makes
//! each intrinsic safe to call, with no token to thread through the formulas.

mod assign;
mod avx2;
mod avx512;
mod lanes;
mod pair;
mod riffle;

use core::ops::{BitAnd, BitOr, BitXor, Not};

use bytemuck::Pod;

use self::assign::assigning_operators;
use self::avx2::Avx2;
use self::avx512::Avx512;
use self::lanes::{Floats, Ints};
use self::pair::Pair;
use crate::backend::{Task, Width};
use crate::{Backend, Lanes};

/// Instructions beyond the baseline that this CPU has: only `detect` makes one.
#[derive(Clone, Copy, Debug)]
pub struct Extension {
    has_avx512: bool,
}

cfg_if::cfg_if! {
    if #[cfg(feature = "std")] {
        use std::is_x86_feature_detected as has_feature;
    } else {
        /// Without `std` nothing is detected, and the build's own features decide.
        macro_rules! has_feature {
            ($feature:tt) => { cfg!(target_feature = $feature) };
        }
    }
}

/// Declares the functions that are compiled with some features, and the test for just those.
macro_rules! extension {
    ($run:ident, $call:ident, $is_present:ident: $($feature:tt),+) => {
        #[inline]
        $(#[target_feature(enable = $feature)])+
        fn $run<T: Task, L: Lanes>(task: &mut T) -> T::Output {
            align_stack();
            task.run::<L>()
        }

        #[inline(never)]
        $(#[target_feature(enable = $feature)])+
        fn $call(work: impl FnOnce()) {
            work();
        }

        fn $is_present() -> bool {
            $(has_feature!($feature))&&+
        }
    };
}

extension!(run_on_avx2, call_on_avx2, has_avx2: "avx2", "fma", "bmi1", "bmi2", "lzcnt", "popcnt");
// VBMI2 came with Ice Lake. Earlier CPUs slow their clocks for AVX-512.
extension!(run_on_avx512, call_on_avx512, has_avx512:
    "avx2", "fma", "bmi1", "bmi2", "lzcnt", "popcnt",
    "avx512f", "avx512vl", "avx512dq", "avx512bw", "avx512vbmi2"
);

impl Extension {
    pub(super) fn detect(backend: Backend) -> Option<Self> {
        match backend {
            Backend::Avx2 if has_avx2() => Some(Self { has_avx512: false }),
            Backend::Avx512 if has_avx512() => Some(Self { has_avx512: true }),
            _ => None,
        }
    }

    pub(super) fn backend(self) -> Backend {
        if self.has_avx512 { Backend::Avx512 } else { Backend::Avx2 }
    }

    /// Returns AVX2, which every extension includes.
    #[inline(always)]
    #[must_use]
    pub fn narrowest(self) -> Self {
        Self { has_avx512: false }
    }

    /// Runs `task` on its lanes.
    #[inline]
    #[expect(
        clippy::collapsible_if,
        reason = "only a constant condition keeps the other loop from being compiled"
    )]
    pub fn run<T: Task>(self, task: &mut T) -> T::Output {
        // SAFETY: `detect` found the features of AVX2, and those of AVX-512 if the flag is set.
        unsafe {
            if const { !matches!(T::WIDTH, Width::Eight) } {
                if self.has_avx512 {
                    return run_on_avx512::<T, Floats<Avx512>>(task);
                }
            }
            if const { matches!(T::WIDTH, Width::Sixteen) } {
                run_on_avx2::<T, Pair<Floats<Avx2>>>(task)
            } else {
                run_on_avx2::<T, Floats<Avx2>>(task)
            }
        }
    }
}

/// Makes the caller's stack frame start on a cache line.
///
/// Otherwise LLVM spills vectors at any multiple of 16 bytes. Those that straddle two lines can
/// double a loop's time, in some runs of a program and not in others.
#[inline(always)]
fn align_stack() {
    #[repr(align(64))]
    struct Line(#[expect(dead_code)] u8);

    core::hint::black_box(&mut Line(0));
}

/// The instructions of an extension that [`lanes`] builds the lane traits from.
trait Isa: Copy + Send + Sync + 'static {
    /// One vector, of floats or of integers.
    type Register: Pod + Send + Sync;
    /// What a comparison gives.
    type Bools: Copy
        + Not<Output = Self::Bools>
        + BitAnd<Output = Self::Bools>
        + BitOr<Output = Self::Bools>
        + BitXor<Output = Self::Bools>;

    fn splat(value: f32) -> Floats<Self>;
    fn add(a: Floats<Self>, b: Floats<Self>) -> Floats<Self>;
    fn sub(a: Floats<Self>, b: Floats<Self>) -> Floats<Self>;
    fn mul(a: Floats<Self>, b: Floats<Self>) -> Floats<Self>;
    fn div(a: Floats<Self>, b: Floats<Self>) -> Floats<Self>;
    fn sqrt(a: Floats<Self>) -> Floats<Self>;

    fn splat_int(value: u32) -> Ints<Self>;
    fn add_ints(a: Ints<Self>, b: Ints<Self>) -> Ints<Self>;
    fn sub_ints(a: Ints<Self>, b: Ints<Self>) -> Ints<Self>;
    fn mul_ints(a: Ints<Self>, b: Ints<Self>) -> Ints<Self>;
    fn and(a: Ints<Self>, b: Ints<Self>) -> Ints<Self>;
    fn or(a: Ints<Self>, b: Ints<Self>) -> Ints<Self>;
    fn xor(a: Ints<Self>, b: Ints<Self>) -> Ints<Self>;
    fn shift_left(a: Ints<Self>, counts: Ints<Self>) -> Ints<Self>;
    fn shift_right(a: Ints<Self>, counts: Ints<Self>) -> Ints<Self>;
    fn signed_to_float(a: Ints<Self>) -> Floats<Self>;
    /// Multiplies the bits of each even lane by its factor, into that lane and the next.
    fn even_products(a: Floats<Self>, factors: Ints<Self>) -> Floats<Self>;

    /// Compares by one of the `_CMP_` predicates.
    fn compare<const PREDICATE: i32>(a: Floats<Self>, b: Floats<Self>) -> Self::Bools;
    fn equal_ints(a: Ints<Self>, b: Ints<Self>) -> Self::Bools;
    fn greater_signed_ints(a: Ints<Self>, b: Ints<Self>) -> Self::Bools;
    fn select(mask: Self::Bools, if_true: Floats<Self>, if_false: Floats<Self>) -> Floats<Self>;
    fn to_bitmask(mask: Self::Bools) -> u32;
    fn from_bitmask(bits: u32) -> Self::Bools;
}

/// Calls an intrinsic that touches no memory, on values of any types of the right sizes.
macro_rules! intrinsic {
    ($name:ident $(<$constant:tt>)? ($($argument:ident),+)) => {
        // SAFETY: only the lane types' own code comes here: see the module's docs.
        bytemuck::must_cast(unsafe {
            $crate::backend::x86::arch::$name $(::<$constant>)? ($(bytemuck::must_cast($argument)),+)
        })
    };
}

/// Defines functions that are one intrinsic each.
macro_rules! instructions {
    ($($name:ident($($argument:ident: $type:ty),+) -> $result:ty = $intrinsic:ident;)+) => {$(
        #[cfg_attr(debug_assertions, inline)]
        #[cfg_attr(not(debug_assertions), inline(always))]
        fn $name($($argument: $type),+) -> $result {
            intrinsic!($intrinsic($($argument),+))
        }
    )+};
}

use instructions;
use intrinsic;

cfg_if::cfg_if! {
    if #[cfg(target_arch = "x86")] {
        use core::arch::x86 as arch;
    } else {
        use core::arch::x86_64 as arch;
    }
}
