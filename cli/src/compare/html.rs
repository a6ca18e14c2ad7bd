//! The comparison as one page, which has no script and loads nothing.

use maud::{DOCTYPE, Markup, html};

use super::chart::{self, Chart};
use super::comparison::{Comparison, Entrant, Ratio, Row};
use super::findings::{Tone, findings};
use super::svg;
use super::tables::{self, HEADLINE, RATIO_KEY, RatioTable};
use crate::text;

const STYLE: &str = include_str!("page.css");

pub fn page(comparison: &Comparison) -> String {
    let entrants = comparison.entrants;
    let (title, key) = match entrants.len() {
        1 => ("swathe: one report".to_owned(), ""),
        count => (format!("swathe: {count} reports compared"), RATIO_KEY),
    };
    let featured = chart::featured(comparison);
    let widest = comparison.backends().pop().unwrap_or_default();
    text::document(html! {
        (DOCTYPE)
        html lang="en" {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1";
            meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
            title { (title) }
            (text::style(STYLE))
            (text::style(svg::STYLE))

            h1 { (title) }
            @if let Some(headline) = tables::headline(comparison) {
                h2 { (HEADLINE) }
                div.card.means { (table(&headline, |_| true)) }
            }
            div.grid { @for (index, entrant) in entrants.iter().enumerate() { (machine(index, entrant)) } }
            ul { @for (tone, line) in findings(comparison) { li class=(tone_class(tone)) { (line) } } }

            h2 { "Geometric means" }
            p { "Nanoseconds an entity, over all the cases below. " (key) }
            div.card.means { (table(&tables::means(comparison), |_| true)) }

            h2 { "Cost against batch size" }
            @if featured.is_empty() {
                p { "There is no chart, since no pass was timed at two sizes in every report." }
            } @else {
                p {
                    "Lower is faster, and both axes are logarithmic. "
                    "The cost rises as a batch outgrows each cache."
                }
            }
            (charts(&featured))

            h2 { "Every pass" }
            p { "Geometric means on the " (widest) " backend. Open a pass for its charts and its times." }
            div.card { @for rows in comparison.passes() { (pass(comparison, rows, widest)) } }
        }
    })
}

fn machine(index: usize, entrant: &Entrant) -> Markup {
    html! {
        section.card.machine {
            h3 {
                span.letter style={ "background: " (chart::colour(index)) } { (entrant.letter) }
                (entrant.name)
            }
            dl { @for (name, value) in entrant.facts() { dt { (name) } dd { (value) } } }
        }
    }
}

fn pass(comparison: &Comparison, rows: &[Row], widest: &str) -> Markup {
    let leading: Vec<&Row> = rows.iter().filter(|row| row.backend == widest).collect();
    // A phone has no room for columns that say nothing.
    let is_threaded = rows.iter().any(|row| row.cells[0].threads > 1);
    let shown = |title: &str| title != "pass" && (title != "threads" || is_threaded);
    html! {
        details {
            summary {
                b { (rows[0].pass.name) }
                @if !leading.is_empty() {
                    span { (text::figure(tables::mean_time(&leading, 0))) " ns" }
                    @for (index, entrant) in comparison.entrants.iter().enumerate().skip(1) {
                        @let ratio = Ratio::mean(&leading, index);
                        span class=(ratio_class(ratio)) { (entrant.letter) "/A " (ratio) }
                    }
                }
            }
            (charts(&chart::of_pass(comparison, rows)))
            (table(&tables::times(comparison, rows), shown))
        }
    }
}

fn charts(charts: &[Chart]) -> Markup {
    html! {
        @if !charts.is_empty() {
            div.grid.charts { @for chart in charts { (svg::inline(chart)) } }
        }
    }
}

/// Writes the columns whose titles are `shown`.
fn table(RatioTable { table, ratios }: &RatioTable, shown: impl Fn(&str) -> bool) -> Markup {
    let columns = |count| (0..count).filter(|&column: &usize| shown(&table.header[column]));
    let class = |column| (column < table.word_columns).then_some("word");
    html! {
        div.scroll { table {
            thead { tr {
                @for column in columns(table.header.len()) {
                    th class=[class(column)] { (table.header[column]) }
                }
            } }
            tbody { @for (cells, ratios) in table.rows.iter().zip(ratios) { tr {
                @for column in columns(cells.len()) { td class=[class(column)] { (cells[column]) } }
                @for &ratio in ratios { td class=(ratio_class(ratio)) { (ratio) } }
            } } }
        } }
    }
}

fn tone_class(tone: Tone) -> &'static str {
    match tone {
        Tone::Good => "good",
        Tone::Note => "note",
        Tone::Warning => "warning",
        Tone::Bad => "bad",
    }
}

fn ratio_class(ratio: Ratio) -> &'static str {
    match ratio {
        Ratio { is_noise: true, .. } => "noise",
        Ratio { value: ..1.0, .. } => "faster",
        _ => "slower",
    }
}
