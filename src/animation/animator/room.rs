//! A bunch of characters, on their way from layers to outputs.
//!
//! Characters differ in their clips, times and layers, so each is sampled and blended alone, with its
//! joints in the lanes. A child must then wait for its parent, but every character has the same parents.
//! So the bunch is transposed, and all that follows has a character in each lane.

use alloc::vec::Vec;
use core::array;
use core::ops::Range;

use bytemuck::Zeroable;
use swathe_simd::shared::PaddedAffine3;

use super::crowd::Cast;
use super::{PoseOutput, bunch, lone};
use crate::animation::ik::Solver;
use crate::animation::{LANES, Slot, pose};
use crate::lanes::Affine3x8;
use crate::{Kernels, Skeleton};

/// Fewer characters are quicker one at a time, with the lanes holding the columns of one product.
const FEWEST_IN_LANES: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    pub(super) kernels: Kernels,
    pub(super) skeleton: &'a Skeleton,
    pub(super) cast: &'a dyn Cast,
}

#[derive(Clone, Default)]
pub(super) struct Room {
    blend: pose::Blend,
    /// For each group of joints, first a slot for each character, and then one for each joint.
    tiles: Vec<[Slot; LANES]>,
    /// A lone character's joints, and then any to fill the last group.
    joints: Vec<PaddedAffine3>,
}

impl Room {
    /// Poses the characters in `slots`, and writes them from the start of each output.
    #[inline]
    pub(super) fn pose(
        &mut self,
        job: Job<'_>,
        slots: Range<usize>,
        outputs: &mut [PoseOutput<'_>],
    ) {
        let Job { kernels, skeleton, cast } = job;
        let groups = skeleton.rest_groups.len();
        self.blend.resize(groups);
        self.tiles.resize(groups, Zeroable::zeroed());
        self.joints.resize(groups * LANES, Zeroable::zeroed());

        for start in slots.clone().step_by(LANES) {
            let (bunch, first) = (start..slots.end.min(start + LANES), start - slots.start);
            cast.with_layers(bunch.clone(), &mut |characters| {
                self.blend.run(kernels, skeleton, characters, &mut self.tiles);
            });
            let is_worth_lanes = bunch.len() >= FEWEST_IN_LANES && !kernels.dispatcher.is_scalar();
            if is_worth_lanes || cast.ik().is_some() {
                self.finish_in_lanes(job, bunch, first, outputs);
            } else {
                self.finish_each(job, bunch, first, outputs);
            }
        }
    }

    #[inline]
    fn finish_in_lanes(
        &mut self,
        Job { kernels, skeleton, cast }: Job<'_>,
        bunch: Range<usize>,
        first: usize,
        outputs: &mut [PoseOutput<'_>],
    ) {
        let characters =
            array::from_fn(|lane| cast.character((bunch.start + lane).min(bunch.end - 1)));
        let placements = cast.placements(characters);
        bunch::transpose(kernels, &mut self.tiles, bunch.len());
        let pose = self.tiles.as_flattened_mut();
        if let Some((rig, targets)) = cast.ik() {
            let placements = &placements.unwrap_or_else(|| Affine3x8::splat(Default::default()));
            Solver { rig, targets, characters, placements }.run(kernels, pose);
        }
        for output in outputs.iter_mut().filter(|it| !it.needs_joints()) {
            bunch::write(kernels, pose, output.characters(first, bunch.len()));
        }
        if outputs.iter().any(PoseOutput::needs_joints) {
            let placements = placements.as_ref().filter(|_| cast.places_outputs());
            bunch::propagate(kernels, skeleton, placements, pose);
        }
        for output in outputs.iter_mut().filter(|it| it.needs_joints()) {
            bunch::write(kernels, pose, output.characters(first, bunch.len()));
        }
    }

    #[inline]
    fn finish_each(
        &mut self,
        Job { kernels, skeleton, cast }: Job<'_>,
        bunch: Range<usize>,
        first: usize,
        outputs: &mut [PoseOutput<'_>],
    ) {
        for (lane, slot) in bunch.enumerate() {
            outputs.iter_mut().for_each(|it| it.characters(first + lane, 1).prefetch());
            let locals = lone::Locals { tiles: &self.tiles, lane };
            if outputs.iter().any(PoseOutput::needs_joints) {
                let placement =
                    cast.placement(cast.character(slot)).filter(|_| cast.places_outputs());
                lone::propagate(kernels, skeleton, placement, locals, &mut self.joints);
            }
            for output in &mut *outputs {
                lone::write(kernels, locals, &self.joints, output.characters(first + lane, 1));
            }
        }
    }
}
