//! Getting onto a backend's lanes, and onto threads.

use crate::Kernels;

/// Declares a function whose body has the backend's eight lanes as `L`. It takes a [`Kernels`]
/// before the parameters that are written, and is compiled where `driver/compiled.rs` says.
///
/// Whatever the body calls with `L` must be `#[inline(always)]`.
macro_rules! dispatched {
    ($(#[$meta:meta])* $vis:vis fn $name:ident($($argument:ident: $type:ty),+ $(,)?) $(-> $output:ty)? $body:block) => {
        $(#[$meta])*
        #[cfg_attr(precompiled, inline(never))]
        #[cfg_attr(not(precompiled), inline)]
        $vis fn $name(kernels: $crate::Kernels, $($argument: $type),+) $(-> $output)? {
            use swathe_simd::shared::{Task, Width};

            struct Call<Arguments>(Option<Arguments>);

            impl Task for Call<($($type,)+)> {
                #[allow(unused_parens)]
                type Output = ($($output)?);

                const WIDTH: Width = Width::Eight;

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

pub(super) use dispatched;

cfg_if::cfg_if! {
    if #[cfg(feature = "rayon")] {
        pub(super) use core::marker::Sync as MaybeSync;
    } else {
        pub(super) trait MaybeSync {}
        impl<T> MaybeSync for T {}
    }
}

/// Calls `answer` with each position in `results`, and the result there. Parallel kernels share
/// them out among threads, no fewer than half of `part` at a time.
#[inline]
pub(super) fn answer_each<T: Send>(
    kernels: Kernels,
    part: usize,
    (first, results): (usize, &mut [T]),
    answer: &(impl Fn(usize, &mut T) + MaybeSync),
) {
    if kernels.parallel && results.len() > part {
        #[cfg(feature = "rayon")]
        {
            let middle = results.len() / 2;
            let (front, back) = results.split_at_mut(middle);
            rayon_core::join(
                || answer_each(kernels, part, (first, front), answer),
                || answer_each(kernels, part, (first + middle, back), answer),
            );
            return;
        }
    }
    (first..).zip(results).for_each(|(index, result)| answer(index, result));
}
