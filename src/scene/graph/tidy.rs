//! Keeping nodes in the pages that suit them.
//!
//! Each page has a *home*: a box around the heads of its families. A new node, and one that has
//! strayed from its home, goes to its parent's page if that is near, and otherwise to the page whose
//! home is nearest. A page that is full is split, one that is nearly empty is given up, and one that
//! has seen much coming and going is put in order.
//!
//! New nodes are all placed at once, as are those that have jumped if the [plan](super::plan) says so.
//! The rest waits its turn, so that an update stays in proportion to what changed.

use core::mem;

use arrayvec::ArrayVec;
use swathe_simd::shared::prefetch;

use super::Scene;
use super::page::{Drift, Page, Record, SEATS, Slot, groups_of};
use super::place::{Sweep, sweep};
use super::plan::Plan;
use crate::data::mask::ones_of;
use crate::engine::dispatched;
use crate::spatial::bits::{LANES, lanes_of};
use crate::spatial::walk::{Branch, Verdict, Visitor};
use crate::{Aabb, AabbTree, LaneMask, Lanes, Mask, Vec3, Vec3xN, math};

/// How far the head of a family may be outside its home, as a share of the home's extent.
pub(super) const MARGIN: f32 = 0.25;
/// How far a child may be from a home, and still join its parent there.
pub(super) const LEASH: f32 = 0.5;
/// A page with fewer nodes is given up.
const FEWEST: usize = 16;
/// After so many nodes have come or gone, a page is put in order.
const WORN: u8 = 40;
/// So is one that has memory for so many more nodes than it holds.
const WASTE: usize = 12;

#[inline(always)]
pub(super) fn extent(aabb: Aabb) -> f32 {
    aabb.size().max_element()
}

/// Returns the first page of a mask that is not below `from`, or else its first of all.
#[inline]
fn next_of(pages: &Mask, from: usize) -> Option<usize> {
    let words = pages.words().iter().enumerate().skip(from / 64);
    let mut later = words
        .map(|(at, &word)| (at, if at == from / 64 { word & !0 << (from % 64) } else { word }));
    let found =
        later.find(|it| it.1 != 0).map(|(at, word)| at * 64 + word.trailing_zeros() as usize);
    found.or_else(|| pages.iter_ones().next())
}

impl Page {
    #[inline]
    pub(super) fn is_untidy(&self, nodes_in_all: usize) -> bool {
        !self.home.is_empty()
            && (self.seats.strays != 0
                || self.wear != 0 && (self.is_thin(nodes_in_all) || self.is_worn()))
    }

    #[inline]
    fn is_thin(&self, nodes_in_all: usize) -> bool {
        let len = self.seats.len();
        len < FEWEST && (len < nodes_in_all || len == 0)
    }

    #[inline]
    fn is_worn(&self) -> bool {
        let room = groups_of(self.seats.used).count_ones() as usize * LANES;
        self.wear >= WORN || room >= self.seats.len() + WASTE
    }

    #[inline]
    fn is_near(&self, spot: Vec3) -> bool {
        let outside = (self.home.min - spot).max(spot - self.home.max).max_element();
        !self.home.is_empty() && outside <= LEASH * extent(self.home)
    }
}

impl Scene {
    /// Empties the nursery, and tidies as many pages as this update can afford.
    #[inline]
    pub(super) fn tidy(&mut self, plan: Plan) {
        let (len, ledger) = (self.len(), self.upkeep.ledger);
        for step in 0..self.pages.nursery.len() {
            self.evacuate(self.pages.nursery[step] as usize);
        }
        self.pages.nursery.clear();
        let mut next = 0;
        while plan == Plan::Gather
            && let Some(page) = next_of(&self.pages.scattered, next)
        {
            self.pages.scattered.set(page, false);
            self.send_strays(page);
            next = page;
        }

        // It is counted in nodes moved. Where a large share moves at once, it may well do so again.
        let mut credit =
            SEATS + len / 256 + if ledger.moves <= len / 128 { 4 * ledger.moves } else { 0 };
        if plan == Plan::Rebuild || ledger.is_overhaul(len) {
            credit = usize::MAX;
            for (number, _) in self.pages.list.iter().enumerate().filter(|(_, page)| page.wear != 0)
            {
                self.pages.untidy.set(number, true);
            }
        }
        credit = credit.saturating_add(ledger.despawned.saturating_sub(ledger.spawned) * 4);
        next = ledger.next_to_tidy;
        while credit > 0
            && let Some(page) = next_of(&self.pages.untidy, next)
        {
            self.pages.untidy.set(page, false);
            credit = credit.saturating_sub(self.tidy_page(page, credit > len));
            next = page + 1;
        }
        self.upkeep.ledger.next_to_tidy = next;
    }

    /// Returns about how many nodes it moved. If it `is_thorough`, any wear is too much.
    #[inline]
    fn tidy_page(&mut self, number: usize, is_thorough: bool) -> usize {
        if self.pages[number].home.is_empty() {
            return 0;
        }
        let sent = self.send_strays(number);
        let (page, len) = (&self.pages[number], self.pages[number].seats.len());
        if page.is_thin(self.len()) {
            self.pages.set_home(number, Aabb::EMPTY);
            self.evacuate(number);
        } else if page.is_worn() || is_thorough && page.wear != 0 {
            self.repack(number, false);
        } else {
            return sent + 1;
        }
        sent + len + 1
    }

    /// Returns how many nodes it looked at.
    #[inline]
    fn send_strays(&mut self, number: usize) -> usize {
        let page = self.pages.edit(number);
        let (mut strays, heads) =
            (mem::take(&mut page.seats.strays), page.seats.used & !page.seats.members);
        page.stale |= groups_of(strays) as u8;
        page.drift = Drift::Compact;
        if 2 * (strays & heads).count_ones() > heads.count_ones() {
            // Nodes that travel together take their home along.
            let around = Aabb::from_points(ones_of(heads).map(|seat| page.get(seat).spot()));
            if let Some(home) = around.filter(|&around| extent(around) <= 1.5 * extent(page.home)) {
                self.pages.set_home(number, home);
                return heads.count_ones() as usize / 4;
            }
        }
        let mut count = 0;
        while let Some(seat) = ones_of(strays).next() {
            let slot = Slot::new(number, seat);
            (strays, count) = (strays & !slot.bit(), count + 1);
            if self.send(&self.pages[number].get(seat), Some(number), None) {
                // Its children are far from it now, and may follow.
                let seats = &mut self.pages[number].seats;
                let children =
                    ones_of(seats.members).filter(|&member| seats.parent(member) == seat);
                let children = children.fold(0, |all, child| all | 1 << child);
                (seats.members, seats.far) = (seats.members & !children, seats.far | children);
                strays |= children;
                self.pages.unseat(slot, true);
            }
        }
        count
    }

    /// Sends away all the nodes of a page that has no home.
    #[inline]
    fn evacuate(&mut self, number: usize) {
        // Finding the heads' pages first lets the reads of those overlap.
        let (page, mut hints) = (&self.pages[number], [None; SEATS]);
        let heads = page.seats.used & !page.seats.members;
        self.prefetch_nodes(page);
        for seat in ones_of(heads) {
            hints[seat] = nearest_home(self.kernels, &self.pages.homes, page.get(seat).spot());
        }
        let mut hosts =
            ArrayVec::<_, SEATS>::from_iter(hints.iter().flatten().map(|&it| it as u32));
        hosts.iter().for_each(|&host| prefetch(&self.pages[host as usize]));
        for (seat, host) in
            ones_of(heads).filter_map(|seat| Some((seat, &self.pages[hints[seat]?])))
        {
            // Members mostly follow their head, and will take the first free seats.
            let members = (page.seats.members >> seat >> 1).trailing_ones();
            let later = (0..=members).fold(!host.seats.used, |free, _| free & free.wrapping_sub(1));
            let groups = lanes_of(groups_of(!host.seats.used ^ later));
            groups.filter_map(|it| host.groups[it].as_deref()).for_each(prefetch);
        }
        for seat in ones_of(page.seats.used) {
            self.send(&self.pages[number].get(seat), None, hints[seat]);
        }
        self.pages.close(number);

        // Their boxes are quicker to work out now, while the groups are in the cache.
        hosts.sort_unstable();
        let hosts =
            ArrayVec::<_, SEATS>::from_iter(hosts.chunk_by(u32::eq).map(|equals| equals[0]));
        let how = &Sweep { is_watchful: false, hub: None };
        sweep(self.kernels, &mut self.pages.list, &mut self.pages.bounds, &hosts, 0, how);
    }

    /// Asks for the groups and the entries of all a page's nodes.
    #[inline]
    pub(super) fn prefetch_nodes(&self, page: &Page) {
        page.groups.iter().flatten().for_each(|group| prefetch(&**group));
        ones_of(page.seats.used).for_each(|seat| prefetch(&self.table[page.unnamed(seat).index]));
    }

    /// Copies a node to the page that suits it and returns true, unless that is its `own`. The `hint`
    /// is a page that may be the one.
    #[inline]
    fn send(&mut self, record: &Record, own: Option<usize>, hint: Option<usize>) -> bool {
        let spot = record.spot();
        loop {
            let parent = self.table.parent_slot(record.index);
            let beside = parent.map(Slot::page).filter(|&page| self.pages[page].is_near(spot));
            let is_home = |&page: &usize| self.pages[page].home.contains(spot);
            let page = beside.or(hint.filter(is_home)).unwrap_or_else(|| self.home_for(spot));
            if Some(page) == own {
                return false;
            } else if self.pages[page].seats.used == u64::MAX {
                self.repack(page, true);
                continue;
            }
            let (slot, entry) =
                (self.pages.seat(page, record, parent), &mut self.table[record.index]);
            entry.set_slot(slot);
            if entry.first_child().is_some() {
                self.pages.export(slot);
            }
            return true;
        }
    }

    /// Returns the page whose home is nearest, which grows to reach `spot`.
    #[inline]
    fn home_for(&mut self, spot: Vec3) -> usize {
        let page = nearest_home(self.kernels, &self.pages.homes, spot)
            .unwrap_or_else(|| self.pages.open());
        let home = self.pages[page].home.including(spot);
        if home != self.pages[page].home {
            self.pages.set_home(page, home);
        }
        page
    }
}

/// Unlike the tree's own search, it takes the first of equals, of which there may be thousands.
struct NearestHome {
    spot: Vec3,
    limit: f32,
    page: Option<usize>,
    /// Whether it enters only the nearest child of each branch.
    is_greedy: bool,
}

impl Visitor for NearestHome {
    const NEAREST_FIRST: bool = true;

    #[inline(always)]
    fn test<L: Lanes>(&mut self, branch: &Branch<'_>, _: bool) -> Verdict<L> {
        let (homes, spot) = (branch.boxes.load::<L>(), Vec3xN::splat(self.spot));
        let distances =
            (homes.min - spot).max(spot - homes.max).max(Vec3::ZERO.into()).element_sum();
        let wanted = if self.is_greedy {
            let least = (0..LANES).map(|lane| distances.lane(lane)).fold(f32::INFINITY, math::min);
            let nearest = distances.cmple(least).bitmask() & branch.used;
            nearest & nearest.wrapping_neg()
        } else {
            distances.cmple(self.limit).bitmask()
        };
        Verdict { wanted, inside: 0, distances }
    }

    #[inline(always)]
    fn visit<L: Lanes>(&mut self, page: u32, distance: f32, _: bool) {
        (self.page, self.limit) = (Some(page as usize), distance.next_down());
    }

    #[inline(always)]
    fn limit(&self) -> f32 {
        self.limit
    }
}

dispatched! {
    fn nearest_home(homes: &AabbTree, spot: Vec3) -> Option<usize> {
        let mut search = NearestHome { spot, limit: f32::INFINITY, page: None, is_greedy: true };
        // A first guess is quick, and rules out nearly all that the full search would have to sort.
        for is_greedy in [true, false] {
            search.is_greedy = is_greedy;
            homes.walk::<L>(None, &mut search);
        }
        search.page
    }
}
