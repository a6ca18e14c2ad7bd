//! What stands between a public method and its formula: lengths, threads, staging, layouts and
//! dispatch. `docs/architecture.md` follows one call through it.

/// Calls a macro for each size of tuple.
macro_rules! for_tuples {
    ($each:ident) => {
        $each!(A 0, B 1);
        $each!(A 0, B 1, C 2);
        $each!(A 0, B 1, C 2, D 3);
        $each!(A 0, B 1, C 2, D 3, E 4);
        $each!(A 0, B 1, C 2, D 3, E 4, F 5);
    };
}

mod argument;
mod blocks;
mod compiled;
mod cursor;
mod dispatched;
mod fold;
mod formula;
mod groups;
mod layouts;
mod loops;
mod operand;
mod parts;
mod passes;

pub(crate) use argument::{Argument, Bits, Current, Index, Indices, Read, Reading, Write, Writing};
pub(crate) use blocks::{Block, Room, Staging, in_blocks};
pub(crate) use compiled::{compiled, sealed};
pub(crate) use cursor::{Reader, Writer};
pub(crate) use dispatched::dispatched;
pub(crate) use fold::Fold;
pub(crate) use formula::Formula;
pub(crate) use groups::affordable;
pub(crate) use layouts::{AllColumns, AllNumbers, AllRows, Layouts, Mixed, Strides, Tail, Whole};
pub(crate) use loops::{Cost, Loop, checked_len};
pub use operand::{Operand, Packet};
pub(crate) use passes::{pass, passes};
