//! The built program, run as a user would run it.

mod bench;
mod check;
mod compare;
mod reading;
mod support;
