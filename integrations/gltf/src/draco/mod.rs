//! Primitives that are compressed by `KHR_draco_mesh_compression`.

#[cfg_attr(not(feature = "draco"), path = "no_decoder.rs")]
mod decoder;

pub(crate) use decoder::Decoded;

use crate::document::{Document, Draco, Primitive};
use crate::json::Whole;
use crate::meshes::TRIANGLE_STRIP;

/// Returns a primitive's stream, unless it has none or the file has the same data uncompressed.
pub(crate) fn of<'a>(document: &Document, primitive: &'a Primitive) -> Option<&'a Draco> {
    let positions =
        primitive.attributes.get("POSITION").and_then(|it| document.accessors.get(it.0));
    let has_fallback = positions.is_some_and(|it| it.view.is_some())
        && !document.requires("KHR_draco_mesh_compression");
    primitive.extensions.draco.as_ref().filter(|_| !has_fallback)
}

/// Returns the number of triangles that a primitive's accessors allow for.
pub(crate) fn most_faces(document: &Document, primitive: &Primitive) -> usize {
    let corners =
        document.count(primitive.indices.or(primitive.attributes.get("POSITION").copied()));
    if primitive.mode == Some(Whole(TRIANGLE_STRIP)) { corners } else { corners / 3 }
}

/// Returns the size of one vertex in a primitive's stream, with room for an attribute that it does not name.
pub(crate) fn vertex_size(primitive: &Primitive) -> usize {
    (primitive.attributes.len() + 1) * size_of::<[f32; 4]>()
}
