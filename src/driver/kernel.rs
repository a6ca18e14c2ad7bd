//! What a pass does to one entity.

use swathe_simd::Lanes;

use super::operand::{Operand, Packet};

/// What a kernel spends its time on, which decides the loops that it gets.
#[derive(Clone, Copy)]
pub(crate) enum Load {
    /// Choosing a layout would show, so columns and plain slices each get a loop of their own.
    Light,
    /// The arithmetic dwarfs that choice, so one loop serves for all layouts.
    Heavy,
    /// Like `Light`, but on plain slices it is nearly all transposing.
    Bulky,
}

/// A formula in its two forms, with whatever all entities share as its fields.
pub(crate) trait Kernel<In: Operand, Out: Operand>: Copy + Sync {
    const LOAD: Load = Load::Light;

    /// Calls the scalar formula.
    fn single(&self, input: In) -> Out;
    /// Calls the lane formula. It must be `#[inline(always)]`.
    fn lanes<L: Lanes>(&self, input: Packet<In, L>) -> Packet<Out, L>;
}

/// Implements [`Kernel`].
///
/// ```text
/// kernel! {
///     Distance for [Vec2, Vec3]: |_, a: T, b: T| -> f32 { a.distance(b) }
/// }
/// ```
///
/// The first parameter is the kernel itself, and `T` is each listed type in turn; `for [..]` may be
/// left out. Where the lane form reads differently, it follows as `lanes { .. }`. There `L` is the
/// lane type, and `math` the lane module. `heavy` or `bulky` before the name sets the [`Load`].
macro_rules! kernel {
    (@each $load:ident, $kernel:ty, [$($type:ty),+], $formula:tt) => {
        $($crate::driver::kernel!(@one $load, $kernel, $type, $formula);)+
    };
    (@one $load:ident, $kernel:ty, $type:ty, [|$this:tt, $($arg:tt: $input:ty),+| -> $output:ty $body:block]) => {
        $crate::driver::kernel!(@one $load, $kernel, $type, [|$this, $($arg: $input),+| -> $output $body lanes $body]);
    };
    (@one $load:ident, $kernel:ty, $type:ty, [|$this:tt, $($arg:tt: $input:ty),+| -> $output:ty $single:block lanes $lanes:block]) => {
        #[allow(dead_code, unused_imports, unused_parens)]
        const _: () = {
            type T = $type;

            impl $crate::driver::Kernel<($($input),+), $output> for $kernel {
                const LOAD: $crate::driver::Load = $crate::driver::Load::$load;

                #[inline(always)]
                fn single(&self, ($($arg),+): ($($input),+)) -> $output {
                    use swathe_scalar::math;
                    let $this = self;
                    $single
                }

                #[inline(always)]
                fn lanes<L: swathe_simd::Lanes>(
                    &self,
                    ($($arg),+): $crate::driver::Packet<($($input),+), L>,
                ) -> $crate::driver::Packet<$output, L> {
                    use swathe_simd::{LaneMask, math};
                    let $this = self;
                    $lanes
                }
            }
        };
    };
    (@named $load:ident, $kernel:ident $(<$($generic:tt),+>)?: $($formula:tt)+) => {
        $crate::driver::kernel!(@one $load, $kernel $(<$($generic),+>)?, (), [$($formula)+]);
    };
    (@named $load:ident, $kernel:ident $(<$($generic:tt),+>)? for $types:tt: $($formula:tt)+) => {
        $crate::driver::kernel!(@each $load, $kernel $(<$($generic),+>)?, $types, [$($formula)+]);
    };
    (heavy $($rest:tt)+) => {
        $crate::driver::kernel!(@named Heavy, $($rest)+);
    };
    (bulky $($rest:tt)+) => {
        $crate::driver::kernel!(@named Bulky, $($rest)+);
    };
    ($kernel:ident $($rest:tt)+) => {
        $crate::driver::kernel!(@named Light, $kernel $($rest)+);
    };
}

pub(crate) use kernel;
