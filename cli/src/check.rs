//! `swathe check`: every pass on every backend, against its reference and its committed hash.

use std::array;
use std::io::Write;

use anyhow::Result;
use clap::Args;
use swathe::Kernels;
use swathe_catalogue::{Layout, Mismatch, Pass, Plan};

use crate::host::Pool;
use crate::select::Selection;
use crate::{Verdict, output, text};

/// Nothing, less than a vector, vectors with a tail, and several staged blocks.
const LENGTHS: [usize; 5] = [0, 3, 16, 131, 2051];
/// Enough that a pass is split among threads.
const THREADED_LENGTH: usize = 33_333;

#[derive(Args)]
pub struct Options {
    /// Print the names of the passes, and check nothing
    #[arg(long)]
    list: bool,
    #[command(flatten)]
    selection: Selection,
}

pub fn run(options: &Options, out: &mut impl Write) -> Result<Verdict> {
    let passes = options.selection.passes()?;
    if options.list {
        passes.iter().try_for_each(|pass| writeln!(out, "{}", pass.name))?;
        return Ok(Verdict::Passed);
    }
    check(&passes, &options.selection.kernels()?, out)
}

fn check(passes: &[&Pass], backends: &[Kernels], out: &mut impl Write) -> Result<Verdict> {
    let progress = output::progress(passes.len());
    let mut failures = vec![0; backends.len()];
    for pass in passes {
        progress.set_message(pass.name);
        for (index, fault) in faults(pass, backends).into_iter().enumerate() {
            let Some(fault) = fault else { continue };
            failures[index] += 1;
            let backend = backends[index].backend();
            progress.suspend(|| writeln!(out, "MISMATCH {} on {backend}: {fault}", pass.name))?;
        }
        progress.inc(1);
    }
    drop(progress);

    let total = text::count(passes.len(), "pass");
    for (kernels, &failed) in backends.iter().zip(&failures) {
        let backend = kernels.backend();
        match failed {
            0 => writeln!(out, "{backend:<7} ok: the reference's bits and hashes in {total}")?,
            _ => writeln!(out, "{backend:<7} FAILED {failed} of {total}")?,
        }
    }
    Ok(Verdict::failed_if(failures.iter().any(|&failed| failed > 0)))
}

/// Returns the first fault of `pass` on each backend.
fn faults(pass: &Pass, backends: &[Kernels]) -> Vec<Option<String>> {
    let mut faults = vec![None; backends.len()];
    for plan in plans() {
        let mut trial = pass.trial(plan);
        for (kernels, fault) in backends.iter().zip(&mut faults) {
            let kernels =
                if plan.len == THREADED_LENGTH { kernels.with_threads(&Pool) } else { *kernels };
            if let Err(mismatch) = trial.check(kernels) {
                fault.get_or_insert_with(|| describe(&mismatch, &plan));
            }
        }
    }
    let or_hash = |(fault, &kernels): (Option<_>, _)| fault.or_else(|| wrong_hash(pass, kernels));
    faults.into_iter().zip(backends).map(or_hash).collect()
}

fn wrong_hash(pass: &Pass, kernels: Kernels) -> Option<String> {
    let (expected, actual) = (pass.committed_hash, pass.hash(kernels));
    (actual != expected)
        .then(|| format!("the hash should be {expected:016x}, but is {actual:016x}"))
}

/// Each layout by itself, then all of them mixed and limited by a mask, and last on threads.
fn plans() -> impl Iterator<Item = Plan> {
    let uniform = Layout::PER_ENTITY.map(|layout| ([layout; 8], false));
    let mixed: [_; Layout::ALL.len()] = array::from_fn(|first| {
        (array::from_fn(|index| Layout::ALL[(first + index) % Layout::ALL.len()]), first % 2 == 0)
    });
    let shapes = uniform.into_iter().chain(mixed);
    let cases = shapes.flat_map(|shape| LENGTHS.map(|len| (shape, len))).enumerate();
    let hostile = cases.map(|(index, ((layouts, limited), len))| Plan {
        layouts,
        limited,
        offset: index % 4,
        seed: index as u64,
        hostile: true,
        ..Plan::new(len, Layout::Columns)
    });
    hostile.chain([Plan::new(THREADED_LENGTH, Layout::Columns)])
}

fn describe(mismatch: &Mismatch, plan: &Plan) -> String {
    let [first, second, ..] = plan.layouts;
    let layout = if first == second { first.name() } else { "mixed layouts" };
    format!("{mismatch} ({} entities in {layout}, seed {})", plan.len, plan.seed)
}

#[test]
fn a_wrong_hash_fails_and_is_named() {
    let mut pass = *swathe_catalogue::find("bounds").unwrap();
    let right = std::mem::replace(&mut pass.committed_hash, 1);
    let (kernels, mut out) = (Kernels::detect(), Vec::new());
    assert_eq!(check(&[&pass], &[kernels], &mut out).unwrap(), Verdict::Failed);
    let line = format!(
        "MISMATCH bounds on {}: the hash should be 0000000000000001, but is {right:016x}\n",
        kernels.backend()
    );
    assert!(out.starts_with(line.as_bytes()));
}

#[test]
fn a_wrong_value_is_named_with_its_entity() {
    let mismatch = Mismatch::Value { entity: 7, expected: "1.0".into(), actual: "2.0".into() };
    assert_eq!(
        describe(&mismatch, &Plan::new(9, Layout::Rows)),
        "entity 7 should be 1.0, but is 2.0 (9 entities in slices, seed 0)"
    );
}
