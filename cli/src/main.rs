//! The `swathe` program: checks and times the passes on every backend of this CPU.

mod bench;
mod check;
mod compare;
mod headline;
mod host;
mod info;
mod output;
mod report;
mod select;
mod table;
mod text;

use std::io::Write;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};
use swathe_catalogue::time_in_turns;

/// Checks and times swathe's passes on this CPU, and compares machines.
///
/// With no command, it checks and times three passes on every backend.
#[derive(Parser)]
#[command(name = "swathe", version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Describe the CPU, its backends and this build
    Info,
    /// Check every pass on every backend against the scalar reference and the committed hashes
    Check(check::Options),
    /// Time the passes, and write a report
    Bench(bench::Options),
    /// Put reports side by side
    Compare(compare::Options),
}

/// What a command found, if it could do its work.
#[derive(Debug, PartialEq)]
enum Verdict {
    Passed,
    Failed,
}

impl Verdict {
    fn failed_if(failed: bool) -> Self {
        if failed { Self::Failed } else { Self::Passed }
    }
}

fn main() -> ExitCode {
    match run(Arguments::parse().command, &mut output::stdout()) {
        Ok(Verdict::Passed) => ExitCode::SUCCESS,
        Ok(Verdict::Failed) => ExitCode::FAILURE,
        Err(error) => {
            output::tell(&format!("{error:#}"));
            ExitCode::from(2)
        }
    }
}

fn run(command: Option<Command>, out: &mut impl Write) -> Result<Verdict> {
    let verdict = match command {
        None => print_headline(out),
        Some(Command::Info) => info::run(out),
        Some(Command::Check(options)) => check::run(&options, out),
        Some(Command::Bench(options)) => bench::run(&options, out),
        Some(Command::Compare(options)) => compare::run(&options, out),
    }?;
    out.flush()?;
    Ok(verdict)
}

fn print_headline(out: &mut impl Write) -> Result<Verdict> {
    let rows = headline::measure();
    headline::write(&rows, "swathe --help", out)?;
    Ok(Verdict::failed_if(!headline::all_match(&rows)))
}
