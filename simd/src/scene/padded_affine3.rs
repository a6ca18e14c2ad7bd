//! One affine map spread over the lanes, for products that must be worked out one after another.

use bytemuck::{Zeroable, must_cast, must_cast_slice_mut};
use swathe_scalar::Affine3;
use wide::f32x4;

use crate::backend::{picks, read, shuffle_quad};
use crate::packet::{components, components_mut};
use crate::{Affine3x8, Affine3xN, LaneMask, Lanes, Mat3xN};

/// An [`Affine3`] with each column in a quad of lanes, so that one or two vectors hold it all. The
/// fourth number of a column repeats the third.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub struct PaddedAffine3([f32; 16]);

impl PaddedAffine3 {
    /// Returns each column in every quad of a vector.
    #[inline(always)]
    fn spread<L: Lanes>(&self) -> [L; 4] {
        [
            L::load_quads(&self.0, 0),
            L::load_quads(&self.0[4..], 0),
            L::load_quads(&self.0[8..], 0),
            L::load_quads(&self.0[12..], 0),
        ]
    }

    /// Writes the map of each lane.
    #[inline(always)]
    pub fn store<L: Lanes>(maps: &Affine3xN<L>, padded: &mut [Self]) {
        let (Mat3xN { x_axis: x, y_axis: y, z_axis: z }, t) = (maps.matrix3, maps.translation);
        let columns = [x.extend(x.z), y.extend(y.z), z.extend(z.z), t.extend(t.z)];
        L::store_rows(&columns, must_cast_slice_mut(padded));
    }

    /// Returns `self * right`, with the bits of [`Affine3::mul_affine3`].
    #[inline(always)]
    #[must_use]
    pub fn times<L: Lanes>(&self, right: &Self) -> Self {
        let (left, mut product) = (self.spread::<L>(), *right);
        for (part, columns) in components_mut::<L, _>(&mut product).iter_mut().enumerate() {
            let x = columns.shuffle::<{ picks(0, 0, 0, 0) }>(*columns);
            let y = columns.shuffle::<{ picks(1, 1, 1, 1) }>(*columns);
            let z = columns.shuffle::<{ picks(2, 2, 2, 2) }>(*columns);
            *columns = carry(&left, [x, y, z], part);
        }
        product
    }

    /// Drops the padding, in a way that compiles to three whole stores.
    #[inline(always)]
    #[must_use]
    pub fn unpadded(&self) -> Affine3 {
        let quad = |start: usize| read::<4, f32x4>(&self.0[start..]);
        must_cast([
            shuffle_quad::<{ picks(0, 1, 1, 2) }>(quad(0), quad(2)),
            shuffle_quad::<{ picks(1, 2, 0, 1) }>(quad(4), quad(8)),
            quad(11),
        ])
    }
}

impl From<Affine3> for PaddedAffine3 {
    #[inline(always)]
    fn from(Affine3 { matrix3, translation: t }: Affine3) -> Self {
        let (x, y, z) = (matrix3.x_axis, matrix3.y_axis, matrix3.z_axis);
        Self([x.x, x.y, x.z, x.z, y.x, y.y, y.z, y.z, z.x, z.y, z.z, z.z, t.x, t.y, t.z, t.z])
    }
}

/// Applies a [spread](PaddedAffine3::spread) map to the columns in the `part`th vector of another,
/// whose entries each fill a quad.
#[inline(always)]
fn carry<L: Lanes>(left: &[L; 4], [x, y, z]: [L; 3], part: usize) -> L {
    let columns = left[0] * x + left[1] * y + left[2] * z;
    if (part + 1) * L::WIDTH < 16 {
        return columns;
    }
    // The last quad is the translation. Adding -0 to the others changes no number, not even a zero.
    columns + L::Mask::from_bitmask(0b1111 << (L::WIDTH - 4)).select(left[3], -0.0)
}

/// Four maps, each ready to be the right side of a product.
///
/// A packet already has one entry of four maps side by side, so a single shuffle copies that entry
/// of any one map across a quad, and nothing has to be transposed.
#[derive(Clone, Copy, Debug)]
pub struct FourAffines<L> {
    /// For each vector of a [`PaddedAffine3`], the `x`, `y` and `z` of the columns that it holds.
    parts: [[L; 3]; 2],
}

impl<L: Lanes> FourAffines<L> {
    /// The vectors in a [`PaddedAffine3`].
    const PARTS: usize = 16 / L::WIDTH;

    /// Takes the low half of `packet` if `half` is 0, and the high half if it is 1.
    #[inline(always)]
    #[must_use]
    pub fn load(packet: &Affine3x8, half: usize) -> Self {
        const COLUMN: usize = 3 * 8;
        let floats = &components::<f32, _>(packet)[4 * half..];
        let mut parts = [[L::zeroed(); 3]; 2];
        for (part, entries) in parts[..Self::PARTS].iter_mut().enumerate() {
            for (row, entry) in entries.iter_mut().enumerate() {
                *entry = L::load_quads(&floats[2 * COLUMN * part + 8 * row..], COLUMN);
            }
        }
        Self { parts }
    }

    /// Returns one of the maps.
    #[inline(always)]
    #[must_use]
    pub fn get(&self, index: usize) -> PaddedAffine3 {
        let mut map = PaddedAffine3::zeroed();
        for (part, columns) in components_mut::<L, _>(&mut map).iter_mut().enumerate() {
            let [x, y, z] = self.entries(part, index);
            *columns = x.zip(y)[0].shuffle::<{ picks(0, 1, 0, 0) }>(z);
        }
        map
    }

    /// Returns `left * self.get(index)`, with the bits of [`Affine3::mul_affine3`].
    #[inline(always)]
    #[must_use]
    pub fn product(&self, left: &PaddedAffine3, index: usize) -> PaddedAffine3 {
        let (left, mut map) = (left.spread::<L>(), PaddedAffine3::zeroed());
        for (part, columns) in components_mut::<L, _>(&mut map).iter_mut().enumerate() {
            *columns = carry(&left, self.entries(part, index), part);
        }
        map
    }

    /// Fills each quad with one entry of its column of a map.
    #[inline(always)]
    fn entries(&self, part: usize, index: usize) -> [L; 3] {
        let mut entries = self.parts[part];
        for entry in &mut entries {
            *entry = match index {
                0 => entry.shuffle::<{ picks(0, 0, 0, 0) }>(*entry),
                1 => entry.shuffle::<{ picks(1, 1, 1, 1) }>(*entry),
                2 => entry.shuffle::<{ picks(2, 2, 2, 2) }>(*entry),
                _ => entry.shuffle::<{ picks(3, 3, 3, 3) }>(*entry),
            };
        }
        entries
    }
}
