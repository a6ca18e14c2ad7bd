//! The optional features. Run these with `--all-features`.

#[cfg(feature = "approx")]
mod approx;
#[cfg(any(feature = "glam", feature = "mint"))]
mod arguments;
#[cfg(feature = "serde")]
mod serde;
