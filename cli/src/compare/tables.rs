//! The comparison's tables, which the terminal, Markdown and HTML share.

use super::comparison::{Comparison, Ratio, Row, WIDEST};
use crate::table::Table;
use crate::text;

pub const HEADLINE: &str = "Whole frames, as a geometric mean of nanoseconds an entity";
pub const RATIO_KEY: &str =
    "A ratio is a time over A's, so below 1 is faster. ~ marks one within the noise.";

/// A table whose last columns are ratios, kept as numbers so that a page can colour them.
pub struct RatioTable {
    /// Its header covers the ratios too.
    pub table: Table,
    pub ratios: Vec<Vec<Ratio>>,
}

impl RatioTable {
    pub fn into_text(mut self) -> Table {
        for (row, ratios) in self.table.rows.iter_mut().zip(self.ratios) {
            row.extend(ratios.iter().map(Ratio::to_string));
        }
        self.table
    }
}

/// Returns a line for each of `rows`.
pub fn times(comparison: &Comparison, rows: &[Row]) -> RatioTable {
    let line = |row: &Row| {
        let (layout, size, threads) = row.cells[0].case();
        let words = [&row.pass.name, layout, row.backend].map(str::to_owned);
        let times = row.cells.iter().map(|cell| text::figure(cell.median_ns));
        words.into_iter().chain([text::grouped(size), threads.to_string()]).chain(times).collect()
    };
    let header = header(comparison, &["pass", "layout", "backend", "entities", "threads"]);
    RatioTable {
        table: Table { header, rows: rows.iter().map(line).collect(), word_columns: 3 },
        ratios: rows.iter().map(|row| row.ratios().collect()).collect(),
    }
}

/// Returns the figure that stands for each machine: its whole frames, on the backend that a game gets.
/// There is none unless every report has frames.
pub fn headline(comparison: &Comparison) -> Option<RatioTable> {
    let (entrants, backends) = (comparison.entrants, comparison.backends());
    let backend = if backends.contains(&WIDEST) { WIDEST } else { entrants[0].widest() };
    let is_frame = |row: &&Row| row.backend == backend && row.pass.name.starts_with("frame/");
    let rows: Vec<&Row> = comparison.rows.iter().filter(is_frame).collect();
    (!rows.is_empty()).then(|| mean_lines(comparison, [(backend, rows)]))
}

/// Returns a line of geometric means for each backend.
pub fn means(comparison: &Comparison) -> RatioTable {
    let rows_of =
        |backend| (backend, comparison.rows.iter().filter(|row| row.backend == backend).collect());
    mean_lines(comparison, comparison.backends().into_iter().map(rows_of))
}

fn mean_lines<'a>(
    comparison: &Comparison,
    groups: impl IntoIterator<Item = (&'a str, Vec<&'a Row<'a>>)>,
) -> RatioTable {
    let entrants = comparison.entrants.len();
    let line = |(backend, rows): (&str, Vec<&Row>)| {
        let times = (0..entrants).map(|entrant| text::figure(mean_time(&rows, entrant)));
        let cells = [backend.to_owned(), text::grouped(rows.len() as u64)].into_iter().chain(times);
        (cells.collect(), (1..entrants).map(|entrant| Ratio::mean(&rows, entrant)).collect())
    };
    let (rows, ratios) = groups.into_iter().map(line).unzip();
    let header = header(comparison, &["backend", "cases"]);
    RatioTable { table: Table { header, rows, word_columns: 1 }, ratios }
}

/// Returns the geometric mean of an entrant's times in `rows`.
pub fn mean_time(rows: &[&Row], entrant: usize) -> f64 {
    (rows.iter().map(|row| row.cells[entrant].median_ns.ln()).sum::<f64>() / rows.len() as f64)
        .exp()
}

fn header(comparison: &Comparison, first: &[&str]) -> Vec<String> {
    let letters = comparison.entrants.iter().map(|entrant| entrant.letter);
    let times = letters.clone().map(|letter| format!("{letter} ns"));
    let ratios = letters.skip(1).map(|letter| format!("{letter}/A"));
    first.iter().map(|&title| title.to_owned()).chain(times).chain(ratios).collect()
}
