//! Reads arrays of numbers from a file's buffers.

use bytemuck::Pod;
use gltf::json::accessor::sparse::Sparse;
use gltf::json::accessor::{ComponentType, Type};
use gltf::json::buffer::View;
use gltf::json::{Accessor, Index};

use crate::checked::{Of, known, size};
use crate::error::{Context, Result, fail};
use crate::file::File;

/// An accessor with no bytes of its own may have this many elements, or as many as the buffers have bytes.
const UNSTORED: usize = 1 << 20;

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

impl File {
    /// Reads an accessor as values of `f32`s: numbers, vectors or 4x4 matrices.
    pub(crate) fn read<T: Pod>(&self, index: Index<Accessor>) -> Result<Vec<T>> {
        let numbers = self.numbers(index, size_of::<T>() / size_of::<f32>())?;
        let floats: Vec<f32> = numbers.into_iter().map(|number| number as f32).collect();
        Ok(bytemuck::cast_slice(&floats).to_vec())
    }

    /// Reads an accessor of whole numbers, `width` to an element.
    pub(crate) fn read_indices<T: TryFrom<u32>>(
        &self,
        index: Index<Accessor>,
        width: usize,
    ) -> Result<Vec<T>> {
        let indices: Result<_> = self.numbers(index, width)?.into_iter().map(whole).collect();
        indices.context(format_args!("accessor {}", index.value()))
    }

    fn numbers(&self, index: Index<Accessor>, width: usize) -> Result<Vec<f64>> {
        let accessor = index.of("accessor", &self.document.accessors)?;
        self.decode(accessor, width).context(format_args!("accessor {}", index.value()))
    }

    fn decode(&self, accessor: &Accessor, width: usize) -> Result<Vec<f64>> {
        let needed = match width {
            1 => Type::Scalar,
            3 => Type::Vec3,
            4 => Type::Vec4,
            _ => Type::Mat4,
        };
        let shape = known("type", accessor.type_)?;
        if shape != needed {
            fail!("it holds {shape:?}, where {needed:?} is needed");
        }
        let component = Component::new(known("component type", accessor.component_type)?.0);
        let count = size(accessor.count);
        let mut numbers = match accessor.buffer_view {
            Some(view) => {
                self.elements((view, size(accessor.byte_offset)), count, width, component)?
            }
            None if count <= UNSTORED.max(self.buffers.iter().map(Vec::len).sum()) => {
                vec![0.0; count * width]
            }
            None => fail!("its count is {count}, but it has no buffer view"),
        };

        if let Some(Sparse { count, indices, values, .. }) = &accessor.sparse {
            let index_type = Component::new(known("index type", indices.component_type)?.0);
            let indices = self.elements(
                (indices.buffer_view, size(indices.byte_offset)),
                size(*count),
                1,
                index_type,
            )?;
            let values = self.elements(
                (values.buffer_view, size(values.byte_offset)),
                size(*count),
                width,
                component,
            )?;
            for (index, value) in indices.into_iter().zip(values.chunks(width)) {
                let Some(element) = numbers.chunks_mut(width).nth(whole(index)?) else {
                    fail!("its sparse index {index} is past its end");
                };
                element.copy_from_slice(value);
            }
        }
        if accessor.normalized {
            numbers
                .iter_mut()
                .for_each(|number| *number = (*number / component.one).clamp(-1.0, 1.0));
        }
        Ok(numbers)
    }

    fn elements(
        &self,
        (index, offset): (Index<View>, usize),
        count: usize,
        width: usize,
        component: Component,
    ) -> Result<Vec<f64>> {
        let (view, number) = (index.of("buffer view", &self.document.buffer_views)?, index.value());
        let buffer = view.buffer.of("buffer", &self.buffers)?;
        let Some(bytes) = buffer
            .get(size(view.byte_offset)..)
            .and_then(|rest| rest.get(..size(view.byte_length)))
        else {
            fail!("buffer view {number} reaches past the {} bytes of its buffer", buffer.len());
        };

        let (bytes, element_size) =
            (bytes.get(offset..).unwrap_or_default(), width * component.size);
        let stride = view.byte_stride.map_or(element_size, |stride| stride.0);
        if stride < element_size {
            fail!("buffer view {number} has a stride of {stride}, for {element_size} bytes");
        }
        let room = bytes.len().checked_sub(element_size).map_or(0, |rest| rest / stride + 1);
        if count > room {
            fail!("its count is {count}, but buffer view {number} holds {room}");
        }
        let elements = bytes.chunks(stride).take(count);
        Ok(elements
            .flat_map(|element| {
                element[..element_size].chunks(component.size).map(component.decode)
            })
            .collect())
    }
}

fn whole<T: TryFrom<u32>>(number: f64) -> Result<T> {
    match T::try_from(number as u32) {
        Ok(index) if f64::from(number as u32) == number => Ok(index),
        _ => fail!("{number} is not an index"),
    }
}
