//! What a backend supplies beyond the public traits.

use bytemuck::{Pod, must_cast};

use wide::f32x4;

use super::quads;
use crate::strided;

/// Keeps the lane traits to this crate's types.
pub trait Sealed {}

/// Encodes the four indices of [`Primitives::shuffle`].
pub(crate) const fn picks(first: i32, second: i32, third: i32, fourth: i32) -> i32 {
    first | second << 2 | third << 4 | fourth << 6
}

/// The number of each lane, for the widest vector.
pub const LANE_INDICES: [u32; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/// Slices as runs of one item for each lane.
pub trait Grouping {
    /// `[T; WIDTH]`.
    #[doc(hidden)]
    type Group<T>: AsRef<[T]> + AsMut<[T]>;

    /// Splits `items` into whole groups. Indexing the result takes one bounds check.
    #[doc(hidden)]
    fn groups<T>(items: &[T]) -> &[Self::Group<T>];
    /// The same for a mutable slice.
    #[doc(hidden)]
    fn groups_mut<T>(items: &mut [T]) -> &mut [Self::Group<T>];
}

/// Implements [`Grouping`] for a lane type.
macro_rules! grouping {
    ($lanes:ty, $width:literal) => {
        impl $crate::backend::Grouping for $lanes {
            type Group<T> = [T; $width];

            #[cfg_attr(debug_assertions, inline)]
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn groups<T>(items: &[T]) -> &[[T; $width]] {
                items.as_chunks().0
            }

            #[cfg_attr(debug_assertions, inline)]
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn groups_mut<T>(items: &mut [T]) -> &mut [[T; $width]] {
                items.as_chunks_mut().0
            }
        }
    };
}

pub(super) use grouping;

/// Reads the first `N` floats as a vector, at any alignment.
///
/// It goes by way of an array. Under debug assertions an unaligned read or a `copy_from_slice` checks
/// for overlap, which the optimiser cannot remove, and a pass takes several times as long.
#[inline(always)]
pub(crate) fn read<const N: usize, V: Pod>(floats: &[f32]) -> V {
    must_cast::<[f32; N], V>(floats.as_chunks().0[0])
}

/// The inverse of [`read`].
#[inline(always)]
pub(crate) fn write<const N: usize, V: Pod>(vector: V, floats: &mut [f32]) {
    floats.as_chunks_mut().0[0] = must_cast::<V, [f32; N]>(vector);
}

/// The private half of [`Lanes`](crate::Lanes): memory access and shuffles.
///
/// A vector is a row of quads, which are runs of four lanes. Shuffles stay within each quad, where
/// every instruction set has cheap ones.
pub(crate) trait Primitives: Pod {
    /// Whether [`load_present`](Self::load_present) and its inverse take no branch.
    const HAS_MASKED_MOVES: bool;
    /// Whether [`rough_mul_add`](Self::rough_mul_add) is one instruction.
    const FUSES: bool;
    /// Whether a vector takes two registers.
    const IS_PAIR: bool = false;

    /// Calls `work` in a function of its own, which is compiled with this type's instructions.
    fn out_of_line(work: impl FnOnce());

    /// `if self < rhs { self } else { rhs }`.
    fn lesser(self, rhs: Self) -> Self;
    /// `if self > rhs { self } else { rhs }`.
    fn greater(self, rhs: Self) -> Self;

    /// `self * factor + term`, rounded once or twice as the backend likes. No result may depend on which.
    fn rough_mul_add(self, factor: Self, term: Self) -> Self;

    /// Fills each quad with two lanes of `self` and then two of `rhs`, chosen by [`picks`].
    fn shuffle<const PICKS: i32>(self, rhs: Self) -> Self;
    /// Interleaves the low halves of each quad, and the high halves.
    fn zip(self, rhs: Self) -> [Self; 2];

    /// Returns the bits of the `i32` that each lane truncates to, or any bits if there is none.
    fn truncated(self) -> Self;
    /// Multiplies each lane's bits by `factor`, and returns the low and the high halves of the
    /// products. The middle two lanes of each quad change places, which saves shuffles everywhere.
    fn crossed_product(self, factor: u32) -> [Self; 2];

    /// Loads the start of `floats`, at any alignment.
    fn load(floats: &[f32]) -> Self;
    /// Stores at the start of `floats`, at any alignment.
    fn store(self, floats: &mut [f32]);

    /// Loads `floats[start..]`, and gives zero to the lanes past its end. It is for a few vectors'
    /// worth of floats, fewer than 2^30.
    fn load_present(floats: &[f32], start: usize) -> Self;
    /// Stores the lanes that `floats[start..]` has room for.
    fn store_present(self, floats: &mut [f32], start: usize);

    /// Loads quad `i` from `floats[i * stride..]`.
    fn load_quads(floats: &[f32], stride: usize) -> Self;
    /// Stores quad `i` at `floats[i * stride..]`.
    fn store_quads(self, floats: &mut [f32], stride: usize);

    /// Loads three floats into the low lanes of a quad, and reads no fourth.
    ///
    /// # Safety
    ///
    /// The three must be readable.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn load_three(address: *const u8) -> f32x4 {
        // SAFETY: the caller's promise.
        let [x, y, z]: [f32; 3] = unsafe { strided::read(address) };
        f32x4::from_array([x, y, z, z])
    }

    /// Loads the `i`th run of eight lanes from `floats[i * stride..]`.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn load_eights(floats: &[f32], _stride: usize) -> Self {
        Self::load(floats)
    }

    /// Stores the `i`th run of eight lanes at `floats[i * stride..]`.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn store_eights(self, floats: &mut [f32], _stride: usize) {
        self.store(floats);
    }

    /// Loads entities that lie one after another, as a packet `P`.
    #[inline(always)]
    fn load_rows<P: Pod>(floats: &[f32]) -> P {
        quads::load_rows::<Self, P>(floats)
    }

    /// The inverse of [`load_rows`](Self::load_rows).
    #[inline(always)]
    fn store_rows<P: Pod>(packet: &P, floats: &mut [f32]) {
        quads::store_rows::<Self, P>(packet, floats);
    }

    /// Loads `x y z x y z ...` as one vector for each of `x`, `y` and `z`.
    #[inline(always)]
    fn load_triples(floats: &[f32]) -> [Self; 3] {
        let x0_y0_z0_x1 = Self::load_quads(floats, 12);
        let y1_z1_x2_y2 = Self::load_quads(&floats[4..], 12);
        let z2_x3_y3_z3 = Self::load_quads(&floats[8..], 12);
        let x2_y2_x3_y3 = y1_z1_x2_y2.shuffle::<{ picks(2, 3, 1, 2) }>(z2_x3_y3_z3);
        let y0_z0_y1_z1 = x0_y0_z0_x1.shuffle::<{ picks(1, 2, 0, 1) }>(y1_z1_x2_y2);
        [
            x0_y0_z0_x1.shuffle::<{ picks(0, 3, 0, 2) }>(x2_y2_x3_y3),
            y0_z0_y1_z1.shuffle::<{ picks(0, 2, 1, 3) }>(x2_y2_x3_y3),
            y0_z0_y1_z1.shuffle::<{ picks(1, 3, 0, 3) }>(z2_x3_y3_z3),
        ]
    }

    /// The inverse of [`load_triples`](Self::load_triples).
    #[inline(always)]
    fn store_triples([x, y, z]: [Self; 3], floats: &mut [f32]) {
        let x0_x2_y0_y2 = x.shuffle::<{ picks(0, 2, 0, 2) }>(y);
        let y1_y3_z1_z3 = y.shuffle::<{ picks(1, 3, 1, 3) }>(z);
        let z0_z2_x1_x3 = z.shuffle::<{ picks(0, 2, 1, 3) }>(x);
        let x0_y0_z0_x1 = x0_x2_y0_y2.shuffle::<{ picks(0, 2, 0, 2) }>(z0_z2_x1_x3);
        let y1_z1_x2_y2 = y1_y3_z1_z3.shuffle::<{ picks(0, 2, 1, 3) }>(x0_x2_y0_y2);
        let z2_x3_y3_z3 = z0_z2_x1_x3.shuffle::<{ picks(1, 3, 1, 3) }>(y1_y3_z1_z3);
        x0_y0_z0_x1.store_quads(floats, 12);
        y1_z1_x2_y2.store_quads(&mut floats[4..], 12);
        z2_x3_y3_z3.store_quads(&mut floats[8..], 12);
    }
}
