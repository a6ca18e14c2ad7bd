//! AVX2 and AVX-512, chosen at run time, through `fearless_simd`.
//!
//! That crate passes a token around as proof that the CPU has the instructions. Here the lane type
//! is the proof instead: it is private, and only [`Extension::run`], which holds a real token, hands
//! it to any code. So formulas can write `L::splat(1.0)`, and packets can be `Pod`.

mod avx2;
mod avx512;
mod lanes;

use fearless_simd::{Avx2, Avx512, Level, Simd};

use self::lanes::Floats;
use crate::Backend;
use crate::backend::Task;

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
            Self::Avx2(token) => token.vectorize(
                #[inline(always)]
                || task.run::<Floats<Avx2>>(),
            ),
            Self::Avx512(token) => token.vectorize(
                #[inline(always)]
                || task.run::<Floats<Avx512>>(),
            ),
        }
    }
}

/// An instruction set whose token can be had from its type.
trait Isa: Simd {
    fn proof() -> Self;
    /// Multiplies the bits of each even lane by `factor`, into that lane and the next.
    fn even_products(lanes: Floats<Self>, factor: u32) -> Floats<Self>;
}

cfg_if::cfg_if! {
    if #[cfg(target_arch = "x86")] {
        use core::arch::x86 as arch;
    } else {
        use core::arch::x86_64 as arch;
    }
}
