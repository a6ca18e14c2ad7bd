//! The `swathe` program's first table, from the same source, without the rest of the program.

#[path = "../../cli/src/headline.rs"]
mod headline;
#[path = "../../catalogue/src/timing.rs"]
mod timing;

use std::io::{self, ErrorKind};
use std::process::ExitCode;

use timing::time_in_turns;

fn main() -> ExitCode {
    let rows = headline::measure();
    match headline::write(&rows, "cargo run --release -- --help", &mut io::stdout()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            eprintln!("swathe: {error}");
            ExitCode::from(2)
        }
        _ if headline::all_match(&rows) => ExitCode::SUCCESS,
        _ => ExitCode::FAILURE,
    }
}
