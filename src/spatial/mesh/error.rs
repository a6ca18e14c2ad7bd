//! Why a mesh was refused.

use core::fmt;

use crate::Vec3;
use crate::spatial::MAX_ENTITIES;

/// The reason that no [`TriMesh`](super::TriMesh) or [`Occluder`](crate::Occluder) fits the arguments.
///
/// ```
/// # use swathe::{Kernels, TriMesh, Vec3};
/// let error = TriMesh::new(Kernels::detect(), &Vec3::AXES, &[[0, 1, 3]]).unwrap_err();
/// assert_eq!(error.to_string(), "triangle 0 names vertex 3, but the mesh has 3 vertices");
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum MeshError {
    /// A triangle names a vertex that is not there.
    Index {
        /// The position of the triangle.
        triangle: usize,
        /// The index that it holds.
        index: u32,
        /// The number of vertices.
        vertex_count: usize,
    },
    /// A vertex is infinite or NaN.
    NotFinite {
        /// The position of the vertex.
        vertex: usize,
        /// Its value.
        value: Vec3,
    },
    /// A refit was given another number of vertices than the mesh has.
    VertexCount {
        /// How many the mesh has.
        expected: usize,
        /// How many were given.
        given: usize,
    },
    /// There are this many triangles, which is more than 2^27.
    TooLarge(usize),
}

impl fmt::Display for MeshError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let vertices = |count: usize| if count == 1 { "vertex" } else { "vertices" };
        match self {
            Self::Index { triangle, index, vertex_count } => write!(
                f,
                "triangle {triangle} names vertex {index}, but the mesh has {vertex_count} {}",
                vertices(*vertex_count)
            ),
            Self::NotFinite { vertex, value } => {
                write!(f, "vertex {vertex} must be finite, not {value}")
            }
            Self::VertexCount { expected, given } => {
                write!(
                    f,
                    "the mesh has {expected} {}, and cannot be refitted to {given}",
                    vertices(*expected)
                )
            }
            Self::TooLarge(count) => {
                write!(f, "a mesh holds {MAX_ENTITIES} triangles, not {count}")
            }
        }
    }
}

impl core::error::Error for MeshError {}

#[inline]
pub(crate) fn check_vertices(vertices: &[Vec3]) -> Result<(), MeshError> {
    let spoiled = vertices.iter().position(|vertex| !vertex.is_finite());
    spoiled.map_or(Ok(()), |vertex| Err(MeshError::NotFinite { vertex, value: vertices[vertex] }))
}

#[inline]
pub(crate) fn check_triangles(
    triangles: &[[u32; 3]],
    vertex_count: usize,
) -> Result<(), MeshError> {
    if triangles.len() > MAX_ENTITIES {
        return Err(MeshError::TooLarge(triangles.len()));
    }
    let mut indices = triangles.as_flattened().iter().enumerate();
    let stray = indices.find(|&(_, &index)| index as usize >= vertex_count);
    stray.map_or(Ok(()), |(at, &index)| {
        Err(MeshError::Index { triangle: at / 3, index, vertex_count })
    })
}
