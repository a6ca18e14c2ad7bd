//! The report that `bench` writes and `compare` reads.
//!
//! People keep these files. A new field needs a default; any other change needs a new
//! [`FORMAT_VERSION`], and the old one must still open. Backends and layouts are strings, so that a
//! report from a later version opens too.

mod read;
mod system;

use serde::{Deserialize, Serialize};

pub use read::read;
pub use system::{Build, Cache, Machine};

pub const FORMAT: &str = "swathe-report";
pub const FORMAT_VERSION: u64 = 1;

/// A measurement is unsteady if its spread is more than this share of its median.
const STEADY_SPREAD: f64 = 0.1;
/// A run is noisy if more than this share of its measurements are unsteady.
const NOISY_SHARE: f64 = 0.2;

#[derive(Serialize, Deserialize)]
pub struct Report {
    pub format: String,
    pub format_version: u64,
    pub label: Option<String>,
    pub unix_time: u64,
    pub quick: bool,
    pub machine: Machine,
    pub build: Build,
    pub passes: Vec<PassReport>,
}

#[derive(Serialize, Deserialize)]
pub struct PassReport {
    pub name: String,
    /// Sixteen hexadecimal digits, since many readers of JSON round large numbers.
    pub hash: String,
    pub bytes_read: f64,
    pub bytes_written: f64,
    pub measurements: Vec<Measurement>,
}

/// Times are in nanoseconds an entity.
#[derive(Serialize, Deserialize)]
pub struct Measurement {
    pub layout: String,
    pub size: u64,
    pub threads: usize,
    pub backend: String,
    pub median_ns: f64,
    /// The distance between the quartiles.
    pub spread_ns: f64,
    pub best_ns: f64,
    pub samples: usize,
    /// The bytes that `memcpy` reads and writes in a nanosecond, within as much memory.
    pub memcpy_gb_per_s: f64,
}

impl Report {
    pub fn measurements(&self) -> impl Iterator<Item = &Measurement> {
        self.passes.iter().flat_map(|pass| &pass.measurements)
    }

    /// Says how noisy the run was, if too noisy to trust.
    pub fn noise(&self) -> Option<String> {
        let unsteady = self.measurements().filter(|each| each.is_unsteady()).count();
        let total = self.measurements().count();
        (unsteady as f64 > NOISY_SHARE * total as f64).then(|| {
            let percent = 100.0 * STEADY_SPREAD;
            format!("{unsteady} of {total} measurements have a spread above {percent:.0}%")
        })
    }

    /// Writes only ASCII, which survives a shell that guesses the wrong code page.
    pub fn to_json(&self) -> String {
        let mut ascii = String::new();
        let json = serde_json::to_string_pretty(self).expect("a report has no map to refuse");
        for unit in json.encode_utf16() {
            match u8::try_from(unit) {
                Ok(byte @ ..0x7f) => ascii.push(byte.into()),
                _ => ascii += &format!("\\u{unit:04x}"),
            }
        }
        ascii + "\n"
    }
}

impl PassReport {
    /// Returns the bytes read and written for each entity.
    pub fn bytes(&self) -> f64 {
        self.bytes_read + self.bytes_written
    }
}

impl Measurement {
    /// Returns what it has in common with the other backends that took turns with it.
    pub fn case(&self) -> (&str, u64, usize) {
        (&self.layout, self.size, self.threads)
    }

    pub fn is_unsteady(&self) -> bool {
        self.spread_ns > STEADY_SPREAD * self.median_ns
    }
}
