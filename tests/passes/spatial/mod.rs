mod footholds;
mod grid;
mod known_answers;
mod layouts;
mod levels;
mod lives;
mod mesh;
mod mesh_promises;
mod promises;
mod threads;
mod tree;
mod walking;
mod wandering;

use proptest::test_runner::Config;

use crate::support::{Cases, cases};

/// Runs a property `usual` times, or as many as `SWATHE_CASES` asks for.
fn config(usual: u32) -> Config {
    let cases = match cases() {
        Cases::Few => 2,
        Cases::Usual => usual,
        Cases::All => 20 * usual,
    };
    // A case is one seed, which does not shrink.
    Config { cases, max_shrink_iters: 0, failure_persistence: None, ..Config::default() }
}

/// Returns `usual`, or a tenth of it for an emulator.
fn scaled(usual: usize) -> usize {
    if cases() == Cases::Few { usual / 10 } else { usual }
}

fn threaded() -> swathe::Kernels {
    swathe::Kernels::detect().with_threads(&crate::support::Spawn(3))
}

fn sorted<T: Ord + Clone>(list: &[T]) -> Vec<T> {
    let mut list = list.to_vec();
    list.sort_unstable();
    list
}

fn ones(mask: &swathe::Mask) -> Vec<u32> {
    let mut list = Vec::new();
    mask.indices_into(&mut list);
    list
}
