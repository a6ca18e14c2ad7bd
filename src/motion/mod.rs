//! Integration, damping, springs and steering: what moves an entity from one frame to the next.
//!
//! A pass that advances state takes that state first and writes over it. A time step that is zero,
//! negative or NaN leaves the state as it was.
//!
//! | to | passes |
//! |---|---|
//! | move by a velocity or a force | [`advance`](crate::Kernels::advance), [`integrate`](crate::Kernels::integrate), [`integrate_force`](crate::Kernels::integrate_force), [`spin`](crate::Kernels::spin) |
//! | fly and bounce | [`ballistic_positions`](crate::Kernels::ballistic_positions), [`bounce`](crate::Kernels::bounce), [`integrate_with_bounce`](crate::Kernels::integrate_with_bounce) |
//! | close on a target, at any frame rate | [`damp`](crate::Kernels::damp), [`damp_half_life`](crate::Kernels::damp_half_life), [`damp_angle`](crate::Kernels::damp_angle), [`damp_angle_half_life`](crate::Kernels::damp_angle_half_life) |
//! | follow it on a spring | [`smooth_damp`](crate::Kernels::smooth_damp), [`smooth_damp_angle`](crate::Kernels::smooth_damp_angle) |
//! | steer | [`seek`](crate::Kernels::seek), [`arrive`](crate::Kernels::arrive) |
//! | go round in a cycle | [`phase`](crate::Kernels::phase), [`bob`](crate::Kernels::bob), [`orbit`](crate::Kernels::orbit), [`orbit2`](crate::Kernels::orbit2) |

mod angles;
mod cycle;
mod damp;
mod flight;
mod integrate;
mod spring;
mod steer;

pub use cycle::Bob;
pub use damp::Damp;
pub use integrate::Integrate;
pub use spring::SmoothDamp;
pub use steer::Steer;
pub use swathe_scalar::ballistics;
