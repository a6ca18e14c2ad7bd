//! Bouncing off a plane.

use crate::{LaneMask, Lanes, PlanexN, Vec3xN, ballistics, math};

impl<L: Lanes> Vec3xN<L> {
    /// [`Vec3::bounce`](swathe_scalar::Vec3::bounce) on each lane.
    #[inline(always)]
    #[must_use]
    pub fn bounce(
        self,
        velocity: &mut Self,
        plane: PlanexN<L>,
        radius: impl Into<L>,
        restitution: impl Into<L>,
    ) -> Self {
        let plane = plane.normalized();
        let depth = radius.into() - plane.height(self);
        let (sunk, outwards) = (depth.cmpgt(0.0), velocity.dot(plane.normal));
        let change = outwards * (math::max::<L>(restitution.into(), 0.0) + 1.0);
        *velocity =
            Self::select(sunk & outwards.cmplt(0.0), *velocity - plane.normal * change, *velocity);
        Self::select(sunk, self + plane.normal * depth, self)
    }

    /// [`Vec3::integrate_with_bounce`](swathe_scalar::Vec3::integrate_with_bounce) on each lane.
    #[inline(always)]
    #[must_use]
    pub fn integrate_with_bounce(
        self,
        velocity: &mut Self,
        acceleration: Self,
        plane: PlanexN<L>,
        radius: impl Into<L>,
        restitution: impl Into<L>,
        dt: impl Into<L>,
    ) -> Self {
        let plane = plane.normalized();
        let (radius, dt, normal): (L, L, _) = (radius.into(), dt.into(), plane.normal);
        let gap = plane.height(self) - radius;
        let depth = math::max(-gap, 0.0);
        let (height, speed, pull) = (gap + depth, velocity.dot(normal), acceleration.dot(normal));
        let impact = (speed * speed - pull * 2.0 * height).sqrt();
        let falls = speed.cmplt(0.0);
        let contact =
            falls.select(height * 2.0, impact + speed) / falls.select(impact - speed, -pull);
        let touches = contact.cmpge(0.0) & contact.cmplt(dt);

        let free = ballistics::position(self, *velocity, acceleration, dt);
        let (mut lift, mut next) = (depth, ballistics::velocity(*velocity, acceleration, dt));
        if touches.any() {
            let (rebound, left) = (impact * math::max::<L>(restitution.into(), 0.0), dt - contact);
            let hop = (rebound + pull * (left * 0.5)) * left;
            let flies = hop.cmpgt(0.0);
            let kick = flies.select(rebound + pull * left, 0.0) - next.dot(normal);
            next = Self::select(touches, next + normal * kick, next);
            let free_height = plane.height(free) - radius;
            lift = touches.select(flies.select(hop, 0.0) - free_height, lift);
        }
        let moves = dt.cmpgt(0.0);
        *velocity = Self::select(moves, next, *velocity);
        Self::select(moves, free + normal * lift, self)
    }
}
