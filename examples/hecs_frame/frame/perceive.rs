//! Perception as a kernel, which reads each position once for all the guards.

use swathe::{Cone, IntLanes, Kernel, Lanes, Vec3, Vec3xN};

use super::sight::GUARDS;

/// Sets a bit for each cone that a point is in.
#[derive(Clone, Copy)]
pub struct Perceive(pub [Cone; GUARDS]);

impl Kernel for Perceive {
    type In = Vec3;
    type Out = u32;

    #[inline(always)]
    fn apply<L: Lanes>(&self, point: Vec3xN<L>, seen_by: &mut L::Bits) {
        *seen_by = L::Bits::splat(0);
        for (guard, cone) in self.0.iter().enumerate() {
            let with_guard = *seen_by | L::Bits::splat(1 << guard);
            *seen_by = L::Bits::select(point.is_in_cone(cone), with_guard, *seen_by);
        }
    }
}
