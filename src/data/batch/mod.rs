//! Values stored as one column of floats for each component.

mod columns;
mod columns_mut;
mod iter;
mod owned;
mod remove;
mod storage;

pub use columns::{Columns, UnevenColumns};
pub use columns_mut::ColumnsMut;
pub use iter::Values;
pub use owned::Batch;
pub use remove::Arrays;

/// A [`Batch`] of [`Vec3`](crate::Vec3)s.
pub type Vec3Batch = Batch<crate::Vec3>;
