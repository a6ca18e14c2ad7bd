//! From the nodes that changed to the nodes that they move.

use super::Hierarchy;
use crate::Mask;
use crate::checks::check_lengths;
use crate::data::mask::{WORD_BITS, bit, set_bit};

/// What the bits of a mask stand for. The two are the same if parents come first.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Numbering {
    Nodes,
    Steps,
}

impl Hierarchy {
    /// Sets `marked` to the nodes of `tops` and all their descendants, such as to hide whatever a
    /// hidden node carries. Beyond a scan of the masks, it takes time only for the nodes it marks.
    ///
    /// # Panics
    ///
    /// If a mask does not have a bit for each node.
    #[track_caller]
    pub fn mark_subtrees(&self, tops: &Mask, marked: &mut Mask) {
        check_lengths("mark_subtrees", marked.len(), self.len());
        check_lengths("mark_subtrees", marked.len(), tops.len());
        self.mark(tops, Numbering::Nodes, marked);
    }

    pub(super) fn mark(&self, tops: &Mask, numbering: Numbering, marked: &mut Mask) {
        marked.fill(false);
        let marked = marked.words_mut();
        if self.reordered {
            tops.iter_ones().for_each(|top| self.walk(top, numbering, marked));
            return;
        }
        // Ancestors come up first here, so a subtree is marked either whole or not at all.
        for (index, &word) in tops.words().iter().enumerate().filter(|&(_, &word)| word != 0) {
            while word & !marked[index] != 0 {
                let top = index * WORD_BITS + (word & !marked[index]).trailing_zeros() as usize;
                if self.unbroken.contains(top) {
                    set_run(marked, top, top + self.subtree(top).len());
                } else {
                    self.subtree(top).iter().for_each(|&node| set_bit(marked, node as usize, true));
                }
            }
        }
    }

    /// Marks a subtree, and jumps over the parts of it that are marked already.
    fn walk(&self, top: usize, numbering: Numbering, marked: &mut [u64]) {
        let mut step = self.subtrees[top].start as usize;
        let end = step + self.subtrees[top].len as usize;
        while step < end {
            let node = self.depth_first[step] as usize;
            let index = if numbering == Numbering::Nodes { node } else { step };
            if bit(marked, index) {
                step += self.subtrees[node].len as usize;
            } else {
                set_bit(marked, index, true);
                step += 1;
            }
        }
    }
}

fn set_run(words: &mut [u64], mut start: usize, end: usize) {
    while start < end {
        let count = (end - start).min(WORD_BITS - start % WORD_BITS);
        words[start / WORD_BITS] |= u64::MAX >> (WORD_BITS - count) << (start % WORD_BITS);
        start += count;
    }
}
