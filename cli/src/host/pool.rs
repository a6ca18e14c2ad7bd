//! The threads that the program lends to the passes.
//!
//! `Kernels::parallel` does the same. But cargo gives one member's features to the whole workspace,
//! so with it neither `cargo test` nor `swathe check` would ever see swathe's default build.

use swathe::Threads;

/// rayon's current thread pool.
pub struct Pool;

impl Threads for Pool {
    fn count(&self) -> usize {
        rayon_core::current_num_threads()
    }

    fn run(&self, count: usize, job: &(dyn Fn() + Sync)) {
        match count {
            ..2 => job(),
            _ => {
                _ = rayon_core::join(
                    || self.run(count / 2, job),
                    || self.run(count.div_ceil(2), job),
                )
            }
        }
    }
}
