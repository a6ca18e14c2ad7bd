//! Which containers a pass accepts.

use alloc::boxed::Box;
use alloc::vec::Vec;

use crate::data::element::Sealed;
use crate::data::{ColumnsMut, Element, View, ViewMut};
use crate::{Batch, Columns};

/// What a pass can read: a `T` for each entity, or one `T` that they all share.
///
/// | layout | types |
/// |---|---|
/// | columns | [`Batch`], [`Columns`], [`ColumnsMut`] |
/// | plain values | a slice, array or `Vec` of `T`, or of arrays such as `[f32; 3]` |
/// | packets | a slice, array or `Vec` of [`Vec3x8`](crate::lanes::Vec3x8) and its kin |
/// | fields of your structs | [`fields!`](crate::fields), or by closures [`Field`](crate::Field) and [`Structs`](crate::Structs) |
/// | shared | `T` |
///
/// A container of your own can hand on the view of what it wraps:
///
/// ```
/// # use swathe::{Input, Kernels, Vec3, data::View};
/// struct Path(Vec<[f32; 3]>);
///
/// impl Input<Vec3> for Path {
///     fn view(&self) -> View<'_, Vec3> {
///         self.0.view()
///     }
/// }
///
/// let bounds = Kernels::detect().bounds(&Path(vec![[0.0; 3], [1.0; 3]]));
/// assert_eq!(bounds.unwrap().size(), Vec3::ONE);
/// ```
#[diagnostic::on_unimplemented(
    message = "a pass cannot read `{Self}` as values of `{T}`",
    note = "give a batch, columns, a slice of values or of packets, or one value for all entities",
    note = "for a slice of your own structs, give `fields!(&slice, Struct {{ field }})`"
)]
pub trait Input<T: Element> {
    /// Borrows the values.
    fn view(&self) -> View<'_, T>;
}

/// What a pass can write: any layout of [`Input`] but a shared value.
///
/// ```
/// # use swathe::{Kernels, Output, Vec3};
/// fn settle(kernels: Kernels, positions: &mut (impl Output<Vec3> + ?Sized)) {
///     kernels.damp_half_life(positions, Vec3::ZERO, 1.0, 1.0);
/// }
/// let mut positions = vec![[4.0, 0.0, 0.0]];
/// settle(Kernels::detect(), &mut positions);
/// assert_eq!(positions, [[2.0, 0.0, 0.0]]);
/// ```
#[diagnostic::on_unimplemented(
    message = "a pass cannot write values of `{T}` to `{Self}`",
    note = "give `&mut` a batch, columns, or a slice of values or of packets",
    note = "for a slice of your own structs, give `&mut fields!(&mut slice, Struct {{ field }})`"
)]
pub trait Output<T: Element> {
    /// Borrows the values, to change them.
    fn view_mut(&mut self) -> ViewMut<'_, T>;
}

/// What a slice may hold for a pass to see it as `T`s: `T`, an array of its floats, or its packet of eight.
/// With the `glam` feature, so may glam's type of the same name, and its `Vec3A` and `Affine3A`.
///
/// ```
/// # use swathe::{Aabb, Kernels, Vec3, data::Row};
/// fn bounds(points: &[impl Row<Vec3>]) -> Option<Aabb> {
///     Kernels::detect().bounds(points)
/// }
/// assert_eq!(bounds(&[Vec3::X]), bounds(&[[1.0, 0.0, 0.0]]));
/// ```
#[diagnostic::on_unimplemented(
    message = "a pass cannot see a slice of `{Self}` as values of `{T}`",
    note = "if it is a struct with such a field, give `fields!(&slice, Struct {{ field }})`",
    note = "passes work on `f32`s and `u32`s: convert others with `Field` or `Structs`, and for `f64` positions see `Kernels::relative_positions`",
    note = "glam's types need swathe's `glam` feature, and glam 0.34"
)]
pub trait Row<T: Element>: Sealed + Sized {
    #[doc(hidden)]
    fn view_rows(rows: &[Self]) -> View<'_, T>;
    #[doc(hidden)]
    fn view_rows_mut(rows: &mut [Self]) -> ViewMut<'_, T>;
}

/// Implements both traits for a container, from one expression for each view.
macro_rules! container {
    ([$($generics:tt)*] $type:ty, |$this:ident| $view:expr $(, $view_mut:expr)?) => {
        impl<T: Element, $($generics)*> Input<T> for $type {
            #[inline]
            fn view(&self) -> View<'_, T> {
                let $this = self;
                $view
            }
        }

        container!(@output [$($generics)*] $type, |$this| $($view_mut)?);
    };
    (@output [$($generics:tt)*] $type:ty, |$this:ident|) => {};
    (@output [$($generics:tt)*] $type:ty, |$this:ident| $view_mut:expr) => {
        impl<T: Element, $($generics)*> Output<T> for $type {
            #[inline]
            fn view_mut(&mut self) -> ViewMut<'_, T> {
                let $this = self;
                $view_mut
            }
        }
    };
}

container!([R: Row<T>] [R], |rows| R::view_rows(rows), R::view_rows_mut(rows));
container!([R: Row<T>, const N: usize] [R; N], |rows| R::view_rows(rows), R::view_rows_mut(rows));
container!([R: Row<T>] Vec<R>, |rows| R::view_rows(rows), R::view_rows_mut(rows));
container!([R: Row<T>] Box<[R]>, |rows| R::view_rows(rows), R::view_rows_mut(rows));
container!([] Batch<T>, |batch| View::from_columns(batch.slice(..)), ViewMut::from_columns(batch.slice_mut(..)));
container!([] Columns<'_, T>, |columns| View::from_columns(columns.first(columns.len())));
container!([] ColumnsMut<'_, T>, |columns| View::from_columns(columns.as_columns()), ViewMut::from_columns(columns.slice_mut(..)));
container!([] View<'_, T>, |view| view.reborrow());
container!([] ViewMut<'_, T>, |view| view.as_view(), view.reborrow());
container!([I: Input<T> + ?Sized] &I, |input| I::view(input));
container!([I: Input<T> + ?Sized] &mut I, |input| I::view(input));

impl<T: Element, O: Output<T> + ?Sized> Output<T> for &mut O {
    #[inline]
    fn view_mut(&mut self) -> ViewMut<'_, T> {
        O::view_mut(self)
    }
}
