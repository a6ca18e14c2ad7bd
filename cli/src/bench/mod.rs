//! `swathe bench`: times the passes and writes a report.

mod case;
mod memcpy;
mod options;
mod plan;
mod summary;
mod sweep;

use std::collections::HashMap;
use std::io::Write;
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Result, ensure};
use swathe::Kernels;

use crate::report::{FORMAT, FORMAT_VERSION, PassReport, Report};
use crate::{Verdict, host, output, text};
use case::Case;
pub use options::{Options, layout};

/// When `--quick` stops timing. The rest of its 30 seconds is for a forecast that falls short.
const QUICK_TIME: Duration = Duration::from_secs(24);

pub fn run(options: &Options, out: &mut impl Write) -> Result<Verdict> {
    let deadline = options.quick.then(|| Instant::now() + QUICK_TIME);
    let backends = options.selection.kernels()?;
    let mut cases = plan::cases(options)?;
    let to_stdout = options.output.as_ref().is_some_and(|path| path.as_os_str() == "-");
    let file = options.output.as_deref().filter(|_| !to_stdout);
    file.map(output::ensure_writable).transpose()?;

    // Before the timing, so that --quick counts this work too.
    let wrong_hashes = wrong_hashes(&cases, &backends);
    sweep::run(&mut cases, &backends, deadline)?;
    let planned = cases.len();
    cases.retain(Case::is_measured);
    ensure!(
        !cases.is_empty(),
        "nothing can be timed within the 30 seconds of --quick; run without it"
    );

    let pass_report = |cases: &[Case]| {
        let Case { pass, traffic, .. } = cases[0];
        PassReport {
            name: pass.name.to_owned(),
            hash: format!("{:016x}", wrong_hashes.get(pass.name).unwrap_or(&pass.committed_hash)),
            bytes_read: traffic.read,
            bytes_written: traffic.written,
            measurements: cases.iter().flat_map(|case| case.measurements(&backends)).collect(),
        }
    };
    let report = Report {
        format: FORMAT.to_owned(),
        format_version: FORMAT_VERSION,
        label: options.label.clone(),
        unix_time: SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_secs()),
        quick: options.quick,
        machine: host::machine(),
        build: host::build(),
        passes: cases.chunk_by(Case::is_same_pass).map(pass_report).collect(),
    };

    // If either the file or the table cannot be written, the other still has the figures.
    let saved = file.map(|path| output::write_whole(path, &report.to_json())).transpose();
    if to_stdout {
        out.write_all(report.to_json().as_bytes())?;
    } else {
        summary::write(&report, out)?;
    }
    saved?;

    warn(&report, planned - cases.len());
    let failed = !wrong_hashes.is_empty();
    if failed {
        output::tell("some results lack their committed hashes; `swathe check` says where");
    }
    Ok(Verdict::failed_if(failed))
}

/// Returns the passes for which a backend gives another hash than the committed one, with that hash.
fn wrong_hashes(cases: &[Case], backends: &[Kernels]) -> HashMap<&'static str, u64> {
    let wrong = |cases: &[Case]| {
        let pass = cases[0].pass;
        let mut hashes = backends.iter().map(|&kernels| pass.hash(kernels));
        Some((pass.name, hashes.find(|&hash| hash != pass.committed_hash)?))
    };
    cases.chunk_by(Case::is_same_pass).filter_map(wrong).collect()
}

fn warn(report: &Report, left_out: usize) {
    for flaw in report.build.flaws() {
        output::tell(&format!("warning: this build {flaw}"));
    }
    if let Some(noise) = report.noise() {
        output::tell(&format!("warning: a noisy run: {noise}; close other programs and try again"));
    }
    if left_out > 0 {
        output::tell(&format!(
            "warning: --quick had no time for {}",
            text::count(left_out, "case")
        ));
    }
}
