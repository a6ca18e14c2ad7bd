//! Putting a page in order, or splitting it in two.

use core::{mem, slice};

use arrayvec::ArrayVec;

use super::Scene;
use super::families::{Family, LARGEST_FAMILY, Member, around, cut};
use super::page::{Drift, Page, SEATS, Slot};
use super::tidy::{LEASH, extent};
use crate::Aabb;
use crate::data::mask::ones_of;

impl Scene {
    #[inline]
    pub(super) fn repack(&mut self, number: usize, is_split: bool) {
        let mut members = [Member { slot: Slot(0), index: 0, parent: None }; SEATS];
        let mut families = self.gather_families(number, &mut members);
        let mut old = mem::replace(&mut self.pages[number], Page::EMPTY);
        let members = &members[..old.seats.len()];
        if is_split {
            let ((low, high), other) = (cut(&mut families, 0, SEATS / 2), self.pages.open());
            self.refill(number, low, members, &old);
            self.refill(other, high, members, &old);
        } else {
            self.refill(number, &mut families, members, &old);
        }
        for member in members {
            let (was, slot) = (member.slot.bit(), self.table[member.index].slot());
            if member.parent.is_none() {
                self.pages.tie(slot, self.table.parent_slot(member.index));
            }
            if old.seats.exporters & was != 0 {
                self.pages.export(slot);
            }
            if old.seats.strays & was != 0 {
                self.pages[slot.page()].seats.strays |= slot.bit();
            }
        }
        old.remove(u64::MAX, &mut self.pages.spares);
    }

    /// Seats some families in an empty page, and makes their place within the `old` home its home. A
    /// home that grew here would let children in from further out, and so grow again.
    #[inline]
    fn refill(&mut self, number: usize, families: &mut [Family], members: &[Member], old: &Page) {
        self.fill(number, families, members, slice::from_ref(old));
        (self.pages[number].span, self.pages[number].drift) = (old.span, old.drift);
        self.pages.scattered.set(number, old.drift != Drift::Compact);
        let Aabb { min, max } = around(families);
        self.pages
            .set_home(number, Aabb::new(old.home.closest_point(min), old.home.closest_point(max)));
    }

    /// Lists a page's nodes, as if it were page 0. Each joins its parent's family if it is near the head.
    #[inline]
    fn gather_families(
        &self,
        number: usize,
        members: &mut [Member; SEATS],
    ) -> ArrayVec<Family, SEATS> {
        let (page, mut parents) = (&self.pages[number], [None; SEATS]);
        self.prefetch_nodes(page);
        for seat in ones_of(page.seats.members) {
            parents[seat] = Some(page.seats.parent(seat) as u8);
        }
        for seat in ones_of(page.seats.far) {
            let parent = self.table.parent_slot(page.unnamed(seat).index);
            parents[seat] = parent.filter(|it| it.page() == number).map(|it| it.seat() as u8);
        }

        // For each seat, its family and its place in that.
        let (mut families, mut places) = (ArrayVec::<Family, SEATS>::new(), [(0, 0); SEATS]);
        let (leash, mut left) = (LEASH * extent(page.home), page.seats.used);
        while left != 0 {
            for seat in ones_of(left) {
                let parent = parents[seat].map(usize::from);
                if parent.is_some_and(|parent| left >> parent & 1 != 0) {
                    continue;
                }
                let spot = page.get(seat).spot();
                let joins = |&family: &usize| {
                    families[family].len() < LARGEST_FAMILY
                        && (spot - families[family].spot).abs().max_element() <= leash
                };
                if let Some(family) = parent.map(|it| places[it].0).filter(joins) {
                    places[seat] = (family, families[family].len());
                    families[family].grow();
                } else {
                    places[seat] = (families.len(), 0);
                    families.push(Family::new(spot, 0));
                }
                left &= !(1 << seat);
            }
        }

        families.iter_mut().fold(0, |first, family| {
            family.first = first;
            first + family.len() as u32
        });
        for seat in ones_of(page.seats.used) {
            let (family, step) = places[seat];
            let parent =
                parents[seat].filter(|_| step > 0).map(|it| places[usize::from(it)].1 as u8);
            members[families[family].members().start + step] =
                Member { slot: Slot::new(0, seat), index: page.unnamed(seat).index, parent };
        }
        families
    }
}
