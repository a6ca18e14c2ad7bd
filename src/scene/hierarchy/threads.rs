//! Sharing out runs of trees among rayon's threads.

use alloc::vec;
use alloc::vec::Vec;

use super::run::Run;
use crate::data::ViewMut;
use crate::data::mask::WORD_BITS;
use crate::{Affine3, Hierarchy, Mask};

/// The fewest steps in a part.
const SMALLEST_PART: usize = 8192;

/// Lists indices that no tree has nodes on both sides of, at least 64 apart. In either order of
/// steps, the nodes before such a cut take the steps before it.
pub(super) fn cuts(parents: &[u32]) -> Vec<u32> {
    // For each node, the highest index that it is linked to.
    let mut reaches = vec![0; parents.len()];
    for (node, &parent) in (0..).zip(parents).filter(|(_, parent)| **parent != Hierarchy::NO_PARENT)
    {
        let reach = &mut reaches[parent.min(node) as usize];
        *reach = parent.max(node).max(*reach);
    }
    let (mut cuts, mut furthest) = (Vec::new(), 0);
    for (node, reach) in (0..).zip(reaches) {
        if furthest < node && node - cuts.last().unwrap_or(&0) >= WORD_BITS as u32 {
            cuts.push(node);
        }
        furthest = furthest.max(reach);
    }
    cuts
}

impl Run<'_, '_> {
    /// Halves the run until each thread has a few parts, so that a late thread delays it little.
    #[inline]
    pub(super) fn take_in_parts(self, world: &mut ViewMut<'_, Affine3>) {
        let steps = self.wanted.map_or(self.end, Mask::count_ones);
        // Asking for the number of threads starts the pool, so a small pass does not ask.
        if self.kernels.threads_for(steps) == 1 {
            return self.take(world);
        }
        let part = (self.end / (4 * rayon_core::current_num_threads())).max(SMALLEST_PART);
        self.halve(&self.hierarchy.cuts, part, world);
    }

    /// An output divides only at a multiple of 64, and a tree may lie across that. So the trees
    /// between the two middle cuts are left out, until both halves are done.
    #[inline]
    fn halve(self, cuts: &[u32], part: usize, world: &mut ViewMut<'_, Affine3>) {
        if self.end - self.start <= part || cuts.len() < 2 {
            return self.take(world);
        }
        let middle = self.start.midpoint(self.end);
        let index = cuts.partition_point(|&cut| cut as usize <= middle).clamp(1, cuts.len() - 1);
        let (low, high) = (cuts[index - 1] as usize, cuts[index] as usize);
        let first_row = low.next_multiple_of(WORD_BITS);
        let (mut front, mut back) = world.reborrow().split_at(first_row - self.first_row);
        rayon_core::join(
            move || Self { end: low, ..self }.halve(&cuts[..index - 1], part, &mut front),
            move || {
                Self { start: high, first_row, ..self }.halve(&cuts[index + 1..], part, &mut back)
            },
        );
        Self { start: low, end: high, ..self }.take(world);
    }
}
