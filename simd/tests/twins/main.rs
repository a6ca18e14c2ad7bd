//! Every lane formula against its scalar twin, bit for bit, on every backend that this CPU has.

#[macro_use]
mod support;

mod algebra;
mod backend;
mod geometry;
mod lanes;
mod motion;
mod procedural;
mod scene;
mod visibility;
