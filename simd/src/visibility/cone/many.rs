//! A cone of its own in each lane.

use core::f32::consts::PI;

use swathe_scalar::Cone;
use swathe_scalar::shared::{ANGLE_SLACK, FLAT_COSINE, RANGE_SLACK};

use crate::geometry::shape::precise::or_precise;
use crate::{LaneMask, Lanes, Vec3xN, math};

impl<L: Lanes> Vec3xN<L> {
    /// [`Cone::new`] and then [`Cone::contains`] on each lane. A cone that would be refused holds nothing.
    #[inline(always)]
    #[must_use]
    pub fn is_in_own_cone(self, apex: Self, axis: Self, half_angle: L, range: L) -> L::Mask {
        let offset = self - apex;
        let distance_squared = offset.length_squared();
        let in_range = distance_squared.cmple((range * range * RANGE_SLACK).min(f32::MAX));
        let too_far_to_square = distance_squared.cmpeq(f32::INFINITY);
        if !(in_range | too_far_to_square).any() {
            return in_range;
        }
        let (unit_axis, has_axis) = axis.try_normalize();
        let is_cone = has_axis & half_angle.cmpge(0.0) & half_angle.cmple(PI) & range.cmpge(0.0);
        let angle = is_cone.select(half_angle + ANGLE_SLACK, 0.0);
        let (sin, cos) = math::sin_cos(angle);
        let sin = sin.max(0.0);

        let along = offset.dot(unit_axis);
        let (across, side) =
            (offset.cross(unit_axis).length_squared(), distance_squared * (sin * sin));
        let (is_narrow, is_wide) = (angle.cmplt(FLAT_COSINE), angle.cmpgt(PI - FLAT_COSINE));
        let faces = (is_narrow & along.cmpgt(0.0) & across.cmple(side))
            | (is_wide & (along.cmpgt(0.0) | across.cmpge(side)))
            | (!(is_narrow | is_wide)
                & (along * along.abs()).cmpge(distance_squared * (cos * cos.abs())));
        let at_apex = distance_squared.cmple(Cone::APEX_RADIUS * Cone::APEX_RADIUS * RANGE_SLACK);

        let inputs = (self, apex, axis, half_angle, range);
        let distant =
            or_precise::<L, _, _, L>(too_far_to_square, L::splat(0.0), inputs, |it, i| {
                let cone = Cone::new(it.1.lane(i), it.2.lane(i), it.3.lane(i), it.4.lane(i));
                f32::from(cone.is_ok_and(|cone| cone.contains(it.0.lane(i))))
            });
        (is_cone & in_range & (at_apex | faces)) | distant.cmpgt(0.0)
    }
}
