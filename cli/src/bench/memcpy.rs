//! The machine's own speed at moving memory: the floor for a pass with little arithmetic.

use std::hint::black_box;

const PAGE: usize = 4096;
const CACHE_LINE: usize = 64;

pub struct Memcpy {
    buffer: Vec<u8>,
    len: usize,
}

impl Memcpy {
    pub fn new(len: usize) -> Self {
        // Pages of zeros might all be one page.
        Self { buffer: vec![1; 2 * (len + PAGE)], len }
    }

    pub fn run(&mut self) {
        let start = self.buffer.as_ptr().addr().wrapping_neg() % CACHE_LINE;
        // Some CPUs copy many times slower between addresses at nearly the same offset in a page.
        let distance = self.len.next_multiple_of(PAGE) + PAGE / 2;
        let (from, to) = black_box(&mut self.buffer[start..]).split_at_mut(distance);
        to[..self.len].copy_from_slice(&from[..self.len]);
    }
}
