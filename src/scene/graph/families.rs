//! Seating nodes so that each group gets neighbours.
//!
//! The nodes come in families, of a *head* and some of its descendants, which stay together. A set of
//! families is cut across its longest axis, again and again.

use core::ops::Range;

use super::Scene;
use super::page::{Page, SEATS, Slot};
use crate::spatial::bits::LANES;
use crate::{Aabb, Vec3};

/// With no larger families, a full page splits into halves of at least 24.
pub(super) const LARGEST_FAMILY: usize = 16;

/// A node that is to get a new seat.
#[derive(Clone, Copy)]
pub(super) struct Member {
    /// Where it is among the old pages.
    pub(super) slot: Slot,
    pub(super) index: u32,
    /// Its parent's place in the family, which a head lacks.
    pub(super) parent: Option<u8>,
}

/// Some members that follow each other in a list, parents first.
#[derive(Clone, Copy)]
pub(super) struct Family {
    /// That of its head.
    pub(super) spot: Vec3,
    pub(super) first: u32,
    len: u32,
}

impl Family {
    /// Returns one that has just a head.
    #[inline]
    pub(super) fn new(spot: Vec3, first: usize) -> Self {
        Self { spot, first: first as u32, len: 1 }
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.len as usize
    }

    #[inline]
    pub(super) fn grow(&mut self) {
        self.len += 1;
    }

    #[inline]
    pub(super) fn members(&self) -> Range<usize> {
        self.first as usize..self.first as usize + self.len()
    }
}

impl Scene {
    /// Copies some families from the `old` pages to an empty one, as if their heads were roots.
    #[inline]
    pub(super) fn fill(
        &mut self,
        number: usize,
        families: &mut [Family],
        members: &[Member],
        old: &[Page],
    ) {
        arrange(families, 0);
        self.pages.edited.set(number, true);
        let (page, mut first) = (&mut self.pages.list[number], 0);
        for family in families {
            for (seat, &Member { slot, index, parent }) in (first..).zip(&members[family.members()])
            {
                page.put(seat, &old[slot.page()].get(slot.seat()), &mut self.pages.spares);
                page.seats.members |= u64::from(parent.is_some()) << seat;
                page.seats.parents[seat] = first as u8 + parent.unwrap_or(0);
                self.table[index].set_slot(Slot::new(number, seat));
            }
            first += family.len();
        }
        (page.wear, page.is_outgrown) = (0, true);
    }
}

#[inline]
pub(super) fn around(families: &[Family]) -> Aabb {
    let grow = |Aabb { min, max }, it: &Family| Aabb::new(min.min(it.spot), max.max(it.spot));
    families.iter().fold(Aabb::EMPTY, grow)
}

#[inline]
pub(super) fn len_of(families: &[Family]) -> usize {
    families.iter().map(Family::len).sum()
}

/// Parts two or more families, whose seats start at `first`, after about so many `nodes`. It aims for
/// the end of a group.
#[inline]
pub(super) fn cut(
    families: &mut [Family],
    first: usize,
    nodes: usize,
) -> (&mut [Family], &mut [Family]) {
    let size = around(families).size();
    let axis = (0..3).max_by(|&a, &b| size[a].total_cmp(&size[b])).unwrap_or(0);
    let order = |a: &Family, b: &Family| a.spot[axis].total_cmp(&b.spot[axis]);
    if families.len() > SEATS {
        // Among so many, the families' sizes even out.
        let count = (families.len() as u64 * nodes as u64 / len_of(families) as u64) as usize;
        families.select_nth_unstable_by(count, order);
        return families.split_at_mut(count);
    }
    families.sort_unstable_by(order);
    let goal = (first + nodes + LANES / 2) / LANES * LANES;
    let ends = families[..families.len() - 1].iter().scan(first, |end, family| {
        *end += family.len();
        Some(*end)
    });
    let last = ends.enumerate().min_by_key(|(_, end)| end.abs_diff(goal)).map_or(0, |it| it.0);
    families.split_at_mut(last + 1)
}

#[inline]
fn arrange(families: &mut [Family], first: usize) {
    let len = len_of(families);
    if families.len() > 1 && first % LANES + len > LANES {
        let (low, high) = cut(families, first, len / 2);
        arrange(high, first + len_of(low));
        arrange(low, first);
    }
}
