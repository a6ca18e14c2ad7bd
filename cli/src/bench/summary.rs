//! The table that `swathe bench` prints.

use std::io::{self, Write};

use crate::report::{Measurement, PassReport, Report};
use crate::table::Table;
use crate::text;

const HEADER: [&str; 11] = [
    "pass",
    "layout",
    "backend",
    "entities",
    "threads",
    "ns/entity",
    "spread",
    "GB/s",
    "memcpy",
    "speed-up",
    "in 1 ms",
];

pub fn write(report: &Report, out: &mut impl Write) -> io::Result<()> {
    let label = report.label.as_ref().map(|label| format!("{label}: ")).unwrap_or_default();
    let title = format!("{label}swathe {} on {}", report.build.version, report.machine.cpu);
    writeln!(out, "{}\n", text::plain(&title))?;

    let rows =
        report.passes.iter().flat_map(|pass| pass.measurements.iter().map(|each| row(pass, each)));
    let header = HEADER.map(str::to_owned).to_vec();
    Table { header, rows: rows.collect(), word_columns: 3 }.write_plain(out)?;
    writeln!(out, "\nTimes are medians; ! marks an unsteady one. The speed-up is over scalar.")?;
    writeln!(out, "GB/s counts bytes read and written, as does memcpy's within as much memory.")
}

fn row(pass: &PassReport, measurement: &Measurement) -> Vec<String> {
    let time = measurement.median_ns;
    let mut rivals = pass.measurements.iter().filter(|other| other.case() == measurement.case());
    let scalar = rivals.find(|other| other.backend == "scalar");
    let mark = if measurement.is_unsteady() { "!" } else { "" };
    vec![
        pass.name.clone(),
        measurement.layout.clone(),
        measurement.backend.clone(),
        text::grouped(measurement.size),
        measurement.threads.to_string(),
        text::figure(time),
        format!("{mark}{:.1}%", 100.0 * measurement.spread_ns / time),
        text::figure(pass.bytes() / time),
        text::figure(measurement.memcpy_gb_per_s),
        scalar.map_or("-".to_owned(), |scalar| format!("{:.1}x", scalar.median_ns / time)),
        text::grouped((1e6 / time) as u64),
    ]
}
