//! A field to read.

use core::fmt;
use core::marker::PhantomData;
use core::ops::Range;

use swathe_simd::f32x8;
use swathe_simd::shared::Dispatcher;

use super::packets::{gather_eights, gather_rest};
use crate::Input;
use crate::data::view::{Entities, Fields};
use crate::data::{Element, FieldValue, View};

/// One value from each struct of a slice, as an [`Input`].
///
/// The closure may convert a field or compute a value. For a field as it is, [`fields!`](crate::fields) is faster.
///
/// ```
/// # use swathe::{Field, Kernels, Vec3};
/// struct Enemy { name: &'static str, position: [f32; 3] }
///
/// let enemies = [Enemy { name: "rat", position: [1.0; 3] }, Enemy { name: "bat", position: [4.0; 3] }];
/// let bounds = Kernels::detect().bounds(Field::new(&enemies, |enemy| enemy.position));
/// assert_eq!(bounds.unwrap().size(), Vec3::splat(3.0));
/// ```
pub struct Field<'a, S, V, G> {
    structs: &'a [S],
    get: G,
    value: PhantomData<fn() -> V>,
}

impl<'a, S, V, G: Fn(&S) -> V> Field<'a, S, V, G> {
    /// Reads `get` of each struct.
    #[inline]
    pub fn new(structs: &'a [S], get: G) -> Self {
        Self { structs, get, value: PhantomData }
    }
}

impl<T: Element, S: Sync, V: FieldValue<T>, G: Fn(&S) -> V + Sync> Input<T> for Field<'_, S, V, G> {
    #[inline]
    fn view(&self) -> View<'_, T> {
        View::from_fields(self, self.structs.len())
    }
}

impl<T: Element, S: Sync, V: FieldValue<T>, G: Fn(&S) -> V + Sync> Fields<T>
    for Field<'_, S, V, G>
{
    fn read(&self, first: usize, entities: &Entities<'_>, values: &mut [T]) {
        let structs = &self.structs[first..];
        let read = |(value, item): (&mut T, &S)| *value = (self.get)(item).into_value();
        match entities {
            Entities::Run(range) => values.iter_mut().zip(&structs[range.clone()]).for_each(read),
            Entities::Picked(indices) => {
                values.iter_mut().zip(indices.iter().map(|&index| &structs[index])).for_each(read)
            }
        }
    }

    fn gather(&self, dispatcher: Dispatcher, run: Range<usize>, packets: &mut [T::Packet<f32x8>]) {
        let (eights, rest) = self.structs[run].as_chunks::<8>();
        gather_eights(
            dispatcher,
            eights.iter(),
            #[inline(always)]
            |eight, lane| (self.get)(&eight[lane]).into_value(),
            packets,
        );
        gather_rest(
            rest.iter().map(|item| (self.get)(item).into_value()),
            &mut packets[eights.len()..],
        );
    }
}

impl<S, V, G: Copy> Clone for Field<'_, S, V, G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S, V, G: Copy> Copy for Field<'_, S, V, G> {}

impl<S, V, G> fmt::Debug for Field<'_, S, V, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Field").field("len", &self.structs.len()).finish_non_exhaustive()
    }
}
