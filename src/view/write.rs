//! Values to write.

use core::{fmt, mem};

use bytemuck::{cast_slice_mut, must_cast_slice_mut};
use swathe_simd::shared::set_lane;
use swathe_simd::{Lanes, f32x8, layout};

use super::Slots;
use crate::{ColumnsMut, Element, View};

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
    len: usize,
}

impl<'a, T: Element> ViewMut<'a, T> {
    /// Keeps at most the first `len` values.
    #[inline]
    #[must_use]
    pub fn truncate(self, len: usize) -> Self {
        Self { len: self.len.min(len), ..self }
    }

    /// Views columns.
    #[inline]
    #[must_use]
    pub fn from_columns(mut columns: ColumnsMut<'a, T>) -> Self {
        if const { T::COMPONENTS == 1 } {
            return Self::from_slice(cast_slice_mut(mem::take(&mut columns.slices.as_mut()[0])));
        }
        Self { len: columns.len(), columns, rows: &mut [], packets: &mut [] }
    }

    /// Views a slice of plain values.
    #[inline]
    #[must_use]
    pub fn from_slice(rows: &'a mut [T]) -> Self {
        Self { len: rows.len(), columns: ColumnsMut::default(), rows, packets: &mut [] }
    }

    /// Views every lane of a slice of packets.
    #[inline]
    #[must_use]
    pub fn from_packets(packets: &'a mut [T::Packet<f32x8>]) -> Self {
        if const { T::COMPONENTS == 1 } {
            return Self::from_slice(cast_slice_mut(packets));
        }
        Self { len: 8 * packets.len(), columns: ColumnsMut::default(), rows: &mut [], packets }
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// See [`View::as_floats`].
    #[inline]
    pub(crate) fn as_floats_mut(&mut self) -> Option<ViewMut<'_, f32>> {
        Some(ViewMut::from_slice(must_cast_slice_mut(self.rows.get_mut(..self.len)?)))
    }

    /// See [`View::for_loop`].
    #[inline(always)]
    pub(crate) fn for_loop<S: Slots>(&mut self, len: usize) -> ViewMut<'_, T> {
        if const { T::COMPONENTS == 1 || !S::COLUMNS } {
            ViewMut::from_slice(&mut self.rows[..len])
        } else if const { S::MIXED } {
            let Self { columns, rows, packets, .. } = self;
            ViewMut { columns: columns.slice_mut(..), rows, packets, len }
        } else {
            ViewMut::from_columns(self.columns.slice_mut(..len))
        }
    }

    #[inline(always)]
    pub(crate) fn as_view(&self) -> View<'_, T> {
        let (columns, len) = (self.columns.as_columns(), Some(self.len));
        View { columns, rows: self.rows, packets: self.packets, shared: T::zeroed(), len }
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, index: usize, value: T) {
        if index < self.columns.len() {
            self.columns.set(index, value);
        } else if let Some(row) = self.rows.get_mut(index) {
            *row = value;
        } else if let Some(packet) = self.packets.get_mut(index / 8) {
            set_lane::<f32x8, _, T>(packet, index % 8, &value);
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
