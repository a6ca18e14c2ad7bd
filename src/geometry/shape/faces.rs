//! An indexed mesh as a kernel's input: the driver sees a triangle for each face.

use bytemuck::{cast_slice_mut, must_cast_slice};
use swathe_simd::layout;

use super::VertexIndexError;
use crate::driver::{Read, ViewOf, Written};
use crate::view::{Rows, Slots};
use crate::{Lanes, Triangle, TrianglexN, Vec3, Vec3xN, Vec4, Vec4xN, View};

/// What a mesh numbers its vertices with: `u16` or `u32`.
pub trait VertexIndex: Sealed {}

impl VertexIndex for u16 {}
impl VertexIndex for u32 {}

/// Keeps [`VertexIndex`] to its two types.
pub trait Sealed: Sized {
    fn indices(faces: &[[Self; 3]]) -> Indices<'_>;
}

impl Sealed for u16 {
    #[inline]
    fn indices(faces: &[[Self; 3]]) -> Indices<'_> {
        Indices::Short(faces)
    }
}

impl Sealed for u32 {
    #[inline]
    fn indices(faces: &[[Self; 3]]) -> Indices<'_> {
        Indices::Long(faces)
    }
}

/// The loops read only long indices. The driver stages short ones, which widens them.
#[derive(Clone, Copy, Debug)]
pub enum Indices<'a> {
    Short(&'a [[u16; 3]]),
    Long(&'a [[u32; 3]]),
}

impl<'a> Indices<'a> {
    #[inline(always)]
    fn long(self) -> &'a [[u32; 3]] {
        match self {
            Self::Short(_) => &[],
            Self::Long(faces) => faces,
        }
    }

    #[inline(never)]
    fn check(self, vertex_count: usize) -> Result<(), VertexIndexError> {
        let stray = match self {
            Self::Short(faces) => first_stray(faces.as_flattened(), vertex_count),
            Self::Long(faces) => first_stray(faces.as_flattened(), vertex_count),
        };
        stray.map_or(Ok(()), |(at, index)| {
            Err(VertexIndexError { face: at / 3, index, vertex_count })
        })
    }
}

/// Returns the position and the value of the first index that is not below `count`.
fn first_stray<I: Copy + Ord + Into<u32> + TryFrom<usize>>(
    indices: &[I],
    count: usize,
) -> Option<(usize, u32)> {
    let count = I::try_from(count).ok()?;
    // Without an early exit, the compiler vectorises this.
    if indices.iter().fold(0, |strays, &index| strays | -i32::from(index >= count)) == 0 {
        return None;
    }
    indices.iter().position(|&index| index >= count).map(|at| (at, indices[at].into()))
}

fn widen<I: Copy + Into<u32>>(faces: &[[I; 3]], rows: &Rows<'_>, wide: &mut [[u32; 3]]) {
    match rows {
        Rows::Run(range) => {
            let pairs = wide.as_flattened_mut().iter_mut().zip(faces[range.clone()].as_flattened());
            pairs.for_each(|(wide, &index)| *wide = index.into());
        }
        Rows::Picked(picked) => {
            wide.iter_mut().zip(*picked).for_each(|(wide, &at)| *wide = faces[at].map(I::into));
        }
    }
}

/// A mesh whose indices are all in range.
#[derive(Clone, Copy)]
pub(crate) struct Faces<'a> {
    vertices: View<'a, Vec3>,
    indices: Indices<'a>,
}

impl<'a> Faces<'a> {
    /// Checks the indices. A shared value counts as one vertex.
    #[inline]
    pub(super) fn new<I: VertexIndex>(
        vertices: View<'a, Vec3>,
        faces: &'a [[I; 3]],
    ) -> Result<Self, VertexIndexError> {
        let indices = I::indices(faces);
        indices.check(vertices.len().unwrap_or(1)).map(|()| Self { vertices, indices })
    }

    #[inline(always)]
    fn with<'b>(&'b self, indices: Indices<'b>) -> Faces<'b> {
        Faces { vertices: self.vertices.reborrow(), indices }
    }

    #[inline(always)]
    fn vertex(&self, index: u32) -> Vec3 {
        // The index is in range. Saying so without a branch drops the bounds checks, and the
        // layouts that a loop does not have.
        let last = self.vertices.len().unwrap_or(1).checked_sub(1).expect("a face has vertices");
        self.vertices.get(last.min(index as usize))
    }

    /// Gathers one corner of each of a group's faces.
    #[inline(always)]
    fn corners<L: Lanes>(&self, faces: &[[u32; 3]], corner: usize) -> Vec3xN<L> {
        let mut padded = [Vec4::ZERO; 16];
        for lane in 0..L::WIDTH {
            padded[lane] = self.vertex(faces[lane][corner]).extend(0.0);
        }
        layout::load_gathered::<L, Vec4xN<L>>(must_cast_slice(&padded[..L::WIDTH])).truncate()
    }
}

/// The input that [`Faces`] is the view of.
pub(crate) struct Face;

impl ViewOf for Faces<'_> {
    type Read = Face;
}

impl<Out: Written> Read<Out> for Face {
    type Value = Triangle;
    type View<'a> = Faces<'a>;

    const FLOATS: usize = 3;
    const HAS_LAYOUTS: bool = true;

    #[inline(always)]
    fn other_len(faces: &Faces<'_>, len: usize) -> Option<usize> {
        let own = match faces.indices {
            Indices::Short(faces) => faces.len(),
            Indices::Long(faces) => faces.len(),
        };
        (own != len).then_some(own)
    }

    #[inline(always)]
    fn is_locked(faces: &Faces<'_>) -> bool {
        faces.vertices.is_locked()
    }

    #[inline(always)]
    fn is_direct(faces: &Faces<'_>) -> bool {
        matches!(faces.indices, Indices::Long(_)) && faces.vertices.is_direct()
    }

    #[inline(always)]
    fn suits<S: Slots>(faces: &Faces<'_>) -> bool {
        faces.vertices.suits::<S>()
    }

    fn split<'a>(faces: &'a Self::View<'_>, index: usize) -> (Self::View<'a>, Self::View<'a>) {
        let (before, after) = match faces.indices {
            Indices::Short(all) => (Indices::Short(&all[..index]), Indices::Short(&all[index..])),
            Indices::Long(all) => (Indices::Long(&all[..index]), Indices::Long(&all[index..])),
        };
        (faces.with(before), faces.with(after))
    }

    fn stage<'a>(
        faces: &'a Self::View<'_>,
        rows: &Rows<'_>,
        room: &'a mut [f32],
    ) -> Self::View<'a> {
        let wide = &mut cast_slice_mut(room)[..rows.len()];
        match faces.indices {
            Indices::Short(all) => widen(all, rows, wide),
            Indices::Long(all) => widen(all, rows, wide),
        }
        faces.with(Indices::Long(wide))
    }

    #[inline(always)]
    fn for_loop<'a, S: Slots>(faces: &'a Self::View<'_>, len: usize) -> Self::View<'a> {
        // Any face may name any vertex, so fields cannot be staged, and the mixed loop keeps them.
        let count = faces.vertices.len().unwrap_or(1);
        let vertices =
            if S::MIXED { faces.vertices.reborrow() } else { faces.vertices.for_loop::<S>(count) };
        Faces { vertices, indices: Indices::Long(&faces.indices.long()[..len]) }
    }

    #[inline(always)]
    fn get(faces: &Faces<'_>, _: &Out::View<'_>, index: usize) -> Triangle {
        let [a, b, c] = faces.indices.long()[index];
        Triangle::new(faces.vertex(a), faces.vertex(b), faces.vertex(c))
    }

    #[inline(always)]
    fn load<L: Lanes, S: Slots>(
        faces: &Faces<'_>,
        _: &Out::View<'_>,
        group: usize,
    ) -> TrianglexN<L> {
        let group = L::groups(faces.indices.long())[group].as_ref();
        TrianglexN::new(faces.corners(group, 0), faces.corners(group, 1), faces.corners(group, 2))
    }
}
