//! The points of a grid, from their indices.

use bytemuck::Pod;
use swathe_scalar::{NoiseGrid, NoisePoint};

use crate::integers::wide_product;
use crate::packet::{components, components_mut, splat};
use crate::{IntLanes, Lanes};

/// A [`NoiseGrid`], prepared for lanes, which cannot divide integers.
#[derive(Clone, Copy, Debug)]
pub struct GridxN<P> {
    /// The grid.
    pub grid: NoiseGrid<P>,
    /// Just under 2^32 over each side.
    reciprocals: [u32; 3],
}

impl<P: NoisePoint> GridxN<P> {
    /// Prepares a grid.
    #[inline]
    #[must_use]
    pub fn new(grid: &NoiseGrid<P>) -> Self {
        Self { grid: *grid, reciprocals: grid.size().map(|side| u32::MAX / side.max(1)) }
    }

    /// [`NoiseGrid::point`] on each lane, as the packet of `P`. Every index must be in the grid.
    #[inline(always)]
    #[must_use]
    pub fn point<L: Lanes, Packet: Pod>(&self, mut index: L::Bits) -> Packet {
        let (mut point, step) = (splat::<L, Packet, P>(&self.grid.origin()), self.grid.step());
        let coordinates = components_mut::<L, Packet>(&mut point);
        let last = coordinates.len() - 1;
        for (axis, coordinate) in coordinates.iter_mut().enumerate() {
            let mut along = index;
            if axis < last {
                (index, along) = self.divide::<L>(index, axis);
            }
            *coordinate += along.signed_to_float() * components::<f32, P>(&step)[axis];
        }
        point
    }

    /// Returns the quotient and the remainder of `index` over a side.
    #[inline(always)]
    fn divide<L: Lanes>(&self, index: L::Bits, axis: usize) -> (L::Bits, L::Bits) {
        let side = L::Bits::splat(self.grid.size()[axis]);
        // This is the quotient, or one less.
        let [_, estimate] = wide_product::<L>(index, self.reciprocals[axis]);
        let rest = index - estimate * side;
        let exact = rest.signed_cmplt(side);
        let quotient = L::Bits::select(exact, estimate, estimate + L::Bits::splat(1));
        (quotient, L::Bits::select(exact, rest, rest - side))
    }
}
