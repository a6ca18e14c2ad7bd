//! A field to read and write.

use core::fmt;
use core::marker::PhantomData;
use core::ops::Range;

use swathe_simd::f32x8;
use swathe_simd::shared::Dispatcher;

use super::packets::{gather_eights, gather_rest, scatter_run};
use crate::data::view::{Entities, Fields, FieldsMut};
use crate::data::{Element, FieldValue, View, ViewMut};
use crate::{Input, Output, Structs};

/// One field of each of some [`Structs`], as an [`Input`] and an [`Output`].
///
/// ```
/// # use swathe::{Kernels, Structs};
/// struct Lamp { percent: f64 }
///
/// let mut lamps = [Lamp { percent: 100.0 }];
/// let structs = Structs::new(&mut lamps);
/// let mut levels = structs.field_with(|lamp| lamp.percent as f32, |lamp, level| lamp.percent = level.into());
/// Kernels::detect().damp_half_life(&mut levels, 0.0, 1.0, 1.0);
/// assert_eq!(lamps[0].percent, 50.0);
/// ```
pub struct FieldMut<'structs, 'slice, S, V, A> {
    structs: &'structs Structs<'slice, S>,
    accessor: A,
    value: PhantomData<fn() -> V>,
}

impl<'structs, 'slice, S, V, A> FieldMut<'structs, 'slice, S, V, A> {
    #[inline]
    pub(super) fn new(structs: &'structs Structs<'slice, S>, accessor: A) -> Self {
        Self { structs, accessor, value: PhantomData }
    }
}

/// A way to read one field.
pub trait Getter<S, V>: Sync {
    fn get(&self, item: &mut S) -> V;
}

/// A way to write it too.
#[diagnostic::on_unimplemented(
    message = "a pass cannot write to a field from `Structs::read_only`",
    note = "use `Structs::field` or `Structs::field_with`"
)]
pub trait Setter<S, V>: Getter<S, V> {
    fn set(&self, item: &mut S, value: V);
}

#[derive(Debug)]
pub struct ByReference<F>(pub(super) F);

#[derive(Debug)]
pub struct ReadOnly<G>(pub(super) G);

impl<S, V: Copy, F: Fn(&mut S) -> &mut V + Sync> Getter<S, V> for ByReference<F> {
    #[inline(always)]
    fn get(&self, item: &mut S) -> V {
        *self.0(item)
    }
}

impl<S, V: Copy, F: Fn(&mut S) -> &mut V + Sync> Setter<S, V> for ByReference<F> {
    #[inline(always)]
    fn set(&self, item: &mut S, value: V) {
        *self.0(item) = value;
    }
}

impl<S, V, G: Fn(&S) -> V + Sync, W: Fn(&mut S, V) + Sync> Getter<S, V> for (G, W) {
    #[inline(always)]
    fn get(&self, item: &mut S) -> V {
        self.0(item)
    }
}

impl<S, V, G: Fn(&S) -> V + Sync, W: Fn(&mut S, V) + Sync> Setter<S, V> for (G, W) {
    #[inline(always)]
    fn set(&self, item: &mut S, value: V) {
        self.1(item, value);
    }
}

impl<S, V, G: Fn(&S) -> V + Sync> Getter<S, V> for ReadOnly<G> {
    #[inline(always)]
    fn get(&self, item: &mut S) -> V {
        self.0(item)
    }
}

impl<T: Element, S: Send, V: FieldValue<T>, A: Getter<S, V>> Fields<T>
    for FieldMut<'_, '_, S, V, A>
{
    fn read(&self, first: usize, entities: &Entities<'_>, values: &mut [T]) {
        self.structs.visit_each(first, entities, |item, slot| {
            values[slot] = self.accessor.get(item).into_value()
        });
    }

    fn gather(&self, dispatcher: Dispatcher, run: Range<usize>, packets: &mut [T::Packet<f32x8>]) {
        self.structs.visit_run(run, |structs, before| {
            let ((eights, rest), packets) =
                (structs.as_chunks_mut::<8>(), &mut packets[before / 8..]);
            gather_eights(
                dispatcher,
                eights.iter_mut(),
                #[inline(always)]
                |eight, lane| self.accessor.get(&mut eight[lane]).into_value(),
                packets,
            );
            gather_rest(
                rest.iter_mut().map(|item| self.accessor.get(item).into_value()),
                &mut packets[eights.len()..],
            );
        });
    }
}

impl<T: Element, S: Send, V: FieldValue<T>, A: Setter<S, V>> FieldsMut<T>
    for FieldMut<'_, '_, S, V, A>
{
    fn write(&self, first: usize, entities: &Entities<'_>, values: &[T]) {
        self.structs.visit_each(
            first,
            entities,
            #[inline(always)]
            |item, slot| self.accessor.set(item, V::from_value(values[slot])),
        );
    }

    fn scatter(&self, dispatcher: Dispatcher, run: Range<usize>, packets: &[T::Packet<f32x8>]) {
        self.structs.visit_run(run, |structs, before| {
            scatter_run(
                dispatcher,
                structs,
                #[inline(always)]
                |item, value| self.accessor.set(item, V::from_value(value)),
                &packets[before / 8..],
            );
        });
    }
}

impl<T: Element, S: Send, V: FieldValue<T>, A: Getter<S, V>> Input<T>
    for FieldMut<'_, '_, S, V, A>
{
    #[inline]
    fn view(&self) -> View<'_, T> {
        View::from_fields(self, self.structs.len_for_pass())
    }
}

impl<T: Element, S: Send, V: FieldValue<T>, A: Setter<S, V>> Output<T>
    for FieldMut<'_, '_, S, V, A>
{
    #[inline]
    fn view_mut(&mut self) -> ViewMut<'_, T> {
        ViewMut::from_fields(self, self.structs.len_for_pass())
    }
}

impl<S, V, A> fmt::Debug for FieldMut<'_, '_, S, V, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FieldMut").field("len", &self.structs.len()).finish_non_exhaustive()
    }
}
