//! The single-value functions against known answers and against `f64`.

mod support;

mod algebra;
mod geometry;
mod interop;
mod motion;
mod procedural;
mod scene;
mod visibility;
