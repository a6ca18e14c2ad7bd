//! Masks as lists of indices.

use alloc::vec::Vec;

use super::{Mask, WORD_BITS};

/// With fewer set bits than one in this many, finding each is faster than the table.
const SPARSE: usize = 32;

/// For each byte, where its set bits are, and how many there are.
pub(crate) static BYTES: ([[u32; 8]; 256], [u8; 256]) = {
    let (mut places, mut counts) = ([[0; 8]; 256], [0; 256]);
    let mut entry = 0;
    while entry < 256 * 8 {
        let (byte, place) = (entry / 8, entry % 8);
        if byte >> place & 1 == 1 {
            places[byte][counts[byte] as usize] = place as u32;
            counts[byte] += 1;
        }
        entry += 1;
    }
    (places, counts)
};

impl Mask {
    /// Writes the indices of the set bits, in rising order, to the start of `indices`, and returns
    /// how many there are. The rest of `indices` is left as it was.
    ///
    /// ```
    /// let visible: swathe::Mask = [false, true, false, true].into_iter().collect();
    /// let mut draw_list = [9; 4];
    /// assert_eq!(visible.write_indices(&mut draw_list), 2);
    /// assert_eq!(draw_list, [1, 3, 9, 9]);
    /// ```
    ///
    /// # Panics
    ///
    /// Before it writes anything, if there are more set bits than `indices` has room for, or the
    /// mask is too long for a `u32` to count.
    #[track_caller]
    pub fn write_indices(&self, indices: &mut [u32]) -> usize {
        let count = self.count_to_fit("Mask::write_indices", indices.len());
        self.list(&mut indices[..count]);
        count
    }

    /// Makes `indices` the list of the set bits, in rising order. It allocates only if the list
    /// outgrows its capacity.
    ///
    /// # Panics
    ///
    /// If the mask is too long for a `u32` to count.
    #[track_caller]
    pub fn indices_into(&self, indices: &mut Vec<u32>) {
        indices.resize(self.count_ones(), 0);
        self.list(indices);
    }

    /// Gives `visit` the indices of the bits that have `value`, as a series of lists, each after the
    /// index that it counts from.
    pub(crate) fn for_each_list(&self, value: bool, visit: &mut dyn FnMut(usize, &[u32])) {
        /// A list ends once it has this many, or spans so many words.
        const FULL: usize = 512;
        let (mut list, mut is_dense) = ([0; FULL + WORD_BITS + 8], true);
        let mut start = 0;
        while start < self.words.len() {
            let (mut count, mut words) = (0, 0);
            for &word in self.words[start..].iter().take(FULL) {
                let spare =
                    if start + words + 1 == self.words.len() { self.spare_bits() } else { 0 };
                let word = if value { word } else { !(word | spare) };
                let (first, rest) = ((words * WORD_BITS) as u32, &mut list[count..]);
                count += match rest.first_chunk_mut() {
                    Some(room) if is_dense && word != 0 => list_by_bytes(word, first, room),
                    _ => list_by_bits(word, first, rest),
                };
                words += 1;
                if count >= FULL {
                    break;
                }
            }
            visit(start * WORD_BITS, &list[..count]);
            (start, is_dense) = (start + words, count * SPARSE >= words * WORD_BITS);
        }
    }

    /// Returns the number of set bits, which must be no more than `room`.
    #[track_caller]
    pub(crate) fn count_to_fit(&self, operation: &str, room: usize) -> usize {
        let count = self.count_ones();
        assert!(count <= room, "{operation}: {count} bits are set, but the output holds {room}");
        count
    }

    #[track_caller]
    fn list(&self, indices: &mut [u32]) {
        let len = self.len;
        assert!(u32::try_from(len).is_ok(), "a mask of {len} bits is too long for u32 indices");
        list_ones(&self.words, indices);
    }
}

/// Fills `indices`, which has a place for each set bit of `words`.
fn list_ones(words: &[u64], indices: &mut [u32]) {
    let dense = indices.len() * SPARSE >= words.len() * WORD_BITS;
    let mut done = 0;
    for (index, &word) in words.iter().enumerate().filter(|(_, word)| **word != 0) {
        let first = (index * WORD_BITS) as u32;
        let rest = &mut indices[done..];
        done += match rest.first_chunk_mut() {
            Some(room) if dense => list_by_bytes(word, first, room),
            _ => list_by_bits(word, first, rest),
        };
    }
}

/// Writes eight indices for each byte without a branch. The next byte overwrites those not wanted.
#[inline]
fn list_by_bytes(word: u64, first: u32, room: &mut [u32; WORD_BITS + 8]) -> usize {
    let (places, counts) = &BYTES;
    let mut count = 0;
    for (index, byte) in word.to_le_bytes().map(usize::from).into_iter().enumerate() {
        let first = first + 8 * index as u32;
        // The remainder changes nothing, but shows the compiler that the range is in bounds.
        room[count % WORD_BITS..].as_chunks_mut().0[0] = places[byte].map(|place| first | place);
        count += usize::from(counts[byte]);
    }
    count
}

#[inline]
fn list_by_bits(mut word: u64, first: u32, room: &mut [u32]) -> usize {
    let mut count = 0;
    while word != 0 {
        room[count] = first + word.trailing_zeros();
        word &= word - 1;
        count += 1;
    }
    count
}
