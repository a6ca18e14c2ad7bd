//! Changing the local transforms of a bunch, so that its chains meet their targets.
//!
//! A lane that a step has nothing to do for, or whose result is not finite, keeps its bits.

use super::effect::Effect;
use super::goal::{Goal, unit_or_zero};
use super::limb::{Limb, apart, eased, inverse, product};
use super::rig::{Chain, Kind};
use crate::animation::{LANES, Slot, load, local_mut, store};
use crate::engine::dispatched;
use crate::lanes::{Affine3x8, Mat3xN, TransformxN, lane_math};
use crate::{IkRig, IkTarget, Kernels, LaneMask, Lanes, QuatxN, Vec3xN, f32x8};

pub(in crate::animation) struct Solver<'a> {
    pub(in crate::animation) rig: &'a IkRig,
    /// Those of the whole crowd.
    pub(in crate::animation) targets: &'a [IkTarget],
    /// Who is in each lane, and where.
    pub(in crate::animation) characters: [usize; LANES],
    pub(in crate::animation) placements: &'a Affine3x8,
}

impl Solver<'_> {
    #[inline]
    pub(in crate::animation) fn run(&self, kernels: Kernels, pose: &mut [Slot]) {
        let mut drop = f32x8::ZERO;
        if let Some((line, _)) = &self.rig.pelvis {
            self.rig.legs().for_each(|leg| deepen_drop(kernels, self, leg, pose, &mut drop));
            lower_pelvis(kernels, self.rig, line, pose, &mut drop);
        }
        for chain in &self.rig.chains {
            match chain.kind {
                Kind::Aim(max_angle) => aim(kernels, self, chain, max_angle, pose),
                Kind::Arm => solve_limb(kernels, self, chain, &f32x8::ZERO, pose),
                Kind::Leg => solve_limb(kernels, self, chain, &drop, pose),
            }
        }
    }
}

dispatched! {
    /// Makes `drop` deep enough for one more leg.
    fn deepen_drop(solver: &Solver<'_>, leg: &Chain, pose: &[Slot], drop: &mut f32x8) {
        let (goal, limb) = (Goal::<L>::new(solver, leg), Limb::<L>::new(pose, leg));
        let needed = apart::<L, _>(#[inline(always)] || Effect::new(solver.rig, leg, &goal, &limb, L::splat(0.0)).drop);
        let so_far = load::<L, L>(drop);
        store::<L, L>(&needed.cmpgt(so_far).select(needed, so_far), drop);
    }
}

dispatched! {
    fn lower_pelvis(rig: &IkRig, line: &[u32], pose: &mut [Slot], drop: &mut f32x8) {
        let (above, pelvis) = (&line[..line.len() - 1], line[line.len() - 1] as usize);
        let up = inverse(&product::<L>(pose, above).matrix3) * Vec3xN::<L>::splat(rig.up);
        let (place, depth) = (&mut local_mut(&mut pose[pelvis]).translation, load::<L, L>(drop));
        let old = load::<L, Vec3xN<L>>(place);
        let new = old - up * depth;
        let sinks = depth.cmpgt(0.0) & new.is_finite();
        store::<L, _>(&Vec3xN::select(sinks, new, old), place);
        store::<L, L>(&sinks.select(depth, 0.0), drop);
    }
}

dispatched! {
    /// The limb's end is taken to be animated `drop` higher than it now is.
    fn solve_limb(solver: &Solver<'_>, chain: &Chain, drop: &f32x8, pose: &mut [Slot]) {
        let (mut goal, drop) = (Goal::<L>::new(solver, chain), load::<L, L>(drop));
        if !(goal.weight.cmpgt(0.0) | drop.cmpgt(0.0)).any() {
            return;
        }
        let shin = if chain.kind == Kind::Leg { Some(product::<L>(pose, chain.above_end()).matrix3) } else { None };
        goal.weight = apart::<L, _>(#[inline(always)] || reach(solver.rig, chain, &goal, drop, pose));
        apart::<L, _>(#[inline(always)] || turn_end(chain, &goal, drop, shin.as_ref(), pose));
    }
}

/// Turns a limb's first two joints, and returns the weight that its target has in [`Effect`].
#[inline(always)]
fn reach<L: Lanes>(rig: &IkRig, chain: &Chain, goal: &Goal<L>, drop: L, pose: &mut [Slot]) -> L {
    let limb = Limb::<L>::new(pose, chain);
    let Effect { weight, end: target, .. } = apart::<L, _>(
        #[inline(always)]
        || Effect::new(rig, chain, goal, &limb, drop),
    );
    let distance = target.length_squared().sqrt();
    let fold = apart::<L, _>(
        #[inline(always)]
        || limb.fold(Vec3xN::splat(chain.direction), distance),
    );
    let lower = apart::<L, _>(
        #[inline(always)]
        || limb.bent(fold, distance),
    );
    let (bend, mut swing) = (arc(limb.lower, lower), arc(limb.middle + limb.upper * lower, target));

    let pole = limb.from_model * goal.pole;
    let has_pole = pole.abs().max_element().cmpgt(0.0);
    if has_pole.any() {
        let hinge = apart::<L, _>(
            #[inline(always)]
            || swing * limb.middle.cross(limb.upper * fold),
        );
        let rolled = roll(hinge, pole, target, weight);
        swing = apart::<L, _>(
            #[inline(always)]
            || QuatxN::select(has_pole, rolled * swing, swing),
        );
    }
    let moves = (weight.cmpgt(0.0) | drop.cmpgt(0.0)) & bend.is_finite() & swing.is_finite();
    turn(&mut pose[chain.line[chain.root] as usize], moves, swing);
    turn(&mut pose[chain.line[chain.middle] as usize], moves, bend);
    weight
}

/// Turns a limb's last joint. If `was` has its parent from before the limb bent, that is undone.
#[inline(always)]
fn turn_end<L: Lanes>(
    chain: &Chain,
    goal: &Goal<L>,
    drop: L,
    was: Option<&Mat3xN<L>>,
    pose: &mut [Slot],
) {
    let is_weighted = goal.weight.cmpgt(0.0);
    let tilts = is_weighted & goal.normal.length_squared().cmpgt(0.0);
    let rotates =
        is_weighted & goal.rotation.is_finite() & goal.rotation.length_squared().cmpgt(0.0);
    let has_bent = L::Mask::splat(was.is_some()) & (is_weighted | drop.cmpgt(0.0));
    if !(tilts | rotates | has_bent).any() {
        return;
    }
    let parent = product::<L>(pose, chain.above_end()).matrix3;
    let mut wanted = *was.unwrap_or(&parent);
    let (to_parent, end) = (inverse(&parent), &mut local_mut(&mut pose[chain.end()]).rotation);
    let old = load::<L, QuatxN<L>>(end);
    if tilts.any() {
        let tilt = arc(goal.up, goal.up.lerp(goal.normal, goal.weight));
        wanted = apart::<L, _>(
            #[inline(always)]
            || Mat3xN::select(tilts, Mat3xN::from_quat(tilt) * wanted, wanted),
        );
    }
    let mut new = rotation_of(to_parent * wanted, old);
    if rotates.any() {
        let rotation = apart::<L, _>(
            #[inline(always)]
            || goal.rotation.normalize(),
        );
        let given = rotation_of(to_parent * goal.to_model, rotation);
        new = apart::<L, _>(
            #[inline(always)]
            || QuatxN::select(rotates, new.lerp(given, goal.weight), new),
        );
    }
    let is_sound = to_parent.is_finite() & new.is_finite();
    store::<L, _>(&QuatxN::select((tilts | rotates | has_bent) & is_sound, new, old), end);
}

dispatched! {
    fn aim(solver: &Solver<'_>, chain: &Chain, max_angle: f32, pose: &mut [Slot]) {
        let goal = Goal::<L>::new(solver, chain);
        if !goal.weight.cmpgt(0.0).any() {
            return;
        }
        let (space, joint) = (product::<L>(pose, chain.above_end()), &mut pose[chain.end()]);
        let local = load::<L, TransformxN<L>>(joint);
        let way = inverse(&space.matrix3) * (goal.point - space.translation) - local.translation;
        let whole = arc(local.transform_vector(Vec3xN::splat(chain.direction)), way);
        let (axis, angle) = whole.to_axis_angle();
        let angle = eased(angle, L::splat(max_angle * (1.0 - chain.softness)), L::splat(max_angle));
        turn(joint, goal.weight.cmpgt(0.0) & whole.is_finite(), QuatxN::from_axis_angle(axis, angle * goal.weight));
    }
}

/// Turns a joint in its parent's space.
#[inline(always)]
fn turn<L: Lanes>(joint: &mut Slot, lanes: L::Mask, by: QuatxN<L>) {
    let rotation = &mut local_mut(joint).rotation;
    let old = load::<L, QuatxN<L>>(rotation);
    let new = apart::<L, _>(
        #[inline(always)]
        || (by * old).normalize(),
    );
    store::<L, _>(&QuatxN::select(lanes, new, old), rotation);
}

/// Returns `weight` of the turn about `way` that makes a limb with this `hinge` bend out towards `pole`.
#[inline(always)]
fn roll<L: Lanes>(hinge: Vec3xN<L>, pole: Vec3xN<L>, way: Vec3xN<L>, weight: L) -> QuatxN<L> {
    apart::<L, _>(
        #[inline(always)]
        || {
            let way = unit_or_zero(way);
            let (from, to) = (unit_or_zero(hinge), unit_or_zero(pole).cross(way));
            let angle = lane_math::atan2(from.cross(to).dot(way), from.dot(to)) * weight;
            QuatxN::from_axis_angle(way, to.length_squared().cmpgt(1e-6).select(angle, 0.0))
        },
    )
}

#[inline(always)]
fn arc<L: Lanes>(from: Vec3xN<L>, to: Vec3xN<L>) -> QuatxN<L> {
    apart::<L, _>(
        #[inline(always)]
        || QuatxN::from_rotation_arc(from, to),
    )
}

/// Returns the rotation of `matrix * rotation`, without any scale or mirror.
#[inline(always)]
fn rotation_of<L: Lanes>(matrix: Mat3xN<L>, rotation: QuatxN<L>) -> QuatxN<L> {
    let whole = apart::<L, _>(
        #[inline(always)]
        || matrix * Mat3xN::from_quat(rotation),
    );
    apart::<L, _>(
        #[inline(always)]
        || whole.to_scale_rotation().1,
    )
}
