//! Decodes a stream within what the budget allows.

use bytemuck::Pod;
use draco_core::{DecodeLimits, DecoderBuffer, Mesh, MeshDecoder};

use super::{most_faces, vertex_size};
use crate::Error;
use crate::accessor::Component;
use crate::document::{Draco, Primitive};
use crate::error::{Context, Result, fail};
use crate::file::File;
use crate::json::{Whole, look_up};

pub(crate) struct Decoded<'a> {
    stream: &'a Draco,
    mesh: Mesh,
}

impl<'a> Decoded<'a> {
    pub(crate) fn new(file: &File, primitive: &Primitive, stream: &'a Draco) -> Result<Self> {
        // Draco splits vertices where a surface is not a manifold, and some exporters write the count
        // from before that. So there may be more than were paid for, up to one for each corner.
        let (declared, faces) =
            (file.document.vertex_count(primitive), most_faces(&file.document, primitive));
        let size = vertex_size(primitive);
        let points = declared.max(faces * 3).min(declared + file.budget.left() / size / 4);
        let limits = DecodeLimits::default()
            .with_max_points(points as u64)
            .with_max_faces(faces as u64)
            .with_max_decoded_bytes(points as u64 * size as u64);

        let mut mesh = Mesh::new();
        let mut source = DecoderBuffer::new(file.view(stream.view)?).with_limits(limits);
        MeshDecoder::new()
            .decode(&mut source, &mut mesh)
            .map_err(Error::new)
            .context("its Draco data is damaged, or larger than its accessors say")?;
        if mesh.num_points() > points {
            fail!(
                "its Draco data has {} vertices, far more than its accessors say",
                mesh.num_points()
            );
        }
        Ok(Self { stream, mesh })
    }

    pub(crate) fn vertex_count(&self) -> usize {
        self.mesh.num_points()
    }

    /// Reads an attribute as vectors of `f32`s, if it is among those that are compressed.
    pub(crate) fn read<T: Pod>(
        &self,
        file: &File,
        name: &str,
        accessor: Whole,
    ) -> Option<Result<Vec<T>>> {
        let Whole(id) = *self.stream.attributes.get(name)?;
        Some(self.read_by_id(file, id, accessor).context(name))
    }

    fn read_by_id<T: Pod>(&self, file: &File, id: usize, accessor: Whole) -> Result<Vec<T>> {
        let Some(attribute) =
            u32::try_from(id).ok().and_then(|id| self.mesh.attribute_by_unique_id(id))
        else {
            fail!("its Draco data has no attribute {id}");
        };
        let (width, found) = (size_of::<T>() / size_of::<f32>(), attribute.num_components());
        if usize::from(found) != width {
            fail!("its Draco data has {found} numbers a vertex, where {width} are needed");
        }
        let mut floats = attribute.read_f32s(self.mesh.num_points(), width);
        let (_, accessor) = look_up("accessor", accessor, &file.document.accessors)?;
        if accessor.normalized && attribute.data_type().is_integral() {
            let component = Component::new(accessor.component)?;
            floats.iter_mut().for_each(|it| *it = component.normalize((*it).into()) as f32);
        }
        Ok(bytemuck::cast_slice(&floats).to_vec())
    }

    /// Returns the corners of its triangles.
    pub(crate) fn indices(&self) -> Vec<u32> {
        self.mesh.faces().iter().flatten().map(|corner| corner.0).collect()
    }
}
