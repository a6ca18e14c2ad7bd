//! The passes and the containers that they work on.

// Programs borrow their inputs, so the tests do too.
#![allow(clippy::needless_borrows_for_generic_args)]

mod algebra;
mod allocation;
mod animation;
mod batch;
mod containers;
mod cross_check;
mod custom;
mod design;
mod draw;
mod fields;
mod flush_to_zero;
mod geometry;
mod interop;
mod known_answers;
mod mask;
mod misuse;
mod motion;
mod procedural;
mod scene;
mod spatial;
mod splitting;
mod stack;
mod strides;
mod support;
mod visibility;
