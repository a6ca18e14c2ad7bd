//! Other crates' types as arguments of a pass, and their traits for the containers.

#[cfg(feature = "approx")]
mod approx;
#[cfg(any(feature = "glam", feature = "mint"))]
mod arguments;
#[cfg(feature = "serde")]
pub(crate) mod serde;
