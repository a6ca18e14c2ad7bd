//! Reads the vertices of a glTF file.

use std::error::Error;
use std::fs;
use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use gltf::buffer::Source;
use gltf::{Gltf, Semantic};
use swathe::{Aabb, Vec3};

/// The vertices of one primitive, and the bounds that the file states for them.
pub struct Part {
    pub vertices: Vec<[f32; 3]>,
    pub stated_bounds: Aabb,
}

/// Returns every primitive of every mesh.
pub fn read_parts(path: &Path) -> Result<Vec<Part>, Box<dyn Error>> {
    let file = Gltf::from_slice(&fs::read(path)?)?;
    let buffers = file.buffers().map(|buffer| read_buffer(&file, buffer.source(), path));
    let buffers = buffers.collect::<Result<Vec<_>, _>>()?;

    let mut parts = Vec::new();
    for primitive in file.meshes().flat_map(|mesh| mesh.primitives()) {
        if primitive.get(&Semantic::Positions).is_none() {
            continue;
        }
        let reader = primitive.reader(|buffer| buffers.get(buffer.index()).map(Vec::as_slice));
        let vertices =
            reader.read_positions().ok_or("a mesh's positions lie outside its buffer")?.collect();
        let stated = primitive.bounding_box();
        let stated_bounds = Aabb { min: Vec3::from(stated.min), max: Vec3::from(stated.max) };
        parts.push(Part { vertices, stated_bounds });
    }
    Ok(parts)
}

fn read_buffer(file: &Gltf, source: Source<'_>, path: &Path) -> Result<Vec<u8>, Box<dyn Error>> {
    Ok(match source {
        Source::Bin => file.blob.clone().ok_or("the file lacks its binary chunk")?,
        Source::Uri(uri) => {
            match uri.strip_prefix("data:").and_then(|data| data.split_once(";base64,")) {
                Some((_, encoded)) => STANDARD.decode(encoded)?,
                None => fs::read(path.with_file_name(uri))
                    .map_err(|error| format!("buffer {uri:?}: {error}"))?,
            }
        }
    })
}
