//! The faces of an indexed mesh.

use core::fmt;

use super::faces::{Face, Faces, VertexIndex};
use crate::engine::passes;
use crate::{Input, Kernels, Output, Vec3};

impl Kernels {
    /// Applies [`Triangle::normal`](crate::Triangle::normal) to each face, which is three indices into `vertices`.
    ///
    /// ```
    /// # use swathe::{Kernels, Vec3};
    /// let vertices = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z];
    /// let indices: &[u16] = &[0, 1, 2, 0, 2, 3];
    /// let mut normals = [Vec3::ZERO; 2];
    /// Kernels::detect().face_normals(&vertices, indices.as_chunks().0, &mut normals)?;
    /// assert_eq!(normals, [Vec3::Z, Vec3::X]);
    /// # Ok::<(), swathe::geometry::VertexIndexError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Returns the first index that names no vertex, and writes nothing.
    #[track_caller]
    pub fn face_normals(
        self,
        vertices: impl Input<Vec3>,
        faces: &[[impl VertexIndex; 3]],
        out: &mut (impl Output<Vec3> + ?Sized),
    ) -> Result<(), VertexIndexError> {
        let faces = Faces::new(vertices.view(), faces)?;
        self.normal_of_each("face_normals", faces, out);
        Ok(())
    }

    /// Applies [`Triangle::area`](crate::Triangle::area) to each face, which is three indices into `vertices`.
    ///
    /// # Errors
    ///
    /// Returns the first index that names no vertex, and writes nothing.
    #[track_caller]
    pub fn face_areas(
        self,
        vertices: impl Input<Vec3>,
        faces: &[[impl VertexIndex; 3]],
        out: &mut (impl Output<f32> + ?Sized),
    ) -> Result<(), VertexIndexError> {
        let faces = Faces::new(vertices.view(), faces)?;
        self.area_of_each("face_areas", faces, out);
        Ok(())
    }
}

passes! {
    fn normal_of_each(name: &str, faces: view Face, out: out Vec3) {
        Light => faces.normal();
    }

    fn area_of_each(name: &str, faces: view Face, out: out f32) {
        Light => faces.area();
    }
}

/// A face of a mesh names a vertex that is not there.
///
/// ```
/// # use swathe::{Kernels, Vec3};
/// let refused = Kernels::detect().face_areas(&Vec3::AXES, &[[0_u32, 1, 3]], &mut [0.0]);
/// assert_eq!(refused.unwrap_err().to_string(), "face 0 names vertex 3, but the mesh has 3 vertices");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct VertexIndexError {
    /// The position of the face among the faces.
    pub face: usize,
    /// The index that it holds.
    pub index: u32,
    /// The number of vertices.
    pub vertex_count: usize,
}

impl fmt::Display for VertexIndexError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { face, index, vertex_count } = self;
        write!(f, "face {face} names vertex {index}, but the mesh has {vertex_count} vertices")
    }
}

impl core::error::Error for VertexIndexError {}
