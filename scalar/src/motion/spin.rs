//! Angular velocity.

use core::f32::consts::FRAC_PI_4;

use crate::math::basic::polynomial;
use crate::math::coefficients::{COS_TAIL, SIN_TAIL};
use crate::{Quat, Vec3};

/// The greatest squared half-angle that the series for sine and cosine cover: a quarter turn a step.
pub const SHORT_SPIN: f32 = FRAC_PI_4 * FRAC_PI_4;

impl Quat {
    /// Returns the rotation after turning for `dt` seconds about `angular_velocity`, which is in
    /// world space and as long as the radians a second. For one in local space, pass
    /// `self * angular_velocity`.
    ///
    /// The step is the exact turn, not a first-order one, so the frame rate does not matter. Up to a
    /// half turn a step, each component is within `4e-7`. The result is normalized, so it never
    /// drifts from unit length, and a zero quaternion gives the identity. If `dt` is zero, negative
    /// or NaN, the result is `self`.
    ///
    /// ```
    /// # use swathe_scalar::{Quat, Vec3};
    /// let turned = Quat::IDENTITY.spin(Vec3::Y * 2.0, 0.25);
    /// assert!(turned.abs_diff_eq(Quat::from_rotation_y(0.5), 4e-7));
    /// ```
    #[doc(alias = "angularVelocity")]
    #[inline]
    #[must_use]
    pub fn spin(self, angular_velocity: Vec3, dt: f32) -> Self {
        if dt > 0.0 { (turn(angular_velocity * (dt * 0.5)) * self).normalize() } else { self }
    }
}

/// Returns the rotation about `half_turn` by twice its length.
#[inline]
fn turn(half_turn: Vec3) -> Quat {
    let square = half_turn.length_squared();
    if square > SHORT_SPIN {
        return Quat::from_scaled_axis(half_turn * 2.0);
    }
    // Both series are in the squared angle, so they take no root and no division.
    let sinc = square * polynomial(square, &SIN_TAIL) + 1.0;
    let cos = square * (square * polynomial(square, &COS_TAIL) - 0.5) + 1.0;
    Quat::from_vec4((half_turn * sinc).extend(cos))
}
