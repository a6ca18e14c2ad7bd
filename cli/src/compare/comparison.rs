//! What several reports have in common, and how their times relate.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::hash::Hash;
use std::path::Path;

use anyhow::{Result, ensure};

use crate::report::{Measurement, PassReport, Report};
use crate::text;

/// Two runs on one quiet machine differ by about this much, however small their spreads.
const LEAST_NOISE: f64 = 0.02;
/// Stands for a backend where the machines' widest ones differ.
pub const WIDEST: &str = "widest";

/// One of the reports.
pub struct Entrant {
    /// Heads its columns.
    pub letter: char,
    /// Its label, or else its file.
    pub name: String,
    pub report: Report,
}

pub struct Comparison<'a> {
    pub entrants: &'a [Entrant],
    /// In the first report's order. There is at least one.
    pub rows: Vec<Row<'a>>,
}

/// A measurement that every report has.
pub struct Row<'a> {
    /// As the first report has it.
    pub pass: &'a PassReport,
    pub backend: &'a str,
    /// One from each report.
    pub cells: Vec<&'a Measurement>,
}

/// A time divided by the first report's.
#[derive(Clone, Copy)]
pub struct Ratio {
    pub value: f64,
    pub is_noise: bool,
}

impl Entrant {
    pub fn new(letter: char, path: &Path, report: Report) -> Self {
        let label = report.label.clone().filter(|label| !label.trim().is_empty());
        Self { letter, name: label.unwrap_or_else(|| path.display().to_string()), report }
    }

    pub fn facts(&self) -> Vec<(&'static str, String)> {
        [self.report.machine.facts(), self.report.build.facts()].concat()
    }

    /// Returns the backend that a game would get on its machine.
    pub fn widest(&self) -> &str {
        self.report.machine.backends.last().map_or("", String::as_str)
    }

    fn index(&self) -> HashMap<Key<'_>, &Measurement> {
        let mut index = HashMap::new();
        for pass in &self.report.passes {
            let entries = pass.measurements.iter();
            index.extend(entries.map(|each| ((&*pass.name, each.case(), &*each.backend), each)));
        }
        index
    }
}

/// A pass, a case and a backend.
type Key<'a> = (&'a str, (&'a str, u64, usize), &'a str);

impl<'a> Comparison<'a> {
    pub fn new(entrants: &'a [Entrant]) -> Result<Self> {
        let indices: Vec<_> = entrants.iter().map(Entrant::index).collect();
        let first = &entrants[0];
        let widest_differ = entrants.iter().any(|entrant| entrant.widest() != first.widest());

        let mut rows = Vec::new();
        for pass in &first.report.passes {
            for measurement in &pass.measurements {
                let row = |backend| {
                    let cells = entrants.iter().zip(&indices).map(|(entrant, index)| {
                        let backend = if backend == WIDEST { entrant.widest() } else { backend };
                        index.get(&(&*pass.name, measurement.case(), backend)).copied()
                    });
                    Some(Row { pass, backend, cells: cells.collect::<Option<_>>()? })
                };
                rows.extend(row(&measurement.backend));
                if widest_differ && measurement.backend == first.widest() {
                    rows.extend(row(WIDEST));
                }
            }
        }
        ensure!(
            !rows.is_empty(),
            "nothing to compare: no chosen pass has the same layout, size, threads and backend in every report"
        );
        Ok(Self { entrants, rows })
    }

    /// Returns the rows' backends from narrow to wide.
    pub fn backends(&self) -> Vec<&'a str> {
        let known = &self.entrants[0].report.machine.backends;
        let mut backends = distinct(self.rows.iter().map(|row| row.backend));
        backends
            .sort_by_key(|name| known.iter().position(|each| each == name).unwrap_or(usize::MAX));
        backends
    }

    /// Returns the rows of each pass.
    pub fn passes(&self) -> impl Iterator<Item = &[Row<'a>]> {
        self.rows.chunk_by(|a, b| a.pass.name == b.pass.name)
    }
}

impl Row<'_> {
    /// Returns a ratio for each report but the first.
    pub fn ratios(&self) -> impl Iterator<Item = Ratio> {
        (1..self.cells.len()).map(|entrant| Ratio::mean(&[self], entrant))
    }
}

impl fmt::Display for Row<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (layout, size, threads) = self.cells[0].case();
        let (size, threads) = (text::grouped(size), text::count(threads, "thread"));
        write!(f, "{} on {}, {size} entities in {layout}, {threads}", self.pass.name, self.backend)
    }
}

impl Ratio {
    /// Returns the geometric mean of an entrant's ratios in `rows`.
    ///
    /// A busy machine slows many rows at once, so only half of their noise is taken to average out.
    pub fn mean(rows: &[&Row<'_>], entrant: usize) -> Self {
        let mean = |of: fn(&Measurement, &Measurement) -> f64| {
            rows.iter().map(|row| of(row.cells[0], row.cells[entrant])).sum::<f64>()
                / rows.len() as f64
        };
        let log = mean(|base, other| (other.median_ns / base.median_ns).ln());
        let noise = mean(|a, b| a.spread_ns / a.median_ns + b.spread_ns / b.median_ns);
        let noise = noise * (1.0 + (rows.len() as f64).sqrt().recip()) / 2.0;
        Self { value: log.exp(), is_noise: log.abs() <= noise.max(LEAST_NOISE).ln_1p() }
    }
}

impl fmt::Display for Ratio {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.is_noise { "~" } else { "" }, text::figure(self.value))
    }
}

/// Returns each value once, in the order that they first come.
pub fn distinct<T: Copy + Eq + Hash>(values: impl Iterator<Item = T>) -> Vec<T> {
    let mut seen = HashSet::new();
    values.filter(|&value| seen.insert(value)).collect()
}
