//! `Scene`: against a plain model under random edits, and on cases with known answers.

mod brute_force;
mod known_answers;
mod memory;
mod meshes;
mod model;
mod random_edits;
#[cfg(feature = "serde")]
mod stored;
