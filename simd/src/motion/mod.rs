//! Moving things through time.

mod bounce;
pub(crate) mod cycle;
pub(crate) mod integrate;
mod spin;
pub(crate) mod steer;
