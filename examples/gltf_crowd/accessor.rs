//! Reads arrays of numbers from a file's buffers.

use gltf::json::accessor::sparse::Sparse;
use gltf::json::accessor::{ComponentType, Type};
use gltf::json::buffer::View;
use gltf::json::validation::Checked;
use gltf::json::{Accessor, Index};

use crate::checked::{Of, known, size, whole};
use crate::file::File;
use crate::{Context, Result};

/// The most elements of an accessor that has no bytes of its own, and so no natural limit.
const MAX_UNSTORED: usize = 1 << 24;

/// How one number is stored.
#[derive(Clone, Copy)]
struct Component {
    size: usize,
    decode: fn(&[u8]) -> f64,
    /// The value that stands for 1 where numbers are normalised.
    one: f64,
}

impl Component {
    fn new(kind: ComponentType) -> Self {
        let (size, one, decode): (_, _, fn(&[u8]) -> f64) = match kind {
            ComponentType::I8 => (1, 127.0, |b| i8::from_le_bytes([b[0]]).into()),
            ComponentType::U8 => (1, 255.0, |b| b[0].into()),
            ComponentType::I16 => (2, 32_767.0, |b| i16::from_le_bytes([b[0], b[1]]).into()),
            ComponentType::U16 => (2, 65_535.0, |b| u16::from_le_bytes([b[0], b[1]]).into()),
            ComponentType::U32 => {
                (4, u32::MAX.into(), |b| u32::from_le_bytes([b[0], b[1], b[2], b[3]]).into())
            }
            ComponentType::F32 => (4, 1.0, |b| f32::from_le_bytes([b[0], b[1], b[2], b[3]]).into()),
        };
        Self { size, decode, one }
    }
}

/// Returns what a number that is stored in `accessor` stands for.
pub fn value_of(accessor: &Accessor, stored: f64) -> f32 {
    match accessor.component_type {
        Checked::Valid(kind) if accessor.normalized => {
            (stored / Component::new(kind.0).one).clamp(-1.0, 1.0) as f32
        }
        _ => stored as f32,
    }
}

impl File {
    /// Reads an accessor whose elements must have `N` finite numbers each.
    pub fn read<const N: usize>(&self, index: Index<Accessor>) -> Result<Vec<[f32; N]>> {
        let accessor = index.of("accessor", &self.document.accessors)?;
        self.read_accessor(accessor).context(|| format!("accessor {}", index.value()))
    }

    fn read_accessor<const N: usize>(&self, accessor: &Accessor) -> Result<Vec<[f32; N]>> {
        let needed = match N {
            1 => Type::Scalar,
            3 => Type::Vec3,
            4 => Type::Vec4,
            _ => Type::Mat4,
        };
        let shape = known("type", accessor.type_)?;
        if shape != needed {
            return Err(format!("it holds {shape:?}, where {needed:?} is needed"));
        }
        let component = Component::new(known("component type", accessor.component_type)?.0);
        let count = size(accessor.count);
        let mut stored = match accessor.buffer_view {
            Some(view) => self.elements(view, size(accessor.byte_offset), count, component)?,
            None if count <= MAX_UNSTORED => vec![[0.0; N]; count],
            None => return Err(format!("it has {count} elements, but no buffer view")),
        };

        if let Some(Sparse { count, indices, values, .. }) = &accessor.sparse {
            let index_type = Component::new(known("index type", indices.component_type)?.0);
            let indices = self.elements(
                indices.buffer_view,
                size(indices.byte_offset),
                size(*count),
                index_type,
            )?;
            let values = self.elements(
                values.buffer_view,
                size(values.byte_offset),
                size(*count),
                component,
            )?;
            for ([index], value) in indices.into_iter().zip(values) {
                let element = stored.get_mut(whole(index)?);
                *element.ok_or_else(|| format!("its sparse index {index} is past its end"))? =
                    value;
            }
        }

        if let Some(place) = stored.as_flattened().iter().position(|number| !number.is_finite()) {
            return Err(format!("element {} is not finite", place / N));
        }
        Ok(stored.iter().map(|element| element.map(|number| value_of(accessor, number))).collect())
    }

    fn elements<const N: usize>(
        &self,
        index: Index<View>,
        offset: usize,
        count: usize,
        component: Component,
    ) -> Result<Vec<[f64; N]>> {
        let view = index.of("buffer view", &self.document.buffer_views)?;
        let buffer = view.buffer.of("buffer", &self.buffers)?;
        let bytes = buffer
            .get(size(view.byte_offset)..)
            .and_then(|rest| rest.get(..size(view.byte_length)));
        let bytes = bytes.ok_or_else(|| {
            format!(
                "buffer view {} reaches past the {} bytes of its buffer",
                index.value(),
                buffer.len()
            )
        })?;

        let width = N * component.size;
        let stride = view.byte_stride.map_or(width, |stride| stride.0);
        if stride < width {
            return Err(format!(
                "buffer view {} has a stride of {stride}, for {width} bytes",
                index.value()
            ));
        }
        let mut elements = bytes.get(offset..).unwrap_or_default().chunks(stride);
        let decode = |place: usize| {
            let element = elements.next().filter(|element| element.len() >= width);
            let element = element.ok_or_else(|| {
                format!("element {place} is past the end of buffer view {}", index.value())
            })?;
            Ok(std::array::from_fn(|part| (component.decode)(&element[part * component.size..])))
        };
        (0..count).map(decode).collect()
    }
}
