//! Vectors of `f64`, for the cases that `f32` arithmetic cannot be trusted with.
//!
//! A product of two `f32`s is exact in `f64`, and one of six neither overflows nor underflows.

#![expect(clippy::must_use_candidate, clippy::return_self_not_must_use, reason = "not public API")]

use core::ops::{Add, Mul, Neg, Sub};

use crate::Vec3;

#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Precise {
    pub x: f64,
    pub y: f64,
    pub z: f64,
}

impl Precise {
    pub const ZERO: Self = Self::new(0.0, 0.0, 0.0);

    #[inline]
    pub const fn new(x: f64, y: f64, z: f64) -> Self {
        Self { x, y, z }
    }

    #[inline]
    pub fn of(vector: Vec3) -> Self {
        Self { x: vector.x.into(), y: vector.y.into(), z: vector.z.into() }
    }

    #[inline]
    pub fn between(from: Vec3, to: Vec3) -> Self {
        Self::of(to) - Self::of(from)
    }

    #[inline]
    pub fn rounded(self) -> Vec3 {
        Vec3::new(self.x as f32, self.y as f32, self.z as f32)
    }

    #[inline]
    pub fn to_array(self) -> [f64; 3] {
        [self.x, self.y, self.z]
    }

    /// Returns the largest size of a component.
    #[inline]
    pub fn largest(self) -> f64 {
        let greater = |a: f64, b: f64| if a > b { a } else { b };
        greater(greater(self.x.abs(), self.y.abs()), self.z.abs())
    }

    #[inline]
    pub fn dot(self, rhs: Self) -> f64 {
        self.x * rhs.x + self.y * rhs.y + self.z * rhs.z
    }

    #[inline]
    pub fn cross(self, rhs: Self) -> Self {
        Self {
            x: self.y * rhs.z - self.z * rhs.y,
            y: self.z * rhs.x - self.x * rhs.z,
            z: self.x * rhs.y - self.y * rhs.x,
        }
    }

    #[inline]
    pub fn length_squared(self) -> f64 {
        self.dot(self)
    }

    #[inline]
    pub fn length(self) -> f64 {
        sqrt(self.length_squared())
    }

    /// Returns the unit vector, or `None` if this one is zero or not finite.
    #[inline]
    pub fn unit(self) -> Option<Self> {
        let length = self.length();
        (length > 0.0 && length.is_finite()).then(|| self * (1.0 / length))
    }

    /// Returns the [`unit`](Self::unit) vector, rounded.
    #[inline]
    pub fn direction(self) -> Option<Vec3> {
        self.unit().map(Self::rounded)
    }

    /// Returns the multiple of `step` in `0..=1` that is nearest to this vector. A zero step gives 0.
    #[inline]
    pub fn fraction_of(self, step: Self) -> f64 {
        fraction(self.dot(step), step.length_squared())
    }
}

/// Returns `part / whole` held within `0..=1`, for a `whole` that is not negative. `0 / 0` is 0.
#[inline]
pub(super) fn fraction(part: f64, whole: f64) -> f64 {
    if part <= 0.0 {
        0.0
    } else if part >= whole {
        1.0
    } else {
        part / whole
    }
}

#[inline]
pub(super) fn sqrt(x: f64) -> f64 {
    cfg_if::cfg_if! {
        if #[cfg(feature = "std")] {
            x.sqrt()
        } else {
            libm::sqrt(x)
        }
    }
}

impl Add for Precise {
    type Output = Self;

    #[inline]
    fn add(self, rhs: Self) -> Self {
        Self { x: self.x + rhs.x, y: self.y + rhs.y, z: self.z + rhs.z }
    }
}

impl Sub for Precise {
    type Output = Self;

    #[inline]
    fn sub(self, rhs: Self) -> Self {
        Self { x: self.x - rhs.x, y: self.y - rhs.y, z: self.z - rhs.z }
    }
}

impl Neg for Precise {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self { x: -self.x, y: -self.y, z: -self.z }
    }
}

impl Mul<f64> for Precise {
    type Output = Self;

    #[inline]
    fn mul(self, rhs: f64) -> Self {
        Self { x: self.x * rhs, y: self.y * rhs, z: self.z * rhs }
    }
}
