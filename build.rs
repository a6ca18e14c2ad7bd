//! Records how the library is built, for `BuildInfo`. Nothing here looks at the host's CPU.

use std::env;
use std::process::Command;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    record("TARGET", env::var("TARGET").ok());
    record("OPT_LEVEL", env::var("OPT_LEVEL").ok());
    record("CPU_FEATURES", env::var("CARGO_CFG_TARGET_FEATURE").ok());
    record("COMPILER", compiler_version());
}

fn record(name: &str, value: Option<String>) {
    println!("cargo::rustc-env=SWATHE_{name}={}", value.unwrap_or_default().trim());
}

fn compiler_version() -> Option<String> {
    let output = Command::new(env::var_os("RUSTC")?).arg("--version").output().ok()?;
    String::from_utf8(output.stdout).ok()
}
