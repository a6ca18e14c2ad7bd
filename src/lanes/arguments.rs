//! The arguments of [`Kernels::run`](crate::Kernels::run).

use crate::data::{Element, MaskMut, View, ViewMut};
use crate::engine::{Argument, Bits, Read, Write, Writing};
use crate::{Input, Mask, MaskOutput, Output};

/// Not exported, which seals the two traits.
#[derive(Debug)]
pub struct Seal;

/// What a [`Kernel`](crate::Kernel) that reads `In` accepts: an [`Input`] or `&` a [`Mask`], a tuple of those, or `()`.
///
/// The [`Kernel`](crate::Kernel) docs have an example.
#[diagnostic::on_unimplemented(
    message = "a kernel that reads `{In}` cannot take `{Self}` as its inputs"
)]
pub trait KernelInputs<In: Read<Out>, Out: Argument<Writing>> {
    #[doc(hidden)]
    fn views(&self, _: Seal) -> In::View<'_>;
}

/// What a [`Kernel`](crate::Kernel) that writes `Out` accepts: `&mut` an [`Output`] or a
/// [`MaskOutput`], or a tuple of those.
#[diagnostic::on_unimplemented(
    message = "a kernel that writes `{Out}` cannot take `{Self}` as its outputs"
)]
pub trait KernelOutputs<Out: Write> {
    #[doc(hidden)]
    fn views_mut(&mut self, _: Seal) -> Out::View<'_>;
}

impl<Out: Argument<Writing>> KernelInputs<(), Out> for () {
    fn views(&self, _: Seal) {}
}

impl<T: Element, Out: Argument<Writing>, I: Input<T>> KernelInputs<T, Out> for I {
    #[inline]
    fn views(&self, _: Seal) -> View<'_, T> {
        self.view()
    }
}

impl<Out: Argument<Writing>> KernelInputs<bool, Out> for &Mask {
    #[inline]
    fn views(&self, _: Seal) -> Bits<'_> {
        Bits::of(self)
    }
}

impl<T: Element, O: Output<T> + ?Sized> KernelOutputs<T> for &mut O {
    #[inline]
    fn views_mut(&mut self, _: Seal) -> ViewMut<'_, T> {
        O::view_mut(self)
    }
}

impl<O: MaskOutput + ?Sized> KernelOutputs<bool> for &mut O {
    #[inline]
    fn views_mut(&mut self, _: Seal) -> MaskMut<'_> {
        O::view_mut(self)
    }
}

macro_rules! tuple {
    ($($operand:ident $argument:ident $field:tt),+) => {
        impl<Out: Argument<Writing>, $($operand: Read<Out>, $argument: KernelInputs<$operand, Out>),+>
            KernelInputs<($($operand,)+), Out> for ($($argument,)+)
        {
            #[inline]
            fn views(&self, _: Seal) -> ($($operand::View<'_>,)+) {
                ($(self.$field.views(Seal),)+)
            }
        }

        impl<$($operand: Write, $argument: KernelOutputs<$operand>),+> KernelOutputs<($($operand,)+)> for ($($argument,)+) {
            #[inline]
            fn views_mut(&mut self, _: Seal) -> ($($operand::View<'_>,)+) {
                ($(self.$field.views_mut(Seal),)+)
            }
        }
    };
}

tuple!(A U 0, B V 1);
tuple!(A U 0, B V 1, C W 2);
tuple!(A U 0, B V 1, C W 2, D X 3);
tuple!(A U 0, B V 1, C W 2, D X 3, E Y 4);
tuple!(A U 0, B V 1, C W 2, D X 3, E Y 4, F Z 5);
