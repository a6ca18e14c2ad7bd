//! The arguments of `swathe bench`.

use std::path::PathBuf;

use clap::Args;
use swathe_catalogue::Layout;

use crate::host;
use crate::select::Selection;

const MAX_THREADS: usize = 1024;

#[derive(Args)]
pub struct Options {
    /// Time fewer sizes and layouts, and finish within 30 seconds
    #[arg(long)]
    pub quick: bool,
    /// Write a JSON report for `swathe compare`; - prints it in place of the table
    #[arg(long, short, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Name this machine or this run in the report
    #[arg(long, value_name = "TEXT")]
    pub label: Option<String>,
    #[command(flatten)]
    pub selection: Selection,
    /// columns, slices, packets, strided or fields
    #[arg(long = "layout", value_name = "NAME", value_delimiter = ',', value_parser = layout)]
    pub layouts: Vec<Layout>,
    /// Entities in a batch: 16384, 100k or 4M
    #[arg(long = "size", value_name = "N", value_delimiter = ',', value_parser = size)]
    pub sizes: Vec<u64>,
    /// A number of threads, or all
    #[arg(long, value_name = "N", value_delimiter = ',', value_parser = threads, default_value = "1")]
    pub threads: Vec<usize>,
}

pub fn layout(text: &str) -> Result<Layout, String> {
    let names = Layout::PER_ENTITY.map(Layout::name);
    let found = names.iter().position(|name| name.eq_ignore_ascii_case(text));
    found
        .map(|index| Layout::PER_ENTITY[index])
        .ok_or(format!("expected one of: {}", names.join(" ")))
}

fn size(text: &str) -> Result<u64, &'static str> {
    let suffixed = |suffixes, unit| Some((text.strip_suffix(suffixes)?, unit));
    let (digits, unit) =
        suffixed(['k', 'K'], 1000).or(suffixed(['m', 'M'], 1_000_000)).unwrap_or((text, 1));
    let digits = digits.replace('_', "");
    // A leading zero is most likely the second half of 1,024.
    if !digits.starts_with(|c| matches!(c, '1'..='9'))
        || !digits.bytes().all(|c| c.is_ascii_digit())
    {
        return Err(
            "expected a whole number above 0, such as 16384 or 100k; commas separate sizes",
        );
    }
    // A number too large to hold is refused later, like any other that does not fit in memory.
    Ok(digits.parse().unwrap_or(u64::MAX).saturating_mul(unit))
}

fn threads(text: &str) -> Result<usize, String> {
    match text.parse() {
        Ok(count @ 1..=MAX_THREADS) => Ok(count),
        _ if text == "all" => Ok(host::threads()),
        _ => Err(format!("expected a number from 1 to {MAX_THREADS}, or all")),
    }
}

#[test]
fn sizes_are_whole_and_positive() {
    assert_eq!(["16_384", "100k", "4M"].map(size), [Ok(16_384), Ok(100_000), Ok(4_000_000)]);
    assert_eq!(size("99999999999999999999999M"), Ok(u64::MAX));
    assert!(["", "0", "024", "k", "1.5k", "-1", "1e6"].iter().all(|text| size(text).is_err()));
}
