//! Every lane formula against its scalar twin, bit for bit, on every backend that this CPU has.

#[macro_use]
mod support;

mod backend;
mod curve;
mod damp;
mod elementary;
mod lanes;
mod layout;
mod matrices;
mod motion;
mod noise;
mod numbers;
mod point_transforms;
mod quat;
mod queries;
mod random;
mod shapes;
mod spring;
mod vectors;
mod visibility;
mod world_bounds;
