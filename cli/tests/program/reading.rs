use std::fs::File;

use serde_json::{Value, json};

use crate::support::{Folder, VERSION_1, assert_has, measurements};

fn printed(contents: impl AsRef<[u8]>) -> String {
    let folder = Folder::new();
    folder.write("r.json", contents);
    folder.prints("compare r.json")
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn a_version_1_report_opens_for_good() {
    let text = printed(VERSION_1);
    assert_has(&text, "A: Zen 3 server\n CPU AMD EPYC, 2 threads\n");
    assert_has(&text, "transform_points columns avx2 16,384 1 0.297\n");
}

#[test]
fn what_windows_does_to_a_file_changes_nothing() {
    let text = VERSION_1.replace("Zen 3 server", "büro 🦀");
    let expected = printed(&text);
    let crlf = text.replace('\n', "\r\n");
    for text in [format!("\u{feff}{crlf}"), crlf] {
        assert_eq!(printed(&text), expected);
        assert_eq!(printed(utf16(&text, u16::to_le_bytes)), expected);
        assert_eq!(printed(utf16(&text, u16::to_be_bytes)), expected);
    }
}

#[test]
fn unknown_fields_and_their_order_change_nothing() {
    let mut report: Value = serde_json::from_str(VERSION_1).unwrap();
    report["later"] = json!({ "format": [1, null] });
    report["machine"]["later"] = json!(true);
    measurements(&mut report).for_each(|each| each["later"] = json!("x"));
    assert_eq!(printed(report.to_string()), printed(VERSION_1));
}

#[test]
fn a_bad_file_gets_one_line_that_names_the_cause() {
    let folder = Folder::new();
    let refuses = |contents: &[u8], cause: &str| {
        folder.write("r.json", contents);
        folder.refuses("compare r.json", &format!("r.json: {cause}"));
    };
    for end in (1..VERSION_1.trim_end().len()).step_by(211) {
        refuses(&VERSION_1.as_bytes()[..end], "the file is cut short");
    }
    refuses(&utf16(VERSION_1, u16::to_le_bytes)[..501], "the file is cut short");
    refuses(b" \r\n", "the file is empty");
    refuses(b"[1, 2]", "not a swathe report");
    refuses(br#"{"name": "a package"}"#, "not a swathe report");
    refuses(b"\x89PNG\r\n", "not UTF-8 or UTF-16");
    refuses(VERSION_1.repeat(2).as_bytes(), "not valid JSON");
    refuses(
        br#"{"format": "swathe-report", "format_version": 2}"#,
        "the report has the newer format 2",
    );

    File::create(folder.0.path().join("r.json")).unwrap().set_len((64 << 20) + 1).unwrap();
    folder.refuses("compare r.json", "the limit for a report is 64 MiB");
    folder.refuses("compare .", "a folder");
    folder.refuses("compare absent.json", "absent.json: ");
}

#[test]
fn impossible_contents_are_refused() {
    for (field, value, cause) in [
        ("/passes/0/measurements/0/median_ns", json!(0), "\"median_ns\" cannot be 0"),
        ("/passes/0/measurements/0/median_ns", json!(1e300), "\"median_ns\" cannot be 1e300"),
        ("/passes/0/measurements/0/spread_ns", json!(-1), "\"spread_ns\" cannot be -1"),
        ("/passes/0/measurements/0/best_ns", json!(-1), "\"best_ns\" cannot be -1"),
        ("/passes/0/measurements/0/samples", json!(0), "\"samples\" cannot be 0"),
        ("/passes/0/measurements/0/size", json!("two\nlines"), "invalid type"),
        ("/passes/0/measurements/0/backend", json!("avx2"), "listed twice"),
        ("/passes/0/name", json!("points_in_cone"), "listed twice"),
        ("/passes/0/hash", json!(""), "hexadecimal"),
        ("/passes", json!([]), "no measurements"),
    ] {
        let folder = Folder::with_pair(|b| *b.pointer_mut(field).unwrap() = value);
        folder.refuses("compare a.json b.json", cause);
    }
}
