//! What a reader must know before trusting the ratios.

use std::collections::{HashMap, HashSet};

use super::comparison::{Comparison, Entrant, Row, WIDEST, distinct};
use crate::report::Build;
use crate::text;

#[derive(Clone, Copy)]
pub enum Tone {
    Good,
    Note,
    Warning,
    Bad,
}

pub type Finding = (Tone, String);

pub fn findings(comparison: &Comparison) -> Vec<Finding> {
    let entrants = comparison.entrants;
    let warnings = build_differences(entrants).chain(entrants.iter().flat_map(doubts));
    let notes = widest(comparison).into_iter().chain(left_out(comparison));
    bits(entrants)
        .into_iter()
        .chain(warnings.map(|warning| (Tone::Warning, format!("Warning: {warning}."))))
        .chain(notes.map(|note| (Tone::Note, note)))
        .collect()
}

/// Compares the hashes of every pass that two reports or more have, timed alike or not.
fn bits(entrants: &[Entrant]) -> Option<Finding> {
    let passes = || entrants.iter().flat_map(|entrant| &entrant.report.passes);
    let mut hashes: HashMap<&str, Vec<&str>> = HashMap::new();
    passes().for_each(|pass| hashes.entry(&pass.name).or_default().push(&pass.hash));

    let mut shared = distinct(passes().map(|pass| pass.name.as_str()));
    shared.retain(|name| hashes[name].len() > 1);
    let differs = |hashes: &[&str]| hashes.iter().any(|hash| !hash.eq_ignore_ascii_case(hashes[0]));
    let differing: Vec<&str> =
        shared.iter().copied().filter(|name| differs(&hashes[name])).collect();

    let total = text::count(shared.len(), "shared pass");
    match differing.len() {
        _ if shared.is_empty() => None,
        0 => Some((Tone::Good, format!("Same bits: the result hashes agree in {total}."))),
        count => Some((
            Tone::Bad,
            format!("DIFFERENT BITS in {count} of {total}: {}.", text::some_of(&differing)),
        )),
    }
}

fn build_differences(entrants: &[Entrant]) -> impl Iterator<Item = String> {
    type Aspect = (&'static str, fn(&Build) -> &str);
    const ASPECTS: [Aspect; 3] = [
        ("versions of swathe", |build| &build.version),
        ("compilers", |build| &build.compiler),
        ("targets", |build| &build.target),
    ];
    ASPECTS.into_iter().filter_map(|(aspect, of)| {
        let first = of(&entrants[0].report.build);
        let differ = entrants.iter().any(|entrant| of(&entrant.report.build) != first);
        differ.then(|| {
            format!("the {aspect} differ: {}", each(entrants, |each| of(&each.report.build)))
        })
    })
}

fn doubts(entrant: &Entrant) -> impl Iterator<Item = String> {
    let Entrant { letter, report, .. } = entrant;
    let flaws =
        report.build.flaws().into_iter().map(move |flaw| format!("{letter}'s build {flaw}"));
    flaws.chain(report.noise().map(|noise| format!("{letter} is a noisy run: {noise}")))
}

fn widest(comparison: &Comparison) -> Option<String> {
    comparison.backends().contains(&WIDEST).then(|| {
        let backends = each(comparison.entrants, Entrant::widest);
        format!("The {WIDEST} backend is the one that a game gets: {backends}.")
    })
}

fn left_out(comparison: &Comparison) -> impl Iterator<Item = String> {
    comparison.entrants.iter().enumerate().filter_map(|(index, entrant)| {
        let key = |row: &Row| std::ptr::from_ref(row.cells[index]);
        let used: HashSet<_> = comparison.rows.iter().map(key).collect();
        let total = entrant.report.measurements().count();
        (used.len() < total).then(|| {
            let (count, letter) = (total - used.len(), entrant.letter);
            format!("Left out, since another report lacks them: {count} of {letter}'s {total} measurements.")
        })
    })
}

/// Lists what each report has, as in `A has avx2, B has neon`.
fn each<'a>(entrants: &'a [Entrant], of: impl Fn(&'a Entrant) -> &'a str) -> String {
    let parts = entrants.iter().map(|entrant| format!("{} has {}", entrant.letter, of(entrant)));
    parts.collect::<Vec<_>>().join(", ")
}
