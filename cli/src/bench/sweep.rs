//! The order and the time in which cases are visited.
//!
//! Samples taken together agree better than two runs do: they share their addresses, their clock
//! speed and their neighbours on the machine. So each case is visited several times, far apart.

use std::collections::HashMap;
use std::time::Instant;

use anyhow::{Context, Result};
use rayon_core::{ThreadPool, ThreadPoolBuilder};
use swathe::Kernels;

use super::Case;
use crate::{output, text};

/// With five, the quartiles ignore one visit that was disturbed.
const SWEEPS: usize = 5;

/// Visits every case in each sweep, but skips a visit that would end after `deadline`.
pub fn run(cases: &mut [Case], backends: &[Kernels], deadline: Option<Instant>) -> Result<()> {
    let pools = pools(cases)?;
    let progress = output::progress(SWEEPS * cases.len());
    // If time runs out, it is the few large cases that are lost and not the many small ones.
    let mut order: Vec<&mut Case> = cases.iter_mut().collect();
    order.sort_by_key(|case| case.size);

    for sweep in 1..=SWEEPS {
        for case in &mut order {
            let (name, size) = (case.pass.name, text::grouped(case.size));
            progress.set_message(format!("sweep {sweep} of {SWEEPS}: {size} of {name}"));
            progress.inc(1);
            if deadline.is_some_and(|deadline| !ends_by(deadline, case, backends)) {
                continue;
            }
            match pools.get(&case.threads) {
                Some(pool) => pool.install(|| case.visit(backends)),
                None => case.visit(backends),
            }
        }
    }
    Ok(())
}

fn ends_by(deadline: Instant, case: &Case, backends: &[Kernels]) -> bool {
    let left = deadline.checked_duration_since(Instant::now());
    left.is_some_and(|left| case.forecast(backends) <= left)
}

/// Returns a pool for each number of threads above one.
fn pools(cases: &[Case]) -> Result<HashMap<usize, ThreadPool>> {
    let mut pools = HashMap::new();
    for &Case { threads, .. } in cases {
        if threads > 1 && !pools.contains_key(&threads) {
            let pool = ThreadPoolBuilder::new().num_threads(threads).build();
            pools.insert(threads, pool.with_context(|| format!("cannot start {threads} threads"))?);
        }
    }
    Ok(pools)
}

#[test]
fn a_case_that_would_miss_the_deadline_is_skipped() {
    let pass = swathe_catalogue::find("bounds").unwrap();
    let case = |size| Case::new(pass, pass.traffic(), swathe_catalogue::Layout::Columns, size, 1);
    let mut cases = [case(1 << 40), case(16)];
    let deadline = Instant::now() + std::time::Duration::from_secs(20);
    run(&mut cases, &[Kernels::detect()], Some(deadline)).unwrap();
    assert_eq!(cases.each_ref().map(Case::is_measured), [false, true]);
}
