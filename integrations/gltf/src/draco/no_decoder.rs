//! What takes the decoder's place without the `draco` feature.

use std::convert::Infallible;

use crate::document::{Draco, Primitive};
use crate::error::{Result, fail};
use crate::file::File;
use crate::json::Whole;

pub(crate) struct Decoded<'a>(&'a Infallible);

impl Decoded<'_> {
    pub(crate) fn new(_: &File, _: &Primitive, _: &Draco) -> Result<Self> {
        fail!("it is compressed by Draco, so swathe-gltf needs its `draco` feature")
    }

    pub(crate) fn vertex_count(&self) -> usize {
        match *self.0 {}
    }

    pub(crate) fn read<T>(&self, _: &File, _: &str, _: Whole) -> Option<Result<Vec<T>>> {
        match *self.0 {}
    }

    pub(crate) fn indices(&self) -> Vec<u32> {
        match *self.0 {}
    }
}
