//! Moving things through time.

pub mod ballistics;
mod bounce;
pub(crate) mod cycle;
pub(crate) mod damp;
pub(crate) mod integrate;
pub(crate) mod smoothing;
mod spin;
pub(crate) mod spring;
pub(crate) mod steer;
