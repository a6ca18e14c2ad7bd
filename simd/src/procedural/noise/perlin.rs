//! One octave of gradient noise.
//!
//! The scalar code looks its gradients up. Here the same bits of the hash choose and negate the
//! offsets instead, which can change only the sign of a zero, and the sum of octaves drops that.

use swathe_scalar::shared::{
    AXIS_STEPS, CORNER_FACTOR, LATTICE_LIMIT, Octave, PLANE_GRADIENT, SLOPE_SCALE, SPACE_SCALE,
};

use crate::integers::truncate;
use crate::math::basic::flip_sign;
use crate::{IntLanes, LaneMask, Lanes, math};

/// Splits the `i32`s into three equal parts, with its negation.
const THIRD: i32 = i32::MAX / 3;

#[inline(always)]
pub(super) fn line<L: Lanes>(point: &[L], octave: &Octave) -> L {
    let x = Axis::new(point, 0, octave);
    x.blend(line_corner(x.sides[0], octave.keys[1]), line_corner(x.sides[1], octave.keys[1]))
}

#[inline(always)]
pub(super) fn plane<L: Lanes>(point: &[L], octave: &Octave) -> L {
    let (x, y) = (Axis::new(point, 0, octave), Axis::new(point, 1, octave));
    y.blend(plane_edge(&x, y.sides[0]), plane_edge(&x, y.sides[1]))
}

#[inline(always)]
pub(super) fn space<L: Lanes>(point: &[L], octave: &Octave) -> L {
    let (x, y) = (Axis::new(point, 0, octave), Axis::new(point, 1, octave));
    let z = Axis::new(point, 2, octave);
    z.blend(space_face(&x, &y, z.sides[0]), space_face(&x, &y, z.sides[1])) * SPACE_SCALE
}

struct Axis<L: Lanes> {
    sides: [Side<L>; 2],
    fade: L,
}

#[derive(Clone, Copy)]
struct Side<L: Lanes> {
    code: L::Bits,
    offset: L,
}

impl<L: Lanes> Axis<L> {
    #[inline(always)]
    fn new(point: &[L], axis: usize, octave: &Octave) -> Self {
        let coordinate = point[axis] * octave.frequency + octave.shift;
        let held = math::clamp(coordinate, -LATTICE_LIMIT, LATTICE_LIMIT);
        let truncated = truncate(held);
        let rounded_up = held.cmplt(truncated.signed_to_float());
        let cell =
            truncated + L::Bits::select(rounded_up, L::Bits::splat(u32::MAX), L::Bits::splat(0));
        let t = held - cell.signed_to_float();

        let step = L::Bits::splat(AXIS_STEPS[axis]);
        let code = cell * step + L::Bits::splat(octave.keys[axis]);
        Self {
            sides: [
                Side { code: fold::<L>(code), offset: t },
                Side { code: fold::<L>(code + step), offset: t - 1.0 },
            ],
            fade: (t * t * t) * (t * (t * 6.0 - 15.0) + 10.0),
        }
    }

    #[inline(always)]
    fn blend(&self, first: L, second: L) -> L {
        first + (second - first) * self.fade
    }
}

#[inline(always)]
fn line_corner<L: Lanes>(x: Side<L>, key: u32) -> L {
    let hash = hash::<L>(fold::<L>(hash::<L>(x.code) ^ L::Bits::splat(key)));
    hash.signed_to_float() * SLOPE_SCALE * x.offset
}

#[inline(always)]
fn plane_edge<L: Lanes>(x: &Axis<L>, y: Side<L>) -> L {
    x.blend(plane_corner(x.sides[0], y), plane_corner(x.sides[1], y))
}

#[inline(always)]
fn plane_corner<L: Lanes>(x: Side<L>, y: Side<L>) -> L {
    let [long, short] = PLANE_GRADIENT;
    let hash = hash::<L>(x.code ^ y.code);
    let steep = (hash << 2).signed_cmplt(L::Bits::splat(0));
    let (u, v) = (steep.select(y.offset, x.offset), steep.select(x.offset, y.offset));
    signed_sum(hash, u * long, v * short)
}

#[inline(always)]
fn space_face<L: Lanes>(x: &Axis<L>, y: &Axis<L>, z: Side<L>) -> L {
    y.blend(space_edge(x, y.sides[0], z), space_edge(x, y.sides[1], z))
}

#[inline(always)]
fn space_edge<L: Lanes>(x: &Axis<L>, y: Side<L>, z: Side<L>) -> L {
    x.blend(space_corner(x.sides[0], y, z), space_corner(x.sides[1], y, z))
}

#[inline(always)]
fn space_corner<L: Lanes>(x: Side<L>, y: Side<L>, z: Side<L>) -> L {
    let hash = hash::<L>(x.code ^ (y.code ^ z.code));
    let choice = hash << 2;
    let lacks_x = choice.signed_cmplt(L::Bits::splat((-THIRD).cast_unsigned()));
    let lacks_y = L::Bits::splat(THIRD.cast_unsigned()).signed_cmplt(choice);
    signed_sum(hash, lacks_x.select(z.offset, x.offset), lacks_y.select(z.offset, y.offset))
}

#[inline(always)]
fn fold<L: Lanes>(code: L::Bits) -> L::Bits {
    code ^ (code >> 15)
}

#[inline(always)]
fn hash<L: Lanes>(code: L::Bits) -> L::Bits {
    code * L::Bits::splat(CORNER_FACTOR)
}

#[inline(always)]
fn signed_sum<L: Lanes>(hash: L::Bits, u: L, v: L) -> L {
    flip_sign(u, hash) + flip_sign(v, hash << 1)
}
