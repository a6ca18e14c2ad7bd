//! The arguments of a pass, as the engine sees them.
//!
//! An argument is named by a type: `Vec3` for one `Vec3` an entity, `bool` for a mask, a tuple for
//! several at once. [`Argument`] is how the engine divides and stages it. [`Read`] and [`Write`] are
//! how a loop then moves its values.

mod bits;
mod implied;
mod tuple;
mod values;

pub(crate) use bits::Bits;
pub(crate) use implied::{Current, Index, Indices};
use swathe_simd::Lanes;

use super::{Block, Operand, Packet, Room};
use crate::engine::Layouts;
use crate::threads::MaybeSend;

/// The role of an input.
#[derive(Debug)]
pub enum Reading {}
/// The role of an output.
#[derive(Debug)]
pub enum Writing {}

/// An input or an output, by its `Role`.
pub trait Argument<Role>: 'static {
    /// What the caller gave.
    type View<'a>: MaybeSend;
    /// What a loop holds of a direct view.
    type Cursor<'a>;

    /// The most room that staging one entity takes.
    const FLOATS: usize = 0;
    /// Whether columns and rows of it differ, as they do unless it is one number.
    const HAS_LAYOUTS: bool = false;
    /// Whether its cursor on rows can [`skip`](Self::skip) to any entity.
    const CAN_SKIP: bool = false;

    /// Returns the number of entities, unless it fits any.
    #[inline(always)]
    fn len(_: &Self::View<'_>) -> Option<usize> {
        None
    }

    /// Returns a length that is not `len`, if some part of the view has one.
    #[inline(always)]
    fn other_len(view: &Self::View<'_>, len: usize) -> Option<usize> {
        Self::len(view).filter(|&own| own != len)
    }

    /// Returns whether a loop can do without staging.
    #[inline(always)]
    fn is_direct(_: &Self::View<'_>) -> bool {
        true
    }

    /// Returns whether a loop for `S` can use a direct view.
    #[inline(always)]
    fn suits<S: Layouts>(_: &Self::View<'_>) -> bool {
        true
    }

    /// Returns which of the `word`th 64 entities the pass is to visit.
    #[inline(always)]
    fn chosen(_: &Self::View<'_>, _word: usize) -> u64 {
        u64::MAX
    }

    /// Returns the same view, for a shorter time.
    fn reborrow<'a>(view: &'a mut Self::View<'_>) -> Self::View<'a>;
    /// Cuts off the first `count` entities: a multiple of 64, or all of them.
    fn take_front<'a>(view: &mut Self::View<'a>, count: usize) -> Self::View<'a>;
    /// Returns a direct view of a block, which is a copy in `room` if it must be.
    fn stage<'a>(
        view: &'a mut Self::View<'_>,
        block: &'a Block<'a>,
        room: &mut Room<'a>,
    ) -> Self::View<'a>;
    /// Writes back an output's copy.
    fn unstage(_: &mut Self::View<'_>, _: &Block<'_>, _: &mut Room<'_>) {}
    /// Returns the cursor of a loop over `len` entities.
    fn cursor<'a, S: Layouts>(view: &'a mut Self::View<'_>, len: usize) -> Self::Cursor<'a>;
    /// Makes a cursor on rows start `count` entities later.
    #[inline(always)]
    fn skip(_: &mut Self::Cursor<'_>, _count: usize) {}
}

/// An input of a pass that writes `Out`.
pub trait Read<Out: Argument<Writing>>: Argument<Reading> {
    /// What the formula gets.
    type Value: Operand;

    /// Whether [`Current`] is among the inputs.
    const READS_OUTPUT: bool = false;

    /// Reads one entity.
    fn get<S: Layouts>(
        cursor: &Self::Cursor<'_>,
        output: &Out::Cursor<'_>,
        index: usize,
    ) -> Self::Value;
    /// Reads a group. In the tail, the spare lanes repeat the last entity.
    fn load<L: Lanes, S: Layouts>(
        cursor: &Self::Cursor<'_>,
        output: &Out::Cursor<'_>,
        group: usize,
    ) -> Packet<Self::Value, L>;
}

/// An output that takes a formula's results.
pub trait Write: Argument<Writing> + Operand {
    /// Reads what one entity holds.
    fn current<S: Layouts>(cursor: &Self::Cursor<'_>, index: usize) -> Self;
    /// Reads what a group holds.
    fn current_group<L: Lanes, S: Layouts>(
        cursor: &Self::Cursor<'_>,
        group: usize,
    ) -> Self::Packet<L>;
    /// Writes one entity.
    fn set<S: Layouts>(cursor: &mut Self::Cursor<'_>, index: usize, value: Self);
    /// Writes a group, without the tail's spare lanes.
    fn store<L: Lanes, S: Layouts>(
        cursor: &mut Self::Cursor<'_>,
        group: usize,
        packet: &Self::Packet<L>,
    );

    /// Writes each entity in turn.
    #[inline(always)]
    fn fill<'a, S: Layouts>(
        cursor: &mut Self::Cursor<'a>,
        len: usize,
        mut value: impl FnMut(&Self::Cursor<'a>, usize) -> Self,
    ) {
        for index in 0..len {
            let value = value(cursor, index);
            Self::set::<S>(cursor, index, value);
        }
    }
}
