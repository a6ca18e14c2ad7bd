//! The list of backends and their names.

use core::fmt;
use core::str::FromStr;

use super::Dispatcher;

/// A set of instructions that passes can run on. All of them give the same bits.
///
/// ```
/// # use swathe_simd::Backend;
/// assert_eq!("avx2".parse(), Ok(Backend::Avx2));
/// assert_eq!(Backend::Avx2.to_string(), "avx2");
/// assert_eq!(Backend::available().next(), Some(Backend::Scalar));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Backend {
    /// One entity at a time, on any CPU.
    Scalar,
    /// 128-bit x86 vectors, on every x86-64 CPU.
    Sse2,
    /// 256-bit x86 vectors, on CPUs of the x86-64-v3 level: Haswell, Zen and later.
    Avx2,
    /// 512-bit x86 vectors, with the extensions of Ice Lake and Zen 4. Earlier CPUs with AVX-512
    /// slow their clocks for it, and get [`Avx2`](Self::Avx2).
    Avx512,
    /// 128-bit Arm vectors, on every 64-bit Arm CPU.
    Neon,
    /// 128-bit WebAssembly vectors. A module cannot detect them, so it has them only if it is built
    /// with `-C target-feature=+simd128`.
    Simd128,
}

impl Backend {
    /// Every backend, whether or not this CPU has it. Those of one CPU go from narrow to wide.
    pub const ALL: &[Self] =
        &[Self::Scalar, Self::Sse2, Self::Avx2, Self::Avx512, Self::Neon, Self::Simd128];

    /// Returns the backends that this CPU has, from the narrowest to the widest.
    #[must_use]
    pub fn available() -> impl DoubleEndedIterator<Item = Self> + Clone {
        Self::ALL.iter().copied().filter(|backend| backend.is_available())
    }

    /// Returns whether this CPU has the backend.
    #[must_use]
    pub fn is_available(self) -> bool {
        Dispatcher::new(self).is_ok()
    }

    /// Returns the name that [`Display`](fmt::Display) writes and [`FromStr`] reads.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Scalar => "scalar",
            Self::Sse2 => "sse2",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
            Self::Neon => "neon",
            Self::Simd128 => "simd128",
        }
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Backend {
    type Err = ParseBackendError;

    /// Reads a name in either case, with or without a hyphen: `avx512` or `AVX-512`.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let letters =
            || text.bytes().filter(|&byte| byte != b'-').map(|byte| byte.to_ascii_lowercase());
        let mut backends = Self::ALL.iter().copied();
        backends.find(|backend| letters().eq(backend.name().bytes())).ok_or(ParseBackendError)
    }
}

/// The text names no [`Backend`].
///
/// ```
/// # use swathe_simd::Backend;
/// let error = "mmx".parse::<Backend>().unwrap_err();
/// assert!(error.to_string().contains("sse2"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseBackendError;

impl fmt::Display for ParseBackendError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("unknown backend; expected one of:")?;
        Backend::ALL.iter().try_for_each(|backend| write!(f, " {backend}"))
    }
}

impl core::error::Error for ParseBackendError {}
