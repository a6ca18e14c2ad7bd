//! Bouncing off a plane.

use crate::{Lanes, PlanexN, Vec3xN, math};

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
        let depth = radius.into() - plane.signed_distance(self);
        let (sunk, outwards) = (depth.cmpgt(0.0), velocity.dot(plane.normal));
        let change = outwards * (math::max::<L>(restitution.into(), 0.0) + 1.0);
        *velocity =
            Self::select(sunk & outwards.cmplt(0.0), *velocity - plane.normal * change, *velocity);
        Self::select(sunk, self + plane.normal * depth, self)
    }
}
