//! Draw lists: sort keys, sorting, and packing instances into a GPU buffer.
//!
//! A draw list is a `Vec<u32>` of entities. A [`Sorter`] puts it in the order of its keys, and
//! [`Picked`](crate::Picked) makes the input of any pass follow it.
//!
//! | to | passes |
//! |---|---|
//! | make sort keys | [`draw_keys`](crate::Kernels::draw_keys) |
//! | copy the values of a mask or a list | [`compact`](crate::Kernels::compact), [`gather`](crate::Kernels::gather) |
//! | pack matrices with no gaps | [`pack_matrices`](crate::Kernels::pack_matrices), [`pack_matrices_among`](crate::Kernels::pack_matrices_among) |
//! | pack the fields of instances | [`pack_transforms`](crate::Kernels::pack_transforms), [`pack_normal_matrices`](crate::Kernels::pack_normal_matrices), [`pack_sprites`](crate::Kernels::pack_sprites), [`pack_values`](crate::Kernels::pack_values) |

mod compact;
mod formats;
mod instances;
mod keys;
mod pack;
mod selection;
mod slots;
mod sort;

pub(crate) use compact::Compact;
pub(crate) use formats::{Columns4x4, Format, Rows3x4, Rows4x4};
pub use keys::KeyOutput;
pub use pack::MatrixLayout;
pub(crate) use pack::pack_scattered;
pub use slots::Slots;
pub(crate) use sort::Radix;
pub use sort::{Keys, SortKey, SortOrder, Sorter};
pub use swathe_scalar::DrawKeys;
