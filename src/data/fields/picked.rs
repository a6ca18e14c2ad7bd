//! The entities of an index list, as an argument of any pass. They are staged as fields are.

use alloc::vec::Vec;
use core::fmt;
use core::ops::Range;

use swathe_simd::f32x8;
use swathe_simd::shared::{Dispatcher, lane};

use super::packets::{gather_eights, gather_rest};
use crate::checks::check_indices;
use crate::data::mask::{WORD_BITS, bit, set_bit};
use crate::data::view::{Entities, Fields, FieldsMut};
use crate::data::{Element, View, ViewMut};
use crate::lock::Lock;
use crate::{Input, Output};

/// The values that are copied at a time.
const CHUNK: usize = 64;

/// The values at a list of indices, as an [`Input`]. Entity `i` of the pass is `values[list[i]]`.
///
/// The list may be in any order, and may repeat an index. Nothing is copied until a pass reads it.
///
/// ```
/// # use swathe::{Kernels, Picked, Vec3};
/// let (positions, seen) = ([1.0, 50.0, 3.0].map(Vec3::splat), [2, 0]);
/// let bounds = Kernels::detect().bounds(Picked::new(&positions, &seen));
/// assert_eq!(bounds.unwrap().max, Vec3::splat(3.0));
/// ```
#[doc(alias = "indexed", alias = "index list")]
#[derive(Clone, Copy, Debug)]
pub struct Picked<'a, T: Element> {
    values: View<'a, T>,
    list: &'a [u32],
}

impl<'a, T: Element> Picked<'a, T> {
    /// Picks from values in any layout.
    ///
    /// # Panics
    ///
    /// If an index is out of range.
    #[inline]
    #[track_caller]
    pub fn new(values: &'a (impl Input<T> + ?Sized), list: &'a [u32]) -> Self {
        let values = values.view();
        check_indices("Picked::new", list, values.len());
        Self { values, list }
    }
}

impl<T: Element> Input<T> for Picked<'_, T> {
    #[inline]
    fn view(&self) -> View<'_, T> {
        View::from_fields(self, self.list.len())
    }
}

impl<T: Element> Fields<T> for Picked<'_, T> {
    fn read(&self, first: usize, entities: &Entities<'_>, values: &mut [T]) {
        let list = &self.list[first..];
        match entities {
            Entities::Run(run) => {
                self.values.gather(0, &list[run.start..], &mut values[..run.len()])
            }
            Entities::Picked(slots) => {
                for (slots, values) in slots.chunks(CHUNK).zip(values.chunks_mut(CHUNK)) {
                    let places = look_up(list, slots.iter().copied());
                    self.values.read(&Entities::Picked(&places[..slots.len()]), values);
                }
            }
        }
    }

    fn gather(&self, dispatcher: Dispatcher, run: Range<usize>, packets: &mut [T::Packet<f32x8>]) {
        let mut buffer = [T::zeroed(); CHUNK];
        for (first, packets) in run.clone().step_by(CHUNK).zip(packets.chunks_mut(CHUNK / 8)) {
            let values = &mut buffer[..CHUNK.min(run.end - first)];
            self.values.gather(0, &self.list[first..], values);
            let (eights, rest) = values.as_chunks::<8>();
            gather_eights(
                dispatcher,
                eights.iter(),
                #[inline(always)]
                |eight, lane| eight[lane],
                packets,
            );
            gather_rest(rest.iter().copied(), &mut packets[eights.len()..]);
        }
    }

    fn as_picked(&self) -> Option<(View<'_, T>, &[u32])> {
        Some((self.values.reborrow(), self.list))
    }
}

/// The values at a list of indices, as an [`Output`] and an [`Input`]. The others are not touched.
///
/// ```
/// # use swathe::{Kernels, Picked, PickedMut};
/// let (mut heights, speeds, awake) = ([0.0; 3], [1.0, 2.0, 3.0], [2, 0]);
/// Kernels::detect().advance(&mut PickedMut::new(&mut heights, &awake), Picked::new(&speeds, &awake), 2.0);
/// assert_eq!(heights, [2.0, 0.0, 6.0]);
/// ```
#[doc(alias = "scatter")]
pub struct PickedMut<'a, T: Element> {
    values: Lock<ViewMut<'a, T>>,
    list: &'a [u32],
}

impl<'a, T: Element> PickedMut<'a, T> {
    /// Picks from values in any layout.
    ///
    /// # Panics
    ///
    /// If an index is out of range or repeated, or `values` is limited to [`only`](ViewMut::only) some entities.
    #[inline]
    #[track_caller]
    pub fn new(values: &'a mut (impl Output<T> + ?Sized), list: &'a [u32]) -> Self {
        let values = values.view_mut();
        assert!(!values.limit.is_set(), "PickedMut::new: a mask limits the output already");
        check_indices("PickedMut::new", list, Some(values.len()));
        if let Some(index) = first_repeat(list, values.len()) {
            panic!(
                "PickedMut::new: the list has {index} twice, so two results would go to one entity"
            );
        }
        Self { values: Lock::new(values), list }
    }
}

impl<T: Element> Input<T> for PickedMut<'_, T> {
    #[inline]
    fn view(&self) -> View<'_, T> {
        View::from_fields(self, self.list.len())
    }
}

impl<T: Element> Output<T> for PickedMut<'_, T> {
    #[inline]
    fn view_mut(&mut self) -> ViewMut<'_, T> {
        ViewMut::from_fields(self, self.list.len())
    }
}

impl<T: Element> Fields<T> for PickedMut<'_, T> {
    fn read(&self, first: usize, entities: &Entities<'_>, values: &mut [T]) {
        self.values.with(|all| {
            Picked { values: all.as_view(), list: self.list }.read(first, entities, values);
        });
    }

    fn gather(&self, dispatcher: Dispatcher, run: Range<usize>, packets: &mut [T::Packet<f32x8>]) {
        self.values.with(|all| {
            Picked { values: all.as_view(), list: self.list }.gather(dispatcher, run, packets);
        });
    }
}

impl<T: Element> FieldsMut<T> for PickedMut<'_, T> {
    fn write(&self, first: usize, entities: &Entities<'_>, values: &[T]) {
        let list = &self.list[first..];
        self.values.with(|all| {
            let chunks = values[..entities.len()].chunks(CHUNK);
            for (done, values) in (0..).step_by(CHUNK).zip(chunks) {
                let places = match entities {
                    Entities::Run(run) => look_up(list, run.start + done..run.end),
                    Entities::Picked(slots) => look_up(list, slots[done..].iter().copied()),
                };
                all.write(&Entities::Picked(&places[..values.len()]), values);
            }
        });
    }

    fn scatter(&self, _: Dispatcher, run: Range<usize>, packets: &[T::Packet<f32x8>]) {
        let mut buffer = [T::zeroed(); CHUNK];
        for (start, packets) in run.clone().step_by(CHUNK).zip(packets.chunks(CHUNK / 8)) {
            for (eight, packet) in buffer.as_chunks_mut::<8>().0.iter_mut().zip(packets) {
                *eight = core::array::from_fn(|index| lane::<f32x8, _, T>(packet, index));
            }
            self.write(0, &Entities::Run(start..run.end.min(start + CHUNK)), &buffer);
        }
    }
}

impl<T: Element> fmt::Debug for PickedMut<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PickedMut").field("list", &self.list).finish_non_exhaustive()
    }
}

/// Returns the entries of `list` at the first few of `slots`.
#[inline]
fn look_up(list: &[u32], slots: impl Iterator<Item = usize>) -> [usize; CHUNK] {
    let mut places = [0; CHUNK];
    places.iter_mut().zip(slots).for_each(|(place, slot)| *place = list[slot] as usize);
    places
}

/// Returns an index that the list has twice, given that all are below `len`. Only an unsorted list
/// into many entities allocates.
#[inline]
fn first_repeat(list: &[u32], len: usize) -> Option<u32> {
    if list.is_sorted_by(|a, b| a < b) {
        return None;
    }
    let (mut few, mut many) = ([0; 1024], Vec::new());
    let seen = few.get_mut(..len.div_ceil(WORD_BITS)).unwrap_or_else(|| {
        many.resize(len.div_ceil(WORD_BITS), 0);
        &mut many
    });
    list.iter().copied().find(|&index| {
        let was_seen = bit(seen, index as usize);
        set_bit(seen, index as usize, true);
        was_seen
    })
}
