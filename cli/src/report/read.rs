//! Reading a report that may have been through a shell, an editor or a bad download.

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::Deserialize;
use serde_json::Value;

use super::{FORMAT, FORMAT_VERSION, Measurement, PassReport, Report};
use crate::text;

const MAX_MIB: u64 = 64;
/// Far wider than any real figure, and narrow enough that ratios and logarithms stay finite.
const PLAUSIBLE: RangeInclusive<f64> = 1e-9..=1e12;

/// What every version of the format starts with.
#[derive(Deserialize)]
struct Header {
    #[serde(default)]
    format: Value,
    #[serde(default)]
    format_version: Value,
}

pub fn read(path: &Path) -> Result<Report> {
    let read = || parse(&decode(&load(path)?)?);
    read().with_context(|| path.display().to_string())
}

fn load(path: &Path) -> Result<Vec<u8>> {
    ensure!(!path.is_dir(), "this is a folder, not a report");
    let (limit, mut bytes) = (MAX_MIB << 20, Vec::new());
    File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= limit, "too large: the limit for a report is {MAX_MIB} MiB");
    Ok(bytes)
}

/// JSON starts with ASCII, so a zero byte gives UTF-16 away even without a byte-order mark.
fn decode(bytes: &[u8]) -> Result<String> {
    let unit_from = match bytes {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => {
            bail!("this is UTF-32; save it as UTF-8 or UTF-16")
        }
        [0xff, 0xfe, ..] | [_, 0, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] | [0, _, ..] => u16::from_be_bytes,
        _ => {
            return match str::from_utf8(bytes) {
                Ok(text) => Ok(text.to_owned()),
                // It is cut within a character, which the parser will report as a cut.
                Err(error) if error.error_len().is_none() => {
                    Ok(String::from_utf8_lossy(bytes).into())
                }
                Err(error) => bail!("not UTF-8 or UTF-16 text, at byte {}", error.valid_up_to()),
            };
        }
    };
    let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit_from).collect();
    Ok(String::from_utf16_lossy(&units))
}

fn parse(text: &str) -> Result<Report> {
    let text = text.trim_start_matches('\u{feff}');
    ensure!(!text.trim().is_empty(), "the file is empty");
    ensure!(
        text.trim_start().starts_with('{'),
        "not a swathe report, which is the JSON that `swathe bench --output FILE` writes"
    );

    let header: Header = serde_json::from_str(text).map_err(explain)?;
    ensure!(header.format == FORMAT, "not a swathe report: its \"format\" is not \"{FORMAT}\"");
    match header.format_version.as_u64() {
        Some(1..=FORMAT_VERSION) => {}
        Some(0) | None => {
            bail!("the report is damaged: \"format_version\" must be an integer, such as 1")
        }
        Some(version) => bail!(
            "the report has the newer format {version}, and this program reads up to {FORMAT_VERSION}; \
             update swathe"
        ),
    }

    let report: Report = serde_json::from_str(text).map_err(explain)?;
    let mut names = HashSet::new();
    for pass in &report.passes {
        ensure!(names.insert(&pass.name), "the report is damaged: {} is listed twice", pass.name);
        validate(pass).with_context(|| format!("the report is damaged at {}", pass.name))?;
    }
    ensure!(report.measurements().next().is_some(), "the report has no measurements");
    Ok(report)
}

fn explain(error: serde_json::Error) -> anyhow::Error {
    if error.is_eof() {
        return anyhow!("the file is cut short, at line {}", error.line());
    }
    let problem = if error.is_syntax() { "not valid JSON" } else { "the report is damaged" };
    // The message may quote a value of any length.
    anyhow!("{problem}: {}", text::shorten(&error.to_string(), 200))
}

fn validate(pass: &PassReport) -> Result<()> {
    let is_hash = pass.hash.len() == 16 && pass.hash.bytes().all(|byte| byte.is_ascii_hexdigit());
    ensure!(is_hash, "\"hash\" is not 16 hexadecimal digits");
    zero_or_plausible("bytes_read", pass.bytes_read)?;
    zero_or_plausible("bytes_written", pass.bytes_written)?;

    let mut seen = HashSet::new();
    for measurement in &pass.measurements {
        let Measurement { layout, size, backend, .. } = measurement;
        let is_new = seen.insert((measurement.case(), backend));
        ensure!(is_new, "{size} entities in {layout} on {backend} are listed twice");
        plausible("size", *size as f64)?;
        plausible("threads", measurement.threads as f64)?;
        plausible("median_ns", measurement.median_ns)?;
        plausible("memcpy_gb_per_s", measurement.memcpy_gb_per_s)?;
        zero_or_plausible("spread_ns", measurement.spread_ns)?;
        zero_or_plausible("best_ns", measurement.best_ns)?;
        plausible("samples", measurement.samples as f64)?;
    }
    Ok(())
}

fn plausible(field: &str, value: f64) -> Result<()> {
    ensure!(PLAUSIBLE.contains(&value), "\"{field}\" cannot be {value:?}");
    Ok(())
}

fn zero_or_plausible(field: &str, value: f64) -> Result<()> {
    if value == 0.0 { Ok(()) } else { plausible(field, value) }
}
