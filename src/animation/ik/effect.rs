//! What a target does to a limb and to the pelvis, with a character in each lane.
//!
//! The effect is found at full weight, within what the limb and the pelvis can do. Only then does the
//! weight scale it, so a far target fades in as evenly as a near one.

use super::goal::{Goal, unit_or_zero};
use super::limb::{Limb, eased};
use super::rig::{Chain, Kind};
use crate::lanes::lane_math::saturate;
use crate::{IkRig, LaneMask, Lanes, Vec3xN};

/// An effect that is out of range fades over this share of the limb's length, so that it does not pop.
const FADE: f32 = 0.25;

pub(super) struct Effect<L: Lanes> {
    /// The goal's weight, or less where its ground is too far below to stand on.
    pub(super) weight: L,
    /// How far the limb asks the pelvis to drop.
    pub(super) drop: L,
    /// Where its end is to go, in its space.
    pub(super) end: Vec3xN<L>,
}

impl<L: Lanes> Effect<L> {
    /// The limb is animated `dropped` higher than it now is.
    #[inline(always)]
    pub(super) fn new(
        rig: &IkRig,
        chain: &Chain,
        goal: &Goal<L>,
        limb: &Limb<L>,
        dropped: L,
    ) -> Self {
        let max_drop = rig.pelvis.as_ref().map_or(0.0, |&(_, max_drop)| max_drop);
        let (one, up) = (L::splat(1.0), limb.from_model * goal.up);
        let per_fade = one / (limb.length * FADE);
        let animated = limb.end + up * dropped;
        let from = limb.space.transform_point3(animated);
        let to = goal.place(from);
        let target = limb.from_model * (to - limb.space.translation);

        // Ground counts by its depth and not by the limb's reach, which changes through a stride.
        let too_deep = ((from - to).dot(goal.up) - max_drop) * up.length_squared().sqrt();
        let footing = saturate(L::splat(2.0) - too_deep * per_fade);
        let weight = goal.weight * goal.is_ground.select(footing, one);

        let undropped = target - up * dropped;
        let drop =
            limb.shortfall(undropped, up).min(if chain.kind == Kind::Leg { max_drop } else { 0.0 });
        let miss = (undropped + up * drop).length_squared().sqrt() - limb.easy_length;
        let drop = drop * goal.is_ground.select(one, saturate(one - miss * per_fade));
        let drop = drop.cmpgt(0.0).select(drop, 0.0);

        // At full weight, the limb would start from this much lower.
        let lower = up * (drop - dropped).max(0.0);
        let way = target + lower;
        let distance = way.length_squared().sqrt();
        let limited = unit_or_zero(way) * eased(distance, limb.easy_length, limb.length) - lower;
        let reached = Vec3xN::select(distance.cmpgt(limb.easy_length), limited, target);
        let end = Vec3xN::select(weight.cmpgt(0.0), animated.lerp(reached, weight), animated);
        Self { weight, drop: drop * weight, end }
    }
}
