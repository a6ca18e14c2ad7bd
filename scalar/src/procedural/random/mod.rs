//! Random numbers that can be drawn in any order.

pub(crate) mod color;
mod draws;
pub(crate) mod philox;
#[cfg(feature = "rand_core")]
mod rand_traits;
pub(crate) mod ranges;
pub mod shapes;

use core::fmt;

use philox::Draw;

/// A seeded source of random values: the counter-based generator Philox4x32-10.
///
/// Every method that returns a random value makes exactly one *draw*, and that value depends only
/// on the seed, the stream, the draw's position and the method's arguments. So any draw can be
/// reached at once, and work can be split among threads or lanes without changing a bit. The values
/// are the same on every target and in every version. They are not fit for secrets.
///
/// ```
/// # use swathe_scalar::Random;
/// let mut random = Random::new(7);
/// let (heading, roll) = (random.on_unit_circle(), random.range_u32(1..7));
///
/// assert_eq!(Random::new(7).with_position(1).range_u32(1..7), roll);
/// assert_ne!(Random::new(7).with_stream(1).on_unit_circle(), heading);
/// ```
#[derive(Clone)]
pub struct Random {
    next: Draw,
    /// The last shared block used, which has the words of up to three more draws.
    cached_block: [u32; 4],
    cached_index: u64,
}

/// Shared blocks are numbered below 2^62.
const NO_BLOCK: u64 = u64::MAX;

impl Random {
    /// Starts at position 0 of stream 0. Every seed is as good as any other.
    #[doc(alias = "InitState")]
    #[inline]
    #[must_use]
    pub const fn new(seed: u64) -> Self {
        Self::starting_at(Draw { seed, stream: 0, position: 0 })
    }

    /// Returns the generator with this seed and position on another stream. Streams are independent
    /// of each other, so each system or entity can have its own.
    #[inline]
    #[must_use]
    pub const fn with_stream(&self, stream: u32) -> Self {
        Self::starting_at(Draw { stream, ..self.next })
    }

    /// Returns the generator with this seed and stream at another position.
    #[inline]
    #[must_use]
    pub const fn with_position(&self, position: u64) -> Self {
        Self::starting_at(Draw { position, ..self.next })
    }

    /// Returns the seed.
    #[inline]
    #[must_use]
    pub const fn seed(&self) -> u64 {
        self.next.seed
    }

    /// Returns the stream.
    #[inline]
    #[must_use]
    pub const fn stream(&self) -> u32 {
        self.next.stream
    }

    /// Returns the position of the next draw. It wraps after 2^64 draws.
    #[inline]
    #[must_use]
    pub const fn position(&self) -> u64 {
        self.next.position
    }

    /// Moves on as if `count` draws had been made, in constant time.
    #[inline]
    pub const fn skip(&mut self, count: u64) {
        self.next = self.next.after(count);
    }

    /// Returns the whole state: the seed, the position and the stream, each little-endian. This
    /// form will not change.
    #[doc(alias = "state")]
    #[inline]
    #[must_use]
    pub fn to_bytes(&self) -> [u8; 20] {
        let Draw { seed, stream, position } = self.next;
        let mut bytes = [0; 20];
        bytes[..8].copy_from_slice(&seed.to_le_bytes());
        bytes[8..16].copy_from_slice(&position.to_le_bytes());
        bytes[16..].copy_from_slice(&stream.to_le_bytes());
        bytes
    }

    /// Restores what [`to_bytes`](Self::to_bytes) saved. Any bytes are a valid state.
    #[inline]
    #[must_use]
    pub const fn from_bytes(bytes: [u8; 20]) -> Self {
        let [seed_and_position @ .., a, b, c, d] = bytes;
        let [seed, position] = bytemuck::must_cast(seed_and_position);
        Self::starting_at(Draw {
            seed: u64::from_le_bytes(seed),
            position: u64::from_le_bytes(position),
            stream: u32::from_le_bytes([a, b, c, d]),
        })
    }

    #[inline]
    const fn starting_at(next: Draw) -> Self {
        Self { next, cached_block: [0; 4], cached_index: NO_BLOCK }
    }

    /// Makes a draw that needs one word.
    #[inline]
    fn word(&mut self) -> u32 {
        let draw = take_draws(self, 1);
        if self.cached_index != draw.position / 4 {
            (self.cached_index, self.cached_block) = (draw.position / 4, draw.shared_block());
        }
        self.cached_block[(draw.position % 4) as usize]
    }

    /// Makes a draw that needs up to four.
    #[inline]
    fn block(&mut self) -> [u32; 4] {
        take_draws(self, 1).own_block()
    }
}

/// Moves `random` past `count` draws, and returns the first.
#[inline]
pub const fn take_draws(random: &mut Random, count: u64) -> Draw {
    let first = random.next;
    random.skip(count);
    first
}

impl PartialEq for Random {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.next == other.next
    }
}

impl Eq for Random {}

impl fmt::Debug for Random {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Random")
            .field("seed", &self.seed())
            .field("stream", &self.stream())
            .field("position", &self.position())
            .finish()
    }
}
