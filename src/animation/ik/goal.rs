//! The targets of one chain, with a character in each lane.

use bytemuck::{Zeroable, must_cast_slice};
use swathe_simd::layout;

use super::limb::{apart, inverse};
use super::rig::Chain;
use super::solve::Solver;
use crate::animation::{LANES, load};
use crate::lanes::{Mat3xN, Vec4xN};
use crate::{Affine3xN, LaneMask, Lanes, QuatxN, Vec3xN, Vec4};

/// The cosine of 80 degrees.
const STEEPEST_GROUND: f32 = 0.173_648;

/// Its vectors are in model space. One that was not asked for is zero.
#[derive(Clone, Copy)]
pub(super) struct Goal<L: Lanes> {
    /// It is zero where the target is of no use.
    pub(super) weight: L,
    pub(super) point: Vec3xN<L>,
    pub(super) normal: Vec3xN<L>,
    pub(super) pole: Vec3xN<L>,
    pub(super) up: Vec3xN<L>,
    pub(super) is_ground: L::Mask,
    /// This stays in world space, which `to_model` undoes.
    pub(super) rotation: QuatxN<L>,
    pub(super) to_model: Mat3xN<L>,
}

impl<L: Lanes> Goal<L> {
    #[inline(always)]
    pub(super) fn new(solver: &Solver<'_>, chain: &Chain) -> Self {
        apart::<L, _>(
            #[inline(always)]
            || Self::gather(solver, chain),
        )
    }

    #[inline(always)]
    fn gather(solver: &Solver<'_>, chain: &Chain) -> Self {
        let mut rows = [[Vec4::ZERO; 4]; LANES];
        for (row, character) in rows.iter_mut().zip(solver.characters) {
            *row = solver.targets[character * solver.rig.chain_count() + chain.target].to_quads();
        }
        let [point, normal, pole, rotation] =
            layout::load_gathered::<L, [Vec4xN<L>; 4]>(must_cast_slice(&rows));
        let (weight, is_ground, up) = (point.w, normal.w.cmpgt(0.0), Vec3xN::splat(solver.rig.up));

        let placement = load::<L, Affine3xN<L>>(solver.placements);
        let to_model = inverse(&placement.matrix3);
        let point = to_model * (point.truncate() - placement.translation);
        let normal = unit_or_zero(placement.matrix3.transpose() * normal.truncate());
        let is_usable = point.is_finite() & (!is_ground | normal.dot(up).cmpgt(STEEPEST_GROUND));
        let (pole, rotation) = (to_model * pole.truncate(), QuatxN::from_vec4(rotation));
        let weight = is_usable.select(weight, 0.0);
        let point = Vec3xN::select(is_usable, point, Vec3xN::zeroed());
        Self { weight, point, normal, pole, up, is_ground, rotation, to_model }
    }

    /// Returns where the end of a limb is to go at full weight, from where it is `animated`.
    #[inline(always)]
    pub(super) fn place(&self, animated: Vec3xN<L>) -> Vec3xN<L> {
        let Self { point, normal, up, .. } = *self;
        let rise = (animated.dot(up) - (animated - point).dot(normal)) / normal.dot(up);
        Vec3xN::select(self.is_ground, animated + up * rise, point)
    }
}

/// Unlike `normalize_or_zero`, it has no slow path for zero, which is common here.
#[inline(always)]
pub(super) fn unit_or_zero<L: Lanes>(vector: Vec3xN<L>) -> Vec3xN<L> {
    let scaled = vector * (L::splat(1.0) / vector.abs().max_element());
    let unit = scaled * (L::splat(1.0) / scaled.length_squared().sqrt());
    Vec3xN::select(unit.is_finite(), unit, Vec3xN::zeroed())
}
