//! The `swathe` program: checks and times the passes on every backend of this CPU.

mod quick;

use std::io::{self, ErrorKind};
use std::process::ExitCode;

fn main() -> ExitCode {
    match quick::run(&mut io::stdout().lock()) {
        Ok(0) => ExitCode::SUCCESS,
        Ok(_) => ExitCode::FAILURE,
        Err(error) if error.kind() == ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("swathe: {error}");
            ExitCode::FAILURE
        }
    }
}
