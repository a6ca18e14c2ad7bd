//! What `cargo run` starts in a checkout.
//!
//! The `swathe` program compiles every pass, which takes minutes, and its first table needs only three.
//! So this prints that table from the same source, and builds the program only when it is given a command.

#[path = "../../cli/src/headline.rs"]
mod headline;
#[path = "../../catalogue/src/timing.rs"]
mod timing;

use std::env;
use std::io::{self, ErrorKind};
use std::process::{Command, ExitCode};

use timing::time_in_turns;

fn main() -> ExitCode {
    let status = if env::args_os().len() > 1 { run_the_program() } else { print_the_table() };
    ExitCode::from(status.unwrap_or_else(|error| {
        eprintln!("swathe: {error}");
        2
    }))
}

fn print_the_table() -> io::Result<u8> {
    let rows = headline::measure();
    match headline::write(&rows, "cargo run --release -- --help", &mut io::stdout()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error),
        _ => Ok(u8::from(!headline::all_match(&rows))),
    }
}

fn run_the_program() -> io::Result<u8> {
    let manifest = concat!(env!("CARGO_MANIFEST_DIR"), "/../cli/Cargo.toml");
    let status = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
        .args(["run", "--release", "--manifest-path", manifest, "--"])
        .args(env::args_os().skip(1))
        .status()
        .map_err(|error| io::Error::new(error.kind(), format!("cannot start cargo: {error}")))?;
    Ok(status.code().and_then(|code| code.try_into().ok()).unwrap_or(2))
}
