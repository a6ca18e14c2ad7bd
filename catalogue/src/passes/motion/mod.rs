//! Integration, damping, springs and steering.

pub(super) mod angles;
pub(super) mod ballistics;
pub(super) mod cycle;
pub(super) mod damp;
pub(super) mod integrate;
pub(super) mod spring;
pub(super) mod steer;
