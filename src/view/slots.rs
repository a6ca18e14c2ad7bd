//! Which of a view's layouts a loop looks at.

/// The layouts that one copy of the loop handles.
///
/// An argument of plain numbers is a slice or a shared value whatever it came from, and every loop
/// takes both.
pub trait Slots {
    /// Whether the loop handles columns.
    const COLUMNS: bool;
    /// Whether the loop handles plain slices.
    const ROWS: bool;
    /// Whether it handles every layout, and has to choose for each argument as it goes.
    const MIXED: bool = Self::COLUMNS && Self::ROWS;
}

/// Every argument is in columns.
pub(crate) enum AllColumns {}
/// Every argument is a plain slice.
pub(crate) enum AllRows {}
/// Each argument has any layout.
pub(crate) enum Mixed {}

impl Slots for AllColumns {
    const COLUMNS: bool = true;
    const ROWS: bool = false;
}

impl Slots for AllRows {
    const COLUMNS: bool = false;
    const ROWS: bool = true;
}

impl Slots for Mixed {
    const COLUMNS: bool = true;
    const ROWS: bool = true;
}
