//! Reads arrays of numbers from a file's buffers.

use crate::file::File;
use crate::schema::{Accessor, Sparse, Whole};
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
    fn new(code: Whole) -> Result<Self> {
        let (size, one, decode): (_, _, fn(&[u8]) -> f64) = match code.0 {
            5120 => (1, 127.0, |b| i8::from_le_bytes([b[0]]).into()),
            5121 => (1, 255.0, |b| b[0].into()),
            5122 => (2, 32_767.0, |b| i16::from_le_bytes([b[0], b[1]]).into()),
            5123 => (2, 65_535.0, |b| u16::from_le_bytes([b[0], b[1]]).into()),
            5125 => (4, u32::MAX.into(), |b| u32::from_le_bytes([b[0], b[1], b[2], b[3]]).into()),
            5126 => (4, 1.0, |b| f32::from_le_bytes([b[0], b[1], b[2], b[3]]).into()),
            other => return Err(format!("{other} is not a component type")),
        };
        Ok(Self { size, decode, one })
    }
}

impl Accessor {
    /// Returns what a stored number stands for.
    pub fn value_of(&self, stored: f64) -> f32 {
        match Component::new(self.component_type) {
            Ok(component) if self.normalized => (stored / component.one).clamp(-1.0, 1.0) as f32,
            _ => stored as f32,
        }
    }
}

impl File {
    /// Reads an accessor whose elements must have `N` finite numbers each.
    pub fn read<const N: usize>(&self, index: Whole) -> Result<Vec<[f32; N]>> {
        let accessor = index.of("accessor", &self.document.accessors)?;
        self.read_accessor(accessor).context(|| format!("accessor {}", index.0))
    }

    fn read_accessor<const N: usize>(&self, accessor: &Accessor) -> Result<Vec<[f32; N]>> {
        let shape = match N {
            1 => "SCALAR".into(),
            16 => "MAT4".into(),
            _ => format!("VEC{N}"),
        };
        if accessor.shape != shape {
            return Err(format!("it holds {}, where {shape} is needed", accessor.shape));
        }
        let (component, count) = (Component::new(accessor.component_type)?, accessor.count.0);
        let mut stored = match accessor.buffer_view {
            Some(view) => self.elements(view, accessor.byte_offset, count, component)?,
            None if count <= MAX_UNSTORED => vec![[0.0; N]; count],
            None => return Err(format!("it has {count} elements, but no buffer view")),
        };

        if let Some(Sparse { count, indices, values }) = &accessor.sparse {
            let index_type = Component::new(indices.component_type)?;
            let indices =
                self.elements(indices.buffer_view, indices.byte_offset, count.0, index_type)?;
            let values =
                self.elements(values.buffer_view, values.byte_offset, count.0, component)?;
            for ([index], value) in indices.into_iter().zip(values) {
                let element = stored.get_mut(Whole::try_from(index)?.0);
                *element.ok_or_else(|| format!("its sparse index {index} is past its end"))? =
                    value;
            }
        }

        if let Some(place) = stored.as_flattened().iter().position(|number| !number.is_finite()) {
            return Err(format!("element {} is not finite", place / N));
        }
        Ok(stored.iter().map(|element| element.map(|number| accessor.value_of(number))).collect())
    }

    fn elements<const N: usize>(
        &self,
        index: Whole,
        offset: Whole,
        count: usize,
        component: Component,
    ) -> Result<Vec<[f64; N]>> {
        let view = index.of("buffer view", &self.document.buffer_views)?;
        let buffer = view.buffer.of("buffer", &self.buffers)?;
        let bytes =
            buffer.get(view.byte_offset.0..).and_then(|rest| rest.get(..view.byte_length.0));
        let bytes = bytes.ok_or_else(|| {
            format!("buffer view {} reaches past the {} bytes of its buffer", index.0, buffer.len())
        })?;

        let size = N * component.size;
        let stride = view.byte_stride.map_or(size, |stride| stride.0);
        if stride < size {
            return Err(format!(
                "buffer view {} has a stride of {stride}, for {size} bytes",
                index.0
            ));
        }
        let mut elements = bytes.get(offset.0..).unwrap_or_default().chunks(stride);
        let decode = |place: usize| {
            let element = elements.next().filter(|element| element.len() >= size);
            let element = element.ok_or_else(|| {
                format!("element {place} is past the end of buffer view {}", index.0)
            })?;
            Ok(std::array::from_fn(|part| (component.decode)(&element[part * component.size..])))
        };
        (0..count).map(decode).collect()
    }
}
