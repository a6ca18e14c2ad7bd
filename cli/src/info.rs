//! `swathe info`: the CPU, its backends and the build.

use std::io::Write;

use anyhow::Result;

use crate::table::write_facts;
use crate::{Verdict, host};

pub fn run(out: &mut impl Write) -> Result<Verdict> {
    let build = host::build();
    writeln!(out, "Machine")?;
    write_facts(&host::machine().facts(), out)?;
    writeln!(out, "Build")?;
    write_facts(&build.facts(), out)?;
    for flaw in build.flaws() {
        writeln!(out, "Warning: this build {flaw}.")?;
    }
    Ok(Verdict::Passed)
}
