//! The one loop behind every pass: lengths, dispatch, layouts and the tail.

mod compiled;
mod fold;
mod kernel;
mod operand;

pub(crate) use compiled::{Compiled, compile};
pub(crate) use fold::{Fold, fold};
pub(crate) use kernel::{Kernel, kernel};
pub(crate) use operand::{Current, Packet, Read, Written};
use swathe_simd::Lanes;
use swathe_simd::shared::Task;

use crate::Kernels;
use crate::checks::lengths_differ;

/// Runs `kernel` over every entity: whole groups on the lanes, and the rest one at a time.
#[inline]
#[track_caller]
pub(crate) fn run<K, In, Out>(
    kernels: Kernels,
    pass: &str,
    kernel: &K,
    input: &In::View<'_>,
    output: &mut Out::View<'_>,
) where
    K: Kernel<In::Value, Out>,
    In: Read<Out>,
    Out: Written,
{
    let len = Out::len(output);
    if let Some(other) = Out::other_len(output, len).or(In::other_len(input, len)) {
        lengths_differ(pass, len, other);
    }
    let groups = Groups::<K, In, Out> { kernel, input, output };
    let done = kernels.dispatcher.run(groups).unwrap_or(0);
    if done < len {
        run_singly::<K, In, Out>(kernel, input, output, done);
    }
}

struct Groups<'call, 'input, 'output, K, In: Read<Out>, Out: Written> {
    kernel: &'call K,
    input: &'call In::View<'input>,
    output: &'call mut Out::View<'output>,
}

impl<K, In, Out> Task for Groups<'_, '_, '_, K, In, Out>
where
    K: Kernel<In::Value, Out>,
    In: Read<Out>,
    Out: Written,
{
    /// The number of entities done.
    type Output = usize;

    #[inline(always)]
    fn run<L: Lanes>(self) -> usize {
        // No store can alias a local copy, so constants and pointers stay in registers.
        let kernel = *self.kernel;
        let input = In::reborrow(self.input);
        let mut output = Out::reborrow(self.output);

        let groups = Out::len(&output) / L::WIDTH;
        for group in 0..groups {
            let result = kernel.lanes::<L>(In::load::<L>(&input, &output, group));
            Out::store::<L>(&mut output, group, &result);
        }
        groups * L::WIDTH
    }
}

/// The scalar backend, and the tail of every other.
#[inline(never)]
fn run_singly<K, In, Out>(
    kernel: &K,
    input: &In::View<'_>,
    output: &mut Out::View<'_>,
    start: usize,
) where
    K: Kernel<In::Value, Out>,
    In: Read<Out>,
    Out: Written,
{
    let kernel = *kernel;
    let input = In::reborrow(input);
    let mut output = Out::reborrow(output);

    for index in start..Out::len(&output) {
        let result = kernel.single(In::get(&input, &output, index));
        Out::set(&mut output, index, result);
    }
}
