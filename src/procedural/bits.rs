//! Several small numbers in each entity's `u32`.

use swathe_simd::shared::place_in_lane;

use crate::data::View;
use crate::engine::{Fold, compiled, passes};
use crate::{BitFields, Input, IntLanes, Kernels, Lanes, Output};

impl Kernels {
    /// Applies [`BitFields::extract`] to each word.
    ///
    /// # Panics
    ///
    /// If there is no such field, or it reaches past the 32 bits of a word.
    #[track_caller]
    pub fn extract_bit_field<const N: usize>(
        self,
        fields: &BitFields<N>,
        words: impl Input<u32>,
        field: usize,
        out: &mut (impl Output<u32> + ?Sized),
    ) {
        let (shift, mask) = place_in_lane(fields, field);
        self.extract_bits("extract_bit_field", words, shift, mask, out);
    }

    /// Sets one field of each word, by [`BitFields::insert`].
    ///
    /// ```
    /// # use swathe::{BitFields, Kernels};
    /// let (key, material) = (BitFields::new(16, [4, 12])?, 0);
    /// let mut keys = [0x0123, 0xfabc];
    /// Kernels::detect().insert_bit_field(&key, &mut keys, material, &[7, 1]);
    /// assert_eq!(keys, [0x7123, 0x1abc]);
    /// # Ok::<(), swathe::BitFieldsError>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If there is no such field, or it reaches past the 32 bits of a word, or any value is too wide for
    /// it. Nothing is written then.
    #[track_caller]
    pub fn insert_bit_field<const N: usize>(
        self,
        fields: &BitFields<N>,
        words: &mut (impl Output<u32> + ?Sized),
        field: usize,
        values: impl Input<u32>,
    ) {
        let (shift, mask) = place_in_lane(fields, field);
        let (needed, width) = (widest(self, values.view()), mask.count_ones());
        assert!(
            needed <= width,
            "insert_bit_field: a value of {needed} bits does not fit in the {width} bits of field {field}"
        );
        self.insert_bits("insert_bit_field", words, shift, mask, values);
    }
}

passes! {
    fn extract_bits(name: &str, words: in u32, shift: u32, mask: u32, out: out u32) {
        Light => (words >> shift) & mask,
        lanes => (words >> shift) & L::Bits::splat(mask);
    }

    fn insert_bits(name: &str, words: inout u32, shift: u32, mask: u32, values: in u32) {
        Light => words ^ (words ^ (values << shift)) & (mask << shift),
        lanes => words ^ (words ^ (values << shift)) & L::Bits::splat(mask << shift);
    }
}

compiled! {
    fn widest(kernels: Kernels, values: View<'_, u32>) -> u32 {
        u32::BITS - BitsInUse(0).over(kernels, "insert_bit_field", values).0.leading_zeros()
    }
}

/// The bits that are set in any value.
#[derive(Clone, Copy)]
struct BitsInUse(u32);

impl Fold for BitsInUse {
    type Item = u32;
    type Partial<L: Lanes> = L::Bits;

    #[inline(always)]
    fn single(&mut self, _: usize, value: u32) {
        self.0 |= value;
    }

    #[inline(always)]
    fn open<L: Lanes>(&self, _: usize) -> L::Bits {
        L::Bits::splat(0)
    }

    #[inline(always)]
    fn lanes<L: Lanes>(&mut self, in_use: &mut L::Bits, _: usize, values: L::Bits) {
        *in_use |= values;
    }

    #[inline(always)]
    fn close<L: Lanes>(&mut self, in_use: L::Bits) {
        for lane in 0..L::WIDTH {
            self.0 |= in_use.lane(lane);
        }
    }

    fn join(&mut self, later: Self) {
        self.0 |= later.0;
    }
}
