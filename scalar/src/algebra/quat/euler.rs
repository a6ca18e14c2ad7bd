//! A rotation as three angles about the axes.

use super::Quat;
use super::coefficients::GIMBAL_LOCK_COSINE;
use crate::conventions::euler_axes;
use crate::{EulerRot, Vec2, Vec3, math};

impl Quat {
    /// Creates the product of three rotations, by `a`, `b` and `c` about the axes that `order`
    /// names. Each component is within `3e-7`.
    ///
    /// Unity's `Quaternion.Euler(x, y, z)` is `from_euler(EulerRot::YXZ, y, x, z)`, in radians.
    #[doc(alias = "Euler")]
    #[inline]
    #[must_use]
    pub fn from_euler(order: EulerRot, a: f32, b: f32, c: f32) -> Self {
        let ([first, second, third], parity) = euler_axes(order);
        let (sin_a, cos_a) = math::sin_cos(a * 0.5);
        let (sin_b, cos_b) = math::sin_cos(b * 0.5);
        let (sin_c, cos_c) = math::sin_cos(c * (0.5 * parity));
        let (cos_cos, cos_sin) = (cos_a * cos_b, cos_a * sin_b);
        let (sin_cos, sin_sin) = (sin_a * cos_b, sin_a * sin_b);
        let mut vector = Vec3::ZERO;
        vector[first] = sin_cos * cos_c + cos_sin * sin_c;
        vector[second] = cos_sin * cos_c - sin_cos * sin_c;
        vector[third] = (cos_cos * sin_c + sin_sin * cos_c) * parity;
        Self::from_vec4(vector.extend(cos_cos * cos_c - sin_sin * sin_c))
    }

    /// Returns the angles from which [`from_euler`](Self::from_euler) makes this rotation: the
    /// middle one in `-pi/2..=pi/2`, and the others in `-pi..=pi`.
    ///
    /// They give the rotation back within `2e-6` radians, even at a pole, where the first and third
    /// axes line up. There the third angle is zero. A zero quaternion gives zeros.
    #[doc(alias = "eulerAngles")]
    #[inline]
    #[must_use]
    pub fn to_euler(self, order: EulerRot) -> (f32, f32, f32) {
        let ([first, second, third], parity) = euler_axes(order);
        let unit = self.normalize().to_vec4();
        let (i, j, k, w) = (unit[first], unit[second], unit[third] * parity, unit.w);
        // These two lie at half the sum and half the difference of the outer angles. One of them
        // vanishes at each pole.
        let (sum, difference) = (Vec2::new(w + j, i + k), Vec2::new(w - j, i - k));
        let cos_b = math::sqrt(sum.length_squared() * difference.length_squared());
        let sin_b = 2.0 * (w * j + i * k);
        let (sum, difference) = if cos_b < GIMBAL_LOCK_COSINE {
            let survivor = if sin_b > 0.0 { sum } else { difference };
            (survivor, survivor)
        } else {
            (sum, difference)
        };
        let c = math::atan2(difference.perp_dot(sum) * parity + 0.0, difference.dot(sum));
        (sum.rotate(difference).to_angle(), math::atan2(sin_b, cos_b), c)
    }
}
