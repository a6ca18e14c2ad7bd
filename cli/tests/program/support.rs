use std::fs;
use std::process::{Command, Output};

use serde_json::{Value, json};
use tempfile::TempDir;

/// Written by the first release. Never edit it: it stands for the reports that people have kept.
pub const VERSION_1: &str = include_str!("../reports/version-1.json");

/// An empty folder to run the program in.
pub struct Folder(pub TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// Holds `a.json` and `b.json`: the same [`steady`] report, but for `change` to the second.
    pub fn with_pair(change: impl FnOnce(&mut Value)) -> Self {
        let (folder, mut report) = (Self::new(), steady());
        folder.write("a.json", report.to_string());
        change(&mut report);
        folder.write("b.json", report.to_string());
        folder
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// Splits `line` at its spaces.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_swathe"));
        command.current_dir(&self.0).args(line.split_terminator(' '));
        command
    }

    /// Returns standard output and standard error.
    #[track_caller]
    pub fn exits_with(&self, code: i32, line: &str) -> (String, String) {
        let Output { status, stdout, stderr } = self.command(line).output().unwrap();
        let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(status.code(), Some(code), "{line}\n{stdout}\n{stderr}");
        (stdout, stderr)
    }

    #[track_caller]
    pub fn prints(&self, line: &str) -> String {
        self.exits_with(0, line).0
    }

    /// Asserts that the only output is one line of error that names `cause`.
    #[track_caller]
    pub fn refuses(&self, line: &str, cause: &str) {
        let (stdout, stderr) = self.exits_with(2, line);
        assert_eq!((&*stdout, stderr.lines().count()), ("", 1), "{stderr}");
        assert_has(&stderr, cause);
    }
}

/// Returns [`VERSION_1`] with every time 2 ns and every spread 2%.
pub fn steady() -> Value {
    let mut report = serde_json::from_str(VERSION_1).unwrap();
    for measurement in measurements(&mut report) {
        (measurement["median_ns"], measurement["spread_ns"]) = (json!(2.0), json!(0.04));
    }
    report
}

pub fn measurements(report: &mut Value) -> impl Iterator<Item = &mut Value> {
    let passes = report["passes"].as_array_mut().unwrap();
    passes.iter_mut().flat_map(|pass| pass["measurements"].as_array_mut().unwrap())
}

/// Any run of spaces in `text` counts as one, so that tables can be searched.
#[track_caller]
pub fn assert_has(text: &str, wanted: &str) {
    let words: Vec<&str> = text.split(' ').filter(|word| !word.is_empty()).collect();
    assert!(words.join(" ").contains(wanted), "no {wanted:?} in:\n{text}");
}
