//! Deciding how much tidying an update does.
//!
//! Nodes that drift can wait their turn. Nodes that *jump* stretch their pages across the scene, and
//! every ray would then enter all those pages. So they move at once, and if they are many, the whole
//! scene is laid out afresh. That is wasted only on a scene in which they jump again in every frame, and
//! which is only drawn, since a view reads the scattered pages just once. Such a scene is left as it is.

use core::mem;

use super::Scene;

/// A scene with no more nodes is quick to search however they lie.
pub(super) const SMALL: usize = 256;
/// For so many updates after a search, a scene expects more.
const SEARCHED_LATELY: u8 = 64;
/// After so many updates without them, it expects no more jumps.
const CALM: u8 = 8;

/// What a scene has learnt of its use. The counts are of updates, and run down to zero.
#[derive(Clone, Copy, Default)]
pub(super) struct Habits {
    searches_expected: u8,
    jumps_expected: u8,
    /// The index of a node that may be the parent of most, such as a level's root.
    pub(super) hub: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Plan {
    /// Tidy only a share of the pages.
    Wait,
    /// First move all the nodes that have jumped.
    Gather,
    Rebuild,
}

impl Scene {
    #[inline]
    pub(super) fn plan(&mut self) -> Plan {
        let (len, pages, ledger) = (self.len(), &self.pages, &mut self.upkeep.ledger);
        let habits = &mut ledger.habits;
        let count =
            |left: u8, is_renewed, full| if is_renewed { full } else { left.saturating_sub(1) };
        let was_searched = mem::take(self.upkeep.was_searched.get_mut());
        habits.searches_expected = count(habits.searches_expected, was_searched, SEARCHED_LATELY);
        let is_in_vain = habits.searches_expected == 0 && habits.jumps_expected > 0;
        habits.jumps_expected =
            count(habits.jumps_expected, ledger.jumped > pages.list.len() / 4, CALM);

        if pages.has_many_gaps() || len + ledger.despawned > SMALL && ledger.is_overhaul(len) {
            return Plan::Rebuild;
        } else if is_in_vain || len <= SMALL {
            return Plan::Wait;
        }
        let lost =
            pages.scattered.iter_ones().map(|page| pages[page].seats.strays.count_ones() as usize);
        if lost.sum::<usize>() > len / 4 { Plan::Rebuild } else { Plan::Gather }
    }
}
