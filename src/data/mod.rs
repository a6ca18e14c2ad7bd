//! The arrays that passes read and write.
//!
//! A pass reads any [`Input`] and writes any [`Output`], in whichever layout you keep your data. A test
//! writes a [`Mask`], which has a bit for each entity.
//!
//! | layout | in memory | types |
//! |---|---|---|
//! | columns (SoA), the fastest | `xxx yyy zzz` | [`Batch`], [`Columns`], [`ColumnsMut`] |
//! | rows (AoS) | `xyz xyz xyz` | a slice, array or `Vec` of values |
//! | packets (AoSoA) | eight `x`, eight `y`, eight `z` | a slice of [`Vec3x8`](crate::lanes::Vec3x8) and its kin |
//! | fields of your structs, by a stride | `xyz.... xyz....` | [`fields!`](crate::fields), and slices of glam's `Vec3A` and `Affine3A` |
//! | whatever a closure returns | | [`Field`], [`Structs`] |
//! | the entities of a list | | [`Picked`], [`PickedMut`] |
//! | shared by all entities | `xyz` | one value |
//!
//! | to | passes |
//! |---|---|
//! | drop entities from several arrays at once | [`remove`](crate::Kernels::remove), [`swap_remove`](crate::Kernels::swap_remove) |

mod batch;
pub(crate) mod element;
pub(crate) mod fields;
pub(crate) mod mask;
#[doc(hidden)]
pub mod strides;
pub(crate) mod view;

pub use batch::{Arrays, Batch, Columns, ColumnsMut, UnevenColumns, Values, Vec3Batch};
pub use element::Element;
pub use fields::{Field, FieldMut, FieldValue, Picked, PickedMut, Structs};
pub use mask::{Mask, Ones};
pub use view::{Input, MaskMut, MaskOutput, Output, Row, View, ViewMut};
