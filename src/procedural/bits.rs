//! Several small numbers in each entity's `u32`.

use swathe_simd::shared::place_in_lane;

use crate::engine::{Compiled, Current, compile, formula};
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
        u32::run(self, "extract_bit_field", Extract { shift, mask }, words.view(), out.view_mut());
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
        u32::run(
            self,
            "insert_bit_field",
            Insert { shift, mask },
            (Current, values.view()),
            words.view_mut(),
        );
    }
}

#[derive(Clone, Copy)]
struct Extract {
    shift: u32,
    mask: u32,
}

#[derive(Clone, Copy)]
struct Insert {
    shift: u32,
    mask: u32,
}

formula! {
    Extract: |this, word: u32| -> u32 { (word >> this.shift) & this.mask }
    lanes { (word >> this.shift) & L::Bits::splat(this.mask) }
}

formula! {
    Insert: |this, word: u32, value: u32| -> u32 {
        word ^ (word ^ (value << this.shift)) & (this.mask << this.shift)
    } lanes {
        word ^ (word ^ (value << this.shift)) & L::Bits::splat(this.mask << this.shift)
    }
}

compile!(u32: Compiled<Extract, u32, u32> + Compiled<Insert, (Current, u32), u32>);
