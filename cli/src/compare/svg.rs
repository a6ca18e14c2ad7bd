//! Drawing a chart, on logarithmic axes.

use std::ops::Range;

use maud::{Markup, html};
use unicode_width::UnicodeWidthStr;

use super::chart::{Chart, Line};
use crate::text;

const WIDTH: f64 = 420.0;
const MARGIN: f64 = 16.0;
/// The plot's edges. The legend goes below it.
const LEFT: f64 = 52.0;
const RIGHT: f64 = WIDTH - 26.0;
const TOP: f64 = 76.0;
const BOTTOM: f64 = 256.0;
/// A generous width for one column of text.
const LETTER: f64 = 6.8;
const LEGEND_ROW: f64 = 19.0;
pub const STYLE: &str = include_str!("chart.css");

/// Maps values to pixels, to the nearest tenth.
struct Axis {
    values: Range<f64>,
    pixels: Range<f64>,
}

impl Axis {
    fn at(&self, value: f64) -> f64 {
        let share = (value / self.values.start).ln() / (self.values.end / self.values.start).ln();
        tenths(self.pixels.start + share * (self.pixels.end - self.pixels.start))
    }
}

fn tenths(pixels: f64) -> f64 {
    (pixels * 10.0).round() / 10.0
}

/// Returns a file of its own.
pub fn standalone(chart: &Chart) -> String {
    text::document(draw(chart, text::style(STYLE)))
}

/// Returns an element for a page that has [`STYLE`].
pub fn inline(chart: &Chart) -> Markup {
    draw(chart, html! {})
}

/// The chart must have two sizes or more.
fn draw(chart: &Chart, style: Markup) -> Markup {
    let (sizes, times) = (chart.sizes(), time_ticks(chart.points().map(|(_, time)| time)));
    let x = Axis { values: sizes[0] as f64..sizes[sizes.len() - 1] as f64, pixels: LEFT..RIGHT };
    let y = Axis { values: times[0]..times[times.len() - 1], pixels: BOTTOM..TOP };
    let (legend, height) = legend(&chart.lines);
    let title = text::shorten(&chart.title, 42);
    html! {
        svg xmlns="http://www.w3.org/2000/svg" class="chart" width=(WIDTH) height=(height)
            viewBox={ "0 0 " (WIDTH) " " (height) }
            role="img" aria-label={ (title) ": cost against batch size" }
        {
            (style)
            rect.paper width="100%" height="100%" rx="10" {}
            text.title x=(MARGIN) y="26" { (title) }
            text x=(MARGIN) y="43" { (text::shorten(&chart.subtitle, 58)) }
            text x=(MARGIN) y=(TOP - 12.0) { "ns an entity" }
            text.end x=(WIDTH - MARGIN) y=(BOTTOM + 34.0) { "entities in the batch" }
            @for &time in &times { (time_mark(time, y.at(time))) }
            @for (label, at) in size_labels(&sizes, &x) {
                path.grid d={ "M" (at) " " (TOP) "V" (BOTTOM) } {}
                text.middle x=(at) y=(BOTTOM + 17.0) { (label) }
            }
            @for line in &chart.lines { (curve(line, &x, &y)) }
            (legend)
        }
    }
}

/// Returns round values that enclose `times`: 1, 2, 5, 10 and so on, or fewer over a wide range.
fn time_ticks(times: impl Iterator<Item = f64>) -> Vec<f64> {
    let (low, high) =
        times.fold((f64::MAX, 0.0_f64), |(low, high), time| (low.min(time), high.max(time)));
    // The room also keeps the two ends apart when all the times are equal.
    let (low, high) = (low / 1.02, high * 1.02);
    let steps: &[f64] = if high / low > 300.0 { &[1.0] } else { &[1.0, 2.0, 5.0] };
    let decades = low.log10().floor() as i32 - 1..=high.log10().ceil() as i32 + 1;
    let ticks: Vec<f64> = decades
        .flat_map(|decade| steps.iter().map(move |step| step * 10_f64.powi(decade)))
        .collect();
    ticks[ticks.partition_point(|&tick| tick <= low) - 1
        ..=ticks.partition_point(|&tick| tick < high)]
        .to_vec()
}

fn time_mark(time: f64, at: f64) -> Markup {
    let decimals = (-time.log10() - 0.01).ceil() as usize;
    html! {
        path.grid d={ "M" (LEFT) " " (at) "H" (RIGHT) } {}
        text.end x=(LEFT - 8.0) y=(at) dy="4" { (format!("{time:.decimals$}")) }
    }
}

/// Names and places the sizes that were measured, as far as their labels have room.
fn size_labels(sizes: &[u64], x: &Axis) -> Vec<(String, f64)> {
    let (mut labels, mut free_from) = (Vec::new(), 0.0);
    for &size in sizes {
        let (at, label) = (x.at(size as f64), brief(size));
        let half = LETTER * label.len() as f64 / 2.0 + 2.0;
        if at - half >= free_from {
            free_from = at + half;
            labels.push((label, at));
        }
    }
    labels
}

fn brief(size: u64) -> String {
    match size {
        ..10_000 => text::grouped(size),
        10_000..999_500 => format!("{:.0}k", size as f64 / 1e3),
        _ => format!("{}M", (size as f64 / 1e5).round() / 10.0),
    }
}

fn curve(line: &Line, x: &Axis, y: &Axis) -> Markup {
    let points = &line.points;
    html! {
        g.line.dashed[line.dashed] color=(line.colour) {
            polyline points={ @for &(size, time) in points { (x.at(size as f64)) "," (y.at(time)) " " } } {}
            @for &(size, time) in points {
                circle cx=(x.at(size as f64)) cy=(y.at(time)) r="2.8" {
                    title { (line.name) ": " (text::figure(time)) " ns at " (text::grouped(size)) }
                }
            }
        }
    }
}

/// Sets the names in rows, and also returns the height of the whole chart.
fn legend(lines: &[Line]) -> (Markup, f64) {
    let (mut entries, mut x, mut y) = (Vec::new(), MARGIN, BOTTOM + 54.0);
    let has_pairs = lines.iter().filter(|line| line.dashed).count() > 1;
    for line in lines {
        let name = text::shorten(&text::plain(&line.name), 48);
        let width = 34.0 + LETTER * name.width() as f64;
        // A machine's two lines share a row.
        if x > MARGIN && (x + width > WIDTH || has_pairs && !line.dashed) {
            (x, y) = (MARGIN, y + LEGEND_ROW);
        }
        entries.push(html! {
            g.line.dashed[line.dashed] color=(line.colour) { path d={ "M" (x) " " (y) "h18" } {} }
            text.name x=(tenths(x + 24.0)) y=(y) dy="4" { (name) }
        });
        x = tenths(x + width);
    }
    (html! { @for entry in entries { (entry) } }, y + 20.0)
}

#[test]
fn ticks_enclose_the_times() {
    assert_eq!(time_ticks([3.0, 12.0].into_iter()), [2.0, 5.0, 10.0, 20.0]);
    assert_eq!(time_ticks([10.0, 10.0].into_iter()), [5.0, 10.0, 20.0]);
    assert_eq!(time_ticks([2.0, 900.0].into_iter()), [1.0, 10.0, 100.0, 1000.0]);
}
