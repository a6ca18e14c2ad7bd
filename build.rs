//! Records how the library is built, and decides where its loops are compiled. Nothing here looks at the host's CPU.

use std::env;
use std::process::Command;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    record("TARGET", env::var("TARGET").ok());
    record("OPT_LEVEL", env::var("OPT_LEVEL").ok());
    record("CPU_FEATURES", env::var("CARGO_CFG_TARGET_FEATURE").ok());
    record("COMPILER", compiler_version());

    // A debug profile that optimises this crate is a game that wants fast passes while its own code
    // stays unoptimised. They must then be compiled here: see `src/engine/compiled.rs`.
    println!("cargo::rustc-check-cfg=cfg(precompiled)");
    let is = |name: &str, value: &str| env::var(name).is_ok_and(|actual| actual == value);
    if is("PROFILE", "debug") && !is("OPT_LEVEL", "0") {
        println!("cargo::rustc-cfg=precompiled");
    }
    println!("cargo::rustc-check-cfg=cfg(unoptimised)");
    if is("PROFILE", "debug") && is("OPT_LEVEL", "0") {
        println!("cargo::rustc-cfg=unoptimised");
    }
}

fn record(name: &str, value: Option<String>) {
    println!("cargo::rustc-env=SWATHE_{name}={}", value.unwrap_or_default().trim());
}

fn compiler_version() -> Option<String> {
    let output = Command::new(env::var_os("RUSTC")?).arg("--version").output().ok()?;
    String::from_utf8(output.stdout).ok()
}
