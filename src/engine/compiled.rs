//! Which crate a pass's loops are compiled in.
//!
//! Rust compiles a generic function in the crate that calls it, at that crate's optimisation level.
//! A pass is generic over its containers, so it hands over at once to a function that is not.
//!
//! That function is usually inlined. So a game compiles only the passes that it calls, and the
//! containers' types settle the choice of layout at compile time. Where
//! `build.rs` finds a debug game that optimises swathe, it is not, and all are compiled here.

/// Declares such a function.
///
/// ```text
/// compiled! {
///     fn find_bounds<T: Point>(kernels: Kernels, points: View<'_, T>) -> Aabb
///     where T in [Vec2, Vec3] { .. }
/// }
/// ```
///
/// A generic one gets a copy for each listed type, and may have several lists, each with its body. A
/// trait of the function's own name picks the copy, so the bound must include it: see [`sealed`].
macro_rules! compiled {
    (
        $(#[$meta:meta])*
        $vis:vis fn $name:ident($($parameter:ident: $type:ty),* $(,)?) $(-> $result:ty)? $body:block
    ) => {
        $(#[$meta])*
        #[cfg_attr(precompiled, inline(never))]
        #[cfg_attr(unoptimised, inline)]
        #[cfg_attr(not(any(precompiled, unoptimised)), inline(always))]
        #[track_caller]
        $vis fn $name($($parameter: $type),*) $(-> $result)? $body
    };
    (
        $(#[$meta:meta])*
        $vis:vis fn $name:ident<T: $bound:path>($($parameter:ident: $type:ty),* $(,)?) $(-> $result:ty)?
        $(where T in [$($each:ty),+] $body:block)+
    ) => {
        $(#[$meta])*
        #[allow(non_camel_case_types)]
        pub(crate) trait $name<T: $bound> {
            #[track_caller]
            fn call($($parameter: $type),*) $(-> $result)?;
        }

        $(#[$meta])*
        #[inline(always)]
        #[track_caller]
        $vis fn $name<T: $bound>($($parameter: $type),*) $(-> $result)? {
            <T as $name<T>>::call($($parameter),*)
        }

        $crate::engine::compiled!(
            @copies $name [$(#[$meta])* fn call($($parameter: $type),*) $(-> $result)?] $($($each => $body)+)+
        );
    };
    (@copies $name:ident $signature:tt $($each:ty => $body:block)+) => {
        $($crate::engine::compiled!(@copy $name $signature $each => $body);)+
    };
    (@copy $name:ident [$($signature:tt)+] $each:ty => $body:block) => {
        const _: () = {
            type T = $each;

            impl $name<T> for T {
                $crate::engine::compiled!($($signature)+ $body);
            }
        };
    };
}

/// Declares the public trait that bounds generic passes, from the types that have them and the
/// passes' names.
///
/// ```text
/// sealed! {
///     /// A value that has a length.
///     pub trait Vector for [Vec2, Vec3]: length + distance {}
/// }
/// ```
///
/// A further supertrait goes before `for`: `pub trait Point: Dimension for [..]`.
macro_rules! sealed {
    (
        $(#[$meta:meta])*
        pub trait $name:ident $(: $base:ident)? for [$($each:ty),+]: $($(+)? $pass:ident)+ {}
    ) => {
        $(#[$meta])*
        #[expect(private_bounds, reason = "they seal the trait")]
        pub trait $name: $crate::data::Element $(+ $base)? $(+ $pass<Self>)+ {}

        $(impl $name for $each {})+
    };
}

pub(crate) use compiled;
pub(crate) use sealed;
