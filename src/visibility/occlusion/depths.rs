//! The pixels, and the search of a rectangle of them.
//!
//! A pixel holds a *nearness*: everything that is seen through any part of the pixel has at least that
//! much. It is one over the distance ahead in a perspective, and otherwise minus that distance, so
//! that it changes evenly across a triangle.
//!
//! Pixels are stored in *tiles* of 8 by 4, column by column. Eight columns of tiles make a *strip*, so
//! one vector holds a number for each tile in a row of a strip.

use swathe_simd::layout::load;

use super::lens::Footprints;
use crate::spatial::bits::{LANES, lanes_of};
use crate::{IntLanes, LaneMask, Lanes, f32x8};

pub(super) const TILE_HEIGHT: usize = 4;
pub(super) const STRIP_WIDTH: usize = LANES * LANES;

/// The nearness of a pixel that nothing covers.
pub(super) const OPEN: f32 = f32::NEG_INFINITY;

/// A number for each pixel in a row of a tile, or for each tile in a row of a strip.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(crate) struct Eight(pub(super) [f32; LANES]);

pub(crate) type Tile = [Eight; TILE_HEIGHT];

/// The pixels of some strips.
#[derive(Clone, Copy)]
pub(super) struct Depths<'a> {
    pub(super) tiles: &'a [Tile],
    /// The least nearness in each tile.
    pub(super) floors: &'a [Eight],
    /// The number of tiles in a column.
    pub(super) rows: usize,
    /// The first column of pixels that it has, and the last.
    pub(super) columns: [usize; 2],
}

impl Depths<'_> {
    /// Returns which of the `wanted` footprints have a pixel in which nothing is surely nearer.
    #[inline(always)]
    pub(super) fn show<L: Lanes>(&self, footprints: &Footprints<L>, wanted: u32) -> u32 {
        let Footprints { in_view, spans: [across, down], nearness, .. } = footprints;
        let (mut waiting, mut shown) = (in_view & wanted, 0);
        while waiting != 0 {
            let lane = waiting.trailing_zeros() as usize % L::WIDTH;
            let across = [across[0].lane(lane) as usize, across[1].lane(lane) as usize];
            let down = [down[0].lane(lane) as usize, down[1].lane(lane) as usize];
            let is_shown = if const { L::WIDTH == LANES } {
                self.shows::<L>(across, down, nearness.lane(lane))
            } else {
                self.shows::<f32x8>(across, down, nearness.lane(lane))
            };
            shown |= u32::from(is_shown) << lane;
            waiting &= waiting - 1;
        }
        shown
    }

    #[inline(always)]
    fn shows<L: Lanes>(
        &self,
        across: [usize; 2],
        [top, bottom]: [usize; 2],
        nearness: f32,
    ) -> bool {
        let [first, last] = self.columns;
        if across[1] < first || across[0] > last {
            return false;
        }
        let (left, right) = (across[0].max(first) - first, across[1].min(last) - first);
        let (nearness, rows) = (L::splat(nearness), top / TILE_HEIGHT..bottom / TILE_HEIGHT + 1);
        for strip in left / STRIP_WIDTH..right / STRIP_WIDTH + 1 {
            let wanted = bits_between(left / LANES, right / LANES, strip * LANES, LANES);
            let floors = &self.floors[strip * self.rows..][rows.clone()];
            for (row, floors) in rows.clone().zip(floors) {
                for lane in lanes_of(load::<L>(&floors.0).cmple(nearness).bitmask() & wanted) {
                    let column = strip * LANES + lane;
                    let mut open = 0;
                    for (y, pixels) in self.tiles[column * self.rows + row].iter().enumerate() {
                        open |= load::<L>(&pixels.0).cmple(nearness).bitmask() << (LANES * y);
                    }
                    let each_row = bits_between(left, right, column * LANES, LANES) * 0x0101_0101;
                    let (from, to) = (top * LANES, bottom * LANES + LANES - 1);
                    if open & each_row & bits_between(from, to, row * 32, 32) != 0 {
                        return true;
                    }
                }
            }
        }
        false
    }
}

/// Returns a bit for each of the `count` numbers from `start` that is within `first..=last`. One must be.
#[inline(always)]
fn bits_between(first: usize, last: usize, start: usize, count: usize) -> u32 {
    (u32::MAX << first.saturating_sub(start)) & (u32::MAX >> (31 - (last - start).min(count - 1)))
}
