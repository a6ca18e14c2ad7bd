//! Draw lists.

pub(super) mod compact;
pub(super) mod draw_list;
pub(super) mod instances;
pub(super) mod pack;
pub(super) mod remove;
