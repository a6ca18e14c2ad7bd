//! Packing together the entities of a mask or a list.

use bytemuck::bytes_of;

use super::selection::Selection;
use crate::checks::{check_indices, check_lengths};
use crate::data::element::copy_out;
use crate::data::view::CACHED;
use crate::data::{Element, View, ViewMut};
use crate::{Input, Kernels, Mask, Output, Slots};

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
        copy_out(Compact(Selection::Among(chosen), Target::View(out.reborrow())), &values);
        count
    }

    /// Sets entity `i` of `out` to `values[list[i]]`. To run another pass on those values, give it
    /// a [`Picked`](crate::Picked), which needs no copy.
    ///
    /// ```
    /// let mut heights = [0.0; 3];
    /// swathe::Kernels::detect().gather(&[5.0, 6.0, 7.0], &[2, 0, 2], &mut heights);
    /// assert_eq!(heights, [7.0, 5.0, 7.0]);
    /// ```
    ///
    /// # Panics
    ///
    /// Before it writes anything, if an index is out of range, or `list` and `out` differ in length.
    #[doc(alias = "permute", alias = "reorder")]
    #[track_caller]
    pub fn gather<T: Element>(
        self,
        values: impl Input<T>,
        list: &[u32],
        out: &mut (impl Output<T> + ?Sized),
    ) {
        let (values, mut out) = (values.view(), out.view_mut());
        check_lengths("gather", out.len(), list.len());
        check_indices("gather", list, values.len());
        copy_out(Compact(Selection::Listed(list), Target::View(out.reborrow())), &values);
    }

    /// Writes each value's bytes to its slot, and returns how many it wrote: the colours, sizes or
    /// ids of instances. Give colours of four bytes as `u32`s, by `bytemuck::cast_slice`.
    ///
    /// # Panics
    ///
    /// Before it writes anything, if the values do not fit: see [`Slots`].
    #[track_caller]
    pub fn pack_values<T: Element>(self, values: impl Input<T>, slots: Slots<'_>) -> usize {
        let view = values.view();
        let count = view.len().unwrap_or(slots.capacity());
        slots.check("pack_values", count, size_of::<T>());
        let (values, selection) = Selection::behind(&view, count);
        copy_out(Compact(selection, Target::Slots(slots)), &values);
        count
    }
}

/// It only moves values, so every backend shares it.
pub(crate) struct Compact<'a, T: Element>(Selection<'a>, Target<'a, T>);

enum Target<'a, T: Element> {
    View(ViewMut<'a, T>),
    Slots(Slots<'a>),
}

impl<T: Element> Compact<'_, T> {
    #[inline(never)]
    pub(crate) fn run(mut self, values: &View<'_, T>) {
        let Self(selection, target) = &mut self;
        if let (Selection::Among(chosen), Target::View(out)) = (*selection, &mut *target)
            && let (Some(values), Some(out)) = (values.as_slice(), out.as_slice_mut())
            && T::COMPONENTS > 4
            && size_of_val(values) <= CACHED
        {
            // A list would not pay for itself: these copies are long, and need no prefetching.
            return chosen.iter_ones().zip(out).for_each(|(index, slot)| *slot = values[index]);
        }
        selection.for_each_list(&mut |done, first, list| match target {
            Target::View(out) => out.gather_from(done, values, first, list),
            Target::Slots(slots) => values.for_each_at(
                first,
                list,
                slots.fields(done, size_of::<T>()),
                #[inline(always)]
                |slot, value| slot.copy_from_slice(bytes_of(value)),
            ),
        });
    }
}
