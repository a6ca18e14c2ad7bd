//! The points near one place: all within a radius, or the nearest.

use swathe_scalar::shared::cone_test;

use super::cells::Grid;
use super::key::Key;
use super::runs::Radius;
use crate::engine::dispatched;
use crate::geometry::Nearest;
use crate::spatial::bits::{LANES, first_lanes, lanes_of};
use crate::spatial::found::{Best, Sink, Wanted};
use crate::spatial::probes::square_with_slack;
use crate::{Cone, LaneMask, Lanes, Vec3, math};

dispatched! {
    pub(super) fn within(grid: &Grid, center: Vec3, radius: f32, sink: &mut Sink<'_>) {
        let Some(radius) = Radius::new(grid, radius).filter(|_| center.is_finite()) else { return };
        if grid.is_dense() {
            grid.list_within::<L, i64>(center, &radius, sink);
        } else {
            grid.list_within::<L, i128>(center, &radius, sink);
        }
    }
}

impl Grid {
    #[inline(always)]
    fn list_within<L: Lanes, K: Key>(&self, center: Vec3, radius: &Radius, sink: &mut Sink<'_>) {
        for run in self.runs_around::<K>(center, radius.length, [Vec3::ONE; 2]) {
            for first in run.clone().step_by(LANES) {
                let near = radius.holds(self.load::<L>(first) - center, 3).bitmask();
                let near = near & first_lanes(run.end - first);
                if near != 0 {
                    sink.extend(lanes_of(near).map(|lane| self.indices[first + lane]));
                }
            }
        }
    }
}

/// Where to look for the nearest points: around a point, up to a distance, and perhaps in a cone.
pub(super) type Area<'a> = (Vec3, f32, Option<&'a Cone>);

/// Says which indices may be found, if not all.
pub(super) type Accept<'a> = Option<&'a dyn Fn(usize) -> bool>;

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

impl Grid {
    /// Offers `best` each point within its limit, and returns how many points it looked at.
    #[inline(always)]
    fn offer_all<L: Lanes, K: Key>(
        &self,
        (center, mut extents): (Vec3, [Vec3; 2]),
        (cone, accept): (Option<&Cone>, Accept<'_>),
        best: &mut Best<'_>,
    ) -> usize {
        let (mut looked_at, mut square) = (0, square_with_slack(best.limit));
        // A point at a cone's apex is inside, whichever side it is on.
        if cone.is_some() {
            let apex = Vec3::splat(math::min(2.0 * Cone::APEX_RADIUS / best.limit, 1.0));
            extents = [extents[0].max(apex), extents[1].max(apex)];
        }
        for run in self.runs_around::<K>(center, best.limit, extents) {
            looked_at += run.len();
            for first in run.clone().step_by(LANES) {
                let points = self.load::<L>(first);
                let mut near = (points - center).length_squared().cmple(square);
                if let Some(cone) = cone {
                    near &= points.is_in_cone(cone);
                }
                let near = near.bitmask() & first_lanes(run.end - first);
                if near != 0 {
                    let distances = (points - center).length();
                    for lane in lanes_of(near) {
                        let index = self.indices[first + lane] as usize;
                        let distance = distances.lane(lane);
                        if distance <= best.limit && accept.is_none_or(|accept| accept(index)) {
                            best.offer(Nearest { index, distance });
                        }
                    }
                    square = square_with_slack(best.limit);
                }
            }
        }
        looked_at
    }
}

dispatched! {
    /// Looks twice as far each time, until it has found enough. Once that has cost as much as
    /// looking at every point, it goes straight to the greatest distance.
    pub(super) fn nearest(grid: &Grid, area: Area<'_>, accept: Accept<'_>, wanted: Wanted<'_>) -> Option<Nearest> {
        let (center, max_distance, cone) = area;
        let mut best = Best::new(wanted, max_distance);
        let max_distance = best.limit;
        if !(grid.count > 0 && center.is_finite() && max_distance >= 0.0) {
            return None;
        }
        let extents = if let Some(cone) = cone { extents(cone) } else { [Vec3::ONE; 2] };
        let (mut radius, mut cost) = (grid.cell_size, 0);
        loop {
            let is_last = 1.25 * radius >= max_distance || cost > grid.count;
            best.restart(if is_last { max_distance } else { radius });
            let looked_at = if grid.is_dense() {
                grid.offer_all::<L, i64>((center, extents), (cone, accept), &mut best)
            } else {
                grid.offer_all::<L, i128>((center, extents), (cone, accept), &mut best)
            };
            cost += looked_at + 2 * LANES;
            if is_last || best.has_enough() {
                return best.finish();
            }
            radius *= 2.0;
        }
    }
}
