//! `--fail-if-slower`.

use std::collections::HashSet;

use anyhow::{Result, ensure};

use super::Options;
use super::comparison::Comparison;
use crate::{Verdict, output, select, text};

/// Fails if something that the gate is meant to watch has no time in one of the reports.
///
/// It watches every chosen pass of the first report, in each layout and on each backend that is
/// asked for by name.
pub fn ensure_checkable(comparison: &Comparison, options: &Options) -> Result<()> {
    let (selection, rows) = (&options.selection, &comparison.rows);
    let ensure_shared = |is_shared: bool, what: &str| {
        ensure!(is_shared, "--fail-if-slower cannot check {what}: a report has no matching time");
        Ok(())
    };

    let names: Vec<&str> = rows.iter().map(|row| &*row.pass.name).collect();
    for pattern in &selection.passes {
        ensure_shared(!select::matching(pattern, &names).is_empty(), pattern)?;
    }
    for layout in options.layouts.iter().map(|layout| layout.name()) {
        ensure_shared(rows.iter().any(|row| row.cells[0].layout == layout), layout)?;
    }
    for backend in selection.backends.iter().map(|backend| backend.name()) {
        ensure_shared(rows.iter().any(|row| row.backend == backend), backend)?;
    }

    let watched = |pass: &str, layout: &str, backend: &str| {
        let mut name = pass.to_owned();
        if !options.layouts.is_empty() {
            name += &format!(" in {layout}");
        }
        if !selection.backends.is_empty() {
            name += &format!(" on {backend}");
        }
        name
    };
    let compared: HashSet<String> =
        rows.iter().map(|row| watched(&row.pass.name, &row.cells[0].layout, row.backend)).collect();
    for pass in &comparison.entrants[0].report.passes {
        for measurement in &pass.measurements {
            let name = watched(&pass.name, &measurement.layout, &measurement.backend);
            ensure_shared(compared.contains(&name), &name)?;
        }
    }
    Ok(())
}

/// Names each time that is more than `percent` longer than the first report's.
pub fn judge(comparison: &Comparison, percent: f64) -> Verdict {
    let (mut failed, mut excused) = (false, 0);
    for row in &comparison.rows {
        for (entrant, ratio) in comparison.entrants[1..].iter().zip(row.ratios()) {
            let longer = 100.0 * (ratio.value - 1.0);
            if longer > percent && ratio.is_noise {
                excused += 1;
            } else if longer > percent {
                failed = true;
                output::tell(&format!(
                    "{} takes {longer:.1}% longer than A: {row}",
                    entrant.letter
                ));
            }
        }
    }
    if excused > 0 {
        let times = text::count(excused, "time");
        output::tell(&format!("not counted: {times} over {percent}% longer, but within the noise"));
    }
    Verdict::failed_if(failed)
}
