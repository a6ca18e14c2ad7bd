//! Painting one chunk: its depths, then its outline, and then the pixels that it covers.
//!
//! Each triangle lowers the nearness of the tiles that it may touch, and each edge of the outline leaves
//! steps, as `edges.rs` tells. Where the steps down a column add up to one or more, the chunk covers
//! the whole pixel, which then takes its tile's nearness.

use bytemuck::{must_cast, must_cast_slice};
use swathe_simd::layout::{lane_indices, load, store};
use swathe_simd::shared::{f32x4, truncate};

use crate::spatial::bits::{LANES, lanes_of};
use crate::visibility::occlusion::depths::{Depths, Eight, OPEN, TILE_HEIGHT, Tile};
use crate::{IntLanes, LaneMask, Lanes, Vec2xN, Vec3xN};

/// How far from where it was computed an edge is taken to reach, in pixels.
pub(super) const MARGIN: f32 = 1.0 / 32.0;

/// The nearness of a tile that no triangle of the chunk touches.
pub(crate) const UNTOUCHED: f32 = f32::INFINITY;

/// Some strips of a buffer, to draw in.
pub(crate) struct Canvas<'a> {
    pub(crate) tiles: &'a mut [Tile],
    pub(crate) floors: &'a mut [Eight],
    /// The least nearness of the chunk in each tile. Between chunks it is `UNTOUCHED`.
    pub(crate) farthest: &'a mut [Eight],
    /// Laid out as the pixels are, with a spare row below each column. Between chunks they are zero.
    pub(crate) steps: &'a mut [[u32; LANES]],
    pub(crate) rows: usize,
    pub(crate) columns: [usize; 2],
}

/// The first and last column of tiles that each lane has touched, and the same for rows.
pub(super) struct Touched([[Eight; 2]; 2]);

impl Touched {
    pub(super) const NOTHING: Self =
        Self([[Eight([f32::INFINITY; LANES]), Eight([f32::NEG_INFINITY; LANES])]; 2]);
}

impl Canvas<'_> {
    #[inline(always)]
    pub(super) fn depths(&self) -> Depths<'_> {
        Depths { tiles: self.tiles, floors: self.floors, rows: self.rows, columns: self.columns }
    }

    /// Returns the number of rows of steps in a column of tiles.
    #[inline(always)]
    pub(super) fn pitch(&self) -> usize {
        self.rows * TILE_HEIGHT + 1
    }

    /// Lowers the tiles under the boxes of the `wanted` triangles. A corner's `z` is its nearness.
    #[inline(always)]
    pub(super) fn add_depths<L: Lanes>(
        &mut self,
        [a, b, c]: [Vec3xN<L>; 3],
        wanted: L::Mask,
        touched: &mut Touched,
    ) {
        // Twice the margin, so that every step of an edge is in a tile of its triangle, or just below.
        const REACH: f32 = 2.0 * MARGIN;
        const SIZE: [f32; 2] = [LANES as f32, TILE_HEIGHT as f32];
        let (low, high) = (a.min(b).min(c), a.max(b).max(c));
        let (first, last) = (self.columns[0] as f32, self.columns[1] as f32);
        let wanted = wanted & (high.x + REACH).cmpge(first) & (low.x - REACH).cmplt(last + 1.0);
        let lowest = (self.rows * TILE_HEIGHT - 1) as f32;
        let spans = [
            [
                (low.x - REACH).clamp(first, last) / SIZE[0],
                (high.x + REACH).clamp(first, last) / SIZE[0],
            ],
            [
                (low.y - REACH).clamp(0.0, lowest) / SIZE[1],
                (high.y + REACH).clamp(0.0, lowest) / SIZE[1],
            ],
        ];
        for ([least, most], [from, to]) in touched.0.iter_mut().zip(spans) {
            store(wanted.select(from, f32::INFINITY).min(load::<L>(&least.0)), &mut least.0);
            store(wanted.select(to, f32::NEG_INFINITY).max(load::<L>(&most.0)), &mut most.0);
        }

        // With any slope at all, a plane that is behind the three corners is behind the triangle. So
        // it does no harm that a sliver's slope is mostly rounding.
        let normal = (b - a).cross(c - a);
        let slope = Vec2xN::new(normal.x, normal.y) * (L::splat(-1.0) / normal.z);
        let is_usable = (slope.x.abs() + slope.y.abs()).cmplt(1e30);
        let (x, y) = (is_usable.select(slope.x, 0.0), is_usable.select(slope.y, 0.0));
        let at_origin =
            (a.z - a.x * x - a.y * y).min(b.z - b.x * x - b.y * y).min(c.z - c.x * x - c.y * y);
        let (across, down) = (x * SIZE[0], y * SIZE[1]);
        let in_first_tile =
            at_origin + across.min(0.0) + down.min(0.0) - (x.abs() + y.abs()) * MARGIN;

        let [[left, right], [top, bottom]] = spans;
        let (left, right, top, bottom) =
            (truncate(left), truncate(right), truncate(top), truncate(bottom));
        let first_strip = self.columns[0] / LANES / LANES;
        for lane in lanes_of(wanted.bitmask()) {
            let (left, right) = (left.lane(lane), right.lane(lane));
            let (top, bottom) = (top.lane(lane) as usize, bottom.lane(lane) as usize);
            let (down, least) = (L::splat(down.lane(lane)), L::splat(low.z.lane(lane)));
            for strip in left as usize / LANES..right as usize / LANES + 1 {
                let columns = lane_indices::<L>() + L::Bits::splat((strip * LANES) as u32);
                let is_beside = columns.signed_cmplt(L::Bits::splat(left))
                    | L::Bits::splat(right).signed_cmplt(columns);
                let plane =
                    columns.signed_to_float() * across.lane(lane) + in_first_tile.lane(lane);
                let plane = is_beside.select(UNTOUCHED, plane);
                let mut row = L::Bits::splat(top as u32).signed_to_float();
                let start = (strip - first_strip) * self.rows;
                for tiles in &mut self.farthest[start + top..start + bottom + 1] {
                    store((plane + down * row).max(least).min(load::<L>(&tiles.0)), &mut tiles.0);
                    row += 1.0;
                }
            }
        }
    }

    /// Writes the chunk to the pixels that it covers, and wipes its steps and depths.
    #[inline(always)]
    pub(super) fn finish<L: Lanes>(&mut self, Touched([across, down]): &Touched) {
        let (left, right) = (least(load::<L>(&across[0].0)), -least(-load::<L>(&across[1].0)));
        if left > right {
            return;
        }
        let rows =
            least(load::<L>(&down[0].0)) as usize..-least(-load::<L>(&down[1].0)) as usize + 1;
        let first_column = self.columns[0] / LANES;
        for strip in
            (left as usize - first_column) / LANES..(right as usize - first_column) / LANES + 1
        {
            let in_strip = strip * self.rows + rows.start..strip * self.rows + rows.end;
            let (mut top, mut bottom) = (L::splat(f32::INFINITY), L::splat(-1.0));
            let mut row = L::splat(rows.start as f32);
            for tiles in &self.farthest[in_strip.clone()] {
                let is_touched = load::<L>(&tiles.0).cmplt(UNTOUCHED);
                (top, bottom) =
                    (top.min(is_touched.select(row, UNTOUCHED)), is_touched.select(row, bottom));
                row += 1.0;
            }
            let (touched, top, bottom) =
                (top.cmple(bottom).bitmask(), truncate(top), truncate(bottom));
            for lane in lanes_of(touched) {
                self.finish_column::<L>(
                    strip,
                    lane,
                    top.lane(lane) as usize,
                    bottom.lane(lane) as usize + 1,
                );
            }
            self.farthest[in_strip].fill(Eight([UNTOUCHED; LANES]));
        }
    }

    #[inline(always)]
    fn finish_column<L: Lanes>(&mut self, strip: usize, lane: usize, top: usize, end: usize) {
        let (column, count, pitch) = (strip * LANES + lane, end - top, self.pitch());
        let tiles = &mut self.tiles[column * self.rows + top..][..count];
        let floors = &mut self.floors[strip * self.rows + top..][..count];
        let farthest = &self.farthest[strip * self.rows + top..][..count];
        let steps = &mut self.steps[column * pitch + top * TILE_HEIGHT..];
        steps[count * TILE_HEIGHT] = [0; LANES];
        let steps = &mut steps.as_chunks_mut::<TILE_HEIGHT>().0[..count];

        let zero = L::Bits::splat(0);
        let mut layers = [zero; TILE_HEIGHT];
        for row in 0..count {
            for y in 0..TILE_HEIGHT {
                let step = load::<L>(must_cast_slice(&steps[row][y])).to_bits();
                layers[y] = layers[(y + TILE_HEIGHT - 1) % TILE_HEIGHT] + step;
            }
            steps[row] = [[0; LANES]; TILE_HEIGHT];
            let nearness = farthest[row].0[lane];
            if nearness > floors[row].0[lane] && nearness < UNTOUCHED {
                let mut floor = L::splat(f32::INFINITY);
                for (pixels, layers) in tiles[row].iter_mut().zip(layers) {
                    let new =
                        zero.signed_cmplt(layers).select(nearness, OPEN).max(load::<L>(&pixels.0));
                    store(new, &mut pixels.0);
                    floor = floor.min(new);
                }
                floors[row].0[lane] = least(floor);
            }
        }
    }
}

/// Returns the least of eight lanes, none of which is NaN.
#[inline(always)]
fn least<L: Lanes>(lanes: L) -> f32 {
    let mut floats = [0.0; LANES];
    store(lanes, &mut floats);
    let [low, high]: [f32x4; 2] = must_cast(floats);
    let [a, b, c, d] = Lanes::min(low, high).to_array();
    crate::math::min(crate::math::min(a, c), crate::math::min(b, d))
}
