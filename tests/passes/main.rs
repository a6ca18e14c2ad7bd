//! The passes and the containers that they work on.

// Programs borrow their inputs, so the tests do too.
#![allow(clippy::needless_borrows_for_generic_args)]

mod allocation;
mod batch;
mod containers;
mod cross_check;
mod custom;
mod design;
mod fields;
mod hierarchy;
mod interop;
mod known_answers;
mod known_numbers;
mod mask;
mod matrices;
mod misuse;
mod motion;
mod pack;
mod random;
mod shapes;
mod splitting;
mod stack;
mod support;
mod vectors;
mod visibility;
