//! How this copy of the library was built.

/// How this copy of the library was built: what a benchmark report needs beside its figures.
///
/// ```
/// let build = swathe::BuildInfo::CURRENT;
/// assert!(build.compiler.starts_with("rustc"));
/// assert!(build.target.contains('-'));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BuildInfo {
    /// The library's version.
    pub version: &'static str,
    /// The target triple.
    pub target: &'static str,
    /// What `rustc --version` printed.
    pub compiler: &'static str,
    /// The optimisation level: `0` to `3`, `s` or `z`.
    pub opt_level: &'static str,
    /// The CPU features that all of the code may assume, separated by commas.
    pub cpu_features: &'static str,
}

impl BuildInfo {
    /// This build.
    pub const CURRENT: Self = Self {
        version: env!("CARGO_PKG_VERSION"),
        target: env!("SWATHE_TARGET"),
        compiler: env!("SWATHE_COMPILER"),
        opt_level: env!("SWATHE_OPT_LEVEL"),
        cpu_features: env!("SWATHE_CPU_FEATURES"),
    };
}
