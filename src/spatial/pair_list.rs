//! Listing pairs on several threads.
//!
//! Nobody knows how many pairs a part of an index has. So each thread gathers them on its stack, and
//! adds a batch at a time to the one list, under a lock.

use alloc::vec::Vec;
use core::ops::Range;

use crate::Kernels;
use crate::lock::Lock;
use crate::threads::MaybeSync;

/// Finding an entity's pairs takes at least as long as this many entities of a light pass.
const WEIGHT: usize = 8;
/// Crowds are uneven, so each thread gets several parts.
const PARTS_TO_A_THREAD: usize = 8;
const BATCH: usize = 1024;

/// One of the equal parts of a job.
#[derive(Clone, Copy)]
pub(super) struct Part {
    number: u64,
    count: u64,
}

impl Part {
    pub(super) const WHOLE: Self = Self { number: 0, count: 1 };

    /// Returns its share of `len` things.
    #[inline(always)]
    pub(super) fn of(self, len: u32) -> Range<u32> {
        let start = |number| (u64::from(len) * number / self.count) as u32;
        start(self.number)..start(self.number + 1)
    }
}

/// Where one thread puts its pairs.
pub(super) struct PairList<'a, 'b> {
    batch: [[u32; 2]; BATCH],
    len: usize,
    all: &'a Lock<&'b mut Vec<[u32; 2]>>,
}

impl<'a, 'b> PairList<'a, 'b> {
    #[inline(always)]
    fn gather(all: &'a Lock<&'b mut Vec<[u32; 2]>>, find: impl FnOnce(&mut Self)) {
        let mut list = Self { batch: [[0; 2]; _], len: 0, all };
        find(&mut list);
        list.flush();
    }

    /// Adds the `pairs` that `keep` takes. They may be no more than a batch.
    #[inline(always)]
    pub(super) fn extend(
        &mut self,
        pairs: impl ExactSizeIterator<Item = [u32; 2]>,
        keep: impl Fn([u32; 2]) -> bool,
    ) {
        if self.len + pairs.len() > BATCH {
            self.flush();
        }
        self.len = pairs.fold(self.len, |len, pair| {
            self.batch[len % BATCH] = pair;
            len + usize::from(keep(pair))
        });
    }

    #[inline]
    fn flush(&mut self) {
        let batch = &self.batch[..core::mem::take(&mut self.len)];
        self.all.with(|all| all.extend_from_slice(batch));
    }
}

/// Makes `pairs` all that `find` finds in each part of an index of so many `entities`.
#[inline]
pub(super) fn list_in_parts(
    kernels: Kernels,
    entities: usize,
    pairs: &mut Vec<[u32; 2]>,
    find: impl Fn(Part, &mut PairList<'_, '_>) + MaybeSync,
) {
    let count = match kernels.threads_for(entities.saturating_mul(WEIGHT)) {
        1 => 1,
        threads => threads.min(64) * PARTS_TO_A_THREAD,
    };
    pairs.clear();
    let all = Lock::new(pairs);
    kernels.share(0..count, |number| {
        let part = Part { number: number as u64, count: count as u64 };
        PairList::gather(&all, |list| find(part, list));
    });
}

/// Makes `pairs` all that `find` finds, on this thread.
#[inline]
pub(super) fn list_alone(pairs: &mut Vec<[u32; 2]>, find: impl FnOnce(&mut PairList<'_, '_>)) {
    pairs.clear();
    PairList::gather(&Lock::new(pairs), find);
}
