//! Every pass beside the best of its peers, as Markdown tables.
//!
//! `cargo bench --bench ratios -- [PASS]... [SIZE]... [--layout NAME]...`
//!
//! With no pass and no size, it prints the whole of `docs/passes.md`.

mod harness;
mod race;

use std::iter::once;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ArgAction, arg};
use race::{HEADLINE, Race, STANDARD_SIZE, Team};
use swathe::{Backend, BuildInfo};
use swathe_catalogue::{Layout, Pass, find, passes};

/// A vector's worth, the level-2 cache, and main memory.
const SIZES: [(usize, &str); 3] = [(16, "16"), (STANDARD_SIZE, "16,384"), (4_000_000, "4 million")];

/// What the page says before its tables.
const INTRODUCTION: &str = "\
# The speed of each pass

`cargo bench --bench ratios > docs/passes.md` writes this whole page. [Performance](performance.md#method) gives the CPU and the
method, and [explains the losses](performance.md#where-swathe-loses).

Times are in nanoseconds an entity. A speed-up is the time of the fastest peer divided by swathe's, and a loss is in bold. The peers
are loops on glam, ultraviolet, std, `fastnoise-lite` and `rand`'s `SmallRng`, which are in `benches/race/peers/`. swathe runs on
batches unless a heading names another layout, and the column `ns` is its time on the widest backend.

The passes have the names that `swathe bench` uses. After a slash comes the type of value, the number of views, or `each` if every
entity has its own parameter.
";

/// A column of speed-ups.
type Way = (Backend, Layout);

#[derive(Clone)]
enum Word {
    Size(usize),
    Passes(Vec<&'static Pass>),
}

/// Every loop of a race, with its nanoseconds an entity.
struct Times(Vec<(Team, String, f64)>);

fn main() {
    let layout = PossibleValuesParser::new(Layout::PER_ENTITY.map(Layout::name)).map(|name| {
        Layout::PER_ENTITY.into_iter().find(|it| it.name() == name).expect("clap checked it")
    });
    let mut matches = harness::arguments::command()
        .arg(
            arg!([WORD]... "A size, the start of passes' names, or a whole name and then $")
                .value_parser(word),
        )
        .arg(
            arg!(--layout <NAME> "A layout to time beside columns")
                .action(ArgAction::Append)
                .default_value("slices")
                .value_parser(layout),
        )
        .get_matches();
    let ways = ways(matches.remove_many("layout").into_iter().flatten());
    let (mut chosen, mut sizes) = (Vec::new(), Vec::new());
    for word in matches.remove_many("WORD").into_iter().flatten() {
        match word {
            Word::Size(size) => sizes.push(size),
            Word::Passes(passes) => chosen.extend(passes),
        }
    }

    let is_whole_page = sizes.is_empty() && chosen.is_empty();
    if is_whole_page {
        println!("{INTRODUCTION}");
    }
    let BuildInfo { compiler, target, cpu_features, .. } = BuildInfo::CURRENT;
    println!("Built by {compiler} for {target}, with the CPU features {cpu_features}.");
    if is_whole_page {
        by_size(&ways);
    }
    if sizes.is_empty() {
        sizes.push(STANDARD_SIZE);
    }
    for len in sizes {
        println!("\n## At {len} entities");
        if chosen.is_empty() { all_passes(len, &ways) } else { _ = table(&chosen, len, &ways) }
    }
}

fn word(text: &str) -> Result<Word, &'static str> {
    let is_named = |pass: &&Pass| format!("{}$", pass.name).starts_with(text);
    match (text.parse(), Vec::from_iter(passes().filter(is_named))) {
        // ultraviolet's loops take whole packets.
        (Ok(size @ 1..), _) if size % 8 == 0 => Ok(Word::Size(size)),
        (Ok(_), _) => Err("a size must be a positive multiple of 8"),
        (_, named) if named.is_empty() => Err("no pass's name starts so"),
        (_, named) => Ok(Word::Passes(named)),
    }
}

/// Columns on every vector backend from wide to narrow, and other layouts on the two widest.
fn ways(layouts: impl Iterator<Item = Layout>) -> Vec<Way> {
    let mut backends: Vec<Backend> = Backend::available().collect();
    backends.reverse();
    backends.truncate(backends.len().max(2) - 1);
    let on = |count, layout| backends.iter().take(count).map(move |&backend| (backend, layout));
    let others = layouts.filter(|&layout| layout != Layout::Columns).flat_map(|it| on(2, it));
    on(usize::MAX, Layout::Columns).chain(others).collect()
}

fn by_size(ways: &[Way]) {
    const OTHERS: [&str; 4] = ["glam Vec3", "glam Vec3A", "ultraviolet", "memcpy"];
    let ways = Vec::from_iter(ways.iter().copied().filter(|way| way.1 == Layout::Columns));
    println!("\n## By size\n");
    let titles = ways.iter().map(title).chain(OTHERS.map(peer_title));
    header(["pass", "entities"].map(String::from).into_iter().chain(titles).collect());
    for pass in HEADLINE.map(|name| find(name).expect("it is in the catalogue")) {
        for (len, size) in SIZES {
            let times = Times::of(pass, len, &ways);
            let ours = ways.iter().map(|&way| figure(times.ours(way)));
            let others = OTHERS.map(|name| times.named(name).map(figure).unwrap_or_default());
            row([format!("`{}`", pass.name), size.into()].into_iter().chain(ours).chain(others));
        }
    }
}

fn all_passes(len: usize, ways: &[Way]) {
    let mut speed_ups = Vec::new();
    for (subject, passes) in race::subjects() {
        println!("\n### {subject}");
        speed_ups.extend(table(&passes, len, ways));
    }
    println!("\n### All {} passes that have a peer\n", speed_ups.len());
    header(once(String::new()).chain(ways.iter().map(title)).collect());
    let summary = |name: &str, cell: fn(Vec<f64>) -> String| {
        let column = |index| cell(speed_ups.iter().map(|row: &Vec<f64>| row[index]).collect());
        row(once(name.to_owned()).chain((0..ways.len()).map(column)));
    };
    summary("median", |all| speed_up(harness::median(all)));
    summary("passes under 0.95x", |all| all.iter().filter(|&&it| it < 0.95).count().to_string());
}

/// Prints a row for each pass, and returns the speed-ups of those that have a peer.
fn table(passes: &[&Pass], len: usize, ways: &[Way]) -> Vec<Vec<f64>> {
    println!();
    let titles = ["pass", "ns", "best peer", "its ns"].map(String::from);
    header(titles.into_iter().chain(ways.iter().map(title)).collect());
    let mut all = Vec::new();
    for pass in passes {
        let times = Times::of(pass, len, ways);
        let ours = ways.iter().map(|&way| times.ours(way));
        let mut cells = vec![format!("`{}`", pass.name), figure(times.ours(ways[0]))];
        if let Some((peer, time)) = times.best_peer() {
            let speed_ups: Vec<f64> = ours.map(|ours| time / ours).collect();
            cells.extend([peer_title(peer), figure(time)]);
            cells.extend(speed_ups.iter().copied().map(speed_up));
            all.push(speed_ups);
        } else {
            cells.extend(["none".to_owned(), String::new()]);
            cells.extend(ours.map(|time| figure(time) + " ns"));
        }
        row(cells);
    }
    all
}

impl Times {
    fn of(pass: &Pass, len: usize, ways: &[Way]) -> Self {
        let mut runners = Race::new(pass, len, ways).runners;
        let times = harness::best_times(runners.len(), |index| (runners[index].run)());
        let entries = runners.into_iter().zip(times);
        Self(entries.map(|(runner, time)| (runner.team, runner.name, time / len as f64)).collect())
    }

    fn ours(&self, (backend, layout): Way) -> f64 {
        self.0.iter().find(|entry| entry.0 == Team::Swathe(backend, layout)).expect("it ran").2
    }

    fn named(&self, name: &str) -> Option<f64> {
        self.0.iter().find(|entry| entry.1 == name).map(|entry| entry.2)
    }

    fn best_peer(&self) -> Option<(&str, f64)> {
        let peers = self.0.iter().filter(|entry| entry.0 == Team::Peer);
        peers.map(|(_, name, time)| (&name[..], *time)).min_by(|a, b| a.1.total_cmp(&b.1))
    }
}

fn title(&(backend, layout): &Way) -> String {
    let backend = backend.name().to_uppercase().replace("512", "-512");
    if layout == Layout::Columns { backend } else { format!("{backend}, {}", layout.name()) }
}

fn peer_title(name: &str) -> String {
    name.strip_prefix("glam ").map_or(name.to_owned(), |kind| format!("glam `{kind}`"))
}

fn figure(nanoseconds: f64) -> String {
    format!("{nanoseconds:.*}", if nanoseconds < 9.995 { 2 } else { 1 })
}

/// A loss is in bold.
fn speed_up(ratio: f64) -> String {
    if ratio < 0.95 { format!("**{ratio:.2}x**") } else { format!("{ratio:.1}x") }
}

fn header(titles: Vec<String>) {
    let rule = "|---".repeat(titles.len());
    row(titles);
    println!("{rule}|");
}

fn row(cells: impl IntoIterator<Item = String>) {
    println!("| {} |", Vec::from_iter(cells).join(" | "));
}
