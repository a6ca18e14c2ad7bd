//! What numbers and vectors have in common.

use core::ops::{Add, Mul, Sub};

use bytemuck::Pod;

/// A value that can be added and scaled: all that integration and interpolation need.
pub trait Linear: Pod + Add<Output = Self> + Sub<Output = Self> + Mul<f32, Output = Self> {}

impl<T: Pod + Add<Output = T> + Sub<Output = T> + Mul<f32, Output = T>> Linear for T {}
