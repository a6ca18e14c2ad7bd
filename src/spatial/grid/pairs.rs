//! Listing the pairs of points within a radius.
//!
//! Eight points that are next to each other in the grid's order take the lanes. They have nearly the
//! same neighbours, so each later point near any of them is tested against all eight at once.

use alloc::vec::Vec;

use super::cells::Grid;
use super::key::Key;
use super::runs::Radius;
use crate::engine::{compiled, dispatched};
use crate::spatial::bits::{LANES, first_lanes, list_lanes};
use crate::spatial::pair_list::{PairList, Part, list_in_parts};
use crate::{LaneMask, Lanes, Vec3xN};

/// The points that are tested between checks for room.
const STRETCH: usize = 32;

/// The pairs of one vector of points, each as a position and a lane.
struct Matches {
    slots: [u32; 2 * STRETCH * LANES],
    len: usize,
}

impl Matches {
    #[inline(always)]
    fn add<L: Lanes>(&mut self, position: usize, lanes: u32) {
        self.len += list_lanes::<L>(lanes, (position * LANES) as u32, &mut self.slots[self.len..]);
    }

    #[inline(always)]
    fn send(&mut self, indices: &[u32], first: usize, pairs: &mut PairList<'_, '_>) {
        let own = &indices[first..first + LANES];
        let found = self.slots[..core::mem::take(&mut self.len)].iter().map(|&slot| {
            let (a, b) = (own[slot as usize % LANES], indices[slot as usize / LANES]);
            [a.min(b), a.max(b)]
        });
        pairs.extend(found, |_| true);
    }
}

impl Grid {
    #[inline(always)]
    fn list_pairs<L: Lanes, K: Key, const D: usize>(
        &self,
        radius: Radius,
        part: Part,
        pairs: &mut PairList<'_, '_>,
    ) {
        let mut matches = Matches { slots: [0; _], len: 0 };
        for first in part.of(self.count.div_ceil(LANES) as u32).map(|it| it as usize * LANES) {
            let own = self.load::<L>(first);
            // Among the eight themselves, each is paired with the lanes before its own.
            let eight = self.points(first..self.count.min(first + LANES), D);
            for (lane, point) in eight.enumerate() {
                let near = radius.holds(Vec3xN::splat(point) - own, D).bitmask();
                matches.add::<L>(first + lane, near & first_lanes(lane));
            }
            for mut run in self.runs_after::<K>(first, &radius) {
                while !run.is_empty() {
                    let stretch = run.start..run.end.min(run.start + STRETCH);
                    run.start = stretch.end;
                    for (position, point) in (stretch.start..).zip(self.points(stretch, D)) {
                        let near = radius.holds(Vec3xN::splat(point) - own, D).bitmask();
                        matches.add::<L>(position, near);
                    }
                    if matches.len > STRETCH * LANES {
                        matches.send(&self.indices, first, pairs);
                    }
                }
            }
            matches.send(&self.indices, first, pairs);
        }
    }
}

dispatched! {
    fn list_part(grid: &Grid, radius: Radius, part: Part, pairs: &mut PairList<'_, '_>) {
        match (grid.is_dense(), grid.is_flat) {
            (true, true) => grid.list_pairs::<L, i64, 2>(radius, part, pairs),
            (true, false) => grid.list_pairs::<L, i64, 3>(radius, part, pairs),
            (false, true) => grid.list_pairs::<L, i128, 2>(radius, part, pairs),
            (false, false) => grid.list_pairs::<L, i128, 3>(radius, part, pairs),
        }
    }
}

compiled! {
    pub(super) fn pairs_within(grid: &Grid, radius: f32, pairs: &mut Vec<[u32; 2]>) {
        let Some(radius) = Radius::new(grid, radius) else { return pairs.clear() };
        list_in_parts(grid.kernels, grid.count, pairs, |part, pairs| {
            list_part(grid.kernels, grid, radius, part, pairs);
        });
    }
}
