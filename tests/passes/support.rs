//! What the tests share.

use std::env;

use swathe::{Backend, Kernels};

/// Every backend that this CPU has.
pub fn all_kernels() -> impl Iterator<Item = Kernels> {
    Backend::available().map(|backend| Kernels::with_backend(backend).unwrap())
}

/// Whether `SWATHE_FEWER_CASES` is set, as it is under an emulator.
pub fn fewer_cases() -> bool {
    env::var_os("SWATHE_FEWER_CASES").is_some()
}
