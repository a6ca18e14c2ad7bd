//! Philox4x32-10, by Salmon, Moraes, Dror and Shaw, and which of its blocks each draw uses.

/// What each round multiplies words 0 and 2 by.
pub const PHILOX_FACTORS: [u32; 2] = [0xd251_1f53, 0xcd9e_8d57];
/// What each round adds to the key.
pub const PHILOX_KEY_STEPS: [u32; 2] = [0x9e37_79b9, 0xbb67_ae85];
/// The number of rounds.
pub const PHILOX_ROUNDS: usize = 10;

/// The last word of the counter, for a block that four draws share.
pub const SHARED_BLOCK: u32 = 0;
/// The same for the first block that a draw has to itself. Any more count up from here.
pub const OWN_BLOCK: u32 = 1;

/// Returns the block of four random words for a counter and a key.
#[inline]
#[must_use]
pub fn philox(mut words: [u32; 4], mut key: [u32; 2]) -> [u32; 4] {
    for _ in 0..PHILOX_ROUNDS {
        let [low_0, high_0] = halves(u64::from(words[0]) * u64::from(PHILOX_FACTORS[0]));
        let [low_2, high_2] = halves(u64::from(words[2]) * u64::from(PHILOX_FACTORS[1]));
        words = [high_2 ^ words[1] ^ key[0], low_2, high_0 ^ words[3] ^ key[1], low_0];
        key = [key[0].wrapping_add(PHILOX_KEY_STEPS[0]), key[1].wrapping_add(PHILOX_KEY_STEPS[1])];
    }
    words
}

/// Returns the low half and the high half.
#[inline]
#[must_use]
pub const fn halves(value: u64) -> [u32; 2] {
    [value as u32, (value >> 32) as u32]
}

/// The address of one draw, which alone decides its words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Draw {
    /// The key.
    pub seed: u64,
    /// The third word of the counter.
    pub stream: u32,
    /// The number of draws before this one.
    pub position: u64,
}

impl Draw {
    /// Returns the draw that comes `count` after this one.
    #[inline]
    #[must_use]
    pub const fn after(self, count: u64) -> Self {
        Self { position: self.position.wrapping_add(count), ..self }
    }

    /// Returns the block that has one word for this draw, and one for each of three neighbours.
    #[inline(always)]
    #[must_use]
    pub fn shared_block(self) -> [u32; 4] {
        block(self.seed, self.stream, self.position / 4, SHARED_BLOCK)
    }

    /// Returns this draw's word of its shared block.
    #[inline]
    #[must_use]
    pub fn word(self) -> u32 {
        self.shared_block()[(self.position % 4) as usize]
    }

    /// Returns four words that no other draw uses.
    #[inline(always)]
    #[must_use]
    pub fn own_block(self) -> [u32; 4] {
        block(self.seed, self.stream, self.position, OWN_BLOCK)
    }

    /// Returns the first of this draw's own words that `accept` maps to a value.
    #[inline]
    pub(super) fn find_own_word<T>(self, accept: impl Fn(u32) -> Option<T>) -> T {
        let mut kind = OWN_BLOCK;
        loop {
            if let Some(value) =
                block(self.seed, self.stream, self.position, kind).into_iter().find_map(&accept)
            {
                return value;
            }
            kind = kind.wrapping_add(1);
        }
    }
}

/// Takes the parts of a draw in registers. A whole one would be copied through memory, with a wide
/// load that has to wait for the last store of the position.
#[inline]
fn block(seed: u64, stream: u32, index: u64, kind: u32) -> [u32; 4] {
    let [low, high] = halves(index);
    philox([low, high, stream, kind], halves(seed))
}
