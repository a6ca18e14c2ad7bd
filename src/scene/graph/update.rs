//! Bringing a scene up to date.
//!
//! 1. Far children of dirty nodes are marked dirty too, by the links. Most scenes have few.
//! 2. Each edited page works out all that needs no other page. Threads share this step.
//! 3. Each family whose head is far is worked out, after whatever that head descends from.
//! 4. Nodes move to the pages that suit them, and the tree gets the pages' new boxes.

use alloc::vec::Vec;
use core::mem;
use core::sync::atomic::AtomicBool;

use arrayvec::ArrayVec;
use swathe_simd::shared::prefetch;

use super::page::{Drift, SEATS, Slot};
use super::place::{Maps, Sweep, place_families, sweep};
use super::plan::{Habits, Plan};
use super::regions::name_nodes;
use super::{NodeId, PARTS_FOR_A_THREAD, Scene, SceneQuery};
use crate::data::mask::ones_of;
use crate::spatial::trim;
use crate::{Affine3, Flags};

/// How many pages early a loop over them asks for one.
const AHEAD: usize = 8;

/// What has happened since the last update.
#[derive(Clone, Copy, Default)]
pub(super) struct Ledger {
    pub(super) is_edited: bool,
    /// Whether some pages are still waiting to be tidied.
    pub(super) is_untidy: bool,
    pub(super) spawned: usize,
    pub(super) despawned: usize,
    pub(super) moves: usize,
    /// The pages in which nodes have jumped.
    pub(super) jumped: usize,
    spawned_before: usize,
    pub(super) habits: Habits,
    /// The page that tidying goes on from.
    pub(super) next_to_tidy: usize,
}

impl Ledger {
    /// Returns whether much of a scene of `len` nodes is new, or it is what is left of a larger one.
    #[inline]
    pub(super) fn is_overhaul(&self, len: usize) -> bool {
        self.spawned.abs_diff(self.despawned) > len / 4
    }
}

#[derive(Default)]
pub(super) struct Upkeep {
    pub(super) ledger: Ledger,
    /// Whether the caller follows this scene by `take_moved`. No copy inherits that.
    is_followed: bool,
    /// Whether any query but a draw has been made since the last update that had work to do.
    pub(super) was_searched: AtomicBool,
    /// Room for lists of pages, and for a stack of slots.
    chosen: Vec<u32>,
    waiting: Vec<u32>,
    outgrown: Vec<u32>,
    stack: Vec<Slot>,
}

impl Scene {
    /// Brings world transforms, boxes and the index up to date, and returns the scene to query or draw.
    ///
    /// It takes time for the nodes that were edited and their descendants, so call it whenever you
    /// need a query. If over a quarter of the nodes are new, gone, or have jumped far, it lays the whole
    /// scene out afresh, which for a moment takes twice the memory. It skips that for jumps that keep
    /// coming in a scene that is only drawn.
    #[cfg_attr(not(precompiled), inline)]
    pub fn update(&mut self) -> SceneQuery<'_> {
        if self.upkeep.ledger.is_edited || self.upkeep.ledger.is_untidy {
            self.catch_up();
        }
        SceneQuery::new(self)
    }

    /// Returns what [`update`](Self::update) does, for code that only shares the scene, or `None` if
    /// an edit is waiting for an update.
    #[inline]
    #[must_use]
    pub fn query(&self) -> Option<SceneQuery<'_>> {
        (!self.upkeep.ledger.is_edited).then(|| SceneQuery::new(self))
    }

    /// Updates the scene, and makes `moved` the list of the nodes that have moved since the last such
    /// call, in rising order. Those are the nodes that were spawned, moved or given a new parent, and
    /// their descendants. After a rollback by `clone_from`, it also has those that the rollback moved or brought back.
    #[doc(alias = "hasChanged", alias = "changed")]
    #[cfg_attr(not(precompiled), inline)]
    pub fn take_moved(&mut self, moved: &mut Vec<NodeId>) {
        self.update();
        self.upkeep.is_followed = true;
        moved.clear();
        for number in self.pages.moved.iter_ones() {
            let page = &mut self.pages.list[number];
            let seats = mem::take(&mut page.seats.moved);
            moved.extend(ones_of(seats).map(|seat| page.unnamed(seat)));
        }
        self.pages.moved.fill(false);
        name_nodes(&self.table, moved, true);
    }

    /// Lets `copy` overwrite this scene with `source`, and marks as moved what the caller last saw elsewhere.
    #[inline]
    pub(super) fn keeping_track(&mut self, source: &Self, copy: impl FnOnce(&mut Self)) {
        let mut differing = mem::take(&mut self.upkeep.chosen);
        differing.clear();
        if self.upkeep.is_followed {
            differing.extend(source.table.indices().filter(|&index| {
                let Ok(entry) = self.table.find(source.table.id(index)) else { return true };
                let (ours, theirs) = (entry.slot(), source.table[index].slot());
                self.pages[ours.page()].seats.moved & ours.bit() != 0
                    || self.pages.group(ours).world[ours.lane()]
                        != source.pages.group(theirs).world[theirs.lane()]
            }));
        }
        copy(self);
        for slot in differing.iter().map(|&index| self.table[index].slot()) {
            self.pages.list[slot.page()].seats.moved |= slot.bit();
            self.pages.moved.set(slot.page(), true);
        }
        self.upkeep.chosen = differing;
    }

    #[inline]
    fn catch_up(&mut self) {
        self.mark_far_children();
        self.sweep_edited(true);
        self.publish();
        self.place_far_families();
        self.publish();
        let plan = self.plan();
        if plan == Plan::Rebuild {
            self.rebuild();
            self.upkeep.outgrown.clear();
            self.sweep_edited(true);
            self.publish();
            self.pages.tree.rebuild(&self.pages.bounds);
        }
        self.tidy(plan);
        self.sweep_edited(false);
        self.publish();
        self.update_tree();

        self.table.trim();
        let Upkeep { ledger, chosen, waiting, outgrown, stack, .. } = &mut self.upkeep;
        // Only spawns that keep coming are worth keeping memory for.
        self.pages.keep_spares(32 + ledger.spawned.min(ledger.spawned_before) / 7);
        [chosen, waiting, outgrown]
            .into_iter()
            .for_each(|it| it.shrink_to(4 * self.pages.list.len() + SEATS));
        stack.shrink_to(2 * self.pages.list.len() + 4 * SEATS);
        trim(&mut self.pages.nursery);
        let Ledger { next_to_tidy, habits, spawned: spawned_before, .. } = *ledger;
        let is_untidy = self.pages.untidy.any();
        *ledger = Ledger { is_untidy, next_to_tidy, habits, spawned_before, ..Ledger::default() };
    }

    #[inline]
    fn mark_far_children(&mut self) {
        let (pages, exporters) = (&mut self.pages, &mut self.upkeep.stack);
        let chosen = &mut self.upkeep.chosen;
        chosen.clear();
        chosen.extend(
            pages.edited.iter_ones().filter(|&it| pages.exporting.contains(it)).map(|it| it as u32),
        );
        chosen.iter().for_each(|&number| prefetch(&pages[number as usize].seats));
        for number in chosen.iter().map(|&number| number as usize) {
            let seats = &mut pages.list[number].seats;
            seats.dirty = seats.spread(seats.dirty);
            exporters
                .extend(ones_of(seats.dirty & seats.exporters).map(|it| Slot::new(number, it)));
        }
        while let Some(parent) = exporters.pop() {
            let mut has_far_child = false;
            for child in self.table.children(pages.index_at(parent)) {
                let slot = self.table[child].slot();
                let seats = &mut pages.edit(slot.page()).seats;
                has_far_child |= seats.far & slot.bit() != 0;
                if seats.dirty & slot.bit() == 0 {
                    let family =
                        if seats.exporters == 0 { slot.bit() } else { seats.spread(slot.bit()) };
                    let new = family & !seats.dirty & seats.exporters;
                    exporters.extend(ones_of(new).map(|seat| Slot::new(slot.page(), seat)));
                    seats.dirty |= family;
                }
            }
            if !has_far_child {
                pages[parent.page()].seats.exporters &= !parent.bit();
            }
        }
    }

    #[inline]
    fn sweep_edited(&mut self, is_watchful: bool) {
        let index = self.upkeep.ledger.habits.hub;
        let slot = self.table.get(index as usize).map(|entry| entry.slot());
        let hub = slot
            .filter(|&slot| !self.pages.is_dirty(slot))
            .map(|slot| (index, self.world_at(slot)));
        let (kernels, pages, how) = (self.kernels, &mut self.pages, &Sweep { is_watchful, hub });
        pages.edited.indices_into(&mut self.upkeep.chosen);
        let chosen = &self.upkeep.chosen[..];
        let parts = match kernels.threads_for(chosen.len() * 2 * SEATS) {
            1 => 1,
            threads => threads.saturating_mul(PARTS_FOR_A_THREAD),
        };
        let (mut list, mut bounds, mut end) = (&mut pages.list[..], &mut pages.bounds[..], 0);
        let parts = chosen.chunks(chosen.len().div_ceil(parts).max(1)).map(move |chosen| {
            let first = mem::replace(&mut end, chosen[chosen.len() - 1] as usize + 1);
            let taken = list.split_off_mut(..end - first).zip(bounds.split_off_mut(..end - first));
            (taken.expect("the pages are there"), chosen, first)
        });
        kernels.share(parts, |((list, bounds), chosen, first)| {
            sweep(kernels, list, bounds, chosen, first, how);
        });
    }

    #[inline]
    fn place_far_families(&mut self) {
        let maps = &mut None;
        for step in 0..self.upkeep.waiting.len() {
            if let Some(later) =
                self.upkeep.waiting.get(step + 1).map(|&later| &self.pages[later as usize])
            {
                later.prefetch_to_place(later.seats.dirty);
            }
            let (number, maps) =
                (self.upkeep.waiting[step] as usize, maps.get_or_insert_with(Maps::new));
            let waiting =
                |scene: &Self| scene.pages[number].seats.dirty & scene.pages[number].seats.far;
            // Looking all the parents up first lets the reads overlap.
            let mut parents = [Slot(0); SEATS];
            ones_of(waiting(self))
                .for_each(|seat| parents[seat] = self.far_parent(Slot::new(number, seat)));
            ones_of(waiting(self)).for_each(|seat| self.settle(parents[seat], maps));
            let heads = waiting(self);
            let above: ArrayVec<_, SEATS> =
                ones_of(heads).map(|it| self.world_at(parents[it])).collect();
            self.place_families(number, heads, &above, maps);
        }
        self.upkeep.chosen.clear();
        self.upkeep.chosen.append(&mut self.upkeep.waiting);
    }

    /// Works out a node if it is dirty. For that it climbs from family to family, and comes down again.
    #[inline]
    fn settle(&mut self, mut slot: Slot, maps: &mut Maps) {
        while self.pages.is_dirty(slot) {
            let (seats, mut seat) = (&self.pages[slot.page()].seats, slot.seat());
            while seats.members >> seat & 1 != 0 {
                seat = seats.parent(seat);
            }
            let head = Slot::new(slot.page(), seat);
            self.upkeep.stack.push(head);
            slot = self.far_parent(head);
        }
        while let Some(head) = self.upkeep.stack.pop() {
            let above = self.world_at(self.far_parent(head));
            self.place_families(head.page(), head.bit(), &[above], maps);
        }
    }

    #[inline]
    fn place_families(&mut self, number: usize, heads: u64, above: &[Affine3], maps: &mut Maps) {
        let (page, bounds) = (&mut self.pages.list[number], &mut self.pages.bounds[number]);
        place_families(self.kernels, page, bounds, heads, above, maps);
    }

    #[inline]
    fn far_parent(&self, head: Slot) -> Slot {
        match &self.pages[head.page()] {
            page if page.seats.of_hub & head.bit() != 0 => self.table[page.hub].slot(),
            _ => {
                self.table.parent_slot(self.pages.index_at(head)).expect("a far node has a parent")
            }
        }
    }

    #[inline]
    fn world_at(&self, slot: Slot) -> Affine3 {
        self.pages.group(slot).world[slot.lane()]
    }

    /// Tells the masks what has become of the pages that were swept, or lists those that must wait.
    #[inline]
    fn publish(&mut self) {
        let (pages, Upkeep { ledger, chosen, waiting, outgrown, .. }) =
            (&mut self.pages, &mut self.upkeep);
        for (step, number) in chosen.iter().map(|&number| number as usize).enumerate() {
            if let Some(later) = chosen.get(step + AHEAD).map(|&later| &pages.list[later as usize])
            {
                prefetch(&later.seats.used);
                prefetch(&later.seats.strays);
                prefetch(&later.home);
            }
            let page = &mut pages.list[number];
            if page.seats.dirty != 0 {
                waiting.push(number as u32);
                continue;
            }
            pages.edited.set(number, false);
            pages.moved.set(number, page.seats.moved != 0);
            pages.loose.set(number, page.seats.loose != 0);
            pages.exporting.set(number, page.seats.exporters != 0);
            pages.untidy.set(number, page.is_untidy(self.table.len));
            pages.scattered.set(number, page.drift != Drift::Compact);
            if page.drift == Drift::Jumping {
                (page.drift, ledger.jumped) = (Drift::Scattered, ledger.jumped + 1);
            }
            if mem::take(&mut page.is_outgrown) {
                outgrown.push(number as u32);
            }
        }
    }

    #[inline]
    fn update_tree(&mut self) {
        let (pages, outgrown) = (&mut self.pages, &mut self.upkeep.outgrown);
        if pages.tree.len() != pages.list.len() {
            pages.tree.resize(pages.list.len());
        }
        if !outgrown.is_empty() {
            pages.tree.update_indices(&pages.bounds, outgrown);
        }
        for number in outgrown.drain(..).map(|number| number as usize) {
            let layers = Flags::from_bits(pages.list[number].layers);
            if pages.tree.layers(number) != layers {
                pages.tree.set_layers(number, layers);
            }
        }
    }
}
