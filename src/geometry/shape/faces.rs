//! An indexed mesh as a formula's input: the engine sees a triangle for each face.

use bytemuck::must_cast_slice;
use swathe_simd::layout;

use super::VertexIndexError;
use crate::data::View;
use crate::data::view::Entities;
use crate::engine::{Argument, Block, Layouts, Read, Reader, Reading, Room, Writing};
use crate::lanes::{TrianglexN, Vec4xN};
use crate::{Lanes, Triangle, Vec3, Vec3xN, Vec4};

/// What a mesh numbers its vertices with: `u16` or `u32`.
pub trait VertexIndex: Sealed {}

impl VertexIndex for u16 {}
impl VertexIndex for u32 {}

/// Keeps [`VertexIndex`] to its two types.
pub trait Sealed: Sized {
    fn indices(faces: &[[Self; 3]]) -> Corners<'_>;
}

impl Sealed for u16 {
    #[inline]
    fn indices(faces: &[[Self; 3]]) -> Corners<'_> {
        Corners::Short(faces)
    }
}

impl Sealed for u32 {
    #[inline]
    fn indices(faces: &[[Self; 3]]) -> Corners<'_> {
        Corners::Long(faces)
    }
}

/// The loops read only long indices. The engine stages short ones, which widens them.
#[derive(Clone, Copy, Debug)]
pub enum Corners<'a> {
    Short(&'a [[u16; 3]]),
    Long(&'a [[u32; 3]]),
}

impl<'a> Corners<'a> {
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

fn widen<I: Copy + Into<u32>>(faces: &[[I; 3]], entities: &Entities<'_>, wide: &mut [[u32; 3]]) {
    match entities {
        Entities::Run(range) => {
            let pairs = wide.as_flattened_mut().iter_mut().zip(faces[range.clone()].as_flattened());
            pairs.for_each(|(wide, &index)| *wide = index.into());
        }
        Entities::Picked(picked) => {
            wide.iter_mut().zip(*picked).for_each(|(wide, &at)| *wide = faces[at].map(I::into));
        }
    }
}

/// A mesh whose indices are all in range.
#[derive(Clone, Copy)]
pub(crate) struct Faces<'a> {
    vertices: View<'a, Vec3>,
    indices: Corners<'a>,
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
    fn with<'b>(&'b self, indices: Corners<'b>) -> Faces<'b> {
        Faces { vertices: self.vertices.reborrow(), indices }
    }
}

/// What a loop holds of [`Faces`].
pub(crate) struct Mesh<'a> {
    /// Any face may name any vertex, so fields cannot be staged. The mixed loop reads them here.
    vertices: View<'a, Vec3>,
    /// The same vertices, for the other loops.
    direct: Option<Reader<'a, Vec3>>,
    faces: &'a [[u32; 3]],
}

impl Mesh<'_> {
    #[inline(always)]
    fn vertex<S: Layouts>(&self, index: u32) -> Vec3 {
        // The index is in range. Saying so without a branch drops the bounds checks.
        let last = self.vertices.len().unwrap_or(1).checked_sub(1).expect("a face has vertices");
        let index = last.min(index as usize);
        match &self.direct {
            Some(direct) if !S::MIXED => direct.get::<S>(index),
            _ => self.vertices.get(index),
        }
    }

    /// Gathers one corner of each of a group's faces.
    #[inline(always)]
    fn corners<L: Lanes, S: Layouts>(&self, faces: &[[u32; 3]], corner: usize) -> Vec3xN<L> {
        let mut padded = [Vec4::ZERO; 16];
        for lane in 0..L::WIDTH {
            padded[lane] = self.vertex::<S>(faces[lane][corner]).extend(0.0);
        }
        layout::load_gathered::<L, Vec4xN<L>>(must_cast_slice(&padded[..L::WIDTH])).truncate()
    }
}

/// The input that [`Faces`] is the view of.
pub(crate) struct Face;

impl Argument<Reading> for Face {
    type View<'a> = Faces<'a>;
    type Cursor<'a> = Mesh<'a>;

    const FLOATS: usize = 3;
    const HAS_LAYOUTS: bool = true;

    #[inline(always)]
    fn len(faces: &Faces<'_>) -> Option<usize> {
        Some(match faces.indices {
            Corners::Short(faces) => faces.len(),
            Corners::Long(faces) => faces.len(),
        })
    }

    #[inline(always)]
    fn is_direct(faces: &Faces<'_>) -> bool {
        matches!(faces.indices, Corners::Long(_))
    }

    #[inline(always)]
    fn suits<S: Layouts>(faces: &Faces<'_>) -> bool {
        faces.vertices.suits::<S>()
    }

    #[inline]
    fn reborrow<'a>(faces: &'a mut Self::View<'_>) -> Self::View<'a> {
        faces.with(faces.indices)
    }

    #[inline]
    fn take_front<'a>(faces: &mut Self::View<'a>, count: usize) -> Self::View<'a> {
        let front;
        (front, faces.indices) = match faces.indices {
            Corners::Short(all) => (Corners::Short(&all[..count]), Corners::Short(&all[count..])),
            Corners::Long(all) => (Corners::Long(&all[..count]), Corners::Long(&all[count..])),
        };
        Faces { indices: front, ..*faces }
    }

    #[inline]
    fn stage<'a>(
        faces: &'a mut Self::View<'_>,
        block: &'a Block<'a>,
        room: &mut Room<'a>,
    ) -> Self::View<'a> {
        let wide = &mut room.take(block, 3)[..block.entities.len()];
        match faces.indices {
            Corners::Short(all) => widen(all, &block.entities, wide),
            Corners::Long(all) => widen(all, &block.entities, wide),
        }
        faces.with(Corners::Long(wide))
    }

    #[inline(always)]
    fn cursor<'a, S: Layouts>(faces: &'a mut Self::View<'_>, len: usize) -> Self::Cursor<'a> {
        let vertices = &faces.vertices;
        let direct =
            if S::MIXED { None } else { Some(vertices.reader::<S>(vertices.len().unwrap_or(1))) };
        Mesh { vertices: vertices.reborrow(), direct, faces: &faces.indices.long()[..len] }
    }
}

impl<Out: Argument<Writing>> Read<Out> for Face {
    type Value = Triangle;

    #[inline(always)]
    fn get<S: Layouts>(mesh: &Mesh<'_>, _: &Out::Cursor<'_>, index: usize) -> Triangle {
        let [a, b, c] = mesh.faces[index];
        Triangle::new(mesh.vertex::<S>(a), mesh.vertex::<S>(b), mesh.vertex::<S>(c))
    }

    #[inline(always)]
    fn load<L: Lanes, S: Layouts>(
        mesh: &Mesh<'_>,
        _: &Out::Cursor<'_>,
        group: usize,
    ) -> TrianglexN<L> {
        let tail: [[u32; 3]; 16];
        let faces = match L::groups(mesh.faces).get(group) {
            Some(whole) => whole.as_ref(),
            None if !S::TAIL => unreachable!(),
            None => {
                let rest = &mesh.faces[group * L::WIDTH..];
                tail = core::array::from_fn(|lane| *rest.get(lane).unwrap_or(&rest[0]));
                &tail[..L::WIDTH]
            }
        };
        TrianglexN::new(
            mesh.corners::<L, S>(faces, 0),
            mesh.corners::<L, S>(faces, 1),
            mesh.corners::<L, S>(faces, 2),
        )
    }
}
