//! The table that the program prints when it has no arguments.

use std::io::Write;
use std::time::Duration;

use anyhow::Result;
use swathe::{Backend, BuildInfo, Kernels};
use swathe_catalogue::{Layout, Plan, find, time_in_turns};

use crate::Verdict;
use crate::select::HEADLINE;

const ENTITIES: usize = 100_000;

/// Checks and times the headline passes.
pub fn run(out: &mut impl Write) -> Result<Verdict> {
    let all: Vec<Kernels> = Backend::available().flat_map(Kernels::with_backend).collect();
    let build = BuildInfo::CURRENT;
    writeln!(
        out,
        "swathe {} on {}: chose {}",
        build.version,
        build.target,
        Kernels::detect().backend()
    )?;
    writeln!(out, "{ENTITIES} entities in columns, one thread\n")?;
    writeln!(out, "{:<18} {:<8} {:>9} {:>9}  result", "pass", "backend", "ns/entity", "speed-up")?;

    let mut mismatches = 0;
    for pass in HEADLINE.map(|name| find(name).expect("the headline passes are in the catalogue")) {
        let mut trial = pass.trial(Plan::new(ENTITIES, Layout::Columns));
        let timings = time_in_turns(all.len(), Duration::from_millis(300), |index, calls| {
            (0..calls).for_each(|_| trial.run(all[index]));
        });
        for (&kernels, timing) in all.iter().zip(&timings) {
            let result = trial.check(kernels);
            mismatches += usize::from(result.is_err());
            writeln!(
                out,
                "{:<18} {:<8} {:>9.3} {:>8.1}x  {}",
                pass.name,
                kernels.backend(),
                timing.median / ENTITIES as f64,
                timings[0].median / timing.median,
                result.map_or_else(
                    |mismatch| format!("MISMATCH: {mismatch}"),
                    |()| "same bits".to_owned()
                ),
            )?;
        }
    }
    writeln!(out, "\n`swathe --help` lists the commands that cover every pass.")?;
    Ok(Verdict::failed_if(mismatches > 0))
}
