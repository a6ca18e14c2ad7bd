use serde_json::{Value, json};

use crate::support::{Folder, assert_has, measurements};

const BOTH: &str = "compare a.json b.json";

fn set_all(report: &mut Value, field: &str, value: f64) {
    measurements(report).for_each(|measurement| measurement[field] = json!(value));
}

#[test]
fn the_mean_is_geometric() {
    let folder = Folder::with_pair(|b| {
        for each in measurements(b) {
            each["median_ns"] = json!(if each["size"] == 1024 { 16.0 } else { 1.0 });
        }
    });
    let text = folder.prints(BOTH);
    assert_has(&text, "transform_points columns avx2 1,024 1 2.00 16.0 8.00\n");
    assert_has(&text, "transform_points columns avx2 16,384 1 2.00 1.00 0.500\n");
    assert_has(&text, "\navx2 4 2.00 4.00 2.00\n");
    assert_has(&folder.prints(&format!("{BOTH} --markdown")), "| avx2 | 4 | 2.00 | 4.00 | 2.00 |");
}

#[test]
fn only_a_loss_beyond_the_limit_and_the_noise_fails() {
    let run = |median: f64, limit: &str, code| {
        let folder = Folder::with_pair(|b| set_all(b, "median_ns", median));
        folder.exits_with(code, &format!("{BOTH} --fail-if-slower {limit}"))
    };
    assert_has(&run(2.4, "19%", 1).1, "B takes 20.0% longer than A: transform_points on scalar");
    assert_eq!(run(2.4, "21", 0).1, "");
    assert_eq!(run(1.0, "0", 0).1, "");
    let (table, message) = run(2.06, "1", 0);
    assert_has(&table, "2.00 2.06 ~1.03");
    // A row's noise is 3.94%, and that of a mean of four rows is three quarters of it: 2.96%.
    assert_has(&table, "\navx2 4 2.00 2.06 1.03\n");
    assert_has(&run(2.058, "5", 0).0, "\navx2 4 2.00 2.06 ~1.03\n");
    assert_has(&message, "within the noise");
    Folder::with_pair(|_| ()).refuses("compare a.json --fail-if-slower 5", "needs two reports");
}

#[test]
fn different_bits_and_doubtful_runs_are_named() {
    let folder = Folder::with_pair(|b| {
        b["passes"][1]["hash"] = json!("0123456789abcdef");
        b["build"]["version"] = json!("9.0.0");
        b["build"]["opt_level"] = json!("1");
        b["build"]["cpu_features"] = json!(["avx2", "sse2"]);
        set_all(b, "spread_ns", 1.0);
    });
    let text = folder.prints(BOTH);
    assert_has(&text, "DIFFERENT BITS in 1 of 2 shared passes: points_in_cone.");
    assert_has(&text, "versions of swathe differ: A has 0.1.0, B has 9.0.0");
    assert_has(&text, "B's build has raised CPU features (avx2)");
    assert_has(&text, "B's build is not fully optimised");
    assert_has(&text, "B is a noisy run");
    assert!(!folder.prints("compare a.json a.json").contains("Warning"));
}

#[test]
fn x86_and_arm_compare_on_what_they_share() {
    let folder = Folder::with_pair(|b| {
        b["machine"]["backends"] = json!(["scalar", "neon"]);
        b["passes"][1]["name"] = json!("a_later_pass");
        for each in measurements(b).filter(|each| each["backend"] == "sse2") {
            (each["backend"], each["median_ns"]) = (json!("neon"), json!(3.0));
        }
        for pass in b["passes"].as_array_mut().unwrap() {
            pass["measurements"].as_array_mut().unwrap().retain(|each| each["backend"] != "avx2");
        }
    });
    let text = folder.prints(BOTH);
    assert_has(&text, "\nscalar 2 2.00 2.00 ~1.00\nwidest 2 2.00 3.00 1.50\n");
    assert_has(&text, "A has avx2, B has neon");
    assert_has(&text, "8 of A's 12 measurements");
    folder.refuses(&format!("{BOTH} --pass points_in_cone"), "nothing to compare");
    folder.refuses(&format!("{BOTH} --pass zzz"), "unknown pass `zzz`");
}

#[test]
fn labels_stay_text() {
    let label = "<b>&\"|*\n\u{1b}[2J";
    let folder = Folder::with_pair(|b| {
        for field in ["/label", "/machine/cpu", "/build/compiler", "/passes/0/name"] {
            *b.pointer_mut(field).unwrap() = json!(label);
        }
    });
    for reports in ["b.json", "b.json b.json", "a.json b.json"] {
        let plain = folder.prints(&format!("compare {reports} --html p.html --svg c.svg"));
        let markdown = folder.prints(&format!("compare {reports} --markdown"));
        let (page, chart) = (folder.read("p.html"), folder.read("c.svg"));
        assert_has(&plain, r#": <b>&"|*\n\u{1b}[2J"#);
        assert_has(&markdown, r#": \<b\>\&"\|\*\\n\\u{1b}\[2J"#);
        for markup in [&page, &chart] {
            assert_has(markup, "&lt;b&gt;&amp;&quot;");
            assert!(!markup.contains("<b>&\""));
        }
        assert!([plain, markdown, page, chart].iter().all(|text| !text.contains('\u{1b}')));
    }
}

#[test]
fn the_page_is_offline_and_the_chart_is_the_chosen_one() {
    let folder = Folder::with_pair(|_| ());
    folder.prints("compare a.json --pass points_in_cone --html p.html --svg c.svg");
    let (page, chart) = (folder.read("p.html"), folder.read("c.svg"));
    assert!(page.contains("<polyline"));
    assert!(["<script", "src=", "href=", "url(", "NaN"].iter().all(|part| !page.contains(part)));
    assert!(chart.starts_with("<svg xmlns=") && chart.contains(">points_in_cone<"));
    assert_eq!(chart.matches("<polyline").count(), 4, "three backends and memcpy");
    folder.refuses(&format!("{BOTH} --html ./b.json"), "it is one of the reports");
}

#[test]
fn the_page_and_the_chart_need_a_file_each() {
    let folder = Folder::with_pair(|_| ());
    folder.refuses(&format!("{BOTH} --html out --svg ./out"), "--html and --svg both name");
    folder.write("out", "kept");
    folder.refuses(&format!("{BOTH} --html out --svg out"), "--html and --svg both name");
    assert_eq!(folder.read("out"), "kept");
}

#[test]
fn a_gate_that_cannot_check_fails() {
    let gate =
        |reports: &str, filters: &str| format!("compare {reports} --fail-if-slower 20 {filters}");
    let folder = Folder::with_pair(|b| b["passes"][1]["name"] = json!("a_later_pass"));
    for reports in ["a.json b.json", "b.json a.json"] {
        let both = gate(reports, "--pass transform_points,points_in_cone");
        folder.refuses(&both, "cannot check points_in_cone");
        folder.prints(&gate(reports, "--pass transform_points"));
    }
    folder.refuses(&gate("a.json b.json", ""), "cannot check points_in_cone");

    let folder = Folder::with_pair(|b| {
        b["passes"][1]["measurements"]
            .as_array_mut()
            .unwrap()
            .retain(|each| each["backend"] != "avx2");
    });
    folder.prints(&gate("a.json b.json", ""));
    for (filters, cause) in [
        ("--backend sse2,avx2", "cannot check points_in_cone on avx2"),
        ("--backend sse2,neon", "cannot check neon"),
        ("--layout columns,fields", "cannot check fields"),
    ] {
        folder.refuses(&gate("a.json b.json", filters), cause);
    }
}

#[test]
fn whole_frames_come_first_if_every_report_has_them() {
    let folder = Folder::with_pair(|b| {
        b["passes"][0]["name"] = json!("frame/world");
        set_all(b, "median_ns", 3.0);
    });
    assert!(folder.prints(BOTH).starts_with("Median nanoseconds"));
    for (flag, line) in
        [("", "\navx2 2 3.00 3.00 ~1.00\n\nMedian"), ("--markdown", "| avx2 | 2 | 3.00 |")]
    {
        let text = folder.prints(&format!("compare b.json b.json {flag}"));
        assert!(text.trim_start_matches("## ").starts_with("Whole frames"), "{text}");
        assert_has(&text, line);
    }
}
