//! The points within a radius of one place.

use super::cells::Grid;
use super::key::Key;
use super::runs::Radius;
use crate::engine::dispatched;
use crate::spatial::bits::{LANES, first_lanes, lanes_of};
use crate::spatial::found::Sink;
use crate::{LaneMask, Lanes, Vec3};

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
