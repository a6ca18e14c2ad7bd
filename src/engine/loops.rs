//! From views to the one copy of a loop that suits them and the CPU.

use core::marker::PhantomData;
use core::ops::Range;

use swathe_simd::Lanes;
use swathe_simd::shared::Extension;

use super::blocks::Staging;
use super::groups::Groups;
use super::parts::{Parts, SMALLEST_PART};
use super::{
    AllColumns, AllNumbers, AllRows, Argument, Layouts, Mixed, Reading, Strides, Writing, in_blocks,
};
use crate::Kernels;
use crate::checks::lengths_differ;

/// Fewer rows than this are mostly tail on sixteen lanes, so AVX-512 leaves them to AVX2.
const SHORT: usize = 64;

/// What a loop spends its time on, which decides the copies of it that there are.
#[derive(Clone, Copy)]
pub(crate) enum Cost {
    /// Choosing a layout would show, so columns and rows each get a copy of their own.
    Light,
    /// The arithmetic dwarfs that choice, so one copy serves for all layouts and the tail. Its steps mostly wait
    /// for each other, so AVX2 takes two vectors at a time.
    Heavy,
    /// Like `Light`, but on rows it is nearly all transposing, which AVX-512 leaves to AVX2.
    Bulky,
    /// Like `Heavy`, but with work enough for the CPU in one vector.
    Broad,
}

impl Cost {
    pub(super) const fn has_one_copy(self) -> bool {
        matches!(self, Self::Heavy | Self::Broad)
    }
}

/// Returns the number of entities, and panics if the arguments differ in it. If all are shared,
/// they count as one entity.
#[inline(always)]
#[track_caller]
pub(crate) fn checked_len<In: Argument<Reading>, Out: Argument<Writing>>(
    name: &str,
    input: &In::View<'_>,
    output: &Out::View<'_>,
) -> usize {
    let len = Out::len(output).or(In::len(input)).unwrap_or(1);
    if let Some(other) = Out::other_len(output, len).or(In::other_len(input, len)) {
        lengths_differ(name, len, other);
    }
    len
}

/// A loop over entities that lie where it can reach them, in a scalar form and a vector form.
///
/// The engine is mostly its provided methods. The compiler keeps those in the codegen unit of the type that
/// implements the trait, so the subjects compile in parallel.
pub(crate) trait Loop<In: Argument<Reading>, Out: Argument<Writing>>: Sync + Sized {
    /// What it carries from one block to the next.
    type State: Copy + Send;

    const COST: Cost;
    /// Whether it needs what the output holds.
    const READS_OUTPUT: bool = false;
    /// Whether the state depends on how the entities are divided, as a sum of floats does. They are
    /// then divided in one way, whatever the threads.
    const IS_ORDERED: bool = false;

    /// Up to this many entities, the scalar loop is done before a vector could be filled and emptied.
    const FEW: usize = 0;
    /// Whether it may be given four lanes. A caller's code is promised 8 or 16.
    const TAKES_FOURS: bool = false;
    /// How many vectors it holds besides its inputs: its state, or the outputs that it reads.
    const HELD: usize = 0;

    /// The scalar backend's loop.
    fn singly<S: Layouts>(
        &self,
        state: &mut Self::State,
        input: In::Cursor<'_>,
        output: Out::Cursor<'_>,
        len: usize,
    );

    /// Every other backend's loop, over some of the groups of `len` entities. It must be `#[inline(always)]`.
    fn in_groups<L: Lanes, S: Layouts>(
        &self,
        state: &mut Self::State,
        input: In::Cursor<'_>,
        output: Out::Cursor<'_>,
        len: usize,
        groups: Range<usize>,
    );

    /// Does the last few entities with the scalar form. It is called only if [`FEW`](Self::FEW) allows.
    #[inline(always)]
    fn finish_singly<S: Layouts>(&self, _: In::Cursor<'_>, _: Out::Cursor<'_>, _: Range<usize>) {}

    /// Takes in a copy of the first state that has been through the entities after this one's.
    fn join(&self, _state: &mut Self::State, _later: Self::State) {}

    /// Checks the lengths, and runs over every entity.
    #[inline(always)]
    #[track_caller]
    fn drive(
        &self,
        kernels: Kernels,
        name: &str,
        state: &mut Self::State,
        input: &mut In::View<'_>,
        output: &mut Out::View<'_>,
    ) {
        let len = checked_len::<In, Out>(name, input, output);
        let is_whole = len <= SMALLEST_PART || !(Self::IS_ORDERED || kernels.threads.is_some());
        if is_whole && In::is_direct(input) && Out::is_direct(output) {
            self.choose_layouts(kernels, state, input, output, len);
        } else {
            self.divide(kernels, state, input, output, len);
        }
    }

    /// Divides the entities into parts for threads, and those into blocks to stage.
    #[inline(never)]
    fn divide(
        &self,
        kernels: Kernels,
        state: &mut Self::State,
        input: &mut In::View<'_>,
        output: &mut Out::View<'_>,
        len: usize,
    ) {
        let staging = Staging::new(kernels, Self::READS_OUTPUT);
        let parts = Parts::<In, Out, Self::State> {
            size: if Self::IS_ORDERED { SMALLEST_PART } else { usize::MAX },
            run: &|state, input, output, len| {
                in_blocks::<In, Out>(staging, input, output, len, &mut |input, output, len| {
                    self.choose_layouts(kernels, state, input, output, len);
                });
            },
            join: &|state, later| self.join(state, later),
        };
        parts.share(kernels, state, &mut In::reborrow(input), &mut Out::reborrow(output), len);
    }

    #[inline(always)]
    fn choose_layouts(
        &self,
        kernels: Kernels,
        state: &mut Self::State,
        input: &mut In::View<'_>,
        output: &mut Out::View<'_>,
        len: usize,
    ) {
        if const { In::HAS_LAYOUTS || Out::HAS_LAYOUTS } {
            if In::suits::<AllColumns>(input) && Out::suits::<AllColumns>(output) {
                return self.dispatch::<AllColumns>(kernels, state, input, output, len);
            } else if In::suits::<AllRows>(input) && Out::suits::<AllRows>(output) {
                return self.dispatch::<AllRows>(kernels, state, input, output, len);
            } else if const { !Self::COST.has_one_copy() } {
                let has_strides = !(In::suits::<Mixed>(input) && Out::suits::<Mixed>(output));
                if has_strides && len > Self::FEW && !kernels.dispatcher.is_scalar() {
                    return self.run_in_groups::<Strides>(kernels, state, input, output, len);
                }
            }
        } else if kernels.dispatcher.is_scalar() && In::suits::<AllNumbers>(input) {
            // With no choice left in it, the compiler vectorises this as it would a plain loop.
            return self.run_singly::<AllNumbers>(state, input, output, len);
        }
        self.dispatch::<Mixed>(kernels, state, input, output, len);
    }

    #[inline(always)]
    fn dispatch<S: Layouts>(
        &self,
        kernels: Kernels,
        state: &mut Self::State,
        input: &mut In::View<'_>,
        output: &mut Out::View<'_>,
        len: usize,
    ) {
        if len <= Self::FEW || kernels.dispatcher.is_scalar() {
            self.run_singly::<S>(state, input, output, len);
        } else if const { Self::COST.has_one_copy() } {
            self.run_in_groups::<Mixed>(kernels, state, input, output, len);
        } else {
            self.run_in_groups::<S>(kernels, state, input, output, len);
        }
    }

    #[inline(never)]
    fn run_singly<S: Layouts>(
        &self,
        state: &mut Self::State,
        input: &mut In::View<'_>,
        output: &mut Out::View<'_>,
        len: usize,
    ) {
        self.singly::<S>(state, In::cursor::<S>(input, len), Out::cursor::<S>(output, len), len);
    }

    #[inline(always)]
    fn run_in_groups<S: Layouts>(
        &self,
        kernels: Kernels,
        state: &mut Self::State,
        input: &mut In::View<'_>,
        output: &mut Out::View<'_>,
        len: usize,
    ) {
        let mut task = Groups { body: self, state, input, output, len, layouts: PhantomData };
        match kernels.dispatcher.extension() {
            Some(extension) => {
                let is_short = S::ROWS && !S::MIXED && len < SHORT;
                Self::run_on_extension::<S>(
                    &mut task,
                    if is_short { extension.narrowest() } else { extension },
                );
            }
            None => Self::run_on_baseline::<S>(&mut task),
        }
    }

    #[inline(never)]
    fn run_on_baseline<S: Layouts>(task: &mut Groups<'_, '_, '_, Self, In, Out, S>) {
        task.run_on_baseline();
    }

    #[inline(never)]
    fn run_on_extension<S: Layouts>(
        task: &mut Groups<'_, '_, '_, Self, In, Out, S>,
        extension: Extension,
    ) {
        extension.run(task);
    }
}
