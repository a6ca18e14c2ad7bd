//! Rotations as three angles about the axes.

use swathe_scalar::EulerRot;
#[cfg(doc)]
use swathe_scalar::Quat;
use swathe_scalar::shared::{GIMBAL_LOCK_COSINE, euler_axes};

use super::QuatxN;
use crate::{Lanes, Vec2xN, math};

impl<L: Lanes> QuatxN<L> {
    /// [`Quat::from_euler`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn from_euler(order: EulerRot, a: L, b: L, c: L) -> Self {
        let ([first, second, third], parity) = euler_axes(order);
        let (sin_a, cos_a) = math::sin_cos(a * 0.5);
        let (sin_b, cos_b) = math::sin_cos(b * 0.5);
        let (sin_c, cos_c) = math::sin_cos(c * (0.5 * parity));
        let (cos_cos, cos_sin) = (cos_a * cos_b, cos_a * sin_b);
        let (sin_cos, sin_sin) = (sin_a * cos_b, sin_a * sin_b);
        let mut vector = [L::splat(0.0); 3];
        vector[first] = sin_cos * cos_c + cos_sin * sin_c;
        vector[second] = cos_sin * cos_c - sin_cos * sin_c;
        vector[third] = (cos_cos * sin_c + sin_sin * cos_c) * parity;
        let [x, y, z] = vector;
        Self::from_xyzw(x, y, z, cos_cos * cos_c - sin_sin * sin_c)
    }

    /// [`Quat::to_euler`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn to_euler(self, order: EulerRot) -> (L, L, L) {
        let ([first, second, third], parity) = euler_axes(order);
        let Self { x, y, z, w } = self.normalize();
        let vector = [x, y, z];
        let (i, j, k) = (vector[first], vector[second], vector[third] * parity);
        let (sum, difference) = (Vec2xN::new(w + j, i + k), Vec2xN::new(w - j, i - k));
        let cos_b = (sum.length_squared() * difference.length_squared()).sqrt();
        let sin_b = (w * j + i * k) * 2.0;
        let locked = cos_b.cmplt(GIMBAL_LOCK_COSINE);
        let survivor = Vec2xN::select(sin_b.cmpgt(0.0), sum, difference);
        let sum = Vec2xN::select(locked, survivor, sum);
        let difference = Vec2xN::select(locked, survivor, difference);
        let c = math::atan2(difference.perp_dot(sum) * parity + 0.0, difference.dot(sum));
        (sum.rotate(difference).to_angle(), math::atan2(sin_b, cos_b), c)
    }
}
