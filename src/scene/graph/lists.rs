//! What drawing gives the caller.

use alloc::vec::Vec;
use core::fmt;
use core::ops::{Deref, Range};

use bytemuck::{Pod, cast_slice_mut};

use super::cull::{Reach, Seen};
use super::page::Slot;
use super::{NodeRef, Scene};
use crate::draw::Radix;
use crate::{Kernels, Mask, MatrixLayout, Slots, Sorter};

/// One instanced draw.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draw {
    /// The nodes' mesh.
    pub mesh: u32,
    /// Its level of detail, where 0 is the finest.
    pub level: u32,
    /// Whether the nodes' world transforms are reflections, as under a negative scale. Those reverse the
    /// winding of triangles, so swap the front face, or the side that is culled, for this draw.
    #[doc(alias = "winding", alias = "negative scale", alias = "frontFace")]
    pub is_mirrored: bool,
    /// Its instances, counted from the start of the buffer.
    pub instances: Range<u32>,
}

/// Where [`SceneQuery::draw`](super::SceneQuery::draw) packs instances. A `Vec` is resized to fit them. A slice, such as of
/// mapped GPU memory, is only written, and only as far as they go. Either may hold any plain type.
pub trait InstanceBuffer {
    /// Returns all its bytes, after making room for `len` if it can.
    #[doc(hidden)]
    fn bytes(&mut self, len: usize) -> &mut [u8];
}

impl<T: Pod> InstanceBuffer for Vec<T> {
    fn bytes(&mut self, len: usize) -> &mut [u8] {
        self.resize(len.div_ceil(size_of::<T>().max(1)), T::zeroed());
        cast_slice_mut(self)
    }
}

impl<T: Pod> InstanceBuffer for [T] {
    fn bytes(&mut self, _: usize) -> &mut [u8] {
        cast_slice_mut(self)
    }
}

/// The draws of each view, from the last [`SceneQuery::draw`](super::SceneQuery::draw). Keep it from frame to frame, so that
/// drawing allocates nothing.
#[derive(Clone)]
pub struct DrawLists {
    pub(super) layout: MatrixLayout,
    pub(super) stride: usize,
    pub(super) offset: usize,
    /// Those past `views` only keep their memory.
    pub(super) lists: Vec<List>,
    pub(super) views: usize,
    /// The slot of each instance.
    pub(super) slots: Vec<u32>,
    pub(super) reaches: Vec<Reach>,
    pub(super) reached: Mask,
    pub(super) pages: Vec<u32>,
    /// For each part of those pages, what each view sees.
    pub(super) seen: Vec<Seen>,
}

#[derive(Clone)]
pub(super) struct List {
    pub(super) draws: Vec<Draw>,
    pub(super) instances: Range<usize>,
    pub(super) keys: (Vec<u32>, Radix),
    pub(super) blended: (Vec<u64>, Sorter<u64>),
}

impl List {
    #[inline]
    pub(super) fn new(kernels: Kernels) -> Self {
        let (draws, instances, keys) = Default::default();
        Self { draws, instances, keys, blended: (Vec::new(), Sorter::new(kernels)) }
    }
}

impl DrawLists {
    /// Creates lists whose instances are just matrices in this layout.
    #[inline]
    #[must_use]
    pub fn new(layout: MatrixLayout) -> Self {
        let (lists, slots, reaches, reached, pages, seen) = Default::default();
        Self {
            layout,
            stride: layout.bytes(),
            offset: 0,
            lists,
            views: 0,
            slots,
            reaches,
            reached,
            pages,
            seen,
        }
    }

    /// Returns lists whose instances take `stride` bytes each, with the matrix at `offset`. The other
    /// bytes are yours to fill, from [`Drawn::nodes`].
    ///
    /// # Panics
    ///
    /// If the matrix reaches past the stride.
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn with_stride(self, stride: usize, offset: usize) -> Self {
        Slots::new(&mut [0_u8; 0], stride, offset).check(
            "DrawLists::with_stride",
            0,
            self.layout.bytes(),
        );
        Self { stride, offset, ..self }
    }

    /// Returns the draws of the view at this position, in the order to issue them.
    ///
    /// # Panics
    ///
    /// If there were not so many views.
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn draws(&self, view: usize) -> &[Draw] {
        &self.lists[..self.views][view].draws
    }

    /// Returns which instances are for the view at this position. The views follow each other with no gaps.
    ///
    /// # Panics
    ///
    /// If there were not so many views.
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn instances(&self, view: usize) -> Range<usize> {
        self.lists[..self.views][view].instances.clone()
    }
}

impl Default for DrawLists {
    /// Returns lists for [`MatrixLayout::Rows3x4`].
    #[inline]
    fn default() -> Self {
        Self::new(MatrixLayout::Rows3x4)
    }
}

impl fmt::Debug for DrawLists {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries((0..self.views).map(|view| self.draws(view))).finish()
    }
}

/// [`DrawLists`] that have just been made, and so can still say which node each instance is.
#[derive(Clone, Copy, Debug)]
pub struct Drawn<'a> {
    pub(super) scene: &'a Scene,
    pub(super) lists: &'a DrawLists,
}

impl<'a> Drawn<'a> {
    /// Iterates over the node of each instance, in the buffer's order.
    #[inline]
    #[must_use]
    pub fn nodes(self) -> impl ExactSizeIterator<Item = NodeRef<'a>> + Clone {
        self.lists.slots.iter().map(move |&slot| NodeRef::new(self.scene, Slot(slot)))
    }
}

impl Deref for Drawn<'_> {
    type Target = DrawLists;

    #[inline]
    fn deref(&self) -> &DrawLists {
        self.lists
    }
}
