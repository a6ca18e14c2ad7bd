//! Moving characters through a level: a kinematic character controller.
//!
//! `body.rs` has the two things that a character can do: go straight until it meets something, and
//! feel what is underfoot. `stride.rs` makes a walk of them.

mod body;
mod settings;
mod step;
mod stride;
mod walker;

pub use settings::{WalkerError, WalkerSettings};
pub use step::{Step, Surface};
pub use walker::Walker;
