//! What a kernel can take and return: values, `bool`s, and tuples of them.

use bytemuck::must_cast_slice_mut;
use swathe_simd::{LaneMask, Lanes, layout};

use crate::mask::{WORD_BITS, bit, set_bit};
use crate::view::Slots;
use crate::{Element, Mask, View, ViewMut};

/// A type that has a lane form.
pub trait Operand {
    /// One such value in each lane.
    type Packet<L: Lanes>;
}

pub(crate) type Packet<T, L> = <T as Operand>::Packet<L>;

/// An operand that a pass writes.
pub trait Written: Operand {
    /// Where it goes.
    type View<'a>;

    /// Returns the number of entities.
    fn len(view: &Self::View<'_>) -> usize;
    /// Returns a length that is not `len`, if some part of the view has one.
    fn other_len(view: &Self::View<'_>, len: usize) -> Option<usize> {
        Some(Self::len(view)).filter(|&own| own != len)
    }
    /// Returns whether a loop for `S` can use the view.
    fn suits<S: Slots>(view: &Self::View<'_>) -> bool;
    /// Returns a copy for a loop over `len` entities to keep in registers.
    fn for_loop<'a, S: Slots>(view: &'a mut Self::View<'_>, len: usize) -> Self::View<'a>;

    /// Reads one entity.
    fn get(view: &Self::View<'_>, index: usize) -> Self;
    /// Writes one entity.
    fn set(view: &mut Self::View<'_>, index: usize, value: Self);
    /// Reads the `group`th run of `L::WIDTH` entities.
    fn load<L: Lanes, S: Slots>(view: &Self::View<'_>, group: usize) -> Self::Packet<L>;
    /// Writes the `group`th run of `L::WIDTH` entities.
    fn store<L: Lanes, S: Slots>(view: &mut Self::View<'_>, group: usize, packet: &Self::Packet<L>);
}

/// What a pass that writes `Out` reads. The methods are those of [`Written`].
pub trait Read<Out: Written> {
    /// What the kernel gets.
    type Value: Operand;
    /// Where it comes from.
    type View<'a>;

    fn other_len(view: &Self::View<'_>, len: usize) -> Option<usize>;
    fn suits<S: Slots>(view: &Self::View<'_>) -> bool;
    fn for_loop<'a, S: Slots>(view: &'a Self::View<'_>, len: usize) -> Self::View<'a>;
    fn get(view: &Self::View<'_>, output: &Out::View<'_>, index: usize) -> Self::Value;
    fn load<L: Lanes, S: Slots>(
        view: &Self::View<'_>,
        output: &Out::View<'_>,
        group: usize,
    ) -> Packet<Self::Value, L>;
}

/// The way back from [`Read::View`], by which the compiler infers what a call reads.
pub trait ViewOf {
    type Read;
}

impl<T: Element> ViewOf for View<'_, T> {
    type Read = T;
}

impl ViewOf for Current {
    type Read = Self;
}

/// The input that makes a pass work in place: what its output holds now.
#[derive(Clone, Copy, Debug)]
pub struct Current;

impl<Out: Written> Read<Out> for Current {
    type Value = Out;
    type View<'a> = Self;

    #[inline(always)]
    fn other_len(_: &Self, _: usize) -> Option<usize> {
        None
    }

    #[inline(always)]
    fn suits<S: Slots>(_: &Self::View<'_>) -> bool {
        true
    }

    #[inline(always)]
    fn for_loop<'a, S: Slots>(_: &'a Self::View<'_>, _: usize) -> Self::View<'a> {
        Self
    }

    #[inline(always)]
    fn get(_: &Self, output: &Out::View<'_>, index: usize) -> Out {
        Out::get(output, index)
    }

    #[inline(always)]
    fn load<L: Lanes, S: Slots>(_: &Self, output: &Out::View<'_>, group: usize) -> Out::Packet<L> {
        Out::load::<L, S>(output, group)
    }
}

impl<T: Element> Operand for T {
    type Packet<L: Lanes> = <T as Element>::Packet<L>;
}

impl<T: Element, Out: Written> Read<Out> for T {
    type Value = T;
    type View<'a> = View<'a, T>;

    #[inline(always)]
    fn other_len(view: &View<'_, T>, len: usize) -> Option<usize> {
        view.len().filter(|&own| own != len)
    }

    #[inline(always)]
    fn suits<S: Slots>(view: &Self::View<'_>) -> bool {
        view.suits::<S>()
    }

    #[inline(always)]
    fn for_loop<'a, S: Slots>(view: &'a Self::View<'_>, len: usize) -> Self::View<'a> {
        view.for_loop::<S>(len)
    }

    #[inline(always)]
    fn get(view: &View<'_, T>, _: &Out::View<'_>, index: usize) -> T {
        view.get(index)
    }

    #[inline(always)]
    fn load<L: Lanes, S: Slots>(
        view: &View<'_, T>,
        _: &Out::View<'_>,
        group: usize,
    ) -> Packet<T, L> {
        view.load::<L, S>(group)
    }
}

impl<T: Element> Written for T {
    type View<'a> = ViewMut<'a, T>;

    #[inline(always)]
    fn len(view: &ViewMut<'_, T>) -> usize {
        view.len()
    }

    #[inline(always)]
    fn suits<S: Slots>(view: &Self::View<'_>) -> bool {
        view.as_view().suits::<S>()
    }

    #[inline(always)]
    fn for_loop<'a, S: Slots>(view: &'a mut Self::View<'_>, len: usize) -> Self::View<'a> {
        view.for_loop::<S>(len)
    }

    #[inline(always)]
    fn get(view: &ViewMut<'_, T>, index: usize) -> T {
        view.as_view().get(index)
    }

    #[inline(always)]
    fn set(view: &mut ViewMut<'_, T>, index: usize, value: T) {
        view.set(index, value);
    }

    #[inline(always)]
    fn load<L: Lanes, S: Slots>(view: &ViewMut<'_, T>, group: usize) -> Packet<T, L> {
        view.as_view().load::<L, S>(group)
    }

    #[inline(always)]
    fn store<L: Lanes, S: Slots>(view: &mut ViewMut<'_, T>, group: usize, packet: &Packet<T, L>) {
        view.store::<L, S>(group, packet);
    }
}

impl Operand for bool {
    type Packet<L: Lanes> = L::Mask;
}

/// The bits of a [`Mask`], to write.
#[derive(Debug)]
pub struct BitsMut<'a> {
    words: &'a mut [u64],
    len: usize,
}

impl Mask {
    #[inline]
    pub(crate) fn view_mut(&mut self) -> BitsMut<'_> {
        BitsMut { len: self.len(), words: self.words_mut() }
    }
}

impl Written for bool {
    type View<'a> = BitsMut<'a>;

    #[inline(always)]
    fn len(view: &BitsMut<'_>) -> usize {
        view.len
    }

    #[inline(always)]
    fn suits<S: Slots>(_: &Self::View<'_>) -> bool {
        true
    }

    #[inline(always)]
    fn for_loop<'a, S: Slots>(view: &'a mut Self::View<'_>, len: usize) -> Self::View<'a> {
        BitsMut { words: view.words, len }
    }

    #[inline(always)]
    fn get(view: &BitsMut<'_>, index: usize) -> Self {
        bit(view.words, index)
    }

    #[inline(always)]
    fn set(view: &mut BitsMut<'_>, index: usize, value: Self) {
        set_bit(view.words, index, value);
    }

    #[inline(always)]
    fn load<L: Lanes, S: Slots>(view: &BitsMut<'_>, group: usize) -> L::Mask {
        let first = group * L::WIDTH;
        L::Mask::from_bitmask((view.words[first / WORD_BITS] >> (first % WORD_BITS)) as u32)
    }

    #[inline(always)]
    fn store<L: Lanes, S: Slots>(view: &mut BitsMut<'_>, group: usize, mask: &L::Mask) {
        // Writing bytes spares each group a wait for the last one's word. Every vector backend is
        // little-endian.
        let bytes = &mut must_cast_slice_mut(view.words)[layout::eights_of_group::<L>(group)];
        bytes.copy_from_slice(&mask.bitmask().to_le_bytes()[..L::WIDTH / 8]);
    }
}

macro_rules! tuple {
    ($($part:ident $field:tt),+) => {
        impl<$($part: Operand),+> Operand for ($($part,)+) {
            type Packet<L: Lanes> = ($($part::Packet<L>,)+);
        }

        impl<$($part: ViewOf),+> ViewOf for ($($part,)+) {
            type Read = ($($part::Read,)+);
        }

        impl<Out: Written, $($part: Read<Out>),+> Read<Out> for ($($part,)+) {
            type Value = ($($part::Value,)+);
            type View<'a> = ($($part::View<'a>,)+);

            #[inline(always)]
            fn other_len(view: &Self::View<'_>, len: usize) -> Option<usize> {
                None$(.or($part::other_len(&view.$field, len)))+
            }

            #[inline(always)]
            fn suits<S: Slots>(view: &Self::View<'_>) -> bool {
                true $(&& $part::suits::<S>(&view.$field))+
            }

            #[inline(always)]
            fn for_loop<'a, S: Slots>(view: &'a Self::View<'_>, len: usize) -> Self::View<'a> {
                ($($part::for_loop::<S>(&view.$field, len),)+)
            }

            #[inline(always)]
            fn get(view: &Self::View<'_>, output: &Out::View<'_>, index: usize) -> Self::Value {
                ($($part::get(&view.$field, output, index),)+)
            }

            #[inline(always)]
            fn load<L: Lanes, S: Slots>(view: &Self::View<'_>, output: &Out::View<'_>, group: usize) -> Packet<Self::Value, L> {
                ($($part::load::<L, S>(&view.$field, output, group),)+)
            }
        }

        impl<$($part: Written),+> Written for ($($part,)+) {
            type View<'a> = ($($part::View<'a>,)+);

            #[inline(always)]
            fn len(view: &Self::View<'_>) -> usize {
                A::len(&view.0)
            }

            #[inline(always)]
            fn other_len(view: &Self::View<'_>, len: usize) -> Option<usize> {
                None$(.or($part::other_len(&view.$field, len)))+
            }

            #[inline(always)]
            fn suits<S: Slots>(view: &Self::View<'_>) -> bool {
                true $(&& $part::suits::<S>(&view.$field))+
            }

            #[inline(always)]
            fn for_loop<'a, S: Slots>(view: &'a mut Self::View<'_>, len: usize) -> Self::View<'a> {
                ($($part::for_loop::<S>(&mut view.$field, len),)+)
            }

            #[inline(always)]
            fn get(view: &Self::View<'_>, index: usize) -> Self {
                ($($part::get(&view.$field, index),)+)
            }

            #[inline(always)]
            fn set(view: &mut Self::View<'_>, index: usize, value: Self) {
                $($part::set(&mut view.$field, index, value.$field);)+
            }

            #[inline(always)]
            fn load<L: Lanes, S: Slots>(view: &Self::View<'_>, group: usize) -> Self::Packet<L> {
                ($($part::load::<L, S>(&view.$field, group),)+)
            }

            #[inline(always)]
            fn store<L: Lanes, S: Slots>(view: &mut Self::View<'_>, group: usize, packet: &Self::Packet<L>) {
                $($part::store::<L, S>(&mut view.$field, group, &packet.$field);)+
            }
        }
    };
}

tuple!(A 0, B 1);
tuple!(A 0, B 1, C 2);
tuple!(A 0, B 1, C 2, D 3);
tuple!(A 0, B 1, C 2, D 3, E 4);
