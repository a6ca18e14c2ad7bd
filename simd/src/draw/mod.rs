//! Draw lists.

pub(crate) mod keys;
pub(crate) mod widen;
