//! Other crates' types and traits, each behind the feature of its name.

#[cfg(feature = "approx")]
mod approx;
#[cfg(feature = "glam")]
mod glam;
#[cfg(feature = "mint")]
mod mint;
#[cfg(feature = "serde")]
pub(crate) mod serde;
