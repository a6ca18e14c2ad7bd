//! All the pages, and the trees that find them.

use alloc::vec::Vec;
use core::ops::{Index, IndexMut};

use super::page::{Group, Page, Record, SEATS, Slot, Spares};
use crate::spatial::bits::LANES;
use crate::{Aabb, AabbTree, Kernels, Mask};

/// Each mask has a bit for each page, and each tree an entity.
pub(super) struct Pages {
    pub(super) list: Vec<Page>,
    /// A box around each page's solid nodes, with a little room for them to move in.
    pub(super) bounds: Vec<Aabb>,
    /// It has the `bounds`.
    pub(super) tree: AabbTree,
    /// It has the homes that are not empty.
    pub(super) homes: AabbTree,
    pub(super) spares: Spares,
    unused: Vec<u32>,
    /// The pages where new nodes wait for an update to say where they are.
    pub(super) nursery: Vec<u32>,
    /// Those that the next update must look at.
    pub(super) edited: Mask,
    /// At least those that have a node which has moved.
    pub(super) moved: Mask,
    /// Those that have a loose node.
    pub(super) loose: Mask,
    /// Those that are worth tidying.
    pub(super) untidy: Mask,
    /// Those that strays have stretched far.
    pub(super) scattered: Mask,
    /// At least those that have an exporter.
    pub(super) exporting: Mask,
}

impl Pages {
    #[inline]
    pub(super) fn new(kernels: Kernels) -> Self {
        let (list, bounds, spares, unused, nursery) = Default::default();
        let [edited, moved, loose, untidy, scattered, exporting] = <[Mask; 6]>::default();
        let [tree, homes] = [(); 2].map(|()| AabbTree::empty(kernels.alone()));
        Self {
            list,
            bounds,
            tree,
            homes,
            spares,
            unused,
            nursery,
            edited,
            moved,
            loose,
            untidy,
            scattered,
            exporting,
        }
    }

    #[inline]
    fn masks(&mut self) -> [&mut Mask; 6] {
        let Self { edited, moved, loose, untidy, scattered, exporting, .. } = self;
        [edited, moved, loose, untidy, scattered, exporting]
    }

    #[inline(always)]
    pub(super) fn group(&self, slot: Slot) -> &Group {
        self[slot.page()].group(slot.seat() / LANES)
    }

    #[inline(always)]
    pub(super) fn group_mut(&mut self, slot: Slot) -> &mut Group {
        self[slot.page()].group_mut(slot.seat() / LANES)
    }

    #[inline(always)]
    pub(super) fn index_at(&self, slot: Slot) -> u32 {
        self.group(slot).indices[slot.lane()]
    }

    #[inline]
    pub(super) fn is_shown(&self, slot: Slot) -> bool {
        self[slot.page()].seats.shown & slot.bit() != 0
    }

    #[inline]
    pub(super) fn is_dirty(&self, slot: Slot) -> bool {
        self[slot.page()].seats.dirty & slot.bit() != 0
    }

    /// Returns a page that the next update will look at.
    #[inline]
    pub(super) fn edit(&mut self, page: usize) -> &mut Page {
        self.edited.set(page, true);
        &mut self[page]
    }

    /// Returns a page with no nodes and no home.
    #[inline]
    pub(super) fn open(&mut self) -> usize {
        if let Some(page) = self.unused.pop() {
            return page as usize;
        }
        // Doubling would cost each node up to ten bytes.
        let len = self.list.len();
        if len == self.list.capacity() {
            self.list.reserve_exact(len / 16 + 1);
            self.bounds.reserve_exact(len / 16 + 1);
        }
        self.list.push(Page::EMPTY);
        self.bounds.push(Aabb::EMPTY);
        self.masks().into_iter().for_each(|mask| mask.push(false));
        len
    }

    /// Empties a page that has no home, for `open` to hand out again.
    #[inline]
    pub(super) fn close(&mut self, page: usize) {
        self.list[page].remove(u64::MAX, &mut self.spares);
        *self.edit(page) = Page { is_outgrown: true, ..Page::EMPTY };
        self.bounds[page] = Aabb::EMPTY;
        self.scattered.set(page, false);
        self.unused.push(page as u32);
    }

    #[inline]
    pub(super) fn set_home(&mut self, page: usize, home: Aabb) {
        self[page].home = home;
        match home.is_empty() {
            true => _ = self.homes.remove(page),
            false => self.homes.insert(page, home),
        }
    }

    /// Builds the tree of homes again.
    #[inline]
    pub(super) fn index_homes(&mut self) {
        self.homes.rebuild(Vec::from_iter(self.list.iter().map(|page| page.home)));
    }

    /// Seats a new node in the nursery.
    #[inline]
    pub(super) fn admit(&mut self, record: &Record, parent: Option<Slot>) -> Slot {
        let last = self.nursery.last().map(|&page| page as usize);
        let page = last.filter(|&page| self[page].seats.used != u64::MAX).unwrap_or_else(|| {
            let page = self.open();
            self.nursery.push(page as u32);
            page
        });
        let slot = self.seat(page, record, parent);
        self[page].seats.dirty |= slot.bit();
        slot
    }

    /// Seats a node in a page that has room.
    #[inline]
    pub(super) fn seat(&mut self, page: usize, record: &Record, parent: Option<Slot>) -> Slot {
        let beside = parent.filter(|parent| parent.page() == page).map(Slot::seat);
        let slot = Slot::new(page, self.edit(page).seats.vacancy(beside));
        self.list[page].put(slot.seat(), record, &mut self.spares);
        self.tie(slot, parent);
        slot
    }

    /// Tells the pages where a node's parent is.
    #[inline]
    pub(super) fn tie(&mut self, slot: Slot, parent: Option<Slot>) {
        let seats = &mut self[slot.page()].seats;
        (seats.members, seats.far) = (seats.members & !slot.bit(), seats.far & !slot.bit());
        seats.of_hub &= !slot.bit();
        match parent {
            None => {}
            Some(parent) if parent.page() == slot.page() && parent.seat() < slot.seat() => {
                seats.members |= slot.bit();
                seats.parents[slot.seat()] = parent.seat() as u8;
            }
            Some(parent) => {
                seats.far |= slot.bit();
                let (index, page) = (self.index_at(parent), &mut self[slot.page()]);
                if page.seats.of_hub == 0 || page.hub == index {
                    (page.hub, page.seats.of_hub) = (index, page.seats.of_hub | slot.bit());
                }
                self.export(parent);
            }
        }
    }

    /// Notes that a node may have a far child.
    #[inline]
    pub(super) fn export(&mut self, slot: Slot) {
        self[slot.page()].seats.exporters |= slot.bit();
        self.exporting.set(slot.page(), true);
    }

    /// Frees a seat. If it `shrinks`, the next update works out the box around those that are left.
    #[inline]
    pub(super) fn unseat(&mut self, slot: Slot, shrinks: bool) {
        self.edit(slot.page()).stale |= u8::from(shrinks) << (slot.seat() / LANES);
        self.list[slot.page()].remove(slot.bit(), &mut self.spares);
    }

    /// Returns whether so many pages are closed that their memory should be given back.
    #[inline]
    pub(super) fn has_many_gaps(&self) -> bool {
        self.unused.len() > self.list.len() / 4 + 32
    }

    #[inline]
    pub(super) fn copy_from(&mut self, source: &Self) {
        let len = source.list.len();
        for page in self.list.iter_mut().skip(len) {
            page.remove(u64::MAX, &mut self.spares);
        }
        self.list.reserve_exact(len.saturating_sub(self.list.len()));
        self.list.resize_with(len, || Page::EMPTY);
        crate::spatial::trim(&mut self.list);
        for (page, source) in self.list.iter_mut().zip(&source.list) {
            page.copy_from(source, &mut self.spares);
        }
        self.keep_spares(SEATS + len / 8);
        self.bounds.clone_from(&source.bounds);
        self.unused.clone_from(&source.unused);
        self.nursery.clone_from(&source.nursery);
        self.tree.copy_from(&source.tree);
        self.homes.copy_from(&source.homes);
        let Self { edited, moved, loose, untidy, scattered, exporting, .. } = source;
        let masks = [edited, moved, loose, untidy, scattered, exporting];
        for (mask, source) in self.masks().into_iter().zip(masks) {
            mask.resize(len, false);
            mask.copy_from(source);
        }
    }

    #[inline]
    pub(super) fn keep_spares(&mut self, count: usize) {
        self.spares.0.truncate(count);
        crate::spatial::trim(&mut self.spares.0);
    }
}

impl Index<usize> for Pages {
    type Output = Page;

    #[inline(always)]
    fn index(&self, page: usize) -> &Page {
        &self.list[page]
    }
}

impl IndexMut<usize> for Pages {
    #[inline(always)]
    fn index_mut(&mut self, page: usize) -> &mut Page {
        &mut self.list[page]
    }
}
