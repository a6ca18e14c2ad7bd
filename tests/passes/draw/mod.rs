//! Draw lists.

mod draw_lists;
mod pack;
