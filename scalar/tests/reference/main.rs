//! The single-value functions against known answers and against `f64`.

mod support;

mod angles;
mod bits;
mod cone;
mod cone_shapes;
mod curve;
mod damp;
mod ease;
mod elementary;
mod frustum;
mod interop;
mod lod;
mod matrices;
mod motion;
mod noise;
mod numbers;
mod point_transforms;
mod quat;
mod random;
mod screen;
mod shape;
mod spring;
mod vector;
mod world_bounds;
