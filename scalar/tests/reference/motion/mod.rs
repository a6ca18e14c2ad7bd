mod ballistics;
mod bounce;
mod cycle;
mod damp;
mod integrate;
mod spring;
mod steer;

/// The time steps that must change nothing.
const NO_TIME: [f32; 5] = [0.0, -0.0, -0.1, f32::NEG_INFINITY, f32::NAN];
