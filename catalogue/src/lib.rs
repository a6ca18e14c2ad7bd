//! The list of swathe's passes, each with its inputs, its single-value reference and the hash of
//! its results. The cross-checks, the benchmarks and the `swathe` program all work from this list.
//!
//! This crate serves those tools. It is not a stable API.

mod bits;
mod data;
mod pass;
mod passes;
mod plan;
mod random;
mod store;
mod structs;
mod timing;
mod trial;

pub use pass::{Pass, Traffic};
pub use passes::{find, passes};
pub use plan::{Layout, Plan};
pub use random::Random;
pub use timing::{Timing, sample_in_turns, time_in_turns};
pub use trial::{Mismatch, Trial};
