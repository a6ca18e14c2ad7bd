//! Several small numbers in each entity's `u32`.

use swathe_simd::shared::place_in_lane;

use crate::engine::passes;
use crate::{BitFields, Input, IntLanes, Kernels, Output};

impl Kernels {
    /// Applies [`BitFields::extract`] to each word. The layout's `word_bits` must be 32 or less.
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
    /// If there is no such field, or it reaches past the 32 bits of a word.
    #[track_caller]
    pub fn insert_bit_field<const N: usize>(
        self,
        fields: &BitFields<N>,
        words: &mut (impl Output<u32> + ?Sized),
        field: usize,
        values: impl Input<u32>,
    ) {
        let (shift, mask) = place_in_lane(fields, field);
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
