//! Values to write.

use core::ops::Range;
use core::{fmt, mem};

use bytemuck::{cast_slice_mut, must_cast_slice_mut};
use swathe_simd::shared::set_lane;
use swathe_simd::{Lanes, f32x8, layout};

use super::staging::check_split;
use super::{Fields, FieldsMut, Limit, Mixed, Rows, Slots};
use crate::{ColumnsMut, Element, Mask, View};

/// The values of an [`Output`](crate::Output), in whichever layout they have. See [`View`].
///
/// ```
/// # use swathe::{Kernels, Mat4, Output, Vec3, Vec3x8};
/// let mut packets = [Vec3x8::default(); 2];
/// let points = [Vec3::X; 13];
/// Kernels::detect().transform_points(&Mat4::IDENTITY, &points, &mut packets.view_mut().truncate(13));
/// assert_eq!([packets[1].lane(4), packets[1].lane(5)], [Vec3::X, Vec3::ZERO]);
/// ```
pub struct ViewMut<'a, T: Element> {
    // As in `View`, all but one of these are empty.
    columns: ColumnsMut<'a, T>,
    rows: &'a mut [T],
    packets: &'a mut [T::Packet<f32x8>],
    fields: Option<(&'a dyn FieldsMut<T>, usize)>,
    pub(crate) limit: Limit<'a>,
    len: usize,
}

impl<'a, T: Element> ViewMut<'a, T> {
    /// Keeps at most the first `len` values.
    #[inline]
    #[must_use]
    pub fn truncate(self, len: usize) -> Self {
        Self { len: self.len.min(len), ..self }
    }

    /// Limits a pass to the entities whose bit is set in `rows`, such as those that changed.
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
    pub fn only(self, rows: &'a Mask) -> Self {
        Self { limit: self.limit.set(self.len, rows), ..self }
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
        let Self { columns, rows, packets, fields, limit, len } = self;
        let in_columns = index.min(columns.len());
        let columns = columns.split_at(in_columns);
        let rows = rows.split_at_mut(index.min(rows.len()));
        let packets = packets.split_at_mut((index / 8).min(packets.len()));
        let front = Self {
            columns: columns.0,
            rows: rows.0,
            packets: packets.0,
            fields,
            limit,
            len: index,
        };
        let (fields, limit) =
            (fields.map(|(fields, first)| (fields, first + index)), limit.skip(index));
        (
            front,
            Self {
                columns: columns.1,
                rows: rows.1,
                packets: packets.1,
                fields,
                limit,
                len: len - index,
            },
        )
    }

    /// Views columns.
    #[inline]
    #[must_use]
    pub fn from_columns(mut columns: ColumnsMut<'a, T>) -> Self {
        if const { T::COMPONENTS == 1 } {
            return Self::from_slice(cast_slice_mut(mem::take(&mut columns.slices.as_mut()[0])));
        }
        Self {
            len: columns.len(),
            columns,
            rows: &mut [],
            packets: &mut [],
            fields: None,
            limit: Limit::NONE,
        }
    }

    /// Views a slice of plain values.
    #[inline]
    #[must_use]
    pub fn from_slice(rows: &'a mut [T]) -> Self {
        Self {
            len: rows.len(),
            columns: ColumnsMut::default(),
            rows,
            packets: &mut [],
            fields: None,
            limit: Limit::NONE,
        }
    }

    /// Views every lane of a slice of packets.
    #[inline]
    #[must_use]
    pub fn from_packets(packets: &'a mut [T::Packet<f32x8>]) -> Self {
        if const { T::COMPONENTS == 1 } {
            return Self::from_slice(cast_slice_mut(packets));
        }
        Self {
            len: 8 * packets.len(),
            columns: ColumnsMut::default(),
            rows: &mut [],
            packets,
            fields: None,
            limit: Limit::NONE,
        }
    }

    #[doc(hidden)]
    #[inline]
    pub fn from_fields(fields: &'a dyn FieldsMut<T>, len: usize) -> Self {
        Self { fields: Some((fields, 0)), len, ..Self::from_slice(&mut []) }
    }

    #[inline(always)]
    pub(crate) fn reborrow(&mut self) -> ViewMut<'_, T> {
        let Self { columns, rows, packets, fields, limit, len } = self;
        ViewMut {
            columns: columns.slice_mut(..),
            rows,
            packets,
            fields: *fields,
            limit: *limit,
            len: *len,
        }
    }

    #[inline(always)]
    pub(crate) fn is_direct(&self) -> bool {
        self.fields.is_none() && !self.limit.is_set()
    }

    /// Returns `rows` in a layout that a loop can write. If that is `buffer`, it gets their current
    /// values where `keep` is set, and [`unstage`](Self::unstage) takes them back.
    pub(crate) fn stage<'b>(
        &'b mut self,
        rows: &Rows<'_>,
        buffer: &'b mut [T],
        keep: bool,
    ) -> ViewMut<'b, T> {
        if let Some(range) = self.direct_run(rows) {
            return ViewMut { limit: Limit::NONE, ..self.reborrow() }
                .split_at(range.start)
                .1
                .truncate(range.len());
        }
        if keep {
            self.as_view().stage(rows, buffer);
        }
        ViewMut::from_slice(&mut buffer[..rows.len()])
    }

    pub(crate) fn unstage(&mut self, rows: &Rows<'_>, buffer: &[T]) {
        match (self.fields, rows) {
            (Some((fields, first)), _) => fields.write(first, rows, buffer),
            (None, Rows::Run(_)) => {}
            (None, Rows::Picked(indices)) => {
                let mut direct = self.for_loop::<Mixed>(self.len);
                buffer.iter().zip(*indices).for_each(|(&value, &index)| direct.set(index, value));
            }
        }
    }

    fn direct_run(&self, rows: &Rows<'_>) -> Option<Range<usize>> {
        match rows {
            Rows::Run(range) if self.fields.is_none() => Some(range.clone()),
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// See [`View::as_floats`].
    #[inline]
    pub(crate) fn as_floats_mut(&mut self) -> Option<ViewMut<'_, f32>> {
        let rows = self.rows.get_mut(..self.len).filter(|_| !self.limit.is_set())?;
        Some(ViewMut::from_slice(must_cast_slice_mut(rows)))
    }

    /// See [`View::for_loop`].
    #[inline(always)]
    pub(crate) fn for_loop<S: Slots>(&mut self, len: usize) -> ViewMut<'_, T> {
        if const { T::COMPONENTS == 1 || !S::COLUMNS } {
            ViewMut::from_slice(&mut self.rows[..len])
        } else if const { S::MIXED } {
            let Self { columns, rows, packets, .. } = self;
            ViewMut {
                columns: columns.slice_mut(..),
                rows,
                packets,
                fields: None,
                limit: Limit::NONE,
                len,
            }
        } else {
            ViewMut::from_columns(self.columns.slice_mut(..len))
        }
    }

    #[inline(always)]
    pub(crate) fn as_view(&self) -> View<'_, T> {
        let (columns, len) = (self.columns.as_columns(), Some(self.len));
        let fields = self.fields.map(|(fields, first)| (fields as &dyn Fields<T>, first));
        View { columns, rows: self.rows, packets: self.packets, shared: T::zeroed(), fields, len }
    }

    /// Replaces one value, in any layout and whatever the limit.
    #[inline(always)]
    pub(crate) fn set(&mut self, index: usize, value: T) {
        if index < self.columns.len() {
            self.columns.set(index, value);
        } else if let Some(row) = self.rows.get_mut(index) {
            *row = value;
        } else if let Some(packet) = self.packets.get_mut(index / 8) {
            set_lane::<f32x8, _, T>(packet, index % 8, &value);
        } else if let Some((fields, first)) = self.fields {
            fields.write(first, &Rows::Picked(&[index]), &[value]);
        }
    }

    /// Stores the `group`th run of `L::WIDTH` values.
    #[inline(always)]
    pub(crate) fn store<L: Lanes, S: Slots>(&mut self, group: usize, packet: &T::Packet<L>) {
        if const { S::COLUMNS && T::COMPONENTS > 1 }
            && (!S::ROWS || group < self.columns.len() / L::WIDTH)
        {
            self.columns.store::<L>(group, packet);
        } else if const { S::ROWS || T::COMPONENTS == 1 }
            && let Some(rows) = L::groups_mut(self.rows).get_mut(group)
        {
            layout::store_rows::<L, _>(packet, must_cast_slice_mut(rows.as_mut()));
        } else if const { S::MIXED && T::COMPONENTS > 1 }
            && let Some(packets) = self.packets.get_mut(layout::eights_of_group::<L>(group))
        {
            layout::store_packets::<L, _>(packet, must_cast_slice_mut(packets));
        }
    }
}

impl<T: Element> fmt::Debug for ViewMut<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_view().fmt(f)
    }
}
