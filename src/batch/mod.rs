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
/// A [`Batch`] of [`Vec2`](crate::Vec2)s.
pub type Vec2Batch = Batch<crate::Vec2>;
/// A [`Batch`] of [`Vec4`](crate::Vec4)s.
pub type Vec4Batch = Batch<crate::Vec4>;
/// A [`Batch`] of [`Quat`](crate::Quat)s.
pub type QuatBatch = Batch<crate::Quat>;
