//! Which crate a pass's loops are compiled in.
//!
//! Rust compiles a generic function in the crate that calls it, at that crate's optimisation level.
//! The passes are generic, so each hands over at once to a method of [`Compiled`], which is not.
//!
//! That method is usually `#[inline]`, so a game compiles only the passes that it calls. Where
//! `build.rs` finds a debug game that optimises swathe, it is not, and all are compiled here.

use super::{Argument, Flat, Reading, ViewOf, Writing, checked_len};
use crate::Kernels;

/// All that a public method does, once its arguments are views.
pub(crate) trait Pass<In: Argument<Reading>, Out: Argument<Writing>> {
    /// Does the work, and leaves any result in `self`. `name` is for a panic to give.
    #[track_caller]
    fn run(
        &mut self,
        kernels: Kernels,
        name: &str,
        input: &mut In::View<'_>,
        output: &mut Out::View<'_>,
    );
}

/// The way into the [`Pass`] `P`. `Self` is the value type that the pass is chosen by.
pub(crate) trait Compiled<P, In: Argument<Reading>, Out: Argument<Writing>> {
    #[track_caller]
    fn run_compiled(
        kernels: Kernels,
        name: &str,
        pass: &mut P,
        input: &mut In::View<'_>,
        output: &mut Out::View<'_>,
    );

    /// Runs a pass that has no result of its own.
    #[inline(always)]
    #[track_caller]
    fn run<'a, V>(
        kernels: Kernels,
        name: &str,
        mut pass: P,
        mut input: V,
        mut output: Out::View<'_>,
    ) where
        V: ViewOf<Argument = In>,
        In: Argument<Reading, View<'a> = V>,
    {
        Self::run_compiled(kernels, name, &mut pass, &mut input, &mut output);
    }

    /// Runs a pass that has no output, and returns it with its result.
    #[inline(always)]
    #[track_caller]
    fn evaluate<'a, V>(kernels: Kernels, name: &str, mut pass: P, mut input: V) -> P
    where
        V: ViewOf<Argument = In>,
        In: Argument<Reading, View<'a> = V>,
        Out: Argument<Writing, View<'a> = ()>,
    {
        Self::run_compiled(kernels, name, &mut pass, &mut input, &mut ());
        pass
    }

    /// [`run`](Self::run) for a formula in which each component moves alone. Rows then need no
    /// transposing: they are run as plain floats.
    #[inline(always)]
    #[track_caller]
    fn run_by_component<'a, V>(
        kernels: Kernels,
        name: &str,
        mut pass: P,
        mut input: V,
        mut output: Out::View<'_>,
    ) where
        V: ViewOf<Argument = In>,
        In: Flat<Reading> + Argument<Reading, View<'a> = V>,
        Out: Flat<Writing>,
        f32: Compiled<P, In::Floats, Out::Floats>,
    {
        checked_len::<In, Out>(name, &input, &output);
        if let (Some(mut input), Some(mut output)) =
            (In::flatten(&mut input), Out::flatten(&mut output))
        {
            return f32::run_compiled(kernels, name, &mut pass, &mut input, &mut output);
        }
        Self::run_compiled(kernels, name, &mut pass, &mut input, &mut output);
    }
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
        $crate::engine::compile!(@one $type, $bounds);
        impl $name for $type {}
    )+};
    (@one $type:ty, [$(<$pass:ty, $input:ty, $output:ty>)+]) => {$(
        impl Compiled<$pass, $input, $output> for $type {
            #[cfg_attr(precompiled, inline(never))]
            #[cfg_attr(not(precompiled), inline)]
            fn run_compiled(
                kernels: $crate::Kernels,
                name: &str,
                pass: &mut $pass,
                input: &mut <$input as $crate::engine::Argument<$crate::engine::Reading>>::View<'_>,
                output: &mut <$output as $crate::engine::Argument<$crate::engine::Writing>>::View<'_>,
            ) {
                $crate::engine::Pass::<$input, $output>::run(pass, kernels, name, input, output);
            }
        }
    )+};
    ($(#[$meta:meta])* pub trait $name:ident for $types:tt: $($(+)? Compiled<$pass:ty, $input:ty, $output:ty>)+) => {
        $(#[$meta])*
        #[expect(private_bounds, reason = "it seals the trait")]
        pub trait $name: $crate::data::Element $(+ Compiled<$pass, $input, $output>)+ {}
        $crate::engine::compile!(@each $types, $name, [$(<$pass, $input, $output>)+]);
    };
    ($type:ty: $($(+)? Compiled<$pass:ty, $input:ty, $output:ty>)+) => {
        $crate::engine::compile!(@one $type, [$(<$pass, $input, $output>)+]);
    };
}

pub(crate) use compile;
