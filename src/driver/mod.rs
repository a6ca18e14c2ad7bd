//! The one loop behind every pass: lengths, dispatch, layouts and the tail.

mod compiled;
mod fold;
mod kernel;
mod operand;
mod regions;
mod staging;
#[cfg(feature = "rayon")]
mod threads;

use core::marker::PhantomData;

pub(crate) use compiled::{Compiled, compile};
pub(crate) use fold::{Fold, fold};
pub(crate) use kernel::{Kernel, Load, kernel};
pub(crate) use operand::{Current, Index, Read, ViewOf, Written};
pub use operand::{Operand, Packet};
pub(crate) use regions::{Bank, Region, Target, Test, Views, fill_bank, regions};
pub(crate) use staging::in_blocks;
use swathe_simd::Lanes;
use swathe_simd::shared::{Task, Width};

use crate::Kernels;
use crate::checks::lengths_differ;
use crate::view::{AllColumns, AllRows, Mixed, Slots};

/// The loops of a kernel.
///
/// They are its methods because the compiler then keeps them in the codegen unit of its module, so
/// the subjects compile in parallel.
pub(crate) trait Loops<In: Read<Out>, Out: Written>: Kernel<In::Value, Out> {
    /// Checks the lengths, and runs over every entity.
    #[inline(always)]
    #[track_caller]
    fn run(&self, kernels: Kernels, pass: &str, input: &In::View<'_>, output: &mut Out::View<'_>) {
        check_lengths::<In, Out>(pass, input, output);
        if kernels.parallel || !is_direct::<In, Out>(input, output) {
            self.run_spread(kernels, input, output);
        } else {
            self.run_direct(kernels, input, output);
        }
    }

    /// Out of line, so that a short direct pass saves no registers for it.
    #[inline(never)]
    fn run_spread(&self, kernels: Kernels, input: &In::View<'_>, output: &mut Out::View<'_>) {
        spread::<In, Out>(kernels, input, output, &|input, output| {
            self.run_direct(kernels, input, output)
        });
    }

    /// Runs whole groups on the lanes, and the rest one at a time.
    #[inline(always)]
    fn run_direct(&self, kernels: Kernels, input: &In::View<'_>, output: &mut Out::View<'_>) {
        let done = if const {
            matches!(Self::LOAD, Load::Heavy) || !(In::HAS_LAYOUTS || Out::HAS_LAYOUTS)
        } {
            self.run_groups::<Mixed>(kernels, input, output)
        } else if In::suits::<AllColumns>(input) && Out::suits::<AllColumns>(output) {
            self.run_groups::<AllColumns>(kernels, input, output)
        } else if In::suits::<AllRows>(input) && Out::suits::<AllRows>(output) {
            self.run_groups::<AllRows>(kernels, input, output)
        } else {
            self.run_groups::<Mixed>(kernels, input, output)
        };
        if done < Out::len(output) {
            self.run_singly(input, output, done);
        }
    }

    /// Returns the number of entities done.
    #[inline(never)]
    fn run_groups<S: Slots>(
        &self,
        kernels: Kernels,
        input: &In::View<'_>,
        output: &mut Out::View<'_>,
    ) -> usize {
        let groups = Groups::<Self, In, Out, S> { kernel: self, input, output, slots: PhantomData };
        kernels.dispatcher.run(groups).unwrap_or(0)
    }

    /// The scalar backend, and the tail of every other.
    #[inline(never)]
    fn run_singly(&self, input: &In::View<'_>, output: &mut Out::View<'_>, start: usize) {
        let kernel = *self;
        let len = Out::len(output);
        let input = In::for_loop::<Mixed>(input, len);
        let mut output = Out::for_loop::<Mixed>(output, len);

        for index in start..len {
            let result = kernel.single(In::get(&input, &output, index));
            Out::set(&mut output, index, result);
        }
    }
}

impl<K: Kernel<In::Value, Out>, In: Read<Out>, Out: Written> Loops<In, Out> for K {}

#[inline(always)]
#[track_caller]
pub(crate) fn check_lengths<In: Read<Out>, Out: Written>(
    pass: &str,
    input: &In::View<'_>,
    output: &Out::View<'_>,
) {
    let len = Out::len(output);
    if let Some(other) = Out::other_len(output, len).or(In::other_len(input, len)) {
        lengths_differ(pass, len, other);
    }
}

#[inline(always)]
fn is_direct<In: Read<Out>, Out: Written>(input: &In::View<'_>, output: &Out::View<'_>) -> bool {
    In::is_direct(input) && Out::is_direct(output)
}

/// Calls `body` with direct views of every entity to visit, on several threads if `kernels` asks for them.
#[inline(never)]
#[cfg_attr(not(feature = "rayon"), expect(unused_variables))]
pub(crate) fn spread<In: Read<Out>, Out: Written>(
    kernels: Kernels,
    input: &In::View<'_>,
    output: &mut Out::View<'_>,
    body: &(dyn Fn(&In::View<'_>, &mut Out::View<'_>) + Sync),
) {
    #[cfg(feature = "rayon")]
    if kernels.parallel && !In::is_locked(input) && !Out::is_locked(output) {
        return threads::in_parts::<In, Out>(input, output, body);
    }
    in_blocks::<In, Out>(input, output, &mut |input, output| body(input, output));
}

struct Groups<'call, 'input, 'output, K, In: Read<Out>, Out: Written, S> {
    kernel: &'call K,
    input: &'call In::View<'input>,
    output: &'call mut Out::View<'output>,
    slots: PhantomData<S>,
}

impl<K, In, Out, S> Task for Groups<'_, '_, '_, K, In, Out, S>
where
    K: Kernel<In::Value, Out>,
    In: Read<Out>,
    Out: Written,
    S: Slots,
{
    type Output = usize;

    const WIDTH: Width = match K::LOAD {
        // Two groups of larger entities would not fit in the registers.
        Load::Heavy if In::FLOATS <= 8 && Out::FLOATS <= 8 => Width::Sixteen,
        // With only numbers, a group is so little work that the loop's own branches would show.
        Load::Light if !(In::HAS_LAYOUTS || Out::HAS_LAYOUTS) => Width::Sixteen,
        Load::Bulky if !S::COLUMNS => Width::Eight,
        _ => Width::Natural,
    };

    #[inline(always)]
    fn run<L: Lanes>(&mut self) -> usize {
        // No store can alias a local copy, so constants and pointers stay in registers.
        let kernel = *self.kernel;
        let len = Out::len(self.output);
        let input = In::for_loop::<S>(self.input, len);
        let mut output = Out::for_loop::<S>(self.output, len);

        let groups = len / L::WIDTH;
        for group in 0..groups {
            let result = kernel.lanes::<L>(In::load::<L, S>(&input, &output, group));
            Out::store::<L, S>(&mut output, group, &result);
        }
        groups * L::WIDTH
    }
}
