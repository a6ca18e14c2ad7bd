//! What the charts of cost against batch size show.

use std::cmp::Reverse;

use super::comparison::{Comparison, Row, distinct};
use crate::text;

/// How many charts head the page.
const FEATURED: usize = 3;
/// Readable on white and on black, and told apart with the common kinds of colour blindness.
const PALETTE: [&str; 6] = ["#2f7ed8", "#e8710a", "#12a07c", "#c2559f", "#8a6fdf", "#b39100"];
const GREY: &str = "#8a919c";

pub struct Chart {
    pub title: String,
    pub subtitle: String,
    pub lines: Vec<Line>,
}

pub struct Line {
    pub name: String,
    pub colour: String,
    /// Whether it is a yardstick for the other lines.
    pub dashed: bool,
    /// Batch sizes in rising order, with their nanoseconds an entity.
    pub points: Vec<(u64, f64)>,
}

pub fn colour(index: usize) -> String {
    let beyond = || format!("hsl({}, 55%, 50%)", index * 137 % 360);
    PALETTE.get(index).map_or_else(beyond, |&colour| colour.to_owned())
}

/// Returns the first chart of the passes that have the most sizes.
pub fn featured(comparison: &Comparison) -> Vec<Chart> {
    let firsts =
        comparison.passes().filter_map(|rows| of_pass(comparison, rows).into_iter().next());
    let mut charts: Vec<Chart> = firsts.collect();
    charts.sort_by_key(|chart| Reverse(chart.sizes().len()));
    charts.truncate(FEATURED);
    charts
}

/// Returns a chart for each layout and number of threads that has two sizes or more.
pub fn of_pass(comparison: &Comparison, rows: &[Row]) -> Vec<Chart> {
    let chart = |(layout, threads)| {
        let mut rows: Vec<&Row> =
            rows.iter().filter(|row| setting(row) == (layout, threads)).collect();
        // The order of the backends comes first, since it is the order of the lines.
        let backends = distinct(rows.iter().map(|row| row.backend));
        rows.sort_by_key(|row| row.cells[0].size);
        let (title, setting) =
            (rows[0].pass.name.clone(), format!("{layout}, {}", text::count(threads, "thread")));
        match comparison.entrants {
            [only] => {
                let subtitle = format!("{setting}, {}", only.report.machine.cpu);
                Chart { title, subtitle, lines: by_backend(&rows, &backends) }
            }
            _ => {
                Chart { title, subtitle: setting, lines: by_machine(comparison, &rows, &backends) }
            }
        }
    };
    let charts = distinct(rows.iter().map(setting)).into_iter().map(chart);
    charts.filter(|chart| chart.sizes().len() > 1).collect()
}

fn setting<'a>(row: &Row<'a>) -> (&'a str, usize) {
    (&row.cells[0].layout, row.cells[0].threads)
}

/// Every backend of one machine, and the time that `memcpy` takes for as many bytes.
fn by_backend(rows: &[&Row], backends: &[&str]) -> Vec<Line> {
    let line = |(index, &backend): (usize, &&str)| Line {
        name: backend.to_owned(),
        colour: colour(index),
        dashed: false,
        points: points(rows, backend, |row| row.cells[0].median_ns),
    };
    let memcpy = (rows[0].pass.bytes() > 0.0).then(|| Line {
        name: "memcpy".to_owned(),
        colour: GREY.to_owned(),
        dashed: true,
        points: points(rows, backends[0], |row| row.pass.bytes() / row.cells[0].memcpy_gb_per_s),
    });
    backends.iter().enumerate().map(line).chain(memcpy).collect()
}

/// The widest and the narrowest backend of each machine.
fn by_machine(comparison: &Comparison, rows: &[&Row], backends: &[&str]) -> Vec<Line> {
    let ends = distinct([backends[backends.len() - 1], backends[0]].into_iter());
    let mut lines = Vec::new();
    for (index, entrant) in comparison.entrants.iter().enumerate() {
        for &backend in &ends {
            let row = rows.iter().find(|row| row.backend == backend).expect("the rows named it");
            let (own_name, dashed) = (&row.cells[index].backend, backend != ends[0]);
            let label = if dashed {
                String::new()
            } else {
                format!(" {}", text::shorten(&entrant.name, 22))
            };
            lines.push(Line {
                name: format!("{}{label}: {own_name}", entrant.letter),
                colour: colour(index),
                dashed,
                points: points(rows, backend, |row| row.cells[index].median_ns),
            });
        }
    }
    lines
}

fn points(rows: &[&Row], backend: &str, time: impl Fn(&Row) -> f64) -> Vec<(u64, f64)> {
    let rows = rows.iter().filter(|row| row.backend == backend);
    rows.map(|row| (row.cells[0].size, time(row))).collect()
}

impl Chart {
    pub fn points(&self) -> impl Iterator<Item = (u64, f64)> {
        self.lines.iter().flat_map(|line| line.points.iter().copied())
    }

    /// Returns the batch sizes in rising order.
    pub fn sizes(&self) -> Vec<u64> {
        let mut sizes = distinct(self.points().map(|(size, _)| size));
        sizes.sort_unstable();
        sizes
    }
}
