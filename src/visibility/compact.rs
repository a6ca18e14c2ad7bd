//! Packing together the entities of a mask.

use crate::checks::check_lengths;
use crate::mask::{WORD_BITS, count_ones, list_ones};
use crate::view::{AllColumns, AllRows, Rows, Slots};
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
        T::compact(chosen, &values, &mut out);
        count
    }
}

/// The body of `Compact::compact`. It only moves values, so every backend shares it.
#[inline(always)]
pub(crate) fn compact<T: Element>(mask: &Mask, values: &View<'_, T>, out: &mut ViewMut<'_, T>) {
    let is_direct = values.is_direct() && out.is_direct() && values.len().is_some();
    let mut indices = [0; BLOCK];
    let mut done = 0;
    for (block, words) in mask.words().chunks(BLOCK / WORD_BITS).enumerate() {
        let indices = &mut indices[..count_ones(words)];
        list_ones(words, indices);
        let picks = Picks { first: block * BLOCK, indices, first_slot: done };
        if is_direct && values.suits::<AllColumns>() && out.as_view().suits::<AllColumns>() {
            picks.copy::<T, AllColumns>(values, mask.len(), out);
        } else if is_direct && values.suits::<AllRows>() && out.as_view().suits::<AllRows>() {
            picks.copy::<T, AllRows>(values, mask.len(), out);
        } else {
            picks.copy_staged(values, out);
        }
        done += indices.len();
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
    fn copy<T: Element, S: Slots>(
        &self,
        values: &View<'_, T>,
        len: usize,
        out: &mut ViewMut<'_, T>,
    ) {
        let values = values.for_loop::<S>(len);
        let mut out = out.for_loop::<S>(self.first_slot + self.indices.len());
        for (slot, &index) in (self.first_slot..).zip(self.indices) {
            out.set(slot, values.get(self.first + index as usize));
        }
    }

    /// Serves any layouts, and an output that is limited to some of its rows.
    fn copy_staged<T: Element>(&self, values: &View<'_, T>, out: &mut ViewMut<'_, T>) {
        const RUN: usize = 64;
        let (mut rows, mut slots) = ([0; RUN], [0; RUN]);
        // Staging leaves the buffer alone for a shared value.
        let mut buffer = [values.as_shared().unwrap_or(T::zeroed()); RUN];
        for (first_slot, indices) in (self.first_slot..).step_by(RUN).zip(self.indices.chunks(RUN))
        {
            let mut count = 0;
            for (slot, &index) in (first_slot..).zip(indices) {
                (rows[count], slots[count]) = (self.first + index as usize, slot);
                count += (out.limit.chosen(slot / WORD_BITS) >> (slot % WORD_BITS) & 1) as usize;
            }
            values.stage(&Rows::Picked(&rows[..count]), &mut buffer);
            out.unstage(&Rows::Picked(&slots[..count]), &buffer[..count]);
        }
    }
}
