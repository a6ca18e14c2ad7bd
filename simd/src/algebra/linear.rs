//! What lanes of numbers and packets of vectors have in common.

use core::ops::{Add, Mul, Sub};

use bytemuck::Pod;

/// A packet that can be added and scaled: all that integration and interpolation need.
pub trait Linear<L>: Pod + Add<Output = Self> + Sub<Output = Self> + Mul<L, Output = Self> {}

impl<L, P: Pod + Add<Output = P> + Sub<Output = P> + Mul<L, Output = P>> Linear<L> for P {}
