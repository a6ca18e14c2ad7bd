//! Angular velocity.

use swathe_scalar::shared::{COS_TAIL, SHORT_SPIN, SIN_TAIL};

use crate::math::basic::polynomial;
use crate::{LaneMask, Lanes, QuatxN, Vec3xN};

impl<L: Lanes> QuatxN<L> {
    /// [`Quat::spin`](swathe_scalar::Quat::spin) on each lane.
    #[inline(always)]
    #[must_use]
    pub fn spin(self, angular_velocity: Vec3xN<L>, dt: impl Into<L>) -> Self {
        let dt: L = dt.into();
        let turned = turn(angular_velocity * (dt * 0.5)) * self;
        Self::select(dt.cmpgt(0.0), turned.normalize(), self)
    }
}

#[inline(always)]
fn turn<L: Lanes>(half_turn: Vec3xN<L>) -> QuatxN<L> {
    let square = half_turn.length_squared();
    let sinc = square * polynomial(square, &SIN_TAIL) + 1.0;
    let cos = square * (square * polynomial(square, &COS_TAIL) - 0.5) + 1.0;
    let short = QuatxN::from_vec4((half_turn * sinc).extend(cos));
    let long = square.cmpgt(SHORT_SPIN);
    if long.any() {
        QuatxN::select(long, QuatxN::from_scaled_axis(half_turn * 2.0), short)
    } else {
        short
    }
}
