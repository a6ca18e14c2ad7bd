//! The arguments of [`Kernels::run`](crate::Kernels::run).

use crate::driver::{Read, Written};
use crate::{Element, Input, MaskMut, MaskOutput, Output, View, ViewMut};

/// Not exported, which seals the two traits.
#[derive(Debug)]
pub struct Seal;

/// What a [`Kernel`](crate::Kernel) that reads `In` accepts: an [`Input`], a tuple of them, or `()`.
///
/// The [`Kernel`](crate::Kernel) docs have an example.
#[diagnostic::on_unimplemented(
    message = "a kernel that reads `{In}` cannot take `{Self}` as its inputs"
)]
pub trait KernelInputs<In: Read<Out>, Out: Written> {
    #[doc(hidden)]
    fn views(&self, _: Seal) -> In::View<'_>;
}

/// What a [`Kernel`](crate::Kernel) that writes `Out` accepts: `&mut` an [`Output`] or a
/// [`MaskOutput`], or a tuple of those.
#[diagnostic::on_unimplemented(
    message = "a kernel that writes `{Out}` cannot take `{Self}` as its outputs"
)]
pub trait KernelOutputs<Out: Written> {
    #[doc(hidden)]
    fn views_mut(&mut self, _: Seal) -> Out::View<'_>;
}

impl<Out: Written> KernelInputs<(), Out> for () {
    fn views(&self, _: Seal) {}
}

impl<T: Element, Out: Written, I: Input<T>> KernelInputs<T, Out> for I {
    #[inline]
    fn views(&self, _: Seal) -> View<'_, T> {
        self.view()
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
        impl<Out: Written, $($operand: Read<Out>, $argument: KernelInputs<$operand, Out>),+>
            KernelInputs<($($operand,)+), Out> for ($($argument,)+)
        {
            #[inline]
            fn views(&self, _: Seal) -> ($($operand::View<'_>,)+) {
                ($(self.$field.views(Seal),)+)
            }
        }

        impl<$($operand: Written, $argument: KernelOutputs<$operand>),+> KernelOutputs<($($operand,)+)> for ($($argument,)+) {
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
