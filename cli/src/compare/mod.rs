//! `swathe compare`: reports side by side.

mod chart;
mod comparison;
mod findings;
mod gate;
mod html;
mod print;
mod svg;
mod tables;

use std::collections::HashSet;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use swathe_catalogue::Layout;

use crate::select::Selection;
use crate::{Verdict, bench, output, report};
use comparison::{Comparison, Entrant};

#[derive(Args)]
pub struct Options {
    /// Reports from `swathe bench --output`; the others are measured against the first
    #[arg(required = true, value_name = "REPORT")]
    reports: Vec<PathBuf>,
    /// Also write one offline page, with charts of cost against batch size
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Also write the page's first chart by itself; --pass and --layout choose it
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Print Markdown
    #[arg(long)]
    markdown: bool,
    /// Exit with 1 if any time is this much longer than the first report's, beyond the noise
    #[arg(long, value_name = "PERCENT", value_parser = percent, allow_negative_numbers = true)]
    fail_if_slower: Option<f64>,
    #[command(flatten)]
    selection: Selection,
    /// columns, slices, packets, strided or fields
    #[arg(long = "layout", value_name = "NAME", value_delimiter = ',', value_parser = bench::layout)]
    layouts: Vec<Layout>,
}

pub fn run(options: &Options, out: &mut impl Write) -> Result<Verdict> {
    let has_rival = options.reports.len() > 1;
    ensure!(has_rival || options.fail_if_slower.is_none(), "--fail-if-slower needs two reports");
    for path in options.html.iter().chain(&options.svg) {
        let is_input = options.reports.iter().any(|report| is_same_file(report, path));
        ensure!(!is_input, "cannot write {}: it is one of the reports", path.display());
        output::ensure_writable(path)?;
    }

    if let (Some(page), Some(chart)) = (&options.html, &options.svg) {
        ensure!(!is_same_file(page, chart), "--html and --svg both name {}", chart.display());
    }

    let entrants = entrants(options)?;
    let comparison = Comparison::new(&entrants)?;
    if options.fail_if_slower.is_some() {
        gate::ensure_checkable(&comparison, options)?;
    }
    if let Some(path) = &options.svg {
        let chart = chart::featured(&comparison).into_iter().next();
        let chart = chart.context("no chart for --svg: the reports share no pass at two sizes")?;
        output::write_whole(path, &svg::standalone(&chart))?;
    }
    if let Some(path) = &options.html {
        output::write_whole(path, &html::page(&comparison))?;
    }
    if options.markdown {
        print::markdown(&comparison, out)
    } else {
        print::plain(&comparison, out)
    }?;
    Ok(options.fail_if_slower.map_or(Verdict::Passed, |percent| gate::judge(&comparison, percent)))
}

/// Reads the reports, and keeps what the filters choose.
fn entrants(options: &Options) -> Result<Vec<Entrant>> {
    ensure!(options.reports.len() <= 26, "too many reports: the limit is 26");
    let read = |(path, letter): (&PathBuf, _)| Ok(Entrant::new(letter, path, report::read(path)?));
    let mut entrants: Vec<Entrant> =
        options.reports.iter().zip('A'..='Z').map(read).collect::<Result<_>>()?;

    let all = entrants.iter().flat_map(|entrant| &entrant.report.passes);
    let names = comparison::distinct(all.map(|pass| pass.name.as_str()));
    let chosen = options.selection.among(&names, "no report has it")?;
    let chosen: HashSet<String> = chosen.into_iter().map(str::to_owned).collect();
    let has_layout = |name: &str| {
        options.layouts.is_empty() || options.layouts.iter().any(|layout| layout.name() == name)
    };
    for Entrant { report, .. } in &mut entrants {
        report.passes.retain(|pass| chosen.contains(&pass.name));
        for pass in &mut report.passes {
            pass.measurements.retain(|each| {
                options.selection.has_backend(&each.backend) && has_layout(&each.layout)
            });
        }
    }
    Ok(entrants)
}

fn percent(text: &str) -> Result<f64, &'static str> {
    let value = text.strip_suffix('%').unwrap_or(text).parse().ok();
    value.filter(|value| (0.0..f64::INFINITY).contains(value)).ok_or("expected a number from 0 up")
}

fn is_same_file(a: &Path, b: &Path) -> bool {
    // A file that is yet to be written has only its folder to resolve.
    let resolve = |path: &Path| {
        path.canonicalize().ok().or_else(|| {
            let path = std::path::absolute(path).ok()?;
            Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
        })
    };
    resolve(a).is_some_and(|a| Some(a) == resolve(b))
}
