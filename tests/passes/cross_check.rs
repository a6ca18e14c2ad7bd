//! Every pass of the catalogue, on every backend and layout, against its single-value function.

use std::collections::HashSet;
use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use swathe::{Backend, Kernels, Threads};
use swathe_catalogue::{Layout, Pass, Plan, Random, Traffic, find, passes};

use crate::support::{Cases, Spawn, all_kernels, cases};

fn check(pass: &Pass, plan: Plan) {
    let mut trial = pass.trial(plan);
    for kernels in all_kernels() {
        if let Err(mismatch) = trial.check(kernels) {
            panic!("{} on {}: {mismatch}\n{plan:?}", pass.name, kernels.backend());
        }
    }
}

/// An offset matters only to the engine, which all passes share. So by default these passes get
/// every offset at every length, and the others one offset for each length.
const AT_EVERY_OFFSET: [&str; 5] =
    ["transform_", "project_points", "points_in_cone", "damp", "bounds"];

/// Every length from 0 to 130, or for an emulator some around the ends of vectors and words.
fn lengths() -> impl Iterator<Item = usize> {
    (0..=130).filter(|len| cases() != Cases::Few || [0, 1, 7, 8, 9, 16, 31, 65, 130].contains(len))
}

/// Checks each of the [`lengths`], at offsets from 0 to 16.
fn sweep(layouts: impl Fn(&mut Random) -> [Layout; 8]) {
    let mut random = Random::new(0, false);
    for pass in passes() {
        let every_offset = match cases() {
            Cases::Few => false,
            Cases::Usual => AT_EVERY_OFFSET.iter().any(|start| pass.name.starts_with(start)),
            Cases::All => true,
        };
        for len in lengths() {
            for offset in (0..=16).filter(|&offset| every_offset || offset == len % 17) {
                let (layouts, seed) = (layouts(&mut random), random.bits().into());
                check(
                    pass,
                    Plan { layouts, offset, seed, hostile: true, ..Plan::new(len, Layout::Rows) },
                );
            }
        }
    }
}

#[test]
fn columns_of_every_length_and_offset() {
    sweep(|_| [Layout::Columns; 8]);
}

#[test]
fn slices_of_every_length_and_offset() {
    sweep(|_| [Layout::Rows; 8]);
}

#[test]
fn packets_of_every_length_and_offset() {
    sweep(|_| [Layout::Packets; 8]);
}

#[test]
fn mixed_layouts_of_every_length_and_offset() {
    sweep(|random| std::array::from_fn(|_| random.pick(&Layout::ALL)));
}

#[test]
fn fields_of_structs() {
    for pass in passes() {
        for len in
            lengths().chain([511, 512, 513]).filter(|&len| len < 200 || cases() != Cases::Few)
        {
            check(
                pass,
                Plan {
                    hostile: true,
                    seed: len as u64,
                    offset: len % 3,
                    ..Plan::new(len, Layout::Fields)
                },
            );
        }
    }
}

/// A pass that fails here must take `&mut impl MaskOutput`, or go through `engine::in_blocks`.
#[test]
fn outputs_limited_by_a_mask() {
    let mut random = Random::new(0, false);
    for pass in passes() {
        for len in
            lengths().chain([640, 1500, 3001]).filter(|&len| len < 700 || cases() != Cases::Few)
        {
            let (layouts, seed) =
                (std::array::from_fn(|_| random.pick(&Layout::ALL)), random.bits().into());
            check(
                pass,
                Plan {
                    layouts,
                    seed,
                    hostile: true,
                    limited: true,
                    ..Plan::new(len, Layout::Rows)
                },
            );
        }
    }
}

/// A host whose threads are all busy, so that the caller is left with every part.
struct Busy {
    was_asked: AtomicBool,
}

impl Threads for Busy {
    fn count(&self) -> usize {
        64
    }

    fn run(&self, _: usize, _: &(dyn Fn() + Sync)) {
        self.was_asked.store(true, Ordering::Relaxed);
    }
}

#[test]
fn any_number_of_threads() {
    static BUSY: Busy = Busy { was_asked: AtomicBool::new(false) };
    let kernels = Kernels::detect();
    let hosts = [
        ("a host's two threads", kernels.with_threads(&Spawn(2))),
        ("a host's five threads", kernels.with_threads(&Spawn(5))),
        ("a busy host", kernels.with_threads(&BUSY)),
        #[cfg(feature = "rayon")]
        ("rayon's three threads", kernels.parallel()),
    ];
    let pool = rayon_core::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    let mut random = Random::new(0, false);
    let (mut split, mut whole) = (0, Vec::new());
    for pass in passes().step_by(if cases() == Cases::Few { 32 } else { 1 }) {
        let (layouts, limited) =
            (std::array::from_fn(|_| random.pick(&Layout::ALL)), random.pick(&[true, false]));
        let plan = Plan { layouts, limited, ..Plan::new(33_333, Layout::Rows) };
        pool.install(|| {
            let mut trial = pass.trial(plan);
            for (host, kernels) in hosts {
                assert_eq!(trial.check(kernels), Ok(()), "{} on {host}\n{plan:?}", pass.name);
            }
        });
        match BUSY.was_asked.swap(false, Ordering::Relaxed) {
            true => split += 1,
            false => whole.push(pass.name),
        }
    }
    // Copies and single queries stay on the calling thread. If most passes did, this would prove nothing.
    assert!(split > 2 * whole.len(), "only {split} passes were split, and not {whole:?}");
}

#[test]
fn batches_of_thousands() {
    for pass in passes() {
        for layout in Layout::PER_ENTITY {
            if cases() != Cases::Few {
                check(pass, Plan::new(4096, layout));
            }
            let len = if cases() == Cases::Few { 403 } else { 5003 };
            check(pass, Plan { hostile: true, ..Plan::new(len, layout) });
        }
    }
}

#[test]
fn any_plan() {
    let cases = match cases() {
        Cases::Few => 1,
        Cases::Usual => 32,
        Cases::All => 256,
    };
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    };
    let layouts = prop::array::uniform8(prop::sample::select(&Layout::ALL[..]));
    let plans = (0..1500_usize, layouts, 0..64_usize, any::<u64>());
    let result = TestRunner::new(config).run(&plans, |(len, layouts, offset, seed)| {
        passes().for_each(|pass| {
            check(
                pass,
                Plan { layouts, offset, seed, hostile: true, ..Plan::new(len, Layout::Rows) },
            )
        });
        Ok(())
    });
    result.unwrap();
}

#[test]
fn results_have_their_committed_hashes() {
    let mut changed = String::new();
    for pass in passes() {
        let wrong = all_kernels().find(|&kernels| pass.hash(kernels) != pass.committed_hash);
        if let Some(kernels) = wrong {
            changed +=
                &format!("\n{} on {}: {:#018x}", pass.name, kernels.backend(), pass.hash(kernels));
        }
    }
    assert!(changed.is_empty(), "these hashes differ from the committed ones:{changed}");
}

/// Otherwise a pass that did nothing would meet its reference. With some seeds a ray hits nothing.
#[test]
fn every_entry_changes_its_output() {
    let changes = |pass: &Pass, seed| {
        let mut trial = pass.trial(Plan { seed, hostile: true, ..Plan::new(250, Layout::Columns) });
        let before = trial.results();
        trial.run(Kernels::detect());
        trial.results() != before
    };
    let idle = passes().filter(|pass| !(0..16).any(|seed| changes(pass, seed)));
    assert_eq!(Vec::from_iter(idle.map(|pass| pass.name)), [""; 0]);
}

#[test]
fn names_are_unique() {
    let mut names = HashSet::new();
    passes().for_each(|pass| assert!(names.insert(pass.name), "{} is listed twice", pass.name));
}

/// `SWATHE_REQUIRE=sse2,avx2` turns a backend's absence into a failure.
#[test]
fn the_required_backends_are_tested() {
    let untested: Vec<_> = Backend::ALL.iter().filter(|backend| !backend.is_available()).collect();
    // Straight to the stream, which the test harness does not capture.
    writeln!(std::io::stderr(), "not tested, since this CPU lacks them: {untested:?}").unwrap();
    for name in std::env::var("SWATHE_REQUIRE").unwrap_or_default().split_terminator(',') {
        assert!(name.parse::<Backend>().unwrap().is_available(), "{name} is required, but absent");
    }
}

#[test]
fn traffic_follows_from_the_arguments() {
    let traffic = |name| {
        let Traffic { read, written, held } = find(name).unwrap().traffic();
        [read, written, held]
    };
    assert_eq!(traffic("transform_points"), [12.0, 12.0, 24.0]);
    assert_eq!(traffic("damp/vec3"), [24.0, 12.0, 24.0]);
    assert_eq!(traffic("points_in_cone"), [12.0, 0.125, 12.125]);
    assert_eq!(traffic("bounds"), [12.0, 0.0, 12.0]);
}
