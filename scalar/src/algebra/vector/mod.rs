//! The formulas that are the same in two, three and four dimensions.

mod components;
pub(crate) mod length;
mod motion;
mod project;
pub(crate) mod thresholds;

use core::ops::{Add, Div, Mul, Sub};

/// What those formulas need of a vector.
pub(crate) trait Vector:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<f32, Output = Self> + Div<f32, Output = Self>
{
    const ZERO: Self;

    fn dot(self, rhs: Self) -> f32;

    /// Combines each component with its twin in `rhs`.
    fn zip(self, rhs: Self, f: impl Fn(f32, f32) -> f32) -> Self;

    /// Combines the components with each other, from `x` on.
    fn reduce(self, f: impl Fn(f32, f32) -> f32) -> f32;

    fn all(self, test: impl Fn(f32) -> bool) -> bool;

    #[inline]
    fn map(self, f: impl Fn(f32) -> f32) -> Self {
        self.zip(self, |component, _| f(component))
    }
}
