//! The cone test on a packet of points.

mod flat;
mod many;
mod sphere;

use swathe_scalar::Cone;
use swathe_scalar::shared::{ConeTest, Opening, SHRINK, cone_test};

use crate::{LaneMask, Lanes, Vec3xN};

impl<L: Lanes> Vec3xN<L> {
    /// [`Cone::contains`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn is_in_cone(self, cone: &Cone) -> L::Mask {
        self.passes_cone_test(cone_test(cone))
    }

    #[doc(hidden)]
    #[inline(always)]
    #[must_use]
    pub fn passes_cone_test(self, test: &ConeTest) -> L::Mask {
        let offset = self - test.apex;
        let distance_squared = offset.length_squared();
        let at_apex = distance_squared.cmple(test.apex_radius_squared);
        let in_range = distance_squared.cmple(test.range_squared);
        let inside = in_range & (at_apex | faces(test, offset, distance_squared));

        let Some(range_squared) = test.shrunk_range_squared else { return inside };
        let too_far_to_square = distance_squared.cmpeq(f32::INFINITY);
        if !too_far_to_square.any() {
            return inside;
        }
        let offset = self * SHRINK - test.apex * SHRINK;
        let distance_squared = offset.length_squared();
        let in_range = distance_squared.cmple(range_squared);
        inside | (too_far_to_square & in_range & faces(test, offset, distance_squared))
    }
}

#[inline(always)]
fn faces<L: Lanes>(test: &ConeTest, offset: Vec3xN<L>, distance_squared: L) -> L::Mask {
    let axis = Vec3xN::splat(test.axis);
    let along = offset.dot(axis);
    match test.opening {
        Opening::Narrow { sin_squared } => {
            along.cmpgt(0.0)
                & offset.cross(axis).length_squared().cmple(distance_squared * sin_squared)
        }
        Opening::Ordinary { signed_cos_squared } => {
            (along * along.abs()).cmpge(distance_squared * signed_cos_squared)
        }
        Opening::Wide { sin_squared } => {
            along.cmpgt(0.0)
                | offset.cross(axis).length_squared().cmpge(distance_squared * sin_squared)
        }
    }
}
