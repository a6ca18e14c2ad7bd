//! The arithmetic of `single.rs`, with a joint in each lane.

use bytemuck::Zeroable;
use swathe_simd::shared::components_mut;

use super::Format;
use super::single::SIGN;
use crate::{IntLanes, Lanes, QuatxN, Vec3xN};

/// A track's ranges, and its levels in two keys.
pub(super) struct Levels<L: Lanes> {
    base: Vec3xN<L>,
    step: Vec3xN<L>,
    from: Vec3xN<L>,
    to: Vec3xN<L>,
}

impl<L: Lanes> Levels<L> {
    /// Takes each number's range and its words in the two keys.
    #[inline(always)]
    pub(super) fn new(format: &Format, numbers: [[L::Bits; 3]; 3]) -> Self {
        let [mut base, mut step, mut from, mut to] = [Vec3xN::<L>::zeroed(); 4];
        for (axis, &[range, before, after]) in numbers.iter().enumerate() {
            let mask = L::Bits::splat(format.mask(axis));
            components_mut(&mut base)[axis] = L::from_bits(range);
            components_mut(&mut step)[axis] = L::from_bits(range << 16);
            components_mut(&mut from)[axis] = (before & mask).signed_to_float();
            components_mut(&mut to)[axis] = (after & mask).signed_to_float();
        }
        Self { base, step, from, to }
    }

    #[inline(always)]
    pub(super) fn vector(self, fraction: L) -> Vec3xN<L> {
        self.base + self.step * (self.from + (self.to - self.from) * fraction)
    }

    /// Takes the `weight_terms` of the two keys.
    #[inline(always)]
    pub(super) fn rotation(self, [first, second]: [[f32; 3]; 2]) -> QuatxN<L> {
        let (from, to) = (self.base + self.step * self.from, self.base + self.step * self.to);
        let factors = [L::splat(2.0) / (from.dot(from) + 1.0), L::splat(2.0) / (to.dot(to) + 1.0)];
        let twice_cosine = L::splat(2.0) - (to - from).dot(to - from) * factors[0] * factors[1];
        let near = twice_cosine.abs();
        let before = near * (near * first[2] + first[1]) + first[0];
        let after = near * (near * second[2] + second[1]) + second[0];
        let after = L::from_bits(after.to_bits() ^ (twice_cosine.to_bits() & L::Bits::splat(SIGN)));
        let (a, b) = (factors[0] * before, factors[1] * after);
        QuatxN::from_vec4((from * a + to * b).extend((a + b) - (before + after)))
    }
}
