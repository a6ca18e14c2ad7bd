//! The usual pass: one formula, applied to each entity.

use core::ops::Range;

use swathe_simd::Lanes;

use super::{Cost, Layouts, Loop, Operand, Packet, Read, Write};

/// What a pass does to one entity, in its two forms. Its fields are what all entities share.
pub(crate) trait Formula<In: Operand, Out: Operand>: Copy + Sync {
    const COST: Cost = Cost::Light;
    /// Whether [`single`](Self::single) is code of its own, and not one lane of a vector.
    const HAS_SCALAR_FORM: bool = true;

    /// Calls the scalar form.
    fn single(&self, input: In) -> Out;
    /// Calls the lane form. It must be `#[inline(always)]`.
    fn lanes<L: Lanes>(&self, input: Packet<In, L>) -> Packet<Out, L>;
}

impl<F: Formula<In::Value, Out>, In: Read<Out>, Out: Write> Loop<In, Out> for F {
    type State = ();

    const COST: Cost = F::COST;
    const READS_OUTPUT: bool = In::READS_OUTPUT;
    const FEW: usize = if F::HAS_SCALAR_FORM && !F::COST.has_one_copy() { 4 } else { 0 };
    const TAKES_FOURS: bool = F::HAS_SCALAR_FORM;
    const HELD: usize = if In::READS_OUTPUT { Out::FLOATS } else { 0 };

    #[inline(always)]
    fn singly<S: Layouts>(
        &self,
        (): &mut (),
        input: In::Cursor<'_>,
        mut output: Out::Cursor<'_>,
        len: usize,
    ) {
        let formula = *self;
        Out::fill::<S>(
            &mut output,
            len,
            #[inline(always)]
            |output, index| formula.single(In::get::<S>(&input, output, index)),
        );
    }

    #[inline(always)]
    fn finish_singly<S: Layouts>(
        &self,
        input: In::Cursor<'_>,
        mut output: Out::Cursor<'_>,
        rest: Range<usize>,
    ) {
        let formula = *self;
        for index in rest {
            let result = formula.single(In::get::<S>(&input, &output, index));
            Out::set::<S>(&mut output, index, result);
        }
    }

    #[inline(always)]
    fn in_groups<L: Lanes, S: Layouts>(
        &self,
        (): &mut (),
        input: In::Cursor<'_>,
        mut output: Out::Cursor<'_>,
        _: usize,
        groups: Range<usize>,
    ) {
        // No store can alias a local copy, so its constants stay in registers.
        let formula = *self;
        for group in groups {
            let result = formula.lanes::<L>(In::load::<L, S>(&input, &output, group));
            Out::store::<L, S>(&mut output, group, &result);
        }
    }
}
