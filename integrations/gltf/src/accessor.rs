//! Reads arrays of numbers from a file's buffers.

use bytemuck::Pod;

use crate::document::{Accessor, Sparse};
use crate::error::{Result, fail};
use crate::file::File;
use crate::json::{Whole, look_up, required};

/// How one number is stored.
#[derive(Clone, Copy)]
pub(crate) struct Component {
    size: usize,
    decode: fn(&[u8]) -> f64,
    /// The value that stands for 1 where numbers are normalised. Floats never are.
    one: Option<f64>,
}

impl Component {
    pub(crate) fn new(code: Option<Whole>) -> Result<Self> {
        let (size, one, decode): (_, _, fn(&[u8]) -> f64) = match required("component type", code)?
        {
            5120 => (1, Some(127.0), |b| i8::from_le_bytes([b[0]]).into()),
            5121 => (1, Some(255.0), |b| b[0].into()),
            5122 => (2, Some(32_767.0), |b| i16::from_le_bytes([b[0], b[1]]).into()),
            5123 => (2, Some(65_535.0), |b| u16::from_le_bytes([b[0], b[1]]).into()),
            5125 => {
                (4, Some(u32::MAX.into()), |b| u32::from_le_bytes([b[0], b[1], b[2], b[3]]).into())
            }
            5126 => (4, None, |b| f32::from_le_bytes([b[0], b[1], b[2], b[3]]).into()),
            other => fail!("its component type {other} is not one of glTF's"),
        };
        Ok(Self { size, decode, one })
    }

    pub(crate) fn normalize(self, number: f64) -> f64 {
        self.one.map_or(number, |one| (number / one).max(-1.0))
    }
}

impl Accessor {
    /// Returns the number of numbers in an element, for the types that can be read.
    pub(crate) fn width(&self) -> Option<usize> {
        SHAPES.iter().find(|it| it.0 == self.shape).map(|it| it.1)
    }
}

const SHAPES: [(&str, usize); 4] = [("SCALAR", 1), ("VEC3", 3), ("VEC4", 4), ("MAT4", 16)];

impl File<'_> {
    /// Reads an accessor as values of `f32`s: numbers, vectors or 4x4 matrices.
    pub(crate) fn read<T: Pod>(&self, index: impl Into<Option<Whole>>) -> Result<Vec<T>> {
        self.decode(index.into(), |number| Ok(number as f32))
    }

    pub(crate) fn read_indices(&self, index: Whole) -> Result<Vec<u32>> {
        self.decode(Some(index), whole::<u32>)
    }

    /// Reads an accessor as elements `T`, which are made of numbers `N`.
    fn decode<T: Pod, N: Pod>(
        &self,
        index: Option<Whole>,
        convert: impl Fn(f64) -> Result<N>,
    ) -> Result<Vec<T>> {
        let (index, accessor) = look_up("accessor", index, &self.document.accessors)?;
        self.within("accessor", index, || {
            let width = size_of::<T>() / size_of::<N>();
            if accessor.width() != Some(width) {
                let needed =
                    SHAPES.iter().find(|it| it.1 == width).map_or("another type", |it| it.0);
                fail!("it holds {:?}, where {needed} is needed", accessor.shape);
            }
            let (component, count) =
                (Component::new(accessor.component)?, required("count", accessor.count)?);
            let store = |element: &mut T, bytes: &[u8]| {
                let numbers = bytemuck::cast_slice_mut::<T, N>(std::slice::from_mut(element));
                for (slot, number) in
                    numbers.iter_mut().zip(bytes.chunks(component.size).map(component.decode))
                {
                    *slot = convert(if accessor.normalized {
                        component.normalize(number)
                    } else {
                        number
                    })?;
                }
                Ok(())
            };

            let size = width * component.size;
            let stored =
                accessor.view.map(|view| self.elements(Some(view), accessor.offset, count, size));
            let stored = stored.transpose()?;
            let mut elements = vec![T::zeroed(); count];
            for (element, bytes) in elements.iter_mut().zip(stored.into_iter().flatten()) {
                store(element, bytes)?;
            }

            let Some(Sparse { count, indices, values }) = accessor.sparse.as_deref() else {
                return Ok(elements);
            };
            let (count, index_type) =
                (required("sparse count", *count)?, Component::new(indices.component)?);
            let indices = self.elements(indices.view, indices.offset, count, index_type.size)?;
            let values = self.elements(values.view, values.offset, count, size)?;
            for (index, bytes) in indices.map(index_type.decode).zip(values) {
                let Some(element) = elements.get_mut(whole::<usize>(index)?) else {
                    fail!("its sparse index {index} is past its end");
                };
                store(element, bytes)?;
            }
            Ok(elements)
        })
    }

    /// Iterates over `count` elements of `size` bytes in a buffer view.
    fn elements(
        &self,
        view: Option<Whole>,
        offset: Whole,
        count: usize,
        size: usize,
    ) -> Result<impl Iterator<Item = &[u8]>> {
        let bytes = self.view(view)?.get(offset.0..).unwrap_or_default();
        let (index, view) = look_up("buffer view", view, &self.document.views)?;
        let stride = if view.stride.0 == 0 { size } else { view.stride.0 };
        if stride < size {
            fail!("buffer view {index} has a stride of {stride}, for {size} bytes");
        }
        let room = bytes.len().checked_sub(size).map_or(0, |rest| rest / stride + 1);
        if count > room {
            fail!("its count is {count}, but buffer view {index} holds {room}");
        }
        Ok(bytes.chunks(stride).take(count).map(move |element| &element[..size]))
    }
}

pub(crate) fn whole<T: TryFrom<u32>>(number: f64) -> Result<T> {
    match T::try_from(number as u32) {
        Ok(index) if f64::from(number as u32) == number => Ok(index),
        _ => fail!("{number} is not an index"),
    }
}
