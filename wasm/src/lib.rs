//! The catalogue's checks as a WebAssembly module, for `check.mjs` to run.

use std::ffi::{CString, c_char};

use swathe::{Backend, Kernels};
use swathe_catalogue::{Layout, Pass, Plan, passes};

/// Checks every pass on every backend of this build. Returns a C string, which is never freed, with
/// a line for each: the backend, the pass, and `ok` or what is wrong, separated by tabs.
// SAFETY: nothing else in the module has this name.
#[unsafe(no_mangle)]
pub extern "C" fn swathe_report() -> *const c_char {
    let mut report = String::new();
    for kernels in Backend::available().flat_map(Kernels::with_backend) {
        for pass in passes() {
            let verdict = check(pass, kernels).err().unwrap_or_else(|| "ok".to_owned());
            report += &format!("{}\t{}\t{verdict}\n", kernels.backend(), pass.name);
        }
    }
    CString::new(report).expect("the report is text").into_raw()
}

fn check(pass: &Pass, kernels: Kernels) -> Result<(), String> {
    // The hash is taken on columns, which need none of the shuffles that the other layouts do.
    for layout in Layout::ALL {
        for limited in [false, true] {
            let plan = Plan { hostile: true, offset: 1, limited, ..Plan::new(203, layout) };
            pass.trial(plan)
                .check(kernels)
                .map_err(|mismatch| format!("{mismatch}, in {plan:?}"))?;
        }
    }
    match pass.hash(kernels) {
        hash if hash == pass.committed_hash => Ok(()),
        hash => Err(format!("the hash is {hash:#018x}, not {:#018x}", pass.committed_hash)),
    }
}
