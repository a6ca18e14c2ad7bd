//! Ordinary input under the flags that audio and physics hosts set.

#![cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]

use std::arch::asm;
use std::hint::black_box;

use swathe::Vec3;
use swathe::geometry::Nearest;
use swathe_catalogue::{Layout, Plan, passes};

use crate::support::{Cases, all_kernels, cases};

/// Sets whether this thread reads and writes subnormals as zero.
#[cfg(target_arch = "x86_64")]
fn flush_subnormals(on: bool) {
    const DEFAULT: u32 = 0x1f80;
    const FLUSH_TO_ZERO: u32 = 1 << 15;
    const DENORMALS_ARE_ZERO: u32 = 1 << 6;
    let flags = if on { DEFAULT | FLUSH_TO_ZERO | DENORMALS_ARE_ZERO } else { DEFAULT };
    // SAFETY: it reads one live word, and leaves every exception masked. Rust assumes the default
    // flags, but hosts change them all the same, and what then happens is the subject of this test.
    unsafe { asm!("ldmxcsr [{}]", in(reg) &flags) }
}

#[cfg(target_arch = "aarch64")]
fn flush_subnormals(on: bool) {
    // SAFETY: as on x86. Bit 24 is the one flag for both, and the others are zero by default.
    unsafe { asm!("msr fpcr, {}", in(reg) u64::from(on) << 24) }
}

#[inline(never)]
fn flushing<T>(work: impl FnOnce() -> T) -> T {
    flush_subnormals(true);
    let result = black_box(black_box(work)());
    flush_subnormals(false);
    result
}

#[test]
fn ordinary_input_gives_the_usual_results() {
    let doubled_subnormal = || black_box(1e-40_f32) * 2.0;
    assert!(flushing(doubled_subnormal).to_bits() == 0 && doubled_subnormal() > 0.0);

    let seeds = if cases() == Cases::Few { 1 } else { 8 };
    for (pass, seed) in passes().flat_map(|pass| (0..seeds).map(move |seed| (pass, seed))) {
        let plan = Plan { seed, ..Plan::new(250, Layout::Columns) };
        for kernels in all_kernels() {
            // The shapes, cameras and curves that the pass takes are made under the flags too.
            let results = || {
                let mut trial = pass.trial(plan);
                trial.run(kernels);
                trial.results()
            };
            assert!(flushing(results) == results(), "{} on {}", pass.name, kernels.backend());
        }
    }
}

#[test]
fn the_first_of_equal_points_is_the_nearest() {
    for (kernels, len) in all_kernels().flat_map(|kernels| [3, 40].map(|len| (kernels, len))) {
        let found = flushing(|| kernels.nearest_point(Vec3::ONE, 9.0, vec![Vec3::ONE; len]));
        assert_eq!(found, Some(Nearest { index: 0, distance: 0.0 }));
    }
}
