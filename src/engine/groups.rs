//! A loop on one backend's lanes: the whole groups, and then the tail.

use core::marker::PhantomData;
use core::ops::Range;

use swathe_simd::shared::{Task, Width, f32x4};
use swathe_simd::{Lanes, f32x8, layout};

use super::{Argument, Cost, Layouts, Loop, Mixed, Reading, Tail, Whole, Writing};

const BASELINE_REGISTERS: usize = if cfg!(target_arch = "aarch64") { 32 } else { 16 };

/// Returns the width that a task gets. Unoptimised, every temporary has its own place on the stack, and
/// more than eight lanes overflow a small one.
pub(crate) const fn affordable(wanted: Width) -> Width {
    if cfg!(unoptimised) { Width::Eight } else { wanted }
}

/// A call of [`Loop::in_groups`], for the dispatcher to give its lane type to.
pub(crate) struct Groups<
    'call,
    'input,
    'output,
    B: Loop<In, Out>,
    In: Argument<Reading>,
    Out: Argument<Writing>,
    S,
> {
    pub(super) body: &'call B,
    pub(super) state: &'call mut B::State,
    pub(super) input: &'call mut In::View<'input>,
    pub(super) output: &'call mut Out::View<'output>,
    pub(super) len: usize,
    pub(super) layouts: PhantomData<S>,
}

impl<B, In, Out, S> Task for Groups<'_, '_, '_, B, In, Out, S>
where
    B: Loop<In, Out>,
    In: Argument<Reading>,
    Out: Argument<Writing>,
    S: Layouts,
{
    type Output = ();

    const WIDTH: Width = affordable(match B::COST {
        // Two groups of larger entities would not fit in the registers.
        Cost::Heavy if In::FLOATS <= 8 && Out::FLOATS <= 8 => Width::Sixteen,
        // With only numbers, a group is so little work that the loop's own branches would show.
        Cost::Light if !(In::HAS_LAYOUTS || Out::HAS_LAYOUTS) => Width::Sixteen,
        _ if S::STRIDES => Width::Eight,
        Cost::Bulky if !S::COLUMNS => Width::Eight,
        _ => Width::Natural,
    });

    #[inline(always)]
    fn run<L: Lanes>(&mut self) {
        self.cover_all::<L, L>();
    }
}

impl<'input, 'output, B, In, Out, S> Groups<'_, 'input, 'output, B, In, Out, S>
where
    B: Loop<In, Out>,
    In: Argument<Reading>,
    Out: Argument<Writing>,
    S: Layouts,
{
    /// Eight lanes take two registers for each number. Where the inputs and the state would so fill the
    /// registers, four lanes spill less.
    #[inline(always)]
    pub(super) fn run_on_baseline(&mut self) {
        if const { B::TAKES_FOURS && !S::MIXED && 2 * (In::FLOATS + B::HELD) >= BASELINE_REGISTERS }
        {
            self.cover_all::<f32x8, f32x4>();
        } else {
            self.cover_all::<f32x8, f32x8>();
        }
    }

    /// A light loop takes its whole groups in the lanes of `Step`, which may be half as many.
    #[inline(always)]
    fn cover_all<L: Lanes, Step: Lanes>(&mut self) {
        let (whole, all) = (self.len / L::WIDTH, self.len.div_ceil(L::WIDTH));
        if const { B::COST.has_one_copy() } {
            return self.cover::<L, S>(0..all);
        }
        // A light loop is up to twice as slow with the tail's code in it.
        if whole > 0 {
            self.cover_whole::<Step>(whole * (L::WIDTH / Step::WIDTH));
        }
        if whole == all {
            return;
        }
        // Short calls are nearly all on rows, so those have quicker ways to finish.
        if const { B::FEW > 0 && S::ROWS && !S::MIXED } {
            let mut input = In::cursor::<S>(self.input, self.len);
            let mut output = Out::cursor::<S>(self.output, self.len);
            if const { In::CAN_SKIP && Out::CAN_SKIP } {
                // No result is read back, so a last whole group may do some entities again.
                if let Some(before) = self.len.checked_sub(L::WIDTH) {
                    In::skip(&mut input, before);
                    Out::skip(&mut output, before);
                    return self.body.in_groups::<L, Whole<S>>(
                        self.state,
                        input,
                        output,
                        L::WIDTH,
                        0..1,
                    );
                }
            } else if self.len % L::WIDTH <= B::FEW {
                return self.body.finish_singly::<S>(input, output, whole * L::WIDTH..self.len);
            }
        }
        if const { layout::has_masked_moves::<L>() && !S::COLUMNS } {
            self.cover_tail::<L>();
        } else {
            self.with_layouts::<Mixed>().cover_tail::<L>();
        }
    }

    #[inline(always)]
    fn cover<L: Lanes, Ready: Layouts>(&mut self, groups: Range<usize>) {
        let input = In::cursor::<Ready>(self.input, self.len);
        let output = Out::cursor::<Ready>(self.output, self.len);
        self.body.in_groups::<L, Ready>(self.state, input, output, self.len, groups);
    }

    /// Unoptimised, the loop takes a large stack frame, which must be gone before the tail takes its own.
    #[inline(always)]
    fn cover_whole<L: Lanes>(&mut self, groups: usize) {
        if const { cfg!(unoptimised) } {
            layout::out_of_line::<L>(
                #[inline(always)]
                move || self.cover::<L, Whole<S>>(0..groups),
            );
        } else {
            self.cover::<L, Whole<S>>(0..groups);
        }
    }

    /// After the loop, LLVM would take this code for rare, and not inline the lanes' operations into it.
    #[inline(always)]
    fn cover_tail<L: Lanes>(&mut self) {
        layout::out_of_line::<L>(
            #[inline(always)]
            move || self.cover::<L, Tail<S>>(self.len / L::WIDTH..self.len / L::WIDTH + 1),
        );
    }

    /// All copies of a loop can so share one tail.
    #[inline(always)]
    fn with_layouts<Other>(&mut self) -> Groups<'_, 'input, 'output, B, In, Out, Other> {
        let Self { body, state, input, output, len, .. } = self;
        Groups { body, state, input, output, len: *len, layouts: PhantomData }
    }
}
