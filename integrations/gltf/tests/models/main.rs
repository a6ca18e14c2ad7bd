//! Small files that are made here, whole and broken.

mod builder;
mod damaged;
mod reference;
mod valid;
