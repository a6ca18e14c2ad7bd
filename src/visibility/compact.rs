//! Packing together the entities of a mask.

use crate::checks::check_lengths;
use crate::driver::Pass;
use crate::mask::{WORD_BITS, count_ones, list_ones};
use crate::view::{AllColumns, AllRows, Entities, Layouts};
use crate::{Element, Input, Kernels, Mask, Output, View, ViewMut};

/// The entities whose indices are listed at a time.
const BLOCK: usize = 16 * WORD_BITS;

impl Kernels {
    /// Copies the values whose bit is set, in their order, to the start of `out`, and returns how
    /// many there are. The rest of `out` is left as it was.
    ///
    /// ```
    /// # use swathe::{Kernels, Mask, Vec3, Vec3Batch};
    /// let visible: Mask = [false, true, true].into_iter().collect();
    /// let mut drawn = Vec3Batch::zeros(3);
    /// let count = Kernels::detect().compact(&[Vec3::X, Vec3::Y, Vec3::Z], &visible, &mut drawn);
    /// assert!(drawn.slice(..count).iter().eq([Vec3::Y, Vec3::Z]));
    /// ```
    ///
    /// # Panics
    ///
    /// Before it writes anything, if `chosen` and `values` differ in length, or there are more set
    /// bits than `out` has room for.
    #[doc(alias = "compress", alias = "filter")]
    #[track_caller]
    pub fn compact<T: Element>(
        self,
        values: impl Input<T>,
        chosen: &Mask,
        out: &mut (impl Output<T> + ?Sized),
    ) -> usize {
        let (values, mut out) = (values.view(), out.view_mut());
        check_lengths("compact", chosen.len(), values.len().unwrap_or(chosen.len()));
        let count = chosen.count_to_fit("compact", out.len());
        T::run(self, "compact", Compact { chosen, out: out.reborrow() }, values, ());
        count
    }
}

/// It only moves values, so every backend shares it.
pub(crate) struct Compact<'a, T: Element> {
    chosen: &'a Mask,
    out: ViewMut<'a, T>,
}

impl<T: Element> Pass<T, ()> for Compact<'_, T> {
    #[inline(never)]
    fn run(&mut self, _: Kernels, _: &str, values: &mut View<'_, T>, (): &mut ()) {
        let Self { chosen, out } = self;
        let is_direct = values.is_direct()
            && values.len().is_some()
            && !out.has_fields()
            && !out.limit.is_set();
        let mut indices = [0; BLOCK];
        let mut done = 0;
        for (block, words) in chosen.words().chunks(BLOCK / WORD_BITS).enumerate() {
            let indices = &mut indices[..count_ones(words)];
            list_ones(words, indices);
            let picks = Picks { first: block * BLOCK, indices, first_slot: done };
            if is_direct && values.suits::<AllColumns>() && out.suits::<AllColumns>() {
                picks.copy::<T, AllColumns>(values, chosen.len(), out);
            } else if is_direct && values.suits::<AllRows>() && out.suits::<AllRows>() {
                picks.copy::<T, AllRows>(values, chosen.len(), out);
            } else {
                picks.copy_staged(values, out);
            }
            done += indices.len();
        }
    }
}

/// The chosen entities of one block, and where they go.
struct Picks<'a> {
    first: usize,
    /// Counted from `first`.
    indices: &'a [u32],
    first_slot: usize,
}

impl Picks<'_> {
    #[inline(always)]
    fn copy<T: Element, S: Layouts>(
        &self,
        values: &View<'_, T>,
        len: usize,
        out: &mut ViewMut<'_, T>,
    ) {
        let values = values.reader::<S>(len);
        let mut out = out.writer::<S>(self.first_slot + self.indices.len());
        for (slot, &index) in (self.first_slot..).zip(self.indices) {
            out.set::<S>(slot, values.get::<S>(self.first + index as usize));
        }
    }

    /// Serves any layouts, and an output that is limited to some of its entities.
    fn copy_staged<T: Element>(&self, values: &View<'_, T>, out: &mut ViewMut<'_, T>) {
        const RUN: usize = 64;
        let (mut sources, mut slots) = ([0; RUN], [0; RUN]);
        let mut buffer = [T::zeroed(); RUN];
        for (first_slot, indices) in (self.first_slot..).step_by(RUN).zip(self.indices.chunks(RUN))
        {
            let mut count = 0;
            for (slot, &index) in (first_slot..).zip(indices) {
                (sources[count], slots[count]) = (self.first + index as usize, slot);
                count += (out.limit.chosen(slot / WORD_BITS) >> (slot % WORD_BITS) & 1) as usize;
            }
            values.read(&Entities::Picked(&sources[..count]), &mut buffer);
            out.write(&Entities::Picked(&slots[..count]), &buffer[..count]);
        }
    }
}
