//! What the tests share.

use std::env;

use swathe::{Backend, Kernels};

/// Every backend that this CPU has.
pub fn all_kernels() -> impl Iterator<Item = Kernels> {
    Backend::available().map(|backend| Kernels::with_backend(backend).unwrap())
}

/// How many cases the cross-checks run.
#[derive(Clone, Copy, PartialEq)]
pub enum Cases {
    /// `SWATHE_CASES=few`, for an emulator.
    Few,
    Usual,
    /// `SWATHE_CASES=all`, which takes minutes.
    All,
}

pub fn cases() -> Cases {
    match env::var("SWATHE_CASES").as_deref() {
        Ok("few") => Cases::Few,
        Ok("all") => Cases::All,
        Ok(other) => panic!("SWATHE_CASES must be few or all, not {other:?}"),
        Err(_) => Cases::Usual,
    }
}
