//! Numbers for people to read, and foreign text made safe for each kind of output.

use maud::{Markup, PreEscaped, html};
use thousands::Separable;
use unicode_width::UnicodeWidthChar;

/// Spells out the characters that would steer a terminal, break a line or reorder what follows.
pub fn plain(text: &str) -> String {
    let mut safe = String::new();
    for c in text.chars() {
        if c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe
}

/// Finishes a page or a picture. maud has escaped its text, but for the control characters.
pub fn document(markup: Markup) -> String {
    // XML has no way to write these two.
    plain(&markup.into_string()).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}") + "\n"
}

/// Returns a style sheet on one line, since [`document`] spells out line breaks.
pub fn style(sheet: &'static str) -> Markup {
    html! { style { @for line in sheet.lines() { (PreEscaped(line)) " " } } }
}

/// Escapes text for the middle of a line or a table cell of Markdown.
pub fn markdown(text: &str) -> String {
    let mut safe = String::new();
    for c in plain(text).chars() {
        if "\\`*_[]<>|&~#!$@".contains(c) {
            safe.push('\\');
        }
        safe.push(c);
    }
    // Bare addresses would become links.
    safe.replace("://", "\\://").replace("www.", "www\\.")
}

/// Cuts `text` to about `columns` columns, ending it with an ellipsis if anything is lost.
pub fn shorten(text: &str, columns: usize) -> String {
    let mut used = 0;
    let end = text.find(|c: char| {
        used += c.width().unwrap_or(1);
        used > columns
    });
    end.map_or_else(|| text.to_owned(), |end| format!("{}…", &text[..end]))
}

/// Writes three significant digits, or the whole part where that has more.
pub fn figure(value: f64) -> String {
    let decimals = [99.95, 9.995, 0.9995, 0.0].iter().position(|&least| value >= least);
    format!("{value:.*}", decimals.unwrap_or(0))
}

/// Writes `16384` as `16,384`.
pub fn grouped(number: u64) -> String {
    number.separate_with_commas()
}

/// Writes a size in the largest binary unit that it fills.
pub fn bytes(bytes: f64) -> String {
    humansize::format_size_i(bytes, humansize::BINARY.decimal_places(1))
}

/// Writes `1 pass` or `2 passes`.
pub fn count(number: usize, noun: &str) -> String {
    let ending = match number {
        1 => "",
        _ if noun.ends_with('s') => "es",
        _ => "s",
    };
    format!("{} {noun}{ending}", grouped(number as u64))
}

/// Lists the first few of `names`, and counts the rest.
pub fn some_of(names: &[&str]) -> String {
    match names.split_at_checked(6) {
        Some((shown, rest @ [_, ..])) => format!("{} and {} more", shown.join(", "), rest.len()),
        _ => names.join(", "),
    }
}

#[test]
fn numbers_read_well() {
    assert_eq!([0.1234, 0.99996, 12.34, 1234.6].map(figure), ["0.123", "1.00", "12.3", "1235"]);
    assert_eq!([0, 999, 1000, 4_000_016].map(grouped), ["0", "999", "1,000", "4,000,016"]);
    assert_eq!([0.0, 32_768.0, 1_310_720.0].map(bytes), ["0 B", "32 KiB", "1.2 MiB"]);
    assert_eq!([count(1, "pass"), count(2, "pass")], ["1 pass", "2 passes"]);
}

#[test]
fn text_is_cut_between_characters() {
    assert_eq!(shorten("日本語の名前", 5), "日本…");
    assert_eq!(shorten("short", 5), "short");
}
