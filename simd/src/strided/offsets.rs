//! Where the parts of a value lie within a struct.

use core::marker::PhantomData;
use core::ops::Range;

use bytemuck::Pod;

use crate::gather::quad;

/// Where each part of a `T` starts, in bytes from the start of the struct that holds it.
#[derive(Debug)]
pub struct Offsets<T> {
    pub(super) starts: [usize; 4],
    /// Whether a part of three floats owns a fourth, as in glam's `Vec3A`.
    pub(super) is_padded: bool,
    value: PhantomData<T>,
}

impl<T: Pod> Offsets<T> {
    pub(super) const PARTS: usize = {
        assert!(
            size_of::<T>() > 0 && size_of::<T>().is_multiple_of(4),
            "a value is made of floats"
        );
        let mut parts = 0;
        while parts < 4 && quad::<T>(parts).start < quad::<T>(parts).end {
            parts += 1;
        }
        parts
    };
    pub(super) const ARE_TRIPLES: bool = size_of::<T>() == 12 * Self::PARTS;

    /// For a `V` at `offset`, which has the floats of a `T`, perhaps with a spare one after every three.
    #[inline(always)]
    #[must_use]
    pub fn of<V: Pod>(offset: usize) -> Self {
        let is_padded = const {
            let is_padded = size_of::<V>() != size_of::<T>();
            assert!(
                !is_padded || Self::ARE_TRIPLES && size_of::<V>() == 16 * Self::PARTS,
                "a field must hold one value"
            );
            is_padded
        };
        let start = |part| offset + if is_padded { 16 * part } else { 4 * quad::<T>(part).start };
        Self { starts: [start(0), start(1), start(2), start(3)], is_padded, value: PhantomData }
    }

    /// For a `T` whose fields lie apart.
    ///
    /// # Panics
    ///
    /// Unless they are the parts of a `T`, each once.
    #[inline(always)]
    #[must_use]
    pub fn joined<const N: usize>(parts: [Part; N]) -> Self {
        const {
            assert!(
                N == Self::PARTS,
                "fields join only into a `Transform`, an `Aabb`, a `Segment` or a `Triangle`"
            )
        };
        let mut joined = Self { starts: [0; 4], is_padded: true, value: PhantomData };
        for index in 0..N {
            let part = parts.iter().find(|part| part.floats == quad::<T>(index));
            let part = part.expect("each field of the value is named once");
            (joined.starts[index], joined.is_padded) =
                (part.start, joined.is_padded && part.is_padded);
        }
        joined
    }

    /// Returns this value as the field of a larger one that is `within` bytes into it.
    #[inline(always)]
    #[must_use]
    pub fn as_part(&self, within: usize) -> Part {
        let floats = within / 4..(within + size_of::<T>()) / 4;
        Part { floats, start: self.starts[0], is_padded: self.is_padded }
    }
}

/// A field that holds one part of a value.
#[derive(Debug)]
pub struct Part {
    floats: Range<usize>,
    start: usize,
    is_padded: bool,
}
