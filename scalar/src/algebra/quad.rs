//! Four numbers of one value, such as a matrix's column, kept together in one register.
//!
//! Given plain `f32`s, LLVM groups them in pairs, or vectorises the caller's loop and gathers every
//! entry by a load of its own. Either takes two to three times as long. Each operation here is that
//! of `f32` on each number, so the bits are the same.

use core::ops::{Add, Div, Mul, Neg, Range, Sub};

use bytemuck::must_cast;
use wide::f32x4;

use crate::{Vec3, Vec4, math};

#[derive(Clone, Copy)]
pub(crate) struct Quad(f32x4);

impl Quad {
    #[inline]
    pub fn new(numbers: [f32; 4]) -> Self {
        Self(must_cast(numbers))
    }

    #[inline]
    pub fn splat(number: f32) -> Self {
        Self::new([number; 4])
    }

    #[inline]
    pub fn from_vec4(vector: Vec4) -> Self {
        Self(must_cast(vector))
    }

    /// Returns a quad that starts with the vector.
    #[inline]
    pub fn from_vec3(vector: Vec3) -> Self {
        Self::from_vec4(vector.extend(vector.z))
    }

    #[inline]
    pub fn to_array(self) -> [f32; 4] {
        must_cast(self.0)
    }

    #[inline]
    pub fn to_vec4(self) -> Vec4 {
        must_cast(self.0)
    }

    #[inline]
    pub fn truncate(self) -> Vec3 {
        self.to_vec4().truncate()
    }

    /// Returns the numbers at these indices.
    #[inline]
    pub fn pick(self, indices: [usize; 4]) -> Self {
        self.mix(self, indices)
    }

    /// Returns two numbers of `self`, and then two of `rhs`.
    #[inline]
    pub fn mix(self, rhs: Self, [a, b, c, d]: [usize; 4]) -> Self {
        let (low, high) = (self.to_array(), rhs.to_array());
        Self::new([low[a], low[b], high[c], high[d]])
    }

    /// Returns the numbers in turn, starting from the one at `start`.
    #[inline]
    pub fn rotated(self, start: usize) -> Self {
        self.pick([start, (start + 1) % 4, (start + 2) % 4, (start + 3) % 4])
    }

    #[inline]
    pub fn abs(self) -> Self {
        Self(self.0.abs())
    }

    #[inline]
    pub fn sqrt(self) -> Self {
        Self::new(self.to_array().map(math::sqrt))
    }

    /// Returns whether every number is in the range.
    #[inline]
    pub fn is_within(self, range: Range<f32>) -> bool {
        (f32x4::splat(range.start).simd_le(self.0) & self.0.simd_lt(f32x4::splat(range.end))).all()
    }

    /// [`Vec3::dot`] of the first three numbers.
    #[inline]
    pub fn dot3(self, rhs: Self) -> f32 {
        (self * rhs).truncate().element_sum()
    }

    /// Negates the numbers whose twins in `signs` are negative.
    #[inline]
    pub fn with_signs(self, signs: [f32; 4]) -> Self {
        Self(self.0 ^ (Self::new(signs).0 & f32x4::splat(-0.0)))
    }

    /// Returns zero where `test` is zero, and `self` elsewhere.
    #[inline]
    pub fn zero_with(self, test: Self) -> Self {
        Self(self.0 & !test.0.simd_eq(f32x4::ZERO))
    }

    /// [`Vec4::element_sum`].
    #[inline]
    pub fn element_sum(self) -> f32 {
        let pairs = self + self.rotated(2);
        pairs.to_array()[0] + pairs.to_array()[1]
    }

    /// [`Vec3::cross`] of the first three numbers.
    #[inline]
    pub fn cross(self, rhs: Self) -> Self {
        const NEXT: [usize; 4] = [1, 2, 0, 3];
        (self * rhs.pick(NEXT) - self.pick(NEXT) * rhs).pick(NEXT)
    }

    #[inline]
    pub fn transpose([a, b, c, d]: [Self; 4]) -> [Self; 4] {
        let [a, b, c, d] = f32x4::transpose([a.0, b.0, c.0, d.0]);
        [Self(a), Self(b), Self(c), Self(d)]
    }
}

macro_rules! operators {
    ($($trait:ident::$method:ident),+) => {$(
        impl $trait for Quad {
            type Output = Self;
            #[inline]
            fn $method(self, rhs: Self) -> Self {
                Self(self.0.$method(rhs.0))
            }
        }
    )+};
}

operators!(Add::add, Sub::sub, Mul::mul, Div::div);

impl Mul<f32> for Quad {
    type Output = Self;
    #[inline]
    fn mul(self, rhs: f32) -> Self {
        self * Self::splat(rhs)
    }
}

impl Neg for Quad {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        self.with_signs([-1.0; 4])
    }
}
