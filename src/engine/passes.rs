//! How a pass is declared: its signature once, and then its formula.

/// Declares methods of [`Kernels`](crate::Kernels) that apply a formula to each entity.
///
/// ```text
/// passes! {
///     /// Applies [`Mat4::transform_point3`] to each point.
///     pub fn transform_points(matrix: &Mat4, points: in Vec3, out: out Vec3),
///     /// A second signature shares the formula.
///     pub fn transform_points_in_place(matrix: &Mat4, points: inout Vec3) {
///         Light => matrix.transform_point3(points),
///         lanes => Mat4xN::splat(*matrix).transform_point3(points);
///     }
/// }
/// ```
///
/// | parameter | the caller gives | the formula sees |
/// |---|---|---|
/// | `x: in T` | `impl Input<T>` | one entity's value |
/// | `x: out T` | `&mut impl Output<T>`, or a mask for `bool` | nothing |
/// | `x: inout T` | the same | what the entity holds |
/// | `x: T`, `x: &T` | that | that, for all entities |
/// | `x: T as U = prepare(x)` | a `T` | `&U`, worked out once |
/// | `x: view A` | the view of the [`Argument`](super::Argument) `A` | what `A` reads |
/// | `name: &str` | the name for a panic to give, if a public method chose this formula | nothing |
///
/// The formula returns the outputs, in order, and starts with its [`Cost`](super::Cost). It is compiled
/// twice: on single values, and on packets of the lanes `L`, where `math` is the lane module. If the
/// second reads differently, it follows as `lanes`.
///
/// A generic pass, `fn lerp<T: Lerp>`, has a formula for each list of types: `Light for [Vec2, Vec3] => ..`.
/// Its bound is declared by [`sealed`](super::sealed).
macro_rules! passes {
    ($(
        $($(#[$meta:meta])* $vis:vis fn $name:ident $(<$t:ident: $bound:path>)? ($($parameters:tt)*)),+
        { $($formulas:tt)+ }
    )+) => {
        impl $crate::Kernels {$($(
            $crate::engine::pass! {
                @sort [@method [$(#[$meta])*] [$vis] $name [$($t: $bound)?]]
                [] [stringify!($name)] [] [] [] [] $($parameters)*
            }
        )+)+}

        $($crate::engine::passes!(@each { $($formulas)+ } $($name [$(<$t: $bound>)?] ($($parameters)*))+);)+
    };
    (@each $formulas:tt $($name:ident $bound:tt ($($parameters:tt)*))+) => {$(
        $crate::engine::pass! { @sort [@function $name $bound $formulas] [] [] [] [] [] [] $($parameters)* }
    )+};
}

/// The steps of [`passes`], for one signature.
///
/// `@sort` deals the parameters into lists: the method's own, the name, what is shared, the inputs,
/// the outputs, and those outputs that are also read. `@method` then makes views of the arguments, and
/// calls a [`compiled`](super::compiled) function of the same name. That is `@function`, which drives
/// the loop over a [`Formula`](super::Formula).
macro_rules! pass {
    (@sort $then:tt [$($own:tt)*] $name:tt $shared:tt [$($in:tt)*] $out:tt $state:tt $x:ident: in $type:ty $(, $($rest:tt)*)?) => {
        $crate::engine::pass! {
            @sort $then [$($own)* $x: impl $crate::Input<$type>,] $name $shared
            [$($in)* ($x, $type, $crate::Input::view(&$x))] $out $state $($($rest)*)?
        }
    };
    (@sort $then:tt [$($own:tt)*] $name:tt $shared:tt [$($in:tt)*] $out:tt $state:tt $x:ident: view $type:ty $(, $($rest:tt)*)?) => {
        $crate::engine::pass! {
            @sort $then [$($own)* $x: <$type as $crate::engine::Argument<$crate::engine::Reading>>::View<'_>,]
            $name $shared [$($in)* ($x, $type, $x)] $out $state $($($rest)*)?
        }
    };
    (@sort $then:tt [$($own:tt)*] $name:tt $shared:tt $in:tt [$($out:tt)*] $state:tt $x:ident: out bool $(, $($rest:tt)*)?) => {
        $crate::engine::pass! {
            @sort $then [$($own)* $x: &mut impl $crate::MaskOutput,] $name $shared $in
            [$($out)* (bool, $crate::MaskOutput::view_mut($x))] $state $($($rest)*)?
        }
    };
    (@sort $then:tt [$($own:tt)*] $name:tt $shared:tt $in:tt [$($out:tt)*] $state:tt $x:ident: out $type:ty $(, $($rest:tt)*)?) => {
        $crate::engine::pass! {
            @sort $then [$($own)* $x: &mut (impl $crate::Output<$type> + ?Sized),] $name $shared $in
            [$($out)* ($type, $crate::Output::view_mut($x))] $state $($($rest)*)?
        }
    };
    (@sort $then:tt $own:tt $name:tt $shared:tt $in:tt $out:tt [$($state:tt)*] $x:ident: inout $($rest:tt)+) => {
        $crate::engine::pass! { @sort $then $own $name $shared $in $out [$($state)* $x] $x: out $($rest)+ }
    };
    (@sort $then:tt [$($own:tt)*] $name:tt $shared:tt $in:tt $out:tt $state:tt $x:ident: &str, $($rest:tt)+) => {
        $crate::engine::pass! { @sort $then [$($own)* $x: &str,] [$x] $shared $in $out $state $($rest)+ }
    };
    (@sort $then:tt [$($own:tt)*] $name:tt [$($shared:tt)*] $in:tt $out:tt $state:tt $x:ident: &$type:ty $(, $($rest:tt)*)?) => {
        $crate::engine::pass! {
            @sort $then [$($own)* $x: &$type,] $name [$($shared)* (ref $x, $type, *$x)] $in $out $state $($($rest)*)?
        }
    };
    (@sort $then:tt [$($own:tt)*] $name:tt [$($shared:tt)*] $in:tt $out:tt $state:tt $x:ident: $type:ty $(, $($rest:tt)*)?) => {
        $crate::engine::pass! {
            @sort $then [$($own)* $x: $type,] $name [$($shared)* ($x, $type, $x)] $in $out $state $($($rest)*)?
        }
    };
    (@sort $then:tt [$($own:tt)*] $name:tt [$($shared:tt)*] $in:tt $out:tt $state:tt $x:ident: $given:ty as $type:ty = $prepared:expr, $($rest:tt)+) => {
        $crate::engine::pass! {
            @sort $then [$($own)* $x: $given,] $name [$($shared)* (ref $x, $type, $prepared)] $in $out $state $($rest)+
        }
    };
    (@sort [$($then:tt)+] $own:tt $name:tt $shared:tt $in:tt $out:tt []) => {
        $crate::engine::pass! { $($then)+ $own $name $shared $in $out (), (), () }
    };
    (@sort [$($then:tt)+] $own:tt $name:tt $shared:tt $in:tt $out:tt [$($state:ident)+]) => {
        $crate::engine::pass! {
            $($then)+ $own $name $shared $in $out ($(mut $state),+), $crate::engine::Current, $crate::engine::Current
        }
    };

    (
        @method [$($meta:tt)*] [$vis:vis] $function:ident [$($t:ident: $bound:path)?] [$($own:tt)*] [$name:expr]
        [$(($_shared:pat, $_type:ty, $shared:expr))*] [$(($_in:ident, $_in_type:ty, $in:expr))*]
        [$(($_out_type:ty, $out:expr))+] $_state:pat, $_state_type:ty, $state:expr
    ) => {
        $($meta)*
        #[allow(unused_parens, clippy::double_parens, clippy::too_many_arguments)]
        #[track_caller]
        $vis fn $function $(<$t: $bound>)? (self, $($own)*) {
            $function $(::<$t>)? (self, $name, ($($shared,)*), &mut ($state, ($($in),*)), &mut ($($out),+));
        }
    };

    (
        @function $function:ident $bound:tt $formulas:tt $_own:tt $_name:tt
        [$(($shared:pat, $type:ty, $_shared:expr))*] [$(($in:ident, $in_type:ty, $_in:expr))*]
        [$(($out_type:ty, $_out:expr))+] $state:pat, $state_type:ty, $_state:expr
    ) => {
        $crate::engine::pass! {
            @compile $function $bound $formulas
            [($($shared,)*), ($($type,)*), ($state, ($($in),*)), ($state_type, ($($in_type),*)), ($($out_type),+)]
            ($($type,)*), ($state_type, ($($in_type),*)), ($($out_type),+)
        }
    };
    (
        @compile $function:ident [$($generics:tt)*]
        { $($cost:ident $(for $types:tt)? => $single:expr $(, lanes => $lanes:expr)?;)+ }
        $signature:tt $shared:ty, $in:ty, $out:ty
    ) => {
        $crate::engine::compiled! {
            #[allow(unused_parens, clippy::type_complexity)]
            fn $function $($generics)* (
                kernels: $crate::Kernels,
                name: &str,
                shared: $shared,
                input: &mut <$in as $crate::engine::Argument<$crate::engine::Reading>>::View<'_>,
                output: &mut <$out as $crate::engine::Argument<$crate::engine::Writing>>::View<'_>,
            )
            $($(where T in $types)? {
                $crate::engine::pass!(@formula $signature $cost $single $(, $lanes)?);
                $crate::engine::Loop::<$in, $out>::drive(&Shared(shared), kernels, name, &mut (), input, output);
            })+
        }
    };

    (@formula $signature:tt $cost:ident $single:expr) => {
        $crate::engine::pass!(@formula $signature $cost $single, $single);
    };
    (@formula [$shared:pat, $shared_type:ty, $input:pat, $in:ty, $out:ty] $cost:ident $single:expr, $lanes:expr) => {
        #[derive(Clone, Copy)]
        struct Shared<S>(S);

        type Value = <$in as $crate::engine::Read<$out>>::Value;

        #[allow(unused_imports, unused_mut, unused_variables, clippy::useless_conversion)]
        impl $crate::engine::Formula<Value, $out> for Shared<$shared_type> {
            const COST: $crate::engine::Cost = $crate::engine::Cost::$cost;

            #[inline(always)]
            fn single(&self, $input: Value) -> $out {
                use swathe_scalar::math;
                let $shared = self.0;
                $single
            }

            #[inline(always)]
            fn lanes<L: $crate::Lanes>(
                &self,
                $input: $crate::engine::Packet<Value, L>,
            ) -> $crate::engine::Packet<$out, L> {
                use swathe_simd::{LaneMask, math};
                let $shared = self.0;
                $lanes
            }
        }
    };
}

pub(crate) use pass;
pub(crate) use passes;
