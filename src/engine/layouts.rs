//! What each copy of a loop is ready for. All else is left out of it when it is compiled.

use core::marker::PhantomData;

use crate::data::Element;

/// The layouts that one copy of a loop handles.
///
/// An argument of plain numbers is a slice or a shared value whatever it came from, and most loops
/// take both.
pub trait Layouts {
    /// Whether the loop handles columns.
    const COLUMNS: bool;
    /// Whether the loop handles rows.
    const ROWS: bool;
    /// Whether it handles every layout, and has to choose for each argument as it goes.
    const MIXED: bool = Self::COLUMNS && Self::ROWS;
    /// Whether its own code loads strided values. A mixed loop can also call out for them.
    const STRIDES: bool = false;
    /// Whether a plain number may be shared.
    const SHARED_NUMBERS: bool = true;
    /// Whether it meets whole groups.
    const WHOLE: bool = true;
    /// Whether it meets the tail.
    const TAIL: bool = true;
}

/// Every argument is in columns.
pub(crate) enum AllColumns {}
/// Every argument is in rows.
pub(crate) enum AllRows {}
/// Every argument is a slice of plain numbers.
pub(crate) enum AllNumbers {}
/// Each argument has any layout.
pub(crate) enum Mixed {}
/// Like [`Mixed`], where an argument is strided. Rows then go by a stride too.
pub(crate) enum Strides {}

impl Layouts for AllColumns {
    const COLUMNS: bool = true;
    const ROWS: bool = false;
}

impl Layouts for AllRows {
    const COLUMNS: bool = false;
    const ROWS: bool = true;
}

impl Layouts for AllNumbers {
    const COLUMNS: bool = false;
    const ROWS: bool = true;
    const SHARED_NUMBERS: bool = false;
}

impl Layouts for Mixed {
    const COLUMNS: bool = true;
    const ROWS: bool = true;
}

impl Layouts for Strides {
    const COLUMNS: bool = true;
    const ROWS: bool = false;
    const MIXED: bool = true;
    const STRIDES: bool = true;
}

/// The layouts of `S`, in whole groups if `WHOLE`, and otherwise in the tail.
pub(crate) struct Only<S, const WHOLE: bool>(PhantomData<S>);
/// The whole groups of a loop for `S`.
pub(crate) type Whole<S> = Only<S, true>;
/// The tail of a loop for `S`.
pub(crate) type Tail<S> = Only<S, false>;

impl<S: Layouts, const WHOLE: bool> Layouts for Only<S, WHOLE> {
    const COLUMNS: bool = S::COLUMNS;
    const ROWS: bool = S::ROWS;
    const MIXED: bool = S::MIXED;
    const STRIDES: bool = S::STRIDES;
    const WHOLE: bool = WHOLE;
    const TAIL: bool = !WHOLE;
}

pub(super) const fn has_columns<T: Element, S: Layouts>() -> bool {
    S::COLUMNS && T::COMPONENTS > 1
}

pub(super) const fn has_rows<T: Element, S: Layouts>() -> bool {
    S::ROWS || T::COMPONENTS == 1
}

pub(super) const fn has_packets<T: Element, S: Layouts>() -> bool {
    S::MIXED && T::COMPONENTS > 1
}

pub(super) const fn has_strides<T: Element, S: Layouts>() -> bool {
    S::STRIDES && T::COMPONENTS > 1
}

pub(super) const fn has_shared<T: Element, S: Layouts>() -> bool {
    S::MIXED || (S::SHARED_NUMBERS && T::COMPONENTS == 1)
}
