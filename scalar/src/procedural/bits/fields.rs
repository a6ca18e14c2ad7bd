//! Several small numbers in one word.

use core::fmt;

/// The widths of `N` fields that share a word of up to 64 bits. The first field takes the top bits,
/// so packed words sort as their fields do.
///
/// ```
/// # use swathe_scalar::BitFields;
/// let fields = BitFields::new(16, [7, 5, 4])?;
/// let word = fields.pack([0b1001111, 0b10110, 0b0011])?;
/// assert_eq!(word, 0b1001_1111_0110_0011);
/// assert_eq!(fields.unpack(word), [79, 22, 3]);
/// # Ok::<(), swathe_scalar::BitFieldsError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BitFields<const N: usize> {
    pub(crate) word_bits: u32,
    pub(crate) widths: [u32; N],
}

impl<const N: usize> BitFields<N> {
    /// Lays out fields from the top of a word of `word_bits` bits. Any spare bits are at the bottom.
    ///
    /// # Errors
    ///
    /// If the word has more than 64 bits, or a field has none or does not fit.
    #[inline]
    pub const fn new(word_bits: u32, widths: [u32; N]) -> Result<Self, BitFieldsError> {
        if word_bits > u64::BITS {
            return Err(BitFieldsError::WordTooWide(word_bits));
        }
        let (mut field, mut room) = (0, word_bits);
        while field < N {
            let width = widths[field];
            if width == 0 || width > room {
                return Err(BitFieldsError::Width { field, width, room });
            }
            room -= width;
            field += 1;
        }
        Ok(Self { word_bits, widths })
    }

    /// Puts each value in its field. All other bits are zero.
    ///
    /// # Errors
    ///
    /// Names the first value that is too wide for its field.
    #[inline]
    pub fn pack(&self, values: [u64; N]) -> Result<u64, BitFieldsError> {
        let (mut word, mut shift) = (0, self.word_bits);
        for (field, (value, width)) in values.into_iter().zip(self.widths).enumerate() {
            if value > largest(width) {
                return Err(BitFieldsError::ValueTooWide { field, value, width });
            }
            shift -= width;
            word |= value << shift;
        }
        Ok(word)
    }

    /// Returns the value of each field. Bits outside the fields are ignored.
    #[inline]
    #[must_use]
    pub fn unpack(&self, word: u64) -> [u64; N] {
        let mut shift = self.word_bits;
        self.widths.map(|width| {
            shift -= width;
            (word >> shift) & largest(width)
        })
    }

    /// Returns the value of one field.
    ///
    /// # Panics
    ///
    /// If there is no such field.
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn extract(&self, word: u64, field: usize) -> u64 {
        let (shift, mask) = field_place(self, field);
        (word >> shift) & mask
    }

    /// Returns `word` with one field set to `value`.
    ///
    /// ```
    /// # use swathe_scalar::BitFields;
    /// let key = BitFields::new(16, [4, 12])?;
    /// assert_eq!(key.insert(0xabcd, 0, 7), 0x7bcd);
    /// assert_eq!(key.extract(0x7bcd, 1), 0xbcd);
    /// # Ok::<(), swathe_scalar::BitFieldsError>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If there is no such field, or `value` is too wide for it.
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn insert(&self, word: u64, field: usize, value: u64) -> u64 {
        let (shift, mask) = field_place(self, field);
        assert!(
            value <= mask,
            "{}",
            BitFieldsError::ValueTooWide { field, value, width: self.widths[field] }
        );
        (word & !(mask << shift)) | (value << shift)
    }
}

/// Returns the position of a field's lowest bit, and its largest value.
#[inline]
#[must_use]
#[track_caller]
pub fn field_place<const N: usize>(fields: &BitFields<N>, field: usize) -> (u32, u64) {
    assert!(field < N, "there is no field {field} among {N}");
    (fields.word_bits - fields.widths[..=field].iter().sum::<u32>(), largest(fields.widths[field]))
}

/// The largest value of a field from 1 to 64 bits wide.
#[inline]
fn largest(width: u32) -> u64 {
    u64::MAX >> (u64::BITS - width)
}

/// Why [`BitFields`] could not be laid out or packed. Fields are numbered from 0.
///
/// ```
/// # use swathe_scalar::BitFields;
/// let error = BitFields::new(8, [5, 3]).unwrap().pack([0, 8]).unwrap_err();
/// assert_eq!(error.to_string(), "8 does not fit in the 3 bits of field 1");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BitFieldsError {
    /// The word has this many bits, which is more than 64.
    WordTooWide(u32),
    /// A field has no bits, or more than the word has left.
    #[non_exhaustive]
    Width {
        /// Which field.
        field: usize,
        /// Its width.
        width: u32,
        /// The bits that the fields before it leave.
        room: u32,
    },
    /// A value needs more bits than its field has.
    #[non_exhaustive]
    ValueTooWide {
        /// Which field.
        field: usize,
        /// The value.
        value: u64,
        /// The field's width.
        width: u32,
    },
}

impl fmt::Display for BitFieldsError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::WordTooWide(bits) => write!(f, "a word may have up to 64 bits, not {bits}"),
            Self::Width { field, width: 0, .. } => write!(f, "field {field} has no bits"),
            Self::Width { field, width, room } => {
                write!(f, "field {field} has {width} bits, but the word has only {room} left")
            }
            Self::ValueTooWide { field, value, width } => {
                write!(f, "{value} does not fit in the {width} bits of field {field}")
            }
        }
    }
}

impl core::error::Error for BitFieldsError {}
