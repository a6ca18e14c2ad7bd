//! Asking for a later page's groups a little at a time.
//!
//! A page has over a hundred cache lines, and the CPU drops most of such a flood of requests. So the
//! loops that work on one page each ask for a few lines of a later one, at about the pace of memory.

use arrayvec::ArrayVec;
use swathe_simd::shared::prefetch_after;

use super::page::{Group, Page};
use crate::spatial::bits::{LANES, lanes_of};

const LINE: usize = 64;
/// One request is for two lines.
const PIECE: usize = 2 * LINE;

/// The bytes `START..END` of some groups, which are to be asked for.
#[derive(Default)]
pub(super) struct Fetch<'a, const START: usize, const END: usize> {
    groups: ArrayVec<&'a Group, LANES>,
    asked: usize,
}

impl<'a, const START: usize, const END: usize> Fetch<'a, START, END> {
    /// Those of one group, which need not start where a line does.
    const PIECES: usize = (END - START) / PIECE + 1;

    /// Asks for all that is left, and then turns to some `groups` of a page.
    #[inline(always)]
    pub(super) fn turn_to(&mut self, page: &'a Page, groups: u32) {
        self.finish();
        lanes_of(groups).for_each(|group| self.groups.push(page.group(group)));
    }

    /// Asks for a few more pieces. A loop gives a number in proportion to the work of its round.
    #[inline(always)]
    pub(super) fn ask(&mut self, pieces: usize) {
        for _ in 0..pieces {
            let Some(&group) = self.groups.get(self.asked / Self::PIECES) else { return };
            let start = START + self.asked % Self::PIECES * PIECE;
            prefetch_after(group, start);
            prefetch_after(group, (start + LINE).min(END - 1));
            self.asked += 1;
        }
    }

    /// Asks for all that is left.
    #[inline(always)]
    pub(super) fn finish(&mut self) {
        self.ask(usize::MAX);
        self.groups.clear();
        self.asked = 0;
    }
}
