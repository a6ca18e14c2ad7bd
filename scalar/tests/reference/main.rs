//! The single-value functions against known answers and against `f64`.

mod support;

mod aabb;
mod cone;
mod damp;
mod point_transforms;
