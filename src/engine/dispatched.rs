//! The way onto a backend's lanes for work that is not a loop over entities.

/// Declares a function whose body has the backend's eight lanes as `L`. It takes a [`Kernels`]
/// before the parameters that are written, and is compiled where `compiled.rs` says.
///
/// Whatever the body calls with `L` must be `#[inline(always)]`. A body that can also take sixteen lanes
/// asks for them with `Natural =>` before its declaration.
macro_rules! dispatched {
    ($(#[$meta:meta])* $vis:vis fn $($rest:tt)+) => {
        $crate::engine::dispatched! { Eight => $(#[$meta])* $vis fn $($rest)+ }
    };
    ($width:ident => $(#[$meta:meta])* $vis:vis fn $name:ident($($argument:ident: $type:ty),+ $(,)?) $(-> $output:ty)? $body:block) => {
        $(#[$meta])*
        #[cfg_attr(precompiled, inline(never))]
        #[cfg_attr(not(precompiled), inline)]
        $vis fn $name(kernels: $crate::Kernels, $($argument: $type),+) $(-> $output)? {
            use swathe_simd::shared::{Task, Width};

            struct Call<Arguments>(Option<Arguments>);

            impl Task for Call<($($type,)+)> {
                #[allow(unused_parens)]
                type Output = ($($output)?);

                const WIDTH: Width = $crate::engine::affordable(Width::$width);

                #[inline(always)]
                fn run<L: $crate::Lanes>(&mut self) -> Self::Output {
                    let ($($argument,)+) = self.0.take().expect("a task runs once");
                    $body
                }
            }

            kernels.dispatcher.run_on_lanes(&mut Call(Some(($($argument,)+))))
        }
    };
}

pub(crate) use dispatched;
