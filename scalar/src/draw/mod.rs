//! Draw lists.

pub(crate) mod keys;
