//! Perception as a kernel, which reads each position once for all the guards.

use swathe::{Cone, Vec3, kernel};

use super::sight::GUARDS;

kernel! {
    /// Sets a bit for each cone that a point is in.
    pub struct Perceive { pub cones: [Cone; GUARDS] }

    fn apply(&self, point: Vec3, seen_by: &mut u32) {
        *seen_by = L::Bits::splat(0);
        for (guard, cone) in self.cones.iter().enumerate() {
            let with_guard = *seen_by | L::Bits::splat(1 << guard);
            *seen_by = L::Bits::select(point.is_in_cone(cone), with_guard, *seen_by);
        }
    }
}
