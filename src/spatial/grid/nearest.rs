//! The points nearest to one place.
//!
//! A search looks twice as far each time, until it has found enough. Once that has cost as much as
//! looking at every point, it goes straight to the greatest distance.

use bytemuck::{must_cast_slice, must_cast_slice_mut};
use swathe_scalar::shared::cone_test;
use swathe_simd::layout;

use super::cells::Grid;
use super::key::Key;
use super::runs::Runs;
use crate::engine::dispatched;
use crate::geometry::Nearest;
use crate::spatial::bits::{LANES, first_lanes, lanes_of};
use crate::spatial::found::{Best, Wanted};
use crate::spatial::probes::square_with_slack;
use crate::{Cone, IntLanes, LaneMask, Lanes, Vec2xN, Vec3, math};

/// Where to look: around a point, up to a distance, and perhaps in a cone.
pub(super) type Area<'a> = (Vec3, f32, Option<&'a Cone>);

/// Says which indices may be found, if not all.
pub(super) type Accept<'a> = Option<&'a dyn Fn(usize) -> bool>;

#[inline(always)]
pub(super) fn area_of(cone: &Cone) -> Area<'_> {
    (cone.apex(), cone.range() * 1.000_01 + Cone::APEX_RADIUS, Some(cone))
}

/// Returns how far a cone reaches down and up each axis, as fractions of its range.
#[inline(always)]
fn extents(cone: &Cone) -> [Vec3; 2] {
    let test = cone_test(cone);
    let extent = |along: f32| {
        // The cosine of the least angle to the cone's side, and enough for its rounding.
        let to_side = along * test.cos + math::sqrt(math::max(1.0 - along * along, 0.0)) * test.sin;
        if along >= test.cos { 1.0 } else { math::max(to_side, 0.0) + 0.002 }
    };
    let extents = |axis: Vec3| Vec3::new(extent(axis.x), extent(axis.y), extent(axis.z));
    [extents(-test.axis), extents(test.axis)]
}

/// The rounds of one search.
struct Search<'a> {
    grid: &'a Grid,
    center: Vec3,
    max_distance: f32,
    cone: Option<&'a Cone>,
    extents: [Vec3; 2],
    radius: f32,
    /// The work so far, in points looked at.
    cost: usize,
    is_last: bool,
}

impl<'a> Search<'a> {
    /// Returns `None` if nothing can be found.
    #[inline(always)]
    fn new(grid: &'a Grid, (center, max_distance, cone): Area<'a>) -> Option<Self> {
        let max_distance = math::min(f32::MAX, max_distance);
        let extents = if let Some(cone) = cone { extents(cone) } else { [Vec3::ONE; 2] };
        let (radius, cost, is_last) = (grid.cell_size, 0, false);
        let search = Self { grid, center, max_distance, cone, extents, radius, cost, is_last };
        (grid.count > 0 && center.is_finite() && max_distance >= 0.0).then_some(search)
    }

    /// Starts a round, and returns how far it looks and its runs.
    #[inline(always)]
    fn widen<K: Key>(&mut self) -> (f32, Runs<'a, K>) {
        self.is_last = 1.25 * self.radius >= self.max_distance || self.cost > self.grid.count;
        let limit = if self.is_last { self.max_distance } else { self.radius };
        (self.radius, self.cost) = (2.0 * self.radius, self.cost + 2 * LANES);
        let mut extents = self.extents;
        // A point at a cone's apex is inside, whichever side it is on.
        if self.cone.is_some() {
            let apex = Vec3::splat(math::min(2.0 * Cone::APEX_RADIUS / limit, 1.0));
            extents = [extents[0].max(apex), extents[1].max(apex)];
        }
        (limit, self.grid.runs_around(self.center, limit, extents))
    }

    /// Offers each point in turn, which suits any filter and any number of results.
    #[inline(always)]
    fn offer_all<L: Lanes, K: Key>(mut self, accept: Accept<'_>, best: &mut Best<'_>) {
        let Self { grid, center, cone, .. } = self;
        while !(self.is_last || best.has_enough()) {
            let (limit, runs) = self.widen::<K>();
            let mut square = square_with_slack(limit);
            best.restart(limit);
            for run in runs {
                self.cost += run.len();
                for first in run.clone().step_by(LANES) {
                    let points = grid.load::<L>(first);
                    let mut near = (points - center).length_squared().cmple(square);
                    if let Some(cone) = cone {
                        near &= points.is_in_cone(cone);
                    }
                    let near = near.bitmask() & first_lanes(run.end - first);
                    if near == 0 {
                        continue;
                    }
                    let distances = (points - center).length();
                    for lane in lanes_of(near) {
                        let index = grid.indices[first + lane] as usize;
                        let distance = distances.lane(lane);
                        if distance <= best.limit && accept.is_none_or(|accept| accept(index)) {
                            best.offer(Nearest { index, distance });
                        }
                    }
                    square = square_with_slack(best.limit);
                }
            }
        }
    }

    /// Keeps the nearest point in each lane, with no branch on what it finds. That pays in a cone, where
    /// several points come up, in no order, before the nearest.
    #[inline(always)]
    fn nearest<L: Lanes, K: Key>(mut self) -> Option<Nearest> {
        const NONE: u32 = i32::MAX as u32;
        let Self { grid, center, cone, .. } = self;
        loop {
            let (limit, runs) = self.widen::<K>();
            let (mut least, mut owners) = (L::splat(limit), L::Bits::splat(NONE));
            for run in runs {
                self.cost += run.len();
                // An empty run takes one step too, which spares a branch.
                let mut first = run.start;
                loop {
                    let points = grid.load::<L>(first);
                    let indices =
                        layout::load::<L>(must_cast_slice(&grid.indices[first..])).to_bits();
                    let distances = (points - center).length();
                    let wins_tie = distances.cmpeq(least) & indices.signed_cmplt(owners);
                    let left = L::Bits::splat((run.end - first) as u32);
                    let mut wins = (distances.cmplt(least) | wins_tie)
                        & layout::lane_indices::<L>().signed_cmplt(left);
                    if let Some(cone) = cone {
                        wins &= points.is_in_cone(cone);
                    }
                    least = wins.select(distances, least);
                    owners = L::Bits::select(wins, indices, owners);
                    first += LANES;
                    if first >= run.end {
                        break;
                    }
                }
            }
            let (distance, index) = least_pair(least, owners);
            if self.is_last || index != NONE {
                return (index != NONE).then_some(Nearest { index: index as usize, distance });
            }
        }
    }
}

/// Returns the least distance and, of the lanes that have it, the least index.
#[inline(always)]
fn least_pair<L: Lanes>(distances: L, indices: L::Bits) -> (f32, u32) {
    // Distances sort as their bits do, so one integer holds the whole order.
    let mut pairs = [[0_u32; 2]; LANES];
    let lanes = Vec2xN::new(L::from_bits(indices), distances);
    layout::store_rows::<L, _>(&lanes, must_cast_slice_mut(&mut pairs));
    let mut least = u64::MAX;
    for [index, distance] in pairs {
        least = least.min(u64::from(distance) << u32::BITS | u64::from(index));
    }
    (f32::from_bits((least >> u32::BITS) as u32), least as u32)
}

dispatched! {
    pub(super) fn nearest_in_cones(grid: &Grid, cones: &[Cone], found: &mut [Option<Nearest>]) {
        for (cone, found) in cones.iter().zip(found) {
            *found = match Search::new(grid, area_of(cone)) {
                Some(search) if grid.is_dense() => search.nearest::<L, i64>(),
                Some(search) => search.nearest::<L, i128>(),
                None => None,
            };
        }
    }
}

dispatched! {
    pub(super) fn search(grid: &Grid, area: Area<'_>, accept: Accept<'_>, wanted: Wanted<'_>) -> Option<Nearest> {
        let search = Search::new(grid, area)?;
        let mut best = Best::new(wanted, search.max_distance);
        if grid.is_dense() {
            search.offer_all::<L, i64>(accept, &mut best);
        } else {
            search.offer_all::<L, i128>(accept, &mut best);
        }
        best.finish()
    }
}
