//! Writes `include/swathe.h` by cbindgen, and the C# bindings by csbindgen.
//!
//! Neither expands macros, so rustc does that first. Each then gets the library's public items, under
//! its own language's names. With `--check`, this fails if a file is not current, and writes nothing.

mod c;
mod csharp;
mod subjects;

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

fn main() -> Result<()> {
    let library = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let manifest = fs::read_to_string(library.join("../../Cargo.toml"))?;
    let version = manifest.lines().find_map(|line| line.strip_prefix("version = "));
    let version = version.context("the workspace has no version")?.trim_matches('"');

    let source = expand(&library.join("src/lib.rs"))?;
    let (subjects, scratch) = (subjects::of(&source), tempfile::tempdir()?);
    let files = [
        ("include/swathe.h", c::header(&source, &subjects, version, scratch.path())?),
        ("../csharp/Runtime/Native.g.cs", csharp::bindings(&subjects, scratch.path())?),
    ];
    for (name, text) in files {
        if env::args().any(|argument| argument == "--check") {
            let is_current = fs::read_to_string(library.join(name)).is_ok_and(|old| old == text);
            ensure!(is_current, "{name} is out of date: run this again without --check");
        } else {
            fs::write(library.join(name), text)?;
        }
    }
    Ok(())
}

/// All the macros that declare anything are the library's own, so this needs no dependency built.
/// rustc misses them and fails, but only after it has printed the expansion.
fn expand(root: &Path) -> Result<syn::File> {
    let output = Command::new("rustc")
        .env("RUSTC_BOOTSTRAP", "1")
        .args(["--edition=2024", "--crate-type=lib", "-Zunpretty=expanded"])
        .arg(root)
        .output()?;
    ensure!(!output.stdout.is_empty(), "{}", String::from_utf8_lossy(&output.stderr));
    syn::parse_file(&String::from_utf8(output.stdout)?).context("the expansion does not parse")
}
