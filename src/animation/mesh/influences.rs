//! The joints that a vector's worth of vertices have among them.

use alloc::collections::BTreeSet;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use bytemuck::{Zeroable, must_cast_slice, must_cast_slice_mut};
use swathe_simd::layout;
use swathe_simd::shared::{components, components_mut};

use crate::animation::LANES;
use crate::{Affine3, Affine3xN, Lanes, f32x8};

/// For each group of vertices, every joint that any of them has, with a weight for each lane.
#[derive(Clone, Default)]
pub(super) struct Influences {
    /// Each group's place among the joints.
    groups: Vec<Range<usize>>,
    /// The joints of one group after another, each rising.
    joints: Vec<u16>,
    /// For each of those, the weights of each of the group's blocks.
    weights: Vec<f32x8>,
}

impl Influences {
    /// Takes `blocks` as groups of `N`. `of` has each vertex's joints and weights.
    pub(super) fn new<const N: usize>(blocks: &[[u32; LANES]], of: &[Vec<(u16, f32)>]) -> Self {
        let (mut all, groups) = (Self::default(), blocks.as_chunks::<N>().0);
        let of_lanes =
            |group: usize| groups[group].as_flattened().iter().map(|&it| &of[it as usize]);
        for group in 0..groups.len() {
            let joints: BTreeSet<u16> = of_lanes(group).flatten().map(|it| it.0).collect();
            all.groups.push(all.joints.len()..all.joints.len() + joints.len());
            all.joints.extend(joints);
        }
        all.weights = vec![f32x8::ZERO; N * all.joints.len()];
        let weights: &mut [f32] = must_cast_slice_mut(&mut all.weights);
        for (group, range) in all.groups.iter().enumerate() {
            for (lane, influences) in of_lanes(group).enumerate() {
                for &(joint, weight) in influences {
                    let place = all.joints[range.clone()].partition_point(|&it| it < joint);
                    weights[(range.start + place) * N * LANES + lane] = weight;
                }
            }
        }
        all
    }

    /// Iterates over the joints of one vertex, with their weights. The groups must be single blocks.
    pub(super) fn of_vertex(
        &self,
        block: usize,
        lane: usize,
    ) -> impl Iterator<Item = (usize, f32)> {
        let weighted = move |it: usize| (self.joints[it].into(), self.weights[it].as_array()[lane]);
        self.groups[block].clone().map(weighted).filter(|&(_, weight)| weight > 0.0)
    }

    /// Returns the weighted sum of each vertex's matrices. The groups must be as wide as `L`.
    #[inline(always)]
    pub(super) fn blend<L: Lanes>(&self, group: usize, palette: &[Affine3]) -> Affine3xN<L> {
        let (range, mut sums) = (self.groups[group].clone(), Affine3xN::<L>::zeroed());
        let weights = L::groups(must_cast_slice::<_, f32>(&self.weights));
        for (&joint, weights) in self.joints[range.clone()].iter().zip(&weights[range]) {
            let entries = components::<f32, _>(&palette[usize::from(joint)]);
            let weights = layout::load::<L>(weights.as_ref());
            for (entry, sum) in components_mut::<L, _>(&mut sums).iter_mut().enumerate() {
                *sum += weights * entries[entry];
            }
        }
        sums
    }
}
