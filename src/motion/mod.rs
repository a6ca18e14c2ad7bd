//! Integration, damping, springs and steering.

mod angles;
mod ballistics;
mod cycle;
mod damp;
mod integrate;
mod spring;
mod steer;

pub use cycle::Bob;
pub use damp::Damp;
pub use integrate::Integrate;
pub use spring::SmoothDamp;
pub use steer::Steer;
