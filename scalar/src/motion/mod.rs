//! Moving things through time.

pub mod ballistics;
mod bounce;
pub(crate) mod cycle;
pub(crate) mod integrate;
pub(crate) mod spin;
pub(crate) mod steer;
