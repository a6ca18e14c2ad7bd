//! The comparison as one page, which has no script and loads nothing.

use super::chart::{self, Chart};
use super::comparison::{Comparison, Entrant, Ratio, Row};
use super::findings::{Tone, findings};
use super::svg;
use super::tables::{self, HEADLINE, RATIO_KEY, RatioTable};
use crate::text::{self, html};

const STYLE: &str = include_str!("page.css");

pub fn page(comparison: &Comparison) -> String {
    let entrants = comparison.entrants;
    let (title, key) = match entrants.len() {
        1 => ("swathe: one report".to_owned(), ""),
        count => (format!("swathe: {count} reports compared"), RATIO_KEY),
    };
    let machines: String = entrants.iter().enumerate().map(machine).collect();
    let findings: String =
        findings(comparison).iter().map(|(tone, line)| finding(*tone, line)).collect();
    let headline = tables::headline(comparison).map_or_else(String::new, |headline| {
        format!(
            r#"<h2>{HEADLINE}</h2><div class="card means">{}</div>"#,
            table(&headline, |_| true)
        )
    });
    let means = table(&tables::means(comparison), |_| true);
    let featured = chart::featured(comparison);
    let about_charts = if featured.is_empty() {
        "There is no chart, since no pass was timed at two sizes in every report."
    } else {
        "Lower is faster, and both axes are logarithmic. The cost rises as a batch outgrows each cache."
    };
    let featured = charts(&featured);
    let widest = comparison.backends().pop().unwrap_or_default();
    let passes: String = comparison.passes().map(|rows| pass(comparison, rows, widest)).collect();
    let widest = html(widest);

    format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>{STYLE}{}</style>
<h1>{title}</h1>
{headline}
<div class="grid">{machines}</div>
<ul>{findings}</ul>
<h2>Geometric means</h2>
<p>Nanoseconds an entity, over all the cases below. {key}</p>
<div class="card means">{means}</div>
<h2>Cost against batch size</h2>
<p>{about_charts}</p>
{featured}
<h2>Every pass</h2>
<p>Geometric means on the {widest} backend. Open a pass for its charts and its times.</p>
<div class="card">{passes}</div>
</html>
"#,
        svg::STYLE
    )
}

fn machine((index, entrant): (usize, &Entrant)) -> String {
    let fact = |(name, value): &(_, String)| format!("<dt>{name}</dt><dd>{}</dd>", html(value));
    format!(
        r#"<section class="card machine"><h3><span class="letter" style="background: {}">{}</span>{}</h3><dl>{}</dl></section>"#,
        chart::colour(index),
        entrant.letter,
        html(&entrant.name),
        entrant.facts().iter().map(fact).collect::<String>()
    )
}

fn finding(tone: Tone, line: &str) -> String {
    let class = match tone {
        Tone::Good => "good",
        Tone::Note => "note",
        Tone::Warning => "warning",
        Tone::Bad => "bad",
    };
    format!(r#"<li class="{class}">{}</li>"#, html(line))
}

fn pass(comparison: &Comparison, rows: &[Row], widest: &str) -> String {
    let leading: Vec<&Row> = rows.iter().filter(|row| row.backend == widest).collect();
    let mean = |(index, entrant): (usize, &Entrant)| match index {
        _ if leading.is_empty() => String::new(),
        0 => format!("<span>{} ns</span>", text::figure(tables::mean_time(&leading, 0))),
        _ => {
            let ratio = Ratio::mean(&leading, index);
            format!(r#"<span class="{}">{}/A {ratio}</span>"#, class(ratio), entrant.letter)
        }
    };
    // A phone has no room for columns that say nothing.
    let times = tables::times(comparison, rows);
    let is_threaded = rows.iter().any(|row| row.cells[0].threads > 1);
    let shown = |title: &str| title != "pass" && (title != "threads" || is_threaded);
    format!(
        "<details><summary><b>{}</b>{}</summary>{}{}</details>\n",
        html(&rows[0].pass.name),
        comparison.entrants.iter().enumerate().map(mean).collect::<String>(),
        charts(&chart::of_pass(comparison, rows)),
        table(&times, shown)
    )
}

fn charts(charts: &[Chart]) -> String {
    if charts.is_empty() {
        return String::new();
    }
    format!(
        r#"<div class="grid charts">{}</div>"#,
        charts.iter().map(svg::inline).collect::<String>()
    )
}

/// Writes the columns whose titles are `shown`.
fn table(RatioTable { table, ratios }: &RatioTable, shown: impl Fn(&str) -> bool) -> String {
    let cells = |tag: &str, line: &[String]| -> String {
        let cell = |(column, cell): (usize, &String)| {
            let class = if column < table.word_columns { r#" class="word""# } else { "" };
            format!("<{tag}{class}>{}</{tag}>", html(cell))
        };
        line.iter()
            .enumerate()
            .filter(|&(column, _)| shown(&table.header[column]))
            .map(cell)
            .collect()
    };
    let row = |(line, ratios): (&Vec<String>, &Vec<Ratio>)| {
        let cell = |&ratio| format!(r#"<td class="{}">{ratio}</td>"#, class(ratio));
        format!("<tr>{}{}</tr>\n", cells("td", line), ratios.iter().map(cell).collect::<String>())
    };
    format!(
        r#"<div class="scroll"><table><thead><tr>{}</tr></thead><tbody>{}</tbody></table></div>"#,
        cells("th", &table.header),
        table.rows.iter().zip(ratios).map(row).collect::<String>()
    )
}

fn class(ratio: Ratio) -> &'static str {
    match ratio {
        Ratio { is_noise: true, .. } => "noise",
        Ratio { value: ..1.0, .. } => "faster",
        _ => "slower",
    }
}
