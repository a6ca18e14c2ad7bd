//! One octave of gradient noise.

use super::coefficients::{
    AXIS_STEPS, CORNER_FACTOR, LATTICE_LIMIT, PLANE_GRADIENT, SLOPE_SCALE, SPACE_SCALE,
};
use crate::math;

#[inline]
pub(super) fn line(x: f32, keys: [u32; 3]) -> f32 {
    let x = Axis::new(x, AXIS_STEPS[0], keys[0]);
    x.blend(|x| {
        // A slope uses all of the hash, and has no second axis to stir it: so it is mixed again.
        let hash = hash(fold(hash(x.code) ^ keys[1]));
        hash.cast_signed() as f32 * SLOPE_SCALE * x.offset
    })
}

#[inline]
pub(super) fn plane([x, y]: [f32; 2], keys: [u32; 3]) -> f32 {
    let x = Axis::new(x, AXIS_STEPS[0], keys[0]);
    let y = Axis::new(y, AXIS_STEPS[1], keys[1]);
    y.blend(|y| x.blend(|x| plane_gradient(hash(x.code ^ y.code), x.offset, y.offset)))
}

#[inline]
pub(super) fn space([x, y, z]: [f32; 3], keys: [u32; 3]) -> f32 {
    let x = Axis::new(x, AXIS_STEPS[0], keys[0]);
    let y = Axis::new(y, AXIS_STEPS[1], keys[1]);
    let z = Axis::new(z, AXIS_STEPS[2], keys[2]);
    let corner = |x: Side, y: Side, z: Side| {
        space_gradient(hash(x.code ^ y.code ^ z.code), x.offset, y.offset, z.offset)
    };
    z.blend(|z| y.blend(|y| x.blend(|x| corner(x, y, z)))) * SPACE_SCALE
}

/// Where a point is in its cell, along one axis.
struct Axis {
    sides: [Side; 2],
    /// The weight of the second side.
    fade: f32,
}

/// One of a cell's two walls across an axis.
#[derive(Clone, Copy)]
struct Side {
    /// This wall's share of the hash of each of its corners.
    code: u32,
    /// From the wall to the point.
    offset: f32,
}

impl Axis {
    #[inline]
    fn new(coordinate: f32, step: u32, key: u32) -> Self {
        let held = math::clamp(coordinate, -LATTICE_LIMIT, LATTICE_LIMIT);
        let truncated = held as i32;
        let cell = truncated - i32::from(held < truncated as f32);
        let t = held - cell as f32;
        let code = cell.cast_unsigned().wrapping_mul(step).wrapping_add(key);
        Self {
            sides: [
                Side { code: fold(code), offset: t },
                Side { code: fold(code.wrapping_add(step)), offset: t - 1.0 },
            ],
            fade: (t * t * t) * (t * (t * 6.0 - 15.0) + 10.0),
        }
    }

    #[inline(always)]
    fn blend(&self, value: impl Fn(Side) -> f32) -> f32 {
        let (first, second) = (value(self.sides[0]), value(self.sides[1]));
        first + (second - first) * self.fade
    }
}

/// A product's low bits depend only on its factors' low bits, so the high ones are brought down.
#[inline]
fn fold(code: u32) -> u32 {
    code ^ (code >> 15)
}

#[inline]
fn hash(code: u32) -> u32 {
    code.wrapping_mul(CORNER_FACTOR)
}

/// The dot product of an offset with one of eight evenly spaced gradients.
#[inline]
fn plane_gradient(hash: u32, x: f32, y: f32) -> f32 {
    const LONG: f32 = PLANE_GRADIENT[0];
    const SHORT: f32 = PLANE_GRADIENT[1];
    #[rustfmt::skip]
    const GRADIENTS: [[f32; 2]; 8] = [
        [LONG, SHORT], [SHORT, LONG],
        [LONG, -SHORT], [-SHORT, LONG],
        [-LONG, SHORT], [SHORT, -LONG],
        [-LONG, -SHORT], [-SHORT, -LONG],
    ];
    let gradient = &GRADIENTS[(hash >> 29) as usize];
    gradient[0] * x + gradient[1] * y
}

/// The dot product of an offset with the way to the middle of one of a cube's twelve edges.
#[inline]
fn space_gradient(hash: u32, x: f32, y: f32, z: f32) -> f32 {
    #[rustfmt::skip]
    const GRADIENTS: [[f32; 3]; 12] = [
        [0.0, 1.0, 1.0], [1.0, 1.0, 0.0], [1.0, 0.0, 1.0],
        [0.0, -1.0, 1.0], [1.0, -1.0, 0.0], [1.0, 0.0, -1.0],
        [0.0, 1.0, -1.0], [-1.0, 1.0, 0.0], [-1.0, 0.0, 1.0],
        [0.0, -1.0, -1.0], [-1.0, -1.0, 0.0], [-1.0, 0.0, -1.0],
    ];
    // The top two bits pick the row. The rest, read as signed, pick the column.
    let gradient = &GRADIENTS[((u64::from(hash ^ (1 << 29)) * 12) >> 32) as usize];
    gradient[0] * x + gradient[1] * y + gradient[2] * z
}
