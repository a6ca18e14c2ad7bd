//! The single-value functions against known answers and against `f64`.

mod support;

mod aabb;
mod angles;
mod cone;
mod damp;
mod ease;
mod elementary;
mod matrices;
mod numbers;
mod point_transforms;
mod quat;
mod spring;
mod vector;
