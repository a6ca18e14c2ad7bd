//! Values to write.

use core::{fmt, mem};

use bytemuck::{cast_slice_mut, must_cast_slice_mut};
use swathe_simd::f32x8;
use swathe_simd::shared::StridedMut;

use super::read::Layout;
use super::{Entities, FieldsMut, Limit};
use crate::Mask;
use crate::checks::check_split;
use crate::data::{ColumnsMut, Element, View};
use crate::engine::{Layouts, Mixed, Writer};

/// The values of an [`Output`](crate::Output), in whichever layout they have. See [`View`].
///
/// ```
/// # use swathe::{Kernels, Mat4, Output, Vec3, lanes::Vec3x8};
/// let mut packets = [Vec3x8::default(); 2];
/// let points = [Vec3::X; 13];
/// Kernels::detect().transform_points(&Mat4::IDENTITY, &points, &mut packets.view_mut().truncate(13));
/// assert_eq!([packets[1].lane(4), packets[1].lane(5)], [Vec3::X, Vec3::ZERO]);
/// ```
pub struct ViewMut<'a, T: Element> {
    /// It may have more values than `len`.
    layout: LayoutMut<'a, T>,
    len: usize,
    pub(crate) limit: Limit<'a>,
}

enum LayoutMut<'a, T: Element> {
    Columns(ColumnsMut<'a, T>),
    Rows(&'a mut [T]),
    Packets(&'a mut [T::Packet<f32x8>]),
    /// With the number of the first struct.
    Fields(&'a dyn FieldsMut<T>, usize),
    Strided(StridedMut<'a, T>),
}

impl<'a, T: Element> ViewMut<'a, T> {
    /// Keeps at most the first `len` values.
    #[inline]
    #[must_use]
    pub fn truncate(self, len: usize) -> Self {
        Self { len: self.len.min(len), ..self }
    }

    /// Limits a pass to the entities whose bit is set in `chosen`, such as those that changed.
    ///
    /// The others are neither read nor written, in any argument. Runs of 64 set or clear bits cost
    /// nothing extra; scattered entities are gathered one by one.
    ///
    /// ```
    /// # use swathe::{Kernels, Mask, Output};
    /// let awake: Mask = [true, false, true].into_iter().collect();
    /// let mut speeds = [8.0; 3];
    /// Kernels::detect().damp_half_life(&mut speeds.view_mut().only(&awake), 0.0, 1.0, 1.0);
    /// assert_eq!(speeds, [4.0, 8.0, 4.0]);
    /// ```
    ///
    /// # Panics
    ///
    /// If the lengths differ, or if there is a limit already.
    #[must_use]
    #[track_caller]
    pub fn only(self, chosen: &'a Mask) -> Self {
        Self { limit: self.limit.set(self.len, chosen), ..self }
    }

    /// Divides the values into those before `index` and the rest.
    ///
    /// # Panics
    ///
    /// If `index` is past the end or not a multiple of 64.
    #[must_use]
    #[track_caller]
    pub fn split_at(self, index: usize) -> (Self, Self) {
        check_split(index, self.len);
        let [front, back] = match self.layout {
            LayoutMut::Columns(columns) => both(columns.split_at(index), LayoutMut::Columns),
            LayoutMut::Rows(rows) => both(rows.split_at_mut(index), LayoutMut::Rows),
            LayoutMut::Packets(packets) => {
                both(packets.split_at_mut(index / 8), LayoutMut::Packets)
            }
            LayoutMut::Fields(fields, first) => {
                both((first, first + index), |first| LayoutMut::Fields(fields, first))
            }
            LayoutMut::Strided(values) => both(values.split_at(index), LayoutMut::Strided),
        };
        (
            Self { layout: front, len: index, limit: self.limit },
            Self { layout: back, len: self.len - index, limit: self.limit.skip(index) },
        )
    }

    /// Cuts off the first `count` values: a multiple of 64, or all of them.
    pub(crate) fn take_front(&mut self, count: usize) -> Self {
        let mut front = mem::replace(self, Self::from_slice(&mut []));
        if count < front.len {
            (front, *self) = front.split_at(count);
        }
        front
    }

    /// Views columns.
    #[inline]
    #[must_use]
    pub fn from_columns(mut columns: ColumnsMut<'a, T>) -> Self {
        if const { T::COMPONENTS == 1 } {
            return Self::from_slice(cast_slice_mut(mem::take(&mut columns.slices.as_mut()[0])));
        }
        Self::new(columns.len(), LayoutMut::Columns(columns))
    }

    /// Views a slice of plain values.
    #[inline]
    #[must_use]
    pub fn from_slice(rows: &'a mut [T]) -> Self {
        Self::new(rows.len(), LayoutMut::Rows(rows))
    }

    /// Views every lane of a slice of packets.
    #[inline]
    #[must_use]
    pub fn from_packets(packets: &'a mut [T::Packet<f32x8>]) -> Self {
        if const { T::COMPONENTS == 1 } {
            return Self::from_slice(cast_slice_mut(packets));
        }
        Self::new(8 * packets.len(), LayoutMut::Packets(packets))
    }

    #[inline]
    pub(crate) fn from_fields(fields: &'a dyn FieldsMut<T>, len: usize) -> Self {
        Self::new(len, LayoutMut::Fields(fields, 0))
    }

    /// See [`View::from_strided`].
    #[doc(hidden)]
    #[inline]
    #[must_use]
    pub fn from_strided(values: StridedMut<'a, T>) -> Self {
        Self::new(
            values.as_ref().len(),
            values.into_rows().map_or_else(LayoutMut::Strided, LayoutMut::Rows),
        )
    }

    #[inline(always)]
    fn new(len: usize, layout: LayoutMut<'a, T>) -> Self {
        Self { layout, len, limit: Limit::NONE }
    }

    #[inline(always)]
    pub(crate) fn reborrow(&mut self) -> ViewMut<'_, T> {
        let layout = match &mut self.layout {
            LayoutMut::Columns(columns) => LayoutMut::Columns(columns.slice_mut(..)),
            LayoutMut::Rows(rows) => LayoutMut::Rows(rows),
            LayoutMut::Packets(packets) => LayoutMut::Packets(packets),
            LayoutMut::Fields(fields, first) => LayoutMut::Fields(*fields, *first),
            LayoutMut::Strided(values) => LayoutMut::Strided(values.reborrow()),
        };
        ViewMut { layout, len: self.len, limit: self.limit }
    }

    #[inline(always)]
    pub(crate) fn as_view(&self) -> View<'_, T> {
        let layout = match &self.layout {
            LayoutMut::Columns(columns) => Layout::Columns(columns.as_columns()),
            LayoutMut::Rows(rows) => Layout::Rows(rows),
            LayoutMut::Packets(packets) => Layout::Packets(packets),
            LayoutMut::Fields(fields, first) => Layout::Fields(*fields, *first),
            LayoutMut::Strided(values) => Layout::Strided(values.as_ref()),
        };
        View { layout, len: self.len }
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// See [`View::prefetch`].
    #[inline(always)]
    pub(crate) fn prefetch(&self, index: usize) {
        if let LayoutMut::Rows(rows) = &self.layout {
            swathe_simd::shared::prefetch(&rows[index]);
        }
    }

    /// [`View::as_floats`], if there are `len` values and no limit.
    #[inline(always)]
    pub(crate) fn as_floats_mut(&mut self, len: Option<usize>) -> Option<ViewMut<'_, f32>> {
        match &mut self.layout {
            LayoutMut::Rows(rows) if len == Some(self.len) && !self.limit.is_set() => {
                Some(ViewMut::from_slice(must_cast_slice_mut(&mut rows[..self.len])))
            }
            _ => None,
        }
    }

    /// Returns whether the values have to be staged, whatever the limit: see [`View::is_direct`].
    #[inline(always)]
    pub(crate) fn has_fields(&self) -> bool {
        match self.layout {
            LayoutMut::Fields(..) => true,
            LayoutMut::Strided(_) => T::COMPONENTS == 1,
            _ => false,
        }
    }

    /// See [`View::suits`].
    #[inline(always)]
    pub(crate) fn suits<S: Layouts>(&self) -> bool {
        match self.layout {
            _ if T::COMPONENTS == 1 => true,
            LayoutMut::Columns(_) => S::COLUMNS,
            LayoutMut::Rows(_) => S::ROWS,
            LayoutMut::Strided(_) => S::STRIDES,
            _ => S::MIXED,
        }
    }

    /// See [`View::reader`]. The cursor ignores the limit.
    #[inline(always)]
    pub(crate) fn writer<S: Layouts>(&mut self, len: usize) -> Writer<'_, T> {
        match &mut self.layout {
            LayoutMut::Rows(rows) if const { S::ROWS || S::STRIDES || T::COMPONENTS == 1 } => {
                if const { S::STRIDES && T::COMPONENTS > 1 } {
                    Writer { strided: StridedMut::of(&mut rows[..len]), ..Writer::empty() }
                } else {
                    Writer { rows: &mut rows[..len], ..Writer::empty() }
                }
            }
            LayoutMut::Columns(columns) if const { S::COLUMNS && T::COMPONENTS > 1 } => {
                Writer { columns: columns.slice_mut(..len), ..Writer::empty() }
            }
            LayoutMut::Packets(packets) if const { S::MIXED && T::COMPONENTS > 1 } => {
                Writer { packets, packed: self.len, ..Writer::empty() }
            }
            LayoutMut::Strided(values) if const { S::MIXED && T::COMPONENTS > 1 } => {
                Writer { strided: values.reborrow().split_at(len).0, ..Writer::empty() }
            }
            _ => unreachable!(),
        }
    }

    /// See [`View::as_fields`].
    #[inline]
    pub(crate) fn as_fields(&self) -> Option<(&'a dyn FieldsMut<T>, usize)> {
        if let LayoutMut::Fields(fields, first) = self.layout {
            Some((fields, first))
        } else {
            None
        }
    }

    /// The inverse of [`View::read`], whatever the limit.
    pub(crate) fn write(&mut self, entities: &Entities<'_>, values: &[T]) {
        match &mut self.layout {
            LayoutMut::Fields(fields, first) => fields.write(*first, entities, values),
            LayoutMut::Strided(strided) => {
                entities.zip(values, |index, &value| strided.set(index, value));
            }
            _ => {
                let mut writer = self.writer::<Mixed>(self.len);
                entities.zip(values, |index, &value| writer.set::<Mixed>(index, value));
            }
        }
    }

    /// The inverse of [`View::get`].
    #[doc(hidden)]
    #[inline(always)]
    pub fn set(&mut self, index: usize, value: T) {
        match &mut self.layout {
            LayoutMut::Rows(rows) => rows[index] = value,
            LayoutMut::Columns(columns) => columns.set(index, value),
            LayoutMut::Strided(values) => values.set(index, value),
            _ => self.write(&Entities::Picked(&[index]), &[value]),
        }
    }
}

#[inline(always)]
fn both<A, B>((front, back): (A, A), make: impl Fn(A) -> B) -> [B; 2] {
    [make(front), make(back)]
}

impl<T: Element> fmt::Debug for ViewMut<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_view().fmt(f)
    }
}
