//! Writing lane code so that it cannot be slow by accident.

/// Declares a [`Kernel`](crate::Kernel): a struct of what all entities share, and the work for one entity.
///
/// The parameters of `apply` are the inputs and then, after `&mut`, the outputs. Each is declared as
/// a single value, and in the body it is [the packet](crate::lanes::Packet) of that type on the lanes `L`.
///
/// ```
/// use swathe::{Kernels, Vec3, kernel};
///
/// kernel! {
///     /// Moves each particle, and slows those under water.
///     struct Drift { dt: f32 }
///
///     fn apply(&self, velocity: Vec3, position: &mut Vec3) {
///         *position += velocity * position.y.cmplt(0.0).select(0.5 * self.dt, self.dt);
///     }
/// }
///
/// let mut positions = [Vec3::Y, -Vec3::Y];
/// Kernels::detect().run(&Drift { dt: 2.0 }, Vec3::X, &mut positions);
/// assert_eq!(positions.map(|position| position.x), [2.0, 1.0]);
/// ```
///
/// The macro derives `Clone` and `Copy` for the struct, which may borrow with one lifetime.
/// `heavy fn apply` sets
/// [`IS_HEAVY`](crate::Kernel::IS_HEAVY). Functions and `impl` blocks after `apply` are
/// [`inlined!`](crate::inlined), as `apply` is. It also brings the methods of masks and integers into scope.
#[macro_export]
macro_rules! kernel {
    (
        $(#[$meta:meta])* $vis:vis struct $name:ident $(<$lifetime:lifetime>)? { $($fields:tt)* }
        $($rest:tt)+
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy)]
        $vis struct $name $(<$lifetime>)? { $($fields)* }

        $crate::kernel!(@cost [$(<$lifetime>)? $crate::Kernel for $name $(<$lifetime>)?] $($rest)+);
    };
    ($(#[$meta:meta])* $vis:vis struct $name:ident; $($rest:tt)+) => {
        $(#[$meta])*
        #[derive(Clone, Copy)]
        $vis struct $name;

        $crate::kernel!(@cost [$crate::Kernel for $name] $($rest)+);
    };
    (
        $(#[$meta:meta])* $vis:vis struct $name:ident $(<$lifetime:lifetime>)? ($($fields:tt)*);
        $($rest:tt)+
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy)]
        $vis struct $name $(<$lifetime>)? ($($fields)*);

        $crate::kernel!(@cost [$(<$lifetime>)? $crate::Kernel for $name $(<$lifetime>)?] $($rest)+);
    };
    (@cost $head:tt $(#[$meta:meta])* fn apply(&$this:ident, $($parameters:tt)+) $($rest:tt)+) => {
        $crate::kernel!(@inputs [$head [$(#[$meta])*] false $this $($rest)+] [] $($parameters)+);
    };
    (@cost $head:tt $(#[$meta:meta])* heavy fn apply(&$this:ident, $($parameters:tt)+) $($rest:tt)+) => {
        $crate::kernel!(@inputs [$head [$(#[$meta])*] true $this $($rest)+] [] $($parameters)+);
    };
    (
        @inputs [[$($head:tt)+] [$($meta:tt)*] $is_heavy:literal $this:ident $body:block $($rest:tt)*]
        [$([$($input:tt)+] $input_type:ty,)*] $($output:ident: &mut $output_type:ty),+ $(,)?
    ) => {
        #[allow(unused_parens)]
        impl $($head)+ {
            type In = ($($input_type),*);
            type Out = ($($output_type),+);

            const IS_HEAVY: bool = $is_heavy;

            $($meta)*
            #[inline(always)]
            fn apply<L: $crate::Lanes>(
                &$this,
                ($($($input)+),*): $crate::lanes::Packet<Self::In, L>,
                ($($output),+): &mut $crate::lanes::Packet<Self::Out, L>,
            ) $body
        }

        #[allow(unused_imports)]
        use $crate::{IntLanes as _, LaneMask as _};
        $crate::inlined!($($rest)*);
    };
    (@inputs $all:tt $inputs:tt $parameter:tt: &$($rest:tt)+) => {
        ::core::compile_error!("a kernel's inputs go by value, and come before its outputs, which are `&mut`");
    };
    (@inputs $all:tt [$($inputs:tt)*] mut $input:ident: $type:ty, $($rest:tt)+) => {
        $crate::kernel!(@inputs $all [$($inputs)* [mut $input] $type,] $($rest)+);
    };
    (@inputs $all:tt [$($inputs:tt)*] $input:tt: $type:ty, $($rest:tt)+) => {
        $crate::kernel!(@inputs $all [$($inputs)* [$input] $type,] $($rest)+);
    };
    ($($other:tt)*) => {
        ::core::compile_error!(
            "a kernel is a struct with no type parameters, then `fn apply(&self, input: Type, output: &mut Type) { .. }` \
             with at least one output, and then any helpers"
        );
    };
}

/// Marks every function inside `#[inline(always)]`, in `impl` blocks too.
///
/// Only code that is inlined into swathe's loop can use the wider instructions. Any other gives the same
/// results, many times more slowly. So put in here every function of lanes that a kernel calls, and
/// each [`Reduction`](crate::Reduction) or [`NeighborKernel`](crate::NeighborKernel).
///
/// ```
/// use swathe::{Lanes, Vec3, Vec3xN, inlined};
///
/// inlined! {
///     fn pull<L: Lanes>(position: Vec3xN<L>, well: Vec3) -> Vec3xN<L> {
///         -(position - well).normalize()
///     }
/// }
/// ```
#[macro_export]
macro_rules! inlined {
    () => {};
    ($(#[$meta:meta])* impl $($rest:tt)+) => {
        $crate::inlined!(@impl [$(#[$meta])* impl] $($rest)+);
    };
    (@impl [$($head:tt)+] { $($items:tt)* } $($rest:tt)*) => {
        $($head)+ { $crate::inlined!($($items)*); }
        $crate::inlined!($($rest)*);
    };
    (@impl [$($head:tt)+] $next:tt $($rest:tt)+) => {
        $crate::inlined!(@impl [$($head)+ $next] $($rest)+);
    };
    ($(#[$meta:meta])* $vis:vis fn $($rest:tt)+) => {
        $crate::inlined!(@fn $(#[$meta])* $vis fn $($rest)+);
    };
    (@fn $function:item $($rest:tt)*) => {
        #[inline(always)]
        $function
        $crate::inlined!($($rest)*);
    };
    ($other:item $($rest:tt)*) => {
        $other
        $crate::inlined!($($rest)*);
    };
}
