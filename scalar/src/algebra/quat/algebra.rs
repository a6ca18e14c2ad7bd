//! Products, inverses and lengths of quaternions.

use core::iter::Product;
use core::ops::{Add, Div, Mul, Neg, Sub};

use super::Quat;
use crate::algebra::operators::assign_operator;
use crate::algebra::quad::Quad;
use crate::algebra::vector::length;
use crate::{Vec3, Vec4};

impl Quat {
    /// Creates a quaternion from a vector's components, without normalizing them.
    #[inline]
    #[must_use]
    pub const fn from_vec4(vector: Vec4) -> Self {
        Self::from_array(vector.to_array())
    }

    /// Returns the components as a vector.
    #[inline]
    #[must_use]
    pub const fn to_vec4(self) -> Vec4 {
        Vec4::from_array(self.to_array())
    }

    /// Returns the vector part.
    #[inline]
    #[must_use]
    pub const fn xyz(self) -> Vec3 {
        Vec3::new(self.x, self.y, self.z)
    }

    /// Returns whether no component is infinite or NaN.
    #[inline]
    #[must_use]
    pub fn is_finite(self) -> bool {
        self.to_vec4().is_finite()
    }

    /// Returns whether any component is NaN.
    #[inline]
    #[must_use]
    pub fn is_nan(self) -> bool {
        self.to_vec4().is_nan()
    }

    /// Returns whether each component is within `max_abs_diff` of its twin in `rhs`. Although `q`
    /// and `-q` are the same rotation, they differ here.
    #[inline]
    #[must_use]
    pub fn abs_diff_eq(self, rhs: Self, max_abs_diff: f32) -> bool {
        self.to_vec4().abs_diff_eq(rhs.to_vec4(), max_abs_diff)
    }

    /// Returns the dot product.
    #[inline]
    #[must_use]
    pub fn dot(self, rhs: Self) -> f32 {
        self.to_vec4().dot(rhs.to_vec4())
    }

    /// Returns the squared length.
    #[inline]
    #[must_use]
    pub fn length_squared(self) -> f32 {
        self.dot(self)
    }

    /// Returns the length, as [`Vec4::length`] does.
    #[inline]
    #[must_use]
    pub fn length(self) -> f32 {
        self.to_vec4().length()
    }

    /// Returns the quaternion at unit length, as [`Vec4::normalize`] does, except that zero gives
    /// the identity.
    #[doc(alias = "normalized")]
    #[inline]
    #[must_use]
    pub fn normalize(self) -> Self {
        Self::from_vec4(length::split(self.to_vec4(), Vec4::W).0)
    }

    /// Like [`normalize`](Self::normalize), but `None` if the quaternion is zero or not finite.
    #[inline]
    #[must_use]
    pub fn try_normalize(self) -> Option<Self> {
        self.to_vec4().try_normalize().map(Self::from_vec4)
    }

    /// Returns whether the length is within about `1e-4` of 1.
    #[inline]
    #[must_use]
    pub fn is_normalized(self) -> bool {
        self.to_vec4().is_normalized()
    }

    /// Negates the vector part.
    #[inline]
    #[must_use]
    pub const fn conjugate(self) -> Self {
        Self::from_xyzw(-self.x, -self.y, -self.z, self.w)
    }

    /// Returns the opposite rotation. It is the [`conjugate`](Self::conjugate), so it undoes only
    /// a quaternion of unit length.
    #[inline]
    #[must_use]
    pub const fn inverse(self) -> Self {
        self.conjugate()
    }

    /// Returns `self * rhs`: the rotation `rhs`, and then `self`.
    ///
    /// Each component is within `2e-7`. That adds up, so normalize a long chain now and then.
    #[inline]
    #[must_use]
    pub fn mul_quat(self, rhs: Self) -> Self {
        let (left, right) = (Quad::new(self.to_array()), Quad::new(rhs.to_array()));
        let by_w = right * left.pick([3; 4]);
        let by_x = right.pick([3, 2, 1, 0]).with_signs([1.0, -1.0, 1.0, -1.0]) * left.pick([0; 4]);
        let by_y = right.pick([2, 3, 0, 1]).with_signs([1.0, 1.0, -1.0, -1.0]) * left.pick([1; 4]);
        let by_z = right.pick([1, 0, 3, 2]).with_signs([-1.0, 1.0, 1.0, -1.0]) * left.pick([2; 4]);
        Self::from_vec4(((by_w + by_x) + (by_y + by_z)).to_vec4())
    }

    /// Returns `self * vector`: the vector rotated, within `6e-7` of its length, which must be
    /// below `1e38`. A zero quaternion leaves it as it is.
    #[inline]
    #[must_use]
    pub fn mul_vec3(self, vector: Vec3) -> Vec3 {
        let across = self.xyz().cross(vector);
        let across = across + across;
        (vector + across * self.w) + self.xyz().cross(across)
    }
}

impl Mul for Quat {
    type Output = Self;
    #[inline]
    fn mul(self, rhs: Self) -> Self {
        self.mul_quat(rhs)
    }
}

assign_operator!(Quat, Quat, MulAssign::mul_assign, *);

impl Mul<Vec3> for Quat {
    type Output = Vec3;
    #[inline]
    fn mul(self, rhs: Vec3) -> Vec3 {
        self.mul_vec3(rhs)
    }
}

impl Mul<f32> for Quat {
    type Output = Self;
    #[inline]
    fn mul(self, rhs: f32) -> Self {
        Self::from_vec4(self.to_vec4() * rhs)
    }
}

impl Div<f32> for Quat {
    type Output = Self;
    #[inline]
    fn div(self, rhs: f32) -> Self {
        Self::from_vec4(self.to_vec4() / rhs)
    }
}

impl Add for Quat {
    type Output = Self;
    #[inline]
    fn add(self, rhs: Self) -> Self {
        Self::from_vec4(self.to_vec4() + rhs.to_vec4())
    }
}

impl Sub for Quat {
    type Output = Self;
    #[inline]
    fn sub(self, rhs: Self) -> Self {
        Self::from_vec4(self.to_vec4() - rhs.to_vec4())
    }
}

impl Neg for Quat {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::from_vec4(-self.to_vec4())
    }
}

impl Product for Quat {
    #[inline]
    fn product<I: Iterator<Item = Self>>(rotations: I) -> Self {
        rotations.fold(Self::IDENTITY, Mul::mul)
    }
}
