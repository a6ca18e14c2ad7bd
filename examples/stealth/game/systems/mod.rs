//! The steps of a frame. Each is a function `run`.

pub mod pose;
pub mod see;
pub mod shoot;
pub mod steer;
pub mod walk;
