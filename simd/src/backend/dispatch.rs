//! Choosing a backend, and running code on it.

use core::fmt;

use cfg_if::cfg_if;

use crate::{Backend, Lanes, f32x8};

cfg_if! {
    if #[cfg(target_feature = "sse2")] {
        /// The backend that `wide` compiles to on this target.
        const BASELINE: Backend = Backend::Sse2;
    } else if #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))] {
        const BASELINE: Backend = Backend::Neon;
    } else if #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))] {
        const BASELINE: Backend = Backend::Simd128;
    } else {
        const BASELINE: Backend = Backend::Scalar;
    }
}

cfg_if! {
    if #[cfg(target_feature = "sse2")] {
        pub use super::x86::Extension;
    } else {
        /// This target has nothing wider than its baseline.
        #[derive(Clone, Copy, Debug)]
        pub enum Extension {}

        impl Extension {
            fn detect(_: Backend) -> Option<Self> {
                None
            }

            fn backend(self) -> Backend {
                match self {}
            }

            /// It cannot be called.
            #[must_use]
            pub fn narrowest(self) -> Self {
                self
            }

            /// It cannot be called.
            pub fn run<T: Task>(self, _: &mut T) -> T::Output {
                match self {}
            }
        }
    }
}

/// How many lanes suit a [`Task`]. It changes no result.
#[derive(Clone, Copy, Debug)]
pub enum Width {
    /// As many as the backend has.
    Natural,
    /// AVX-512 leaves it to AVX2, whose shuffles are cheaper: for work that is mostly transposing.
    Eight,
    /// AVX2 takes two vectors at a time: for a very short loop, or one whose steps wait for each other.
    Sixteen,
}

/// Work that is written once for all lane types.
pub trait Task {
    /// What the work returns.
    type Output;

    /// How many lanes suit it, on a backend that has the choice.
    const WIDTH: Width = Width::Natural;

    /// Does the work. Mark it `#[inline(always)]`: only what is inlined into the dispatched
    /// function may use that function's instructions.
    fn run<L: Lanes>(&mut self) -> Self::Output;
}

/// A backend that this CPU is known to have.
#[derive(Clone, Copy, Debug)]
pub struct Dispatcher(Choice);

#[derive(Clone, Copy, Debug)]
enum Choice {
    Scalar,
    Baseline,
    Extension(Extension),
}

impl Dispatcher {
    /// Chooses the widest backend.
    #[must_use]
    pub fn detect() -> Self {
        let mut backends = Backend::ALL.iter().rev();
        backends.find_map(|&backend| Self::new(backend).ok()).unwrap_or(Self(Choice::Scalar))
    }

    /// Chooses `backend`.
    ///
    /// # Errors
    ///
    /// If this CPU lacks it.
    pub fn new(backend: Backend) -> Result<Self, UnsupportedBackend> {
        let choice = match backend {
            Backend::Scalar => Some(Choice::Scalar),
            _ if backend == BASELINE => Some(Choice::Baseline),
            _ => Extension::detect(backend).map(Choice::Extension),
        };
        choice.map(Self).ok_or(UnsupportedBackend { backend })
    }

    /// Returns the backend chosen.
    #[must_use]
    pub fn backend(self) -> Backend {
        match self.0 {
            Choice::Scalar => Backend::Scalar,
            Choice::Baseline => BASELINE,
            Choice::Extension(extension) => extension.backend(),
        }
    }

    /// Returns whether the backend has no lanes.
    #[inline(always)]
    #[must_use]
    pub fn is_scalar(self) -> bool {
        matches!(self.0, Choice::Scalar)
    }

    /// Returns the instructions beyond the baseline, if the backend has any.
    #[inline(always)]
    #[must_use]
    pub fn extension(self) -> Option<Extension> {
        if let Choice::Extension(extension) = self.0 { Some(extension) } else { None }
    }

    /// Runs `task` on this backend's lanes, or returns `None` if it is the scalar backend.
    #[inline]
    pub fn run<T: Task>(self, mut task: T) -> Option<T::Output> {
        match self.0 {
            Choice::Scalar => None,
            Choice::Baseline => Some(run_on_baseline(&mut task)),
            Choice::Extension(extension) => Some(extension.run(&mut task)),
        }
    }

    /// Runs a task that has no scalar form. The scalar backend gives it the baseline's lanes.
    #[inline]
    pub fn run_on_lanes<T: Task>(self, task: &mut T) -> T::Output {
        match self.0 {
            Choice::Scalar | Choice::Baseline => run_on_baseline(task),
            Choice::Extension(extension) => extension.run(task),
        }
    }
}

/// A function of its own, so that in an unoptimised build the extensions do not add its stack frame
/// to theirs.
#[inline]
fn run_on_baseline<T: Task>(task: &mut T) -> T::Output {
    task.run::<f32x8>()
}

/// The CPU lacks the [`Backend`] that was asked for.
///
/// ```
/// # use swathe_simd::Backend;
/// // No CPU has both, so asking for one of them gives this error.
/// assert!(!Backend::Neon.is_available() || !Backend::Sse2.is_available());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UnsupportedBackend {
    /// The backend that was asked for.
    pub backend: Backend,
}

impl fmt::Display for UnsupportedBackend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "this CPU lacks the {} backend; it has:", self.backend)?;
        Backend::available().try_for_each(|backend| write!(f, " {backend}"))
    }
}

impl core::error::Error for UnsupportedBackend {}
