//! Drawing a chart, on logarithmic axes.

use std::ops::Range;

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

/// Maps values to pixels.
struct Axis {
    values: Range<f64>,
    pixels: Range<f64>,
}

impl Axis {
    fn at(&self, value: f64) -> f64 {
        let share = (value / self.values.start).ln() / (self.values.end / self.values.start).ln();
        self.pixels.start + share * (self.pixels.end - self.pixels.start)
    }
}

/// Returns a file of its own.
pub fn standalone(chart: &Chart) -> String {
    draw(chart, &format!("<style>{STYLE}</style>"))
}

/// Returns an element for a page that has [`STYLE`].
pub fn inline(chart: &Chart) -> String {
    draw(chart, "")
}

/// The chart must have two sizes or more.
fn draw(chart: &Chart, style: &str) -> String {
    let (sizes, times) = (chart.sizes(), time_ticks(chart.points().map(|(_, time)| time)));
    let x = Axis { values: sizes[0] as f64..sizes[sizes.len() - 1] as f64, pixels: LEFT..RIGHT };
    let y = Axis { values: times[0]..times[times.len() - 1], pixels: BOTTOM..TOP };

    let lines: String = chart.lines.iter().map(|line| curve(line, &x, &y)).collect();
    let (legend, height) = legend(&chart.lines);
    let [title, subtitle] = [(&chart.title, 42), (&chart.subtitle, 58)]
        .map(|(words, columns)| text::html(&text::shorten(words, columns)));
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" class="chart" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" role="img" aria-label="{title}: cost against batch size">
{style}<rect class="paper" width="100%" height="100%" rx="10"/>
<text class="title" x="{MARGIN}" y="26">{title}</text><text x="{MARGIN}" y="43">{subtitle}</text>
<text x="{MARGIN}" y="{}">ns an entity</text><text class="end" x="{}" y="{}">entities in the batch</text>
{}{}{lines}{legend}</svg>
"#,
        TOP - 12.0,
        WIDTH - MARGIN,
        BOTTOM + 34.0,
        time_grid(&times, &y),
        size_grid(&sizes, &x),
    )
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

fn time_grid(times: &[f64], y: &Axis) -> String {
    let tick = |&time: &f64| {
        let (at, decimals) = (y.at(time), (-time.log10() - 0.01).ceil() as usize);
        format!(
            r#"<path class="grid" d="M{LEFT} {at:.1}H{RIGHT}"/><text class="end" x="{}" y="{at:.1}" dy="4">{time:.decimals$}</text>"#,
            LEFT - 8.0
        )
    };
    times.iter().map(tick).collect()
}

/// Marks the sizes that were measured, as far as their labels have room.
fn size_grid(sizes: &[u64], x: &Axis) -> String {
    let (mut grid, mut free_from) = (String::new(), 0.0);
    for &size in sizes {
        let (at, label) = (x.at(size as f64), brief(size));
        let half = LETTER * label.len() as f64 / 2.0 + 2.0;
        if at - half >= free_from {
            free_from = at + half;
            grid += &format!(
                r#"<path class="grid" d="M{at:.1} {TOP}V{BOTTOM}"/><text class="middle" x="{at:.1}" y="{}">{label}</text>"#,
                BOTTOM + 17.0
            );
        }
    }
    grid
}

fn brief(size: u64) -> String {
    match size {
        ..10_000 => text::grouped(size),
        10_000..999_500 => format!("{:.0}k", size as f64 / 1e3),
        _ => format!("{}M", (size as f64 / 1e5).round() / 10.0),
    }
}

fn curve(line: &Line, x: &Axis, y: &Axis) -> String {
    let (mut corners, mut dots) = (String::new(), String::new());
    for &(size, time) in &line.points {
        let (x, y) = (x.at(size as f64), y.at(time));
        let tip = format!("{}: {} ns at {}", line.name, text::figure(time), text::grouped(size));
        corners += &format!("{x:.1},{y:.1} ");
        dots += &format!(
            r#"<circle cx="{x:.1}" cy="{y:.1}" r="2.8"><title>{}</title></circle>"#,
            text::html(&tip)
        );
    }
    format!(r#"<g {}><polyline points="{corners}"/>{dots}</g>"#, pen(line))
}

fn pen(line: &Line) -> String {
    let class = if line.dashed { "line dashed" } else { "line" };
    format!(r#"class="{class}" color="{}""#, line.colour)
}

/// Sets the names in rows, and also returns the height of the whole chart.
fn legend(lines: &[Line]) -> (String, f64) {
    let (mut legend, mut x, mut y) = (String::new(), MARGIN, BOTTOM + 54.0);
    let has_pairs = lines.iter().filter(|line| line.dashed).count() > 1;
    for line in lines {
        let name = text::shorten(&text::plain(&line.name), 48);
        let width = 34.0 + LETTER * name.width() as f64;
        // A machine's two lines share a row.
        if x > MARGIN && (x + width > WIDTH || has_pairs && !line.dashed) {
            (x, y) = (MARGIN, y + LEGEND_ROW);
        }
        legend += &format!(
            r#"<g {}><path d="M{x:.1} {y}h18"/></g><text class="name" x="{:.1}" y="{y}" dy="4">{}</text>"#,
            pen(line),
            x + 24.0,
            text::html(&name)
        );
        x += width;
    }
    (legend, y + 20.0)
}

#[test]
fn ticks_enclose_the_times() {
    assert_eq!(time_ticks([3.0, 12.0].into_iter()), [2.0, 5.0, 10.0, 20.0]);
    assert_eq!(time_ticks([10.0, 10.0].into_iter()), [5.0, 10.0, 20.0]);
    assert_eq!(time_ticks([2.0, 900.0].into_iter()), [1.0, 10.0, 100.0, 1000.0]);
}
