//! Keeps the loops in this crate.
//!
//! Rust compiles a generic function in the crate that calls it, at that crate's optimisation level.
//! The passes are generic, so each hands over at once to a method of [`Compiled`], which is not.

use super::operand::ViewOf;
use super::{Read, Written};
use crate::Kernels;

/// The driver for kernel `K` is compiled here. `Self` is the value type that the pass is chosen by.
pub(crate) trait Compiled<K, In: Read<Out>, Out: Written> {
    /// Runs the kernel. `pass` is the name for a panic to give.
    #[inline(always)]
    #[track_caller]
    fn run<'a, V>(kernels: Kernels, pass: &str, kernel: K, input: V, mut output: Out::View<'_>)
    where
        V: ViewOf<Read = In>,
        In: Read<Out, View<'a> = V>,
    {
        Self::run_compiled(kernels, pass, &kernel, &input, &mut output);
    }

    #[track_caller]
    fn run_compiled(
        kernels: Kernels,
        pass: &str,
        kernel: &K,
        input: &In::View<'_>,
        output: &mut Out::View<'_>,
    );
}

/// Implements [`Compiled`].
///
/// ```text
/// compile!(Vec3: Compiled<Cross, (Vec3, Vec3), Vec3>);
/// compile! {
///     /// A value that has a length.
///     pub trait Vector for [Vec2, Vec3]:
///         Compiled<Length, Self, f32> + Compiled<Normalize, Current, Self>
/// }
/// ```
///
/// The second form also declares the sealed trait that bounds a pass over several value types.
macro_rules! compile {
    (@each [$($type:ty),+], $name:ident, $bounds:tt) => {$(
        $crate::driver::compile!(@one $type, $bounds);
        impl $name for $type {}
    )+};
    (@one $type:ty, [$(<$kernel:ty, $input:ty, $output:ty>)+]) => {$(
        impl Compiled<$kernel, $input, $output> for $type {
            #[inline(never)]
            fn run_compiled(
                kernels: $crate::Kernels,
                pass: &str,
                kernel: &$kernel,
                input: &<$input as $crate::driver::Read<$output>>::View<'_>,
                output: &mut <$output as $crate::driver::Written>::View<'_>,
            ) {
                $crate::driver::Loops::<$input, $output>::run(kernel, kernels, pass, input, output);
            }
        }
    )+};
    ($(#[$meta:meta])* pub trait $name:ident for $types:tt: $($(+)? Compiled<$kernel:ty, $input:ty, $output:ty>)+) => {
        $(#[$meta])*
        #[expect(private_bounds, reason = "it seals the trait")]
        pub trait $name: $crate::Element $(+ Compiled<$kernel, $input, $output>)+ {}
        $crate::driver::compile!(@each $types, $name, [$(<$kernel, $input, $output>)+]);
    };
    ($type:ty: $($(+)? Compiled<$kernel:ty, $input:ty, $output:ty>)+) => {
        $crate::driver::compile!(@one $type, [$(<$kernel, $input, $output>)+]);
    };
}

pub(crate) use compile;
