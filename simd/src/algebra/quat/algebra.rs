//! Products, inverses and lengths of quaternions.

use core::ops::{Add, Div, Mul, Neg, Sub};

#[cfg(doc)]
use swathe_scalar::Quat;
use swathe_scalar::Vec4;

use super::QuatxN;
use crate::algebra::operators::assign_operator;
use crate::algebra::vector::length;
use crate::{Lanes, Vec3xN, Vec4xN};

impl<L: Lanes> QuatxN<L> {
    /// [`Quat::from_vec4`] on each lane.
    #[inline(always)]
    #[must_use]
    pub const fn from_vec4(vector: Vec4xN<L>) -> Self {
        Self::from_xyzw(vector.x, vector.y, vector.z, vector.w)
    }

    /// [`Quat::to_vec4`] on each lane.
    #[inline(always)]
    #[must_use]
    pub const fn to_vec4(self) -> Vec4xN<L> {
        Vec4xN::new(self.x, self.y, self.z, self.w)
    }

    /// [`Quat::xyz`] on each lane.
    #[inline(always)]
    #[must_use]
    pub const fn xyz(self) -> Vec3xN<L> {
        Vec3xN::new(self.x, self.y, self.z)
    }

    /// [`Quat::is_finite`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn is_finite(self) -> L::Mask {
        self.to_vec4().is_finite()
    }

    /// [`Quat::is_nan`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn is_nan(self) -> L::Mask {
        self.to_vec4().is_nan()
    }

    /// [`Quat::abs_diff_eq`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn abs_diff_eq(self, rhs: Self, max_abs_diff: impl Into<L>) -> L::Mask {
        self.to_vec4().abs_diff_eq(rhs.to_vec4(), max_abs_diff)
    }

    /// [`Quat::dot`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn dot(self, rhs: Self) -> L {
        self.to_vec4().dot(rhs.to_vec4())
    }

    /// [`Quat::length_squared`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn length_squared(self) -> L {
        self.dot(self)
    }

    /// [`Quat::length`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn length(self) -> L {
        self.to_vec4().length()
    }

    /// [`Quat::normalize`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn normalize(self) -> Self {
        Self::from_vec4(length::split(self.to_vec4(), Vec4::W.into()).0)
    }

    /// [`Quat::try_normalize`] on each lane. The mask holds the lanes that are `Some`.
    #[inline(always)]
    #[must_use]
    pub fn try_normalize(self) -> (Self, L::Mask) {
        let (unit, usable) = self.to_vec4().try_normalize();
        (Self::from_vec4(unit), usable)
    }

    /// [`Quat::is_normalized`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn is_normalized(self) -> L::Mask {
        self.to_vec4().is_normalized()
    }

    /// [`Quat::conjugate`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn conjugate(self) -> Self {
        Self::from_xyzw(-self.x, -self.y, -self.z, self.w)
    }

    /// [`Quat::inverse`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn inverse(self) -> Self {
        self.conjugate()
    }

    /// [`Quat::mul_quat`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn mul_quat(self, rhs: Self) -> Self {
        let (a, b) = (self, rhs);
        Self::from_xyzw(
            (a.w * b.x + a.x * b.w) + (a.y * b.z - a.z * b.y),
            (a.w * b.y - a.x * b.z) + (a.y * b.w + a.z * b.x),
            (a.w * b.z + a.x * b.y) + (a.z * b.w - a.y * b.x),
            (a.w * b.w - a.x * b.x) + (-(a.y * b.y) - a.z * b.z),
        )
    }

    /// [`Quat::mul_vec3`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn mul_vec3(self, vector: Vec3xN<L>) -> Vec3xN<L> {
        let across = self.xyz().cross(vector);
        let across = across + across;
        (vector + across * self.w) + self.xyz().cross(across)
    }
}

impl<L: Lanes> Mul for QuatxN<L> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, rhs: Self) -> Self {
        self.mul_quat(rhs)
    }
}

assign_operator!(QuatxN, Self, MulAssign::mul_assign, *);

impl<L: Lanes> Mul<Vec3xN<L>> for QuatxN<L> {
    type Output = Vec3xN<L>;
    #[inline(always)]
    fn mul(self, rhs: Vec3xN<L>) -> Vec3xN<L> {
        self.mul_vec3(rhs)
    }
}

impl<L: Lanes> Mul<L> for QuatxN<L> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, rhs: L) -> Self {
        Self::from_vec4(self.to_vec4() * rhs)
    }
}

impl<L: Lanes> Mul<f32> for QuatxN<L> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, rhs: f32) -> Self {
        Self::from_vec4(self.to_vec4() * rhs)
    }
}

impl<L: Lanes> Div<L> for QuatxN<L> {
    type Output = Self;
    #[inline(always)]
    fn div(self, rhs: L) -> Self {
        Self::from_vec4(self.to_vec4() / rhs)
    }
}

impl<L: Lanes> Div<f32> for QuatxN<L> {
    type Output = Self;
    #[inline(always)]
    fn div(self, rhs: f32) -> Self {
        Self::from_vec4(self.to_vec4() / rhs)
    }
}

impl<L: Lanes> Add for QuatxN<L> {
    type Output = Self;
    #[inline(always)]
    fn add(self, rhs: Self) -> Self {
        Self::from_vec4(self.to_vec4() + rhs.to_vec4())
    }
}

impl<L: Lanes> Sub for QuatxN<L> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, rhs: Self) -> Self {
        Self::from_vec4(self.to_vec4() - rhs.to_vec4())
    }
}

impl<L: Lanes> Neg for QuatxN<L> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self::from_vec4(-self.to_vec4())
    }
}
