//! The usual pass: one formula, applied to each entity.

use core::ops::Range;

use swathe_simd::Lanes;

use super::{Cost, Loop, Operand, Packet, Pass, Read, Write};
use crate::Kernels;
use crate::data::view::Layouts;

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

impl<F: Formula<In::Value, Out>, In: Read<Out>, Out: Write> Pass<In, Out> for F {
    #[inline(always)]
    fn run(
        &mut self,
        kernels: Kernels,
        name: &str,
        input: &mut In::View<'_>,
        output: &mut Out::View<'_>,
    ) {
        Loop::<In, Out>::drive(self, kernels, name, &mut (), input, output);
    }
}

impl<F: Formula<In::Value, Out>, In: Read<Out>, Out: Write> Loop<In, Out> for F {
    type State = ();

    const COST: Cost = F::COST;
    const READS_OUTPUT: bool = In::READS_OUTPUT;
    const FEW: usize = if F::HAS_SCALAR_FORM && !F::COST.has_one_copy() { 4 } else { 0 };
    const TAKES_FOURS: bool = F::HAS_SCALAR_FORM;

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

/// Implements [`Formula`].
///
/// ```text
/// formula! {
///     Distance for [Vec2, Vec3]: |_, a: T, b: T| -> f32 { a.distance(b) }
/// }
/// ```
///
/// The first parameter is the formula itself, and `T` is each listed type in turn; `for [..]` may be
/// left out. Where the lane form reads differently, it follows as `lanes { .. }`. There `L` is the
/// lane type, and `math` the lane module. `heavy` or `bulky` before the name sets the [`Cost`].
macro_rules! formula {
    (@each $cost:ident, $name:ty, [$($type:ty),+], $formula:tt) => {
        $($crate::engine::formula!(@one $cost, $name, $type, $formula);)+
    };
    (@one $cost:ident, $name:ty, $type:ty, [|$this:tt, $($arg:tt: $input:ty),+| -> $output:ty $body:block]) => {
        $crate::engine::formula!(@one $cost, $name, $type, [|$this, $($arg: $input),+| -> $output $body lanes $body]);
    };
    (@one $cost:ident, $name:ty, $type:ty, [|$this:tt, $($arg:tt: $input:ty),+| -> $output:ty $single:block lanes $lanes:block]) => {
        #[allow(dead_code, unused_imports, unused_parens)]
        const _: () = {
            type T = $type;

            impl $crate::engine::Formula<($($input),+), $output> for $name {
                const COST: $crate::engine::Cost = $crate::engine::Cost::$cost;

                #[inline(always)]
                fn single(&self, ($($arg),+): ($($input),+)) -> $output {
                    use swathe_scalar::math;
                    let $this = self;
                    $single
                }

                #[inline(always)]
                fn lanes<L: swathe_simd::Lanes>(
                    &self,
                    ($($arg),+): $crate::engine::Packet<($($input),+), L>,
                ) -> $crate::engine::Packet<$output, L> {
                    use swathe_simd::{LaneMask, math};
                    let $this = self;
                    $lanes
                }
            }
        };
    };
    (@named $cost:ident, $name:ident $(<$($generic:tt),+>)?: $($formula:tt)+) => {
        $crate::engine::formula!(@one $cost, $name $(<$($generic),+>)?, (), [$($formula)+]);
    };
    (@named $cost:ident, $name:ident $(<$($generic:tt),+>)? for $types:tt: $($formula:tt)+) => {
        $crate::engine::formula!(@each $cost, $name $(<$($generic),+>)?, $types, [$($formula)+]);
    };
    (heavy $($rest:tt)+) => {
        $crate::engine::formula!(@named Heavy, $($rest)+);
    };
    (bulky $($rest:tt)+) => {
        $crate::engine::formula!(@named Bulky, $($rest)+);
    };
    ($name:ident $($rest:tt)+) => {
        $crate::engine::formula!(@named Light, $name $($rest)+);
    };
}

pub(crate) use formula;
