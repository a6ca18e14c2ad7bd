//! The table that the program prints when it has no arguments.

use std::io::{self, Write};
use std::time::Duration;

use swathe::{Backend, BuildInfo, Kernels};
use swathe_catalogue::{Layout, Plan, find, time_in_turns};

const ENTITIES: usize = 100_000;
const PASSES: [&str; 3] = ["transform_points", "points_in_cone", "damp/vec3"];

/// Checks and times the headline passes. Returns the number of mismatches.
pub fn run(out: &mut impl Write) -> io::Result<usize> {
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
    for pass in PASSES.map(|name| find(name).expect("the headline passes are in the catalogue")) {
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
    Ok(mismatches)
}
