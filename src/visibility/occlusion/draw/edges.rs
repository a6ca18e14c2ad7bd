//! Counting, from its outline, the layers of a chunk that cover all of a pixel.
//!
//! Go down the middle of a column of pixels, and then sideways to any point of one. Each edge that is
//! crossed on the way adds a layer or takes one away. An edge leaves *steps* that assume the worst for
//! every pixel within the margin of it:
//!
//! - One that crosses the middle and adds a layer does so only below the last pixel that it touches.
//! - One that crosses the middle and takes a layer does so from the first pixel that it touches.
//! - One that stays to one side takes a layer from the pixels that it touches, unless it surely adds one.
//!
//! So the sum of the steps down to a pixel is no more than the layers at any point in it. A ridge in
//! front of the rest of its chunk leaves no gap, as it would if every touched pixel were given up.

use swathe_simd::layout::lane_indices;
use swathe_simd::shared::truncate;

use super::canvas::{Canvas, MARGIN};
use crate::spatial::bits::{LANES, lanes_of};
use crate::visibility::occlusion::depths::TILE_HEIGHT;
use crate::{IntLanes, LaneMask, Lanes, Vec2xN};

impl Canvas<'_> {
    /// Leaves the steps of the `wanted` edges, each of which runs clockwise round what it covers.
    #[inline(always)]
    pub(super) fn add_edges<L: Lanes>(&mut self, from: Vec2xN<L>, to: Vec2xN<L>, wanted: L::Mask) {
        let begins = from.x.cmplt(to.x);
        let (left, right) = (Vec2xN::select(begins, from, to), Vec2xN::select(begins, to, from));
        let slope = (right.y - left.y) / (right.x - left.x).max(1e-6);
        let line = Line { start: left, slope, top: from.y.min(to.y), bottom: from.y.max(to.y) };
        // The edge crosses the middles of these columns. Edges that meet agree on where one takes over.
        let (first, end) = ((left.x + 0.5).floor(), (right.x + 0.5).floor());

        // It may also reach into one more column at each end. Going from that column's middle across
        // the edge, a layer is lost if the edge faces away.
        let fall = to.y - from.y;
        let is_lost = wanted & (left.x - MARGIN).cmplt(first) & fall.cmpgt(-2.0 * MARGIN);
        self.add_notches(first - 1.0, [left.y, line.at(first + MARGIN)], is_lost);
        let is_lost = wanted & (right.x + MARGIN).cmpgt(end) & fall.cmplt(2.0 * MARGIN);
        self.add_notches(end, [line.at(end - MARGIN), right.y], is_lost);

        let (first, end) =
            (first.max(self.columns[0] as f32), end.min(self.columns[1] as f32 + 1.0));
        let side = (begins ^ slope.cmpgt(0.0)).select(-MARGIN, 1.0 + MARGIN);
        let (shift, step) = (begins.select(1.0 + MARGIN, -MARGIN), begins.select(1.0, -1.0));
        let (wanted, step) = ((wanted & first.cmplt(end)).bitmask(), truncate(step));
        let (first, end) = (truncate(first), truncate(end));
        for lane in lanes_of(wanted) {
            let (line, step) = (line.of(lane), step.lane(lane));
            let (mut column, end) = (first.lane(lane), end.lane(lane));
            while column < end {
                let columns = lane_indices::<L>() + L::Bits::splat(column);
                let y = line.at(columns.signed_to_float() + side.lane(lane)) + shift.lane(lane);
                let places = self.places(columns, y);
                for lane in 0..LANES.min((end - column) as usize) {
                    self.step(places.lane(lane), step);
                }
                column += LANES as u32;
            }
        }
    }

    /// Takes a layer from the pixels of a column that lie between two heights.
    #[inline(always)]
    fn add_notches<L: Lanes>(&mut self, column: L, [one, other]: [L; 2], wanted: L::Mask) {
        let is_here = column.cmpge(self.columns[0] as f32) & column.cmple(self.columns[1] as f32);
        let tops = self.places(truncate(column), one.min(other) - MARGIN);
        let bottoms = self.places(truncate(column), one.max(other) + (1.0 + MARGIN));
        for lane in lanes_of((wanted & is_here).bitmask()) {
            self.step(tops.lane(lane), u32::MAX);
            self.step(bottoms.lane(lane), 1);
        }
    }

    /// Returns where the steps of some pixels are. What is above the buffer counts in its first row.
    #[inline(always)]
    fn places<L: Lanes>(&self, columns: L::Bits, y: L) -> L::Bits {
        let row = truncate(y.max(0.0).min((self.rows * TILE_HEIGHT) as f32));
        let columns = columns - L::Bits::splat(self.columns[0] as u32);
        let row = (columns >> 3) * L::Bits::splat(self.pitch() as u32) + row;
        row << 3 | columns & L::Bits::splat(7)
    }

    #[inline(always)]
    fn step(&mut self, place: u32, step: u32) {
        let sum = &mut self.steps.as_flattened_mut()[place as usize];
        *sum = sum.wrapping_add(step);
    }
}

/// An edge, as the height at each `x`. Beyond its ends it is level.
struct Line<L: Lanes> {
    start: Vec2xN<L>,
    slope: L,
    top: L,
    bottom: L,
}

impl<L: Lanes> Line<L> {
    #[inline(always)]
    fn at(&self, x: L) -> L {
        (self.start.y + (x - self.start.x) * self.slope).max(self.top).min(self.bottom)
    }

    /// Puts one lane's edge in every lane.
    #[inline(always)]
    fn of(&self, lane: usize) -> Self {
        Self {
            start: Vec2xN::new(
                L::splat(self.start.x.lane(lane)),
                L::splat(self.start.y.lane(lane)),
            ),
            slope: L::splat(self.slope.lane(lane)),
            top: L::splat(self.top.lane(lane)),
            bottom: L::splat(self.bottom.lane(lane)),
        }
    }
}
