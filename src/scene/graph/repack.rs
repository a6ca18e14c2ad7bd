//! Putting a page in order, or splitting it in two.
//!
//! The nodes are gathered into families, of a parent and the descendants that are near it. Those are
//! halved along their longest axis, again and again, so that each group gets neighbours.

use arrayvec::ArrayVec;

use super::Scene;
use super::page::{Record, SEATS, Slot};
use super::tidy::{LEASH, extent};
use crate::data::mask::ones_of;
use crate::spatial::bits::LANES;
use crate::{Aabb, Vec3};

/// With no larger families, a full page splits into halves of at least 24.
const LARGEST_FAMILY: usize = 16;

#[derive(Clone, Copy)]
struct Family {
    /// That of its head.
    spot: Vec3,
    /// A bit for each of its records.
    records: u64,
    len: usize,
}

impl Scene {
    #[inline]
    pub(super) fn repack(&mut self, number: usize, is_split: bool) {
        let (mut records, mut families) = (ArrayVec::new(), ArrayVec::new());
        self.gather_families(number, &mut records, &mut families);
        self.pages.list[number].remove(u64::MAX, &mut self.pages.spares);
        let home = self.pages[number].home;
        if is_split {
            let ((low, high), other) = (halve(&mut families, 0), self.pages.open());
            self.fill(number, low, &records, home);
            self.fill(other, high, &records, home);
        } else {
            self.fill(number, &mut families, &records, home);
        }
        for record in &records {
            let slot = self.table[record.index].slot();
            self.pages.tie(slot, self.table.parent_slot(record.index));
            // Children in this page are tied in this loop. A node has few of them before one that is not.
            if self
                .table
                .children(record.index)
                .any(|it| self.table[it].slot().page() != slot.page())
            {
                self.pages.export(slot);
            }
        }
    }

    /// Copies out a page's nodes, parents first.
    #[inline]
    fn gather_families(
        &self,
        number: usize,
        records: &mut ArrayVec<Record, SEATS>,
        families: &mut ArrayVec<Family, SEATS>,
    ) {
        let (page, mut parents) = (&self.pages[number], [None; SEATS]);
        for seat in ones_of(page.seats.members) {
            parents[seat] = Some(page.seats.parent(seat) as u8);
        }
        for seat in ones_of(page.seats.far) {
            let parent = self.table.parent_slot(self.pages.index_at(Slot::new(number, seat)));
            parents[seat] = parent.filter(|it| it.page() == number).map(|it| it.seat() as u8);
        }
        let (leash, mut family_at, mut left) =
            (LEASH * extent(page.home), [0; SEATS], page.seats.used);
        while left != 0 {
            for seat in ones_of(left) {
                let parent = parents[seat].map(usize::from);
                if parent.is_some_and(|parent| left >> parent & 1 != 0) {
                    continue;
                }
                let record = page.get(seat);
                let spot = record.spot();
                let joins = |&family: &usize| {
                    let Family { spot: head, len, .. } = families[family];
                    len < LARGEST_FAMILY && (spot - head).abs().max_element() <= leash
                };
                family_at[seat] =
                    parent.map(|it| family_at[it]).filter(joins).unwrap_or_else(|| {
                        families.push(Family { spot, records: 0, len: 0 });
                        families.len() - 1
                    });
                let family = &mut families[family_at[seat]];
                (family.records, family.len) =
                    (family.records | 1 << records.len(), family.len + 1);
                records.push(record);
                left &= !(1 << seat);
            }
        }
    }

    /// Seats some families in an empty page, and makes their place `within` the old home its home. A
    /// home that grew here would let children in from further out, and so grow again.
    #[inline]
    fn fill(&mut self, number: usize, families: &mut [Family], records: &[Record], within: Aabb) {
        arrange(families, 0);
        let old_layers = core::mem::take(&mut self.pages.edit(number).layers);
        let page = &mut self.pages.list[number];
        let was_outgrown = page.is_outgrown;
        for (seat, record) in families.iter().flat_map(|family| ones_of(family.records)).enumerate()
        {
            page.put(seat, &records[record], &mut self.pages.spares);
            self.table[records[record].index].set_slot(Slot::new(number, seat));
        }
        (page.wear, page.is_outgrown) = (0, was_outgrown || page.layers != old_layers);
        let Aabb { min, max } = around(families);
        self.pages
            .set_home(number, Aabb::new(within.closest_point(min), within.closest_point(max)));
    }
}

#[inline]
fn around(families: &[Family]) -> Aabb {
    let grow = |Aabb { min, max }, it: &Family| Aabb::new(min.min(it.spot), max.max(it.spot));
    families.iter().fold(Aabb::EMPTY, grow)
}

#[inline]
fn len_of(families: &[Family]) -> usize {
    families.iter().map(|family| family.len).sum()
}

/// Parts two or more families, whose seats start at `first`, near the end of a group in their middle.
#[inline]
fn halve(families: &mut [Family], first: usize) -> (&mut [Family], &mut [Family]) {
    let size = around(families).size();
    let axis = (0..3).max_by(|&a, &b| size[a].total_cmp(&size[b])).unwrap_or(0);
    families.sort_unstable_by(|a, b| a.spot[axis].total_cmp(&b.spot[axis]));
    let middle = (first + len_of(families) / 2 + LANES / 2) / LANES * LANES;
    let ends = families[..families.len() - 1].iter().scan(first, |end, family| {
        *end += family.len;
        Some(*end)
    });
    let last = ends.enumerate().min_by_key(|(_, end)| end.abs_diff(middle)).map_or(0, |it| it.0);
    families.split_at_mut(last + 1)
}

#[inline]
fn arrange(families: &mut [Family], first: usize) {
    if families.len() > 1 && first % LANES + len_of(families) > LANES {
        let (low, high) = halve(families, first);
        arrange(high, first + len_of(low));
        arrange(low, first);
    }
}
