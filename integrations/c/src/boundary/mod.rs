//! All that lies between a C caller and safe Rust.
//!
//! [`export!`] turns a function with Rust arguments into one with C's. Each pointer becomes a
//! [`Region`] of memory, and the regions are checked alone and against each other before any is used.

#[macro_use]
mod error;
#[macro_use]
mod export;
#[macro_use]
mod handle;
#[macro_use]
mod scratch;

mod arguments;
pub(crate) mod flags;
mod jobs;
mod region;

use std::panic::{AssertUnwindSafe, catch_unwind};

pub(crate) use arguments::{Bits, In, List, Out, Picks, index, slice, slice_mut, text, to_u32};
pub(crate) use error::{Error, Result, last_error};
pub(crate) use handle::{Choice, Handle, New, Unchecked, borrow};
pub(crate) use jobs::Jobs;
pub(crate) use region::{Access, Region, check, is_output};
pub(crate) use scratch::Scratch;

use crate::basics::Status;

/// Runs the body of the exported function `name`.
#[inline(always)]
pub(crate) fn call(name: &str, body: impl FnOnce() -> Result) -> Status {
    flags::with_default(|| match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => Status::Ok,
        Ok(Err(error)) => error.report(name),
        Err(panic) => Error::from_panic(panic).report(name),
    })
}
