use std::{fs, io};

use serde_json::{Value, json};
use swathe::Backend;

use crate::support::{Folder, assert_has, measurements};

const TINY: &str = "bench --pass damp/vec3 --layout slices --size 64";

#[test]
fn a_report_holds_what_was_asked_for_and_can_be_compared() {
    let folder = Folder::new();
    let table = folder.prints(&format!("{TINY},16,64 --quick --label büro🦀 --output r.json"));
    assert_has(&table, "damp/vec3 slices scalar 16 1");

    let json = folder.read("r.json");
    assert!(json.is_ascii());
    let mut report: Value = serde_json::from_str(&json).unwrap();
    assert_eq!(report["label"], "büro🦀");
    let pass = &report["passes"][0];
    let hash = swathe_catalogue::find("damp/vec3").unwrap().committed_hash;
    assert_eq!(pass["hash"], format!("{hash:016x}"));
    assert_eq!([&pass["bytes_read"], &pass["bytes_written"]], [24.0, 12.0]);

    let cases = measurements(&mut report).map(|each| json!([each["size"], each["backend"]]));
    let on_each = |size| Backend::available().map(move |backend| json!([size, backend.name()]));
    assert!(cases.eq([16, 64].into_iter().flat_map(on_each)));

    assert_has(&folder.prints("compare r.json r.json --fail-if-slower 0"), "Same bits");
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 1, "a draft was left behind");
}

#[test]
fn the_derived_columns_follow_from_the_times() {
    let folder = Folder::new();
    let table = folder.prints(&format!("{TINY} --output r.json"));
    let mut report: Value = serde_json::from_str(&folder.read("r.json")).unwrap();
    let times: Vec<f64> =
        measurements(&mut report).flat_map(|each| each["median_ns"].as_f64()).collect();
    let rows: Vec<&str> = table.lines().filter(|line| line.starts_with("damp")).collect();
    assert_eq!(rows.len(), times.len());
    for (row, time) in rows.iter().zip(&times) {
        let cells: Vec<&str> = row.split_whitespace().collect();
        let number = |column: usize| cells[column].replace([',', 'x'], "").parse::<f64>().unwrap();
        assert!((number(7) - 36.0 / time).abs() <= 0.001 + 0.01 * number(7), "{row}");
        assert!((number(9) - times[0] / time).abs() <= 0.051, "{row}");
        assert_eq!(number(10), (1e6 / time).floor(), "{row}");
    }
}

#[test]
fn a_report_of_several_thread_counts_goes_to_standard_output() {
    let json = Folder::new().prints(&format!("{TINY} --backend scalar --threads 1,2 --output -"));
    let mut report: Value = serde_json::from_str(&json).unwrap();
    assert!(measurements(&mut report).map(|each| each["threads"].clone()).eq([1, 2]));
}

#[test]
fn a_run_that_cannot_succeed_leaves_the_old_report() {
    let folder = Folder::new();
    folder.write("r.json", "old");
    for size in ["900000M", "99999999999999999999999"] {
        folder.refuses(&format!("{TINY},{size} --output r.json"), "do not fit in memory");
    }
    folder.refuses(&format!("{TINY} --output absent/r.json"), "its folder does not exist");
    folder.refuses(&format!("{TINY} --output ."), "it is a folder");
    assert_eq!(folder.read("r.json"), "old");
}

#[test]
fn a_closed_pipe_is_quiet_and_changes_no_verdict() {
    let folder = Folder::with_pair(|b| b["passes"][0]["measurements"][0]["median_ns"] = json!(9));
    let unheard = |line: &str| {
        let (reader, writer) = io::pipe().unwrap();
        drop(reader);
        let output = folder.command(line).stdout(writer).output().unwrap();
        (output.status.code(), String::from_utf8(output.stderr).unwrap())
    };
    assert_eq!(unheard("info"), (Some(0), String::new()));
    assert_eq!(unheard("compare a.json b.json"), (Some(0), String::new()));
    assert_eq!(unheard("compare a.json b.json --fail-if-slower 5").0, Some(1));
    assert_eq!(unheard(&format!("{TINY} --output r.json")).0, Some(0));
    folder.prints("compare r.json");
}
