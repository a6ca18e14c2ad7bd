//! Draw lists.

mod draw_lists;
mod keys;
mod pack;
