//! What a benchmark is asked for: a backend, and the names of its parts.

use swathe::{Backend, Kernels};

/// Returns the kernels of the backend that an argument names, or else the best.
pub fn kernels() -> Kernels {
    let named = std::env::args().find_map(|word| word.parse().ok());
    named
        .map_or(Ok(Kernels::detect()), Kernels::with_backend)
        .unwrap_or_else(|error| panic!("{error}"))
}

/// Returns the other arguments, without cargo's flags.
pub fn other_words() -> Vec<String> {
    let is_other = |word: &String| !word.starts_with("--") && word.parse::<Backend>().is_err();
    std::env::args().skip(1).filter(is_other).collect()
}
