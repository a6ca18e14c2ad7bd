//! Asking for the memory of later pages.
//!
//! A page has over a hundred cache lines, and the CPU stalls if it is asked for so many at once. So the
//! loops that work on one page each ask for a few lines of a later one, at about the pace of memory.
//! It also stalls at each address that its TLB lacks, but for several no longer than for one. So culling
//! first [touches](Page::touch) the groups of a whole block of pages together.

use alloc::boxed::Box;

use swathe_simd::shared::{prefetch, prefetch_after};

use super::page::{Group, Page};
use crate::spatial::bits::LANES;

const LINE: usize = 64;
/// How many pages are first asked for together.
pub(super) const BLOCK: usize = 8;
/// So few pages stay in the cache, and are not worth asking for.
pub(super) const CACHED: usize = 64;
/// One request is for three lines.
const PIECE: usize = 3 * LINE;

/// The bytes `START..END` of some groups, which are to be asked for.
pub(super) struct Fetch<'a, const START: usize, const END: usize> {
    groups: &'a [Option<Box<Group>>; LANES],
    /// A bit for each group, of which the first has been asked for up to `offset`.
    left: u32,
    offset: usize,
}

impl<'a, const START: usize, const END: usize> Fetch<'a, START, END> {
    pub(super) const NOTHING: Self =
        Self { groups: &[const { None }; LANES], left: 0, offset: START };

    #[inline(always)]
    pub(super) fn new(page: &'a Page, groups: u32) -> Self {
        Self { groups: &page.groups, left: groups, offset: START }
    }

    /// Asks for the next piece, if there is one. A loop asks in proportion to the work of its round.
    #[inline(always)]
    pub(super) fn ask(&mut self) {
        if self.left == 0 {
            return;
        }
        if let Some(group) = self.groups[self.left.trailing_zeros() as usize % LANES].as_deref() {
            prefetch_after(group, self.offset);
            prefetch_after(group, (self.offset + LINE).min(END - 1));
            prefetch_after(group, (self.offset + 2 * LINE).min(END - 1));
        }
        // A group need not start where a line does, so the last request is for its last byte.
        let is_done = self.offset + 2 * LINE >= END - 1;
        self.left &= self.left - u32::from(is_done);
        self.offset = if is_done { START } else { self.offset + PIECE };
    }

    /// Asks for all that is left.
    #[inline(always)]
    pub(super) fn finish(mut self) {
        while self.left != 0 {
            self.ask();
        }
    }
}

impl Page {
    /// Asks for a line at each end of the groups that have some `seats`.
    #[inline(always)]
    pub(super) fn touch(&self, seats: u64) {
        let [first, last] = [seats.trailing_zeros(), (seats | 1).ilog2()];
        let group = |seat: u32| self.groups[seat as usize / LANES % LANES].as_deref();
        group(first).inspect(|group| prefetch(&group.world[0].translation.x));
        group(last).inspect(|group| prefetch(&group.local_boxes.max.z));
    }

    /// Asks for all that [`get`](Self::get) reads.
    #[inline(always)]
    pub(super) fn prefetch_record(&self, seat: usize) {
        let (group, lane) = (self.group(seat / LANES), seat % LANES);
        prefetch(&group.locals[lane]);
        prefetch(&group.world[lane]);
        prefetch(&group.local_boxes);
        prefetch(&group.meshes[lane]);
        prefetch(&group.layers[lane]);
        prefetch(&group.users[lane]);
    }
}
