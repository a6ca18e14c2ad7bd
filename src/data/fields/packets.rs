//! The loops that move a run of fields to and from packets, with the caller's closures inlined.

use core::marker::PhantomData;

use swathe_simd::shared::{
    Dispatcher, Task, Width, components, components_mut, gather, lane, scatter, set_lane, splat,
};
use swathe_simd::{Lanes, f32x8, layout};

use crate::data::Element;

/// Whether the engine uses these loops. They are compiled in the caller's crate, and where that is
/// not optimised, plain copies are many times faster.
pub(crate) const GATHERS: bool = !cfg!(debug_assertions);

type Eight<T> = <T as Element>::Packet<f32x8>;

/// Fills a packet from each of `eights`, which `value` gets with a lane's number.
#[inline]
pub(super) fn gather_eights<T: Element, E>(
    dispatcher: Dispatcher,
    eights: impl Iterator<Item = E>,
    value: impl Fn(&mut E, usize) -> T,
    packets: &mut [Eight<T>],
) {
    struct Gather<I, V, T>(Option<I>, V, PhantomData<T>);

    impl<'a, T: Element, E, I, V> Task for Gather<I, V, T>
    where
        I: Iterator<Item = (E, &'a mut Eight<T>)>,
        V: Fn(&mut E, usize) -> T,
    {
        type Output = ();

        const WIDTH: Width = Width::Eight;

        #[inline(always)]
        fn run<L: Lanes>(&mut self) {
            let Some(pairs) = self.0.take() else { return };
            for (mut eight, packet) in pairs {
                let gathered = gather::<L, T::Packet<L>, T>(
                    #[inline(always)]
                    |lane| self.1(&mut eight, lane),
                );
                layout::store_packets::<L, _>(&gathered, components_mut(packet));
            }
        }
    }

    if const { GATHERS && T::COMPONENTS > 1 } {
        dispatcher.run(Gather(Some(eights.zip(packets)), value, PhantomData));
    }
}

/// Fills a packet from fewer than eight values, if there are any. The spare lanes repeat the last.
#[inline]
pub(super) fn gather_rest<T: Element>(
    mut values: impl DoubleEndedIterator<Item = T>,
    packets: &mut [Eight<T>],
) {
    let Some(last) = values.next_back() else { return };
    packets[0] = splat::<f32x8, _, T>(&last);
    for (lane, value) in values.enumerate() {
        set_lane::<f32x8, _, T>(&mut packets[0], lane, &value);
    }
}

/// Gives `set` each struct with its value.
#[inline]
pub(super) fn scatter_run<T: Element, S>(
    dispatcher: Dispatcher,
    structs: &mut [S],
    set: impl Fn(&mut S, T),
    packets: &[Eight<T>],
) {
    struct Scatter<'a, S, W, T: Element>(&'a mut [[S; 8]], &'a W, &'a [Eight<T>]);

    impl<S, W: Fn(&mut S, T), T: Element> Task for Scatter<'_, S, W, T> {
        type Output = ();

        const WIDTH: Width = Width::Eight;

        #[inline(always)]
        fn run<L: Lanes>(&mut self) {
            for (eight, packet) in self.0.iter_mut().zip(self.2) {
                let packet = layout::load_packets::<L, T::Packet<L>>(components(packet));
                scatter::<L, _, T>(
                    &packet,
                    #[inline(always)]
                    |lane, value| self.1(&mut eight[lane], value),
                );
            }
        }
    }

    if const { GATHERS && T::COMPONENTS > 1 } {
        let (eights, rest) = structs.as_chunks_mut();
        dispatcher.run(Scatter::<S, _, T>(eights, &set, packets));
        for (index, item) in rest.iter_mut().enumerate() {
            set(item, lane::<f32x8, _, T>(&packets[eights.len()], index));
        }
    }
}
