//! What a tree of boxes needs across the lanes of a packet.

use swathe_scalar::{Aabb, Vec3};

use crate::backend::quads::transpose;
use crate::packet::components;
use crate::{AabbxN, Lanes};

/// Returns the box around all the lanes' boxes, each of which must be `EMPTY` or not empty at all.
#[inline(always)]
#[must_use]
pub fn enclosing<L: Lanes>(AabbxN { min, max }: AabbxN<L>) -> Aabb {
    // With a corner in each quad, one comparison serves all three axes.
    let [a, b, c, d] = transpose(&[min.x, min.y, min.z, min.z]);
    let lows = a.min(b).min(c.min(d));
    let [a, b, c, d] = transpose(&[max.x, max.y, max.z, max.z]);
    let highs = a.max(b).max(c.max(d));

    let mut bounds = Aabb::new(corner(&lows, 0), corner(&highs, 0));
    for quad in 1..L::WIDTH / 4 {
        bounds.min = bounds.min.min(corner(&lows, quad));
        bounds.max = bounds.max.max(corner(&highs, quad));
    }
    bounds
}

#[inline(always)]
fn corner<L: Lanes>(corners: &L, quad: usize) -> Vec3 {
    let floats = components::<f32, L>(corners);
    Vec3::new(floats[4 * quad], floats[4 * quad + 1], floats[4 * quad + 2])
}
