//! Passes of the caller's own.

use core::any::type_name;

use super::{KernelInputs, KernelOutputs, Seal};
use crate::engine::{Cost, Current, Formula, Loop, Read, Write};
use crate::lanes::{Operand, Packet};
use crate::{Kernels, Lanes, f32x8};

/// A fused pass of your own, written once for all lane widths. [`Kernels::run`] gives it dispatch,
/// tails, every layout and threads.
///
/// Its fields are what all entities share. It gives the same bits on every backend as long as no
/// lane's result depends on another lane, which [`Kernels::check`] tests.
///
/// Declare one with [`kernel!`](crate::kernel). A generic one implements this trait inside
/// [`inlined!`](crate::inlined):
///
/// ```
/// use swathe::{Kernel, Kernels, Lanes, inlined};
///
/// #[derive(Clone, Copy)]
/// struct Power<const N: usize>;
///
/// inlined! {
///     impl<const N: usize> Kernel for Power<N> {
///         type In = f32;
///         type Out = f32;
///
///         fn apply<L: Lanes>(&self, base: L, product: &mut L) {
///             for _ in 0..N {
///                 *product *= base;
///             }
///         }
///     }
/// }
///
/// let mut products = [1.0; 2];
/// Kernels::detect().run(&Power::<3>, &[2.0, 3.0], &mut products);
/// assert_eq!(products, [8.0, 27.0]);
/// ```
pub trait Kernel: Copy + Sync {
    /// What it reads for each entity: a value type, `bool` for a mask, a tuple of them, or `()`.
    type In: Operand + Read<Self::Out, Value = Self::In>;
    /// What it writes for each entity: a value type, `bool` for a mask, or a tuple of them.
    type Out: Operand + Write;

    /// Set this for a long formula, of about a nanosecond an entity or more. It then gets one loop for
    /// all layouts, which compiles sooner, and on AVX2 two vectors at a time if they fit in the registers.
    /// No result changes.
    const IS_HEAVY: bool = false;

    /// Does the work for one entity in each lane. `output` starts as what the output holds.
    ///
    /// Where the entities do not fill a vector, the spare lanes repeat the last of them.
    fn apply<L: Lanes>(&self, input: Packet<Self::In, L>, output: &mut Packet<Self::Out, L>);
}

impl Kernels {
    /// Runs a [`Kernel`] of your own over every entity.
    ///
    /// `inputs` is an [`Input`](crate::Input), `&` a mask, or a tuple of those; `outputs` is `&mut` an
    /// [`Output`](crate::Output) or a mask, or a tuple of those. If several outputs are limited to
    /// [`only`](crate::data::ViewMut::only) some entities, it visits those that they share.
    ///
    /// The loops are compiled in your crate, at its optimisation level.
    #[track_caller]
    pub fn run<K: Kernel>(
        self,
        kernel: &K,
        inputs: impl KernelInputs<K::In, K::Out>,
        mut outputs: impl KernelOutputs<K::Out>,
    ) {
        Loop::<(Current, K::In), K::Out>::drive(
            &Custom(*kernel),
            self,
            type_name::<K>(),
            &mut (),
            &mut (Current, inputs.views(Seal)),
            &mut outputs.views_mut(Seal),
        );
    }
}

#[derive(Clone, Copy)]
pub(super) struct Custom<K>(pub(super) K);

impl<K: Kernel> Formula<(K::Out, K::In), K::Out> for Custom<K> {
    const COST: Cost = if K::IS_HEAVY { Cost::Heavy } else { Cost::Light };
    const HAS_SCALAR_FORM: bool = false;

    /// There is no scalar formula, so one entity fills every lane of the baseline.
    #[inline]
    fn single(&self, operands: (K::Out, K::In)) -> K::Out {
        K::Out::from_lane::<f32x8>(&self.lanes::<f32x8>(operands.splat_lanes::<f32x8>()), 0)
    }

    #[inline(always)]
    fn lanes<L: Lanes>(
        &self,
        (mut output, input): Packet<(K::Out, K::In), L>,
    ) -> Packet<K::Out, L> {
        self.0.apply::<L>(input, &mut output);
        output
    }
}
