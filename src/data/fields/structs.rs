//! A slice of the caller's structs, shared by several fields.

use core::ops::Range;
use core::{array, fmt};

use arrayvec::ArrayVec;

use super::FieldMut;
use super::write::{ByReference, ReadOnly};
use crate::data::view::Entities;
use crate::lock::Lock;

/// A long slice is locked in stretches, so that threads can work on different ones.
const STRETCHES: usize = if cfg!(feature = "std") { 16 } else { 1 };
/// A stretch's length is a multiple of this, so none ends within a packet.
const STRETCH_UNIT: usize = 4096;
/// The items in a batch of [`Structs::gather`]: enough to hide a call, and few enough to stay in cache.
const GATHERED: usize = 128;

/// A slice of your structs, whose fields passes can read and write, several in one pass.
///
/// It goes through closures, which may convert. For fields as they are, [`fields!`](crate::fields) is faster.
///
/// A closure of one field must not run a pass on the same `Structs`: that pass panics.
///
/// ```
/// # use swathe::{Kernels, Structs};
/// struct Follower { id: u8, position: [f32; 3], goal: [f32; 3] }
///
/// let mut followers = [Follower { id: 7, position: [0.0; 3], goal: [8.0; 3] }];
/// let structs = Structs::new(&mut followers);
/// let goals = structs.field(|follower| &mut follower.goal);
/// Kernels::detect().damp_half_life(&mut structs.field(|follower| &mut follower.position), goals, 1.0, 1.0);
/// assert_eq!(followers[0].position, [4.0; 3]);
/// ```
pub struct Structs<'a, S> {
    /// A field holds one lock at a time, while it copies one block.
    stretches: [Lock<&'a mut [S]>; STRETCHES],
    stretch_len: usize,
    len: usize,
}

impl<'a, S> Structs<'a, S> {
    /// Borrows the slice.
    #[inline]
    pub fn new(slice: &'a mut [S]) -> Self {
        let len = slice.len();
        let stretch_len = (len / (STRETCHES * STRETCH_UNIT) + 1).saturating_mul(STRETCH_UNIT);
        let mut chunks = slice.chunks_mut(stretch_len);
        let stretches = array::from_fn(|_| Lock::new(chunks.next().unwrap_or_default()));
        Self { stretches, stretch_len, len }
    }

    /// Collects `items` on the stack, 128 at a time, and gives each batch to `work`.
    ///
    /// The items may be the references that an ECS query yields. One call of a pass then serves many
    /// small tables.
    ///
    /// ```
    /// # use swathe::{Kernels, Structs};
    /// let mut tables = [vec![(0.0, 8.0)], vec![(2.0, 4.0), (4.0, 4.0)]];
    /// let query = tables.iter_mut().flatten().map(|(zoom, goal)| (zoom, &*goal));
    /// let kernels = Kernels::detect();
    /// Structs::gather(query, |rows| {
    ///     kernels.damp_half_life(&mut rows.field(|row| row.0), rows.read_only(|row| *row.1), 1.0, 1.0);
    /// });
    /// assert_eq!(tables, [vec![(4.0, 8.0)], vec![(3.0, 4.0), (4.0, 4.0)]]);
    /// ```
    #[inline]
    pub fn gather(items: impl IntoIterator<Item = S>, mut work: impl FnMut(&Structs<'_, S>)) {
        /// Out of line, so that the query's loop stays small.
        #[inline(never)]
        fn flush<S>(batch: &mut ArrayVec<S, GATHERED>, work: &mut impl FnMut(&Structs<'_, S>)) {
            work(&Structs::new(batch));
            batch.clear();
        }

        let mut batch = ArrayVec::new();
        // A query's own `for_each` is often faster than its `next`.
        items.into_iter().for_each(
            #[inline(always)]
            |item| {
                batch.push(item);
                if batch.is_full() {
                    flush(&mut batch, &mut work);
                }
            },
        );
        if !batch.is_empty() {
            flush(&mut batch, &mut work);
        }
    }

    /// Returns the field that `field` points to in each struct.
    ///
    /// Any version of glam's vectors can be reached as an array: `|t| t.translation.as_mut()`.
    #[inline]
    pub fn field<V, F>(&self, field: F) -> FieldMut<'_, 'a, S, V, ByReference<F>>
    where
        F: Fn(&mut S) -> &mut V,
    {
        FieldMut::new(self, ByReference(field))
    }

    /// Returns a field that `get` reads and `set` writes, for a type that needs converting.
    #[inline]
    pub fn field_with<V, G, W>(&self, get: G, set: W) -> FieldMut<'_, 'a, S, V, (G, W)>
    where
        G: Fn(&S) -> V,
        W: Fn(&mut S, V),
    {
        FieldMut::new(self, (get, set))
    }

    /// Returns a field that passes can only read, as `get` of each struct.
    #[inline]
    pub fn read_only<V, G>(&self, get: G) -> FieldMut<'_, 'a, S, V, ReadOnly<G>>
    where
        G: Fn(&S) -> V,
    {
        FieldMut::new(self, ReadOnly(get))
    }

    /// Returns the number of structs.
    #[inline]
    #[must_use]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Returns whether there are none.
    #[inline]
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Lends `visit` each struct with its index, as for copying a mask's bits into them. In
    /// [`gather`](Self::gather), indices count from the start of each batch, as a pass's do.
    #[inline]
    pub fn for_each(&self, mut visit: impl FnMut(usize, &mut S)) {
        self.visit_each(0, &Entities::Run(0..self.len), |item, index| visit(index, item));
    }

    /// Returns the length, as a pass starts. Checking here, on the calling thread, also catches a
    /// closure whose pass would go to other threads.
    #[inline]
    pub(super) fn len_for_pass(&self) -> usize {
        let in_use = self.len.div_ceil(self.stretch_len);
        self.stretches.iter().take(in_use).for_each(Lock::check);
        self.len
    }

    /// Lends `visit` the structs of `run`, a stretch at a time, with the number that came before.
    #[inline]
    pub(super) fn visit_run(&self, run: Range<usize>, mut visit: impl FnMut(&mut [S], usize)) {
        let mut next = run.start;
        while next < run.end {
            let (stretch, start) = (next / self.stretch_len, next % self.stretch_len);
            let count = (run.end - next).min(self.stretch_len - start);
            self.stretches[stretch]
                .with(|structs| visit(&mut structs[start..][..count], next - run.start));
            next += count;
        }
    }

    /// Lends `visit` each of `entities`, counted from `first`, with its position among them.
    #[inline]
    pub(super) fn visit_each(
        &self,
        first: usize,
        entities: &Entities<'_>,
        mut visit: impl FnMut(&mut S, usize),
    ) {
        match entities {
            Entities::Run(run) => {
                self.visit_run(first + run.start..first + run.end, |structs, before| {
                    (before..).zip(structs).for_each(|(slot, item)| visit(item, slot));
                })
            }
            Entities::Picked(indices) => {
                let mut slot = 0;
                while let Some(&index) = indices.get(slot) {
                    let stretch = (first + index) / self.stretch_len;
                    let offset = first.wrapping_sub(stretch * self.stretch_len);
                    self.stretches[stretch].with(|structs| {
                        visit(&mut structs[index.wrapping_add(offset)], slot);
                        slot += 1;
                        while let Some(item) = indices
                            .get(slot)
                            .and_then(|index| structs.get_mut(index.wrapping_add(offset)))
                        {
                            visit(item, slot);
                            slot += 1;
                        }
                    });
                }
            }
        }
    }
}

impl<S> fmt::Debug for Structs<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Structs").field("len", &self.len).finish_non_exhaustive()
    }
}
