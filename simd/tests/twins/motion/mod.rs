//! Integration, damping, springs and steering.

mod damp;
mod spring;
mod steps;
