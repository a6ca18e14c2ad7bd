//! The comparison for a terminal, where the summary comes last, and as Markdown, where it comes first.
//! Both start with the headline.

use std::io::{self, Write};
use std::iter::once;

use super::comparison::Comparison;
use super::findings::findings;
use super::tables::{self, HEADLINE, RATIO_KEY};
use crate::table::{Table, write_facts};
use crate::text;

pub fn plain(comparison: &Comparison, out: &mut impl Write) -> io::Result<()> {
    if let Some(headline) = tables::headline(comparison) {
        writeln!(out, "{HEADLINE}\n")?;
        headline.into_text().write_plain(out)?;
        writeln!(out)?;
    }
    writeln!(out, "Median nanoseconds an entity\n")?;
    tables::times(comparison, &comparison.rows).into_text().write_plain(out)?;
    for entrant in comparison.entrants {
        writeln!(out, "\n{}: {}", entrant.letter, text::plain(&entrant.name))?;
        write_facts(&entrant.facts(), out)?;
    }
    writeln!(out, "\nGeometric means\n")?;
    tables::means(comparison).into_text().write_plain(out)?;
    if comparison.entrants.len() > 1 {
        writeln!(out, "\n{RATIO_KEY}")?;
    }
    findings(comparison).iter().try_for_each(|(_, line)| writeln!(out, "{}", text::plain(line)))
}

pub fn markdown(comparison: &Comparison, out: &mut impl Write) -> io::Result<()> {
    if let Some(headline) = tables::headline(comparison) {
        writeln!(out, "## {HEADLINE}\n")?;
        headline.into_text().write_markdown(out)?;
        writeln!(out)?;
    }
    writeln!(out, "## Machines\n")?;
    machines(comparison).write_markdown(out)?;
    writeln!(out)?;
    for (_, line) in findings(comparison) {
        writeln!(out, "- {}", text::markdown(&line))?;
    }
    writeln!(out, "\n## Geometric means\n")?;
    tables::means(comparison).into_text().write_markdown(out)?;
    if comparison.entrants.len() > 1 {
        writeln!(out, "\n{}", text::markdown(RATIO_KEY))?;
    }
    writeln!(out, "\n## Median nanoseconds an entity\n")?;
    tables::times(comparison, &comparison.rows).into_text().write_markdown(out)
}

/// Returns a column of facts for each report.
fn machines(comparison: &Comparison) -> Table {
    let entrants = comparison.entrants.iter();
    let titles = entrants.clone().map(|entrant| format!("{}: {}", entrant.letter, entrant.name));
    let facts: Vec<_> = entrants.map(|entrant| entrant.facts()).collect();
    let rows = facts[0].iter().enumerate().map(|(index, &(name, _))| {
        once(name.to_owned()).chain(facts.iter().map(|column| column[index].1.clone())).collect()
    });
    let header = once(String::new()).chain(titles).collect();
    Table { header, rows: rows.collect(), word_columns: 1 + facts.len() }
}
