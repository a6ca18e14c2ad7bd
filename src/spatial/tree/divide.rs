//! Dividing many entities into pieces that lie apart.
//!
//! The box around their spots is halved across its widest axis, the halves again, and so on for a
//! few steps. The side that a spot takes at each step is one bit of its *cell*, so one counting sort
//! makes all the cuts at once. Cuts that were not needed, since a cluster holds both sides, are then
//! taken back. A cell that is still too full is divided later, within its own box. So an outlier
//! costs one more round, and takes no precision from the rest.

use alloc::vec::Vec;

use swathe_simd::shared::{prefetch, truncate};

use super::home::{CAPACITY, FEWEST, Span, spots, widest};
use crate::engine::dispatched;
use crate::lanes::Vec4xN;
use crate::spatial::bits::{LANES, store_integers};
use crate::spatial::sort::counting_sort;
use crate::spatial::walk::gather_boxes;
use crate::{Aabb, IntLanes, Kernels, Lanes, Vec4};

/// With more cells, the sort would write to more places than the cache holds.
const MAX_STEPS: usize = 11;

/// A run of the entities that are being sorted.
#[derive(Clone, Copy, Debug)]
pub(super) struct Piece {
    pub(super) len: usize,
    /// How many cuts came before the one between this piece and the last: the fewer, the further
    /// apart the two belong in the tree.
    pub(super) cut: u32,
    /// How many cuts made this piece.
    pub(super) depth: u32,
}

/// Room for a build.
#[derive(Clone, Debug, Default)]
pub(super) struct Workshop {
    pub(super) boxes: Vec<Aabb>,
    pub(super) entities: Vec<u32>,
    pub(super) divider: Divider,
    /// The pieces still to be made into clusters, the first last.
    pub(super) agenda: Vec<Piece>,
    /// The nodes of the top level so far, each with the [`cut`](Piece::cut) before it.
    pub(super) row: Vec<(u32, u32)>,
    /// Where each of the runs that the row is still to be parted into ends, the first last.
    pub(super) ends: Vec<usize>,
}

/// Room for the sort.
#[derive(Clone, Debug, Default)]
pub(super) struct Divider {
    cells: Vec<u32>,
    unsorted: Vec<u32>,
    /// Where each cell starts among the sorted entities.
    starts: Vec<u32>,
}

impl Workshop {
    /// Divides the agenda's next piece, with which `entities` start, unless a cluster holds it.
    #[inline]
    pub(super) fn divide_next(
        &mut self,
        kernels: Kernels,
        boxes: &[Aabb],
        entities: &mut [u32],
    ) -> bool {
        let Self { divider, agenda, .. } = self;
        let Some(piece) = agenda.pop_if(|piece| piece.len > CAPACITY) else { return false };
        let later = agenda.len();
        divide(kernels, divider, boxes, &mut entities[..piece.len], piece, agenda);
        agenda[later..].reverse();
        true
    }
}

dispatched! {
    /// Sorts `entities`, which make up `whole`, and adds at least two pieces to `pieces`, in order.
    fn divide(
        divider: &mut Divider,
        boxes: &[Aabb],
        entities: &mut [u32],
        whole: Piece,
        pieces: &mut Vec<Piece>,
    ) {
        let span = span_of::<L>(boxes, entities);
        if span.size().max_element() > 0.0 {
            let steps = (entities.len().ilog2() as usize - 3).min(MAX_STEPS);
            divider.find_cells::<L>(boxes, entities, span, steps);
            let Divider { cells, unsorted, starts } = divider;
            unsorted.clear();
            unsorted.extend_from_slice(entities);
            starts.resize((1 << steps) + 1, 0);
            counting_sort(cells, starts, |position| unsorted[position], entities);
            divider.list_pieces(whole, steps, pieces);
        } else {
            // No cut parts equal boxes, and any is as good as another.
            let (half, depth) = (whole.len / 2, whole.depth + 1);
            pieces.push(Piece { len: half, cut: whole.cut, depth });
            pieces.push(Piece { len: whole.len - half, cut: depth, depth });
        }
    }
}

/// Returns the spots of the eight entities from `first`, or of the last eight, and where they start.
#[inline(always)]
fn spots_from<L: Lanes>(boxes: &[Aabb], entities: &[u32], first: usize) -> (usize, Vec4xN<L>) {
    let first = first.min(entities.len() - LANES);
    (first, spots(gather_boxes::<L>(boxes, &entities[first..].as_chunks().0[0])))
}

#[inline(always)]
fn span_of<L: Lanes>(boxes: &[Aabb], entities: &[u32]) -> Span {
    let (mut low, mut high) = (Vec4xN::<L>::splat(Vec4::INFINITY), Vec4xN::splat(-Vec4::INFINITY));
    for first in (0..entities.len()).step_by(LANES) {
        // These are the first reads of boxes that may be anywhere in memory.
        if let Some(ahead) = entities.get(first + 4 * LANES..first + 5 * LANES) {
            ahead.iter().for_each(|&entity| prefetch(&boxes[entity as usize]));
        }
        let (_, spots) = spots_from::<L>(boxes, entities, first);
        (low, high) = (low.min(spots), high.max(spots));
    }
    let mut span = Span::EMPTY;
    for lane in 0..LANES {
        span = span.including(low.lane(lane)).including(high.lane(lane));
    }
    span
}

impl Divider {
    #[inline(always)]
    fn find_cells<L: Lanes>(&mut self, boxes: &[Aabb], entities: &[u32], span: Span, steps: usize) {
        // For each step, its axis, and which bit of the place along that axis tells the side.
        let (mut cuts, mut size, mut bits) = ([(0, 0); MAX_STEPS], span.size(), [MAX_STEPS; 4]);
        for cut in &mut cuts[..steps] {
            let axis = widest(size);
            size[axis] *= 0.5;
            bits[axis] -= 1;
            *cut = (axis, bits[axis] as u32);
        }

        const PLACES: f32 = (1 << MAX_STEPS) as f32;
        let (low, size) = (Vec4xN::<L>::splat(span.low), Vec4xN::<L>::splat(span.size()));
        self.cells.resize(entities.len(), 0);
        for first in (0..entities.len()).step_by(LANES) {
            let (first, spots) = spots_from::<L>(boxes, entities, first);
            // An axis of no size gives NaN, which loses to the limit.
            let at = ((spots - low) / size * PLACES).min(Vec4::splat(PLACES - 1.0).into());
            let places = [truncate(at.x), truncate(at.y), truncate(at.z), truncate(at.w)];
            let mut cells = L::Bits::splat(0);
            for &(axis, bit) in &cuts[..steps] {
                cells = cells << 1 | places[axis % 4] >> bit & L::Bits::splat(1);
            }
            store_integers::<L>(cells, &mut self.cells[first..]);
        }
    }

    /// Goes through the cells, each time taking the largest block of them that halving made and
    /// that one cluster holds.
    #[inline]
    fn list_pieces(&self, whole: Piece, steps: usize, pieces: &mut Vec<Piece>) {
        let (depth, earlier) = (whole.depth + steps as u32, pieces.len());
        let (mut cell, mut cut) = (0_usize, whole.cut);
        while cell < 1 << steps {
            let count = |cells: usize| (self.starts[cell + cells] - self.starts[cell]) as usize;
            let mut cells = 1 << cell.trailing_zeros().min(steps as u32);
            while cells > 1 && count(cells) > CAPACITY {
                cells /= 2;
            }
            let len = count(cells);
            if len > 0 {
                match pieces[earlier..].last_mut() {
                    Some(last) if last.len < FEWEST && len < FEWEST => last.len += len,
                    _ => pieces.push(Piece { len, cut, depth }),
                }
                cut = u32::MAX;
            }
            cell += cells;
            cut = cut.min(depth - cell.trailing_zeros());
        }
    }
}
