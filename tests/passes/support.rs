//! What the tests share.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::{env, thread};

use swathe::{Backend, Kernels, Threads};

/// Every backend that this CPU has.
pub fn all_kernels() -> impl Iterator<Item = Kernels> {
    Backend::available().map(|backend| Kernels::with_backend(backend).unwrap())
}

/// A host that starts this many threads for each call. Unlike `Kernels::parallel`, it needs no feature.
pub struct Spawn(pub usize);

impl Threads for Spawn {
    fn count(&self) -> usize {
        self.0
    }

    fn run(&self, count: usize, job: &(dyn Fn() + Sync)) {
        assert!((1..=self.0).contains(&count), "asked for {count} of {} threads", self.0);
        thread::scope(|scope| (0..count).for_each(|_| _ = scope.spawn(job)));
    }
}

/// Returns the message that `call` panics with.
pub fn panic_of(call: impl FnOnce()) -> String {
    *catch_unwind(AssertUnwindSafe(call)).unwrap_err().downcast().unwrap()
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
