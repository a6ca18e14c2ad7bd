//! What `cargo run` starts in a checkout. It has cargo build no more than was asked for.
//!
//! The `swathe` program compiles every pass, which takes minutes, and its first table needs only three.
//! So that table has a build of its own, and the program is built only to run a command.

use std::env;
use std::process::{Command, ExitCode};

const TABLE: &[&str] =
    &["--profile=first-run", "--package=swathe-first-run", "--example=first_table"];
const PROGRAM: &[&str] = &["--release", "--package=swathe-cli"];

fn main() -> ExitCode {
    let arguments = env::args_os().skip(1);
    let status = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
        .args(["run", "--manifest-path", concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml")])
        .args(if arguments.len() == 0 { TABLE } else { PROGRAM })
        .arg("--")
        .args(arguments)
        .status()
        .inspect_err(|error| eprintln!("swathe: cannot start cargo: {error}"));
    let code = status.ok().and_then(|status| status.code()?.try_into().ok());
    ExitCode::from(code.unwrap_or(2))
}
