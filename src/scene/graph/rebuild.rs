//! Laying a whole scene out afresh, after it has grown or shrunk by much, or much of it has jumped.
//!
//! The trees are cut into [families](super::families), and those are dealt out to new pages. Pages
//! that are near each other in space get numbers and memory that are too. A view then reads a few
//! long stretches, which the CPU fetches far faster than as many bytes from everywhere.

use alloc::vec::Vec;
use core::mem;

use swathe_simd::shared::prefetch;

use super::Scene;
use super::families::{Family, LARGEST_FAMILY, Member, around, cut, len_of};
use super::page::{Page, SEATS};
use super::pages::Pages;
use crate::Vec3;
use crate::spatial::bits::LANES;

/// The nodes in a new page, on average. The other seats are for those that arrive later.
const FILL: usize = 50;
/// How many families' places are asked for at once.
const BLOCK: usize = 32;

impl Scene {
    /// No node may be dirty. It leaves the pages' boxes to be worked out, and their tree to be built.
    #[inline]
    pub(super) fn rebuild(&mut self) {
        let old = mem::replace(&mut self.pages, Pages::new(self.kernels)).list;
        let (members, mut families) = self.cut_trees();
        for block in families.chunks_mut(BLOCK) {
            let head = |family: &Family| members[family.members().start].slot;
            block.iter().map(head).for_each(|it| prefetch(&old[it.page()].groups));
            for (page, seat) in block.iter().map(head).map(|it| (&old[it.page()], it.seat())) {
                prefetch(&page.group(seat / LANES).world[seat % LANES]);
                prefetch(&page.group(seat / LANES).local_boxes);
            }
            block
                .iter_mut()
                .for_each(|it| it.spot = old[head(it).page()].get(head(it).seat()).spot());
        }
        if !families.is_empty() {
            self.deal(&mut families, &members, &old);
        }
        for head in members.iter().filter(|member| member.parent.is_none()) {
            if let Some(parent) = self.table.parent_slot(head.index) {
                self.pages.tie(self.table[head.index].slot(), Some(parent));
            }
        }
        self.pages.index_homes();
        self.upkeep.ledger.habits.hub = commonest_hub(&self.pages.list);
    }

    /// Lists the nodes depth first. Each joins its parent's family if that is the latest, and has room.
    #[inline]
    fn cut_trees(&self) -> (Vec<Member>, Vec<Family>) {
        let (mut members, mut families) = (Vec::<Member>::with_capacity(self.len()), Vec::new());
        let roots = self.table.indices().filter(|&index| self.table[index].parent().is_none());
        for index in roots.flat_map(|root| self.table.subtree(root)) {
            let entry = &self.table[index];
            let open = families.last_mut().filter(|it: &&mut Family| it.len() < LARGEST_FAMILY);
            let parent = entry.parent().zip(open).and_then(|(parent, family)| {
                let step = members[family.members()].iter().position(|it| it.index == parent)?;
                Some(step as u8).inspect(|_| family.grow())
            });
            if parent.is_none() {
                families.push(Family::new(Vec3::ZERO, members.len()));
            }
            members.push(Member { slot: entry.slot(), index, parent });
        }
        (members, families)
    }

    /// Gives one or more families as many new pages as they need.
    #[inline]
    fn deal(&mut self, families: &mut [Family], members: &[Member], old: &[Page]) {
        let len = len_of(families);
        if len > SEATS {
            let pages = ((len + FILL / 2) / FILL).max(2);
            let (low, high) = cut(families, 0, len / pages * (pages / 2));
            self.deal(low, members, old);
            return self.deal(high, members, old);
        }
        // Each step may miss the cache, so all the nodes take it together.
        families.iter().for_each(|family| prefetch(&members[family.members().start]));
        let nodes = families.iter().flat_map(|family| &members[family.members()]);
        nodes.clone().for_each(|member| {
            prefetch(&old[member.slot.page()].groups[0]);
            prefetch(&old[member.slot.page()].seats.shown);
            prefetch(&old[member.slot.page()].seats.moved);
            prefetch(&self.table[member.index]);
        });
        nodes.for_each(|member| old[member.slot.page()].prefetch_record(member.slot.seat()));
        let number = self.pages.open();
        self.fill(number, families, members, old);
        self.pages[number].home = around(families);
    }
}

/// Returns the hub that most of the pages have, if there is such a one, by a majority vote.
#[inline]
fn commonest_hub(pages: &[Page]) -> u32 {
    let vote = |(hub, lead): (u32, usize), page: &Page| match lead {
        0 => (page.hub, 1),
        _ if page.hub == hub => (hub, lead + 1),
        _ => (hub, lead - 1),
    };
    pages.iter().filter(|page| page.seats.of_hub != 0).fold((0, 0), vote).0
}
