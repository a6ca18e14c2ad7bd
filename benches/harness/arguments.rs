//! What a benchmark is asked for: a backend, and the names of its parts or a file.

use std::path::Path;
use std::sync::OnceLock;

use clap::builder::PossibleValuesParser;
use clap::error::ErrorKind;
use clap::{Arg, ArgMatches, Command, arg};
use swathe::{Backend, Kernels};

static KERNELS: OnceLock<Kernels> = OnceLock::new();

/// Returns the kernels of the backend that was asked for, or else the best.
pub fn kernels() -> Kernels {
    KERNELS.get().copied().unwrap_or_else(Kernels::detect)
}

/// Reads `[BACKEND] [PART]...`, and returns the parts that are named, or all if none is.
pub fn parts<T: Copy>(all: &[(&'static str, T)]) -> Vec<(&'static str, T)> {
    parts_and_options(all, []).0
}

/// Like [`parts`], for a benchmark that has options of its own.
pub fn parts_and_options<T: Copy>(
    all: &[(&'static str, T)],
    options: impl IntoIterator<Item = Arg>,
) -> (Vec<(&'static str, T)>, ArgMatches) {
    let backends = Backend::ALL.iter().map(|backend| backend.name());
    let names = PossibleValuesParser::new(backends.chain(all.iter().map(|&(name, _)| name)));
    let words = arg!([WORD]... "A backend, and the parts to run").value_parser(names);
    let (words, matches) = parse(command().arg(words).args(options));
    let is_chosen = |name| words.is_empty() || words.iter().any(|word| word == name);
    (all.iter().copied().filter(|&(name, _)| is_chosen(name)).collect(), matches)
}

/// Reads `[BACKEND] [FILE]...`, and returns the files.
pub fn files() -> Vec<String> {
    let check = |word: &str| {
        let is_known = word.parse::<Backend>().is_ok() || Path::new(word).is_file();
        is_known.then(|| word.to_owned()).ok_or("it is neither a backend nor a file")
    };
    parse(command().arg(arg!([WORD]... "A backend, and files").value_parser(check))).0
}

/// Returns a command that accepts the flag which `cargo bench` adds.
pub fn command() -> Command {
    Command::new(env!("CARGO_CRATE_NAME")).arg(arg!(--bench).hide(true))
}

/// Takes the backend from the words, and returns the rest.
fn parse(mut command: Command) -> (Vec<String>, ArgMatches) {
    let mut matches = command.get_matches_mut();
    let mut others = Vec::new();
    for word in matches.remove_many::<String>("WORD").into_iter().flatten() {
        match word.parse().map(Kernels::with_backend) {
            Ok(Ok(kernels)) if KERNELS.set(kernels).is_ok() => {}
            Ok(Ok(_)) => command.error(ErrorKind::TooManyValues, "name only one backend").exit(),
            Ok(Err(absent)) => command.error(ErrorKind::InvalidValue, absent).exit(),
            Err(_) => others.push(word),
        }
    }
    (others, matches)
}
