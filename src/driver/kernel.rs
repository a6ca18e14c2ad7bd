//! What a pass does to one entity.

use swathe_simd::Lanes;

use super::operand::{Operand, Packet};

/// A formula in its two forms, with whatever all entities share as its fields.
pub(crate) trait Kernel<In: Operand, Out: Operand>: Copy + Sync {
    /// Whether the arithmetic dwarfs the choice of layout, so that one loop serves for all layouts.
    const IS_HEAVY: bool = false;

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
/// lane type, and `math` the lane module. `heavy` before the name sets [`Kernel::IS_HEAVY`].
macro_rules! kernel {
    (@each $heavy:literal, $kernel:ty, [$($type:ty),+], $formula:tt) => {
        $($crate::driver::kernel!(@one $heavy, $kernel, $type, $formula);)+
    };
    (@one $heavy:literal, $kernel:ty, $type:ty, [|$this:tt, $($arg:tt: $input:ty),+| -> $output:ty $body:block]) => {
        $crate::driver::kernel!(@one $heavy, $kernel, $type, [|$this, $($arg: $input),+| -> $output $body lanes $body]);
    };
    (@one $heavy:literal, $kernel:ty, $type:ty, [|$this:tt, $($arg:tt: $input:ty),+| -> $output:ty $single:block lanes $lanes:block]) => {
        #[allow(dead_code, unused_imports, unused_parens)]
        const _: () = {
            type T = $type;

            impl $crate::driver::Kernel<($($input),+), $output> for $kernel {
                const IS_HEAVY: bool = $heavy;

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
    (@named $heavy:literal, $kernel:ident $(<$($generic:tt),+>)?: $($formula:tt)+) => {
        $crate::driver::kernel!(@one $heavy, $kernel $(<$($generic),+>)?, (), [$($formula)+]);
    };
    (@named $heavy:literal, $kernel:ident $(<$($generic:tt),+>)? for $types:tt: $($formula:tt)+) => {
        $crate::driver::kernel!(@each $heavy, $kernel $(<$($generic),+>)?, $types, [$($formula)+]);
    };
    (heavy $($rest:tt)+) => {
        $crate::driver::kernel!(@named true, $($rest)+);
    };
    ($kernel:ident $($rest:tt)+) => {
        $crate::driver::kernel!(@named false, $kernel $($rest)+);
    };
}

pub(crate) use kernel;
