//! The twelve numbers of an affine map, as quads.
//!
//! They are always loaded and stored as the same three, since a load that spans two recent stores stalls.

use bytemuck::must_cast;

use super::Determinant;
use crate::Affine3;
use crate::algebra::quad::Quad;

#[inline(always)]
fn load(map: &Affine3) -> [Quad; 3] {
    let [a, b, c]: [[f32; 4]; 3] = must_cast(*map);
    [Quad::new(a), Quad::new(b), Quad::new(c)]
}

/// Returns each column as the first three numbers of a quad.
#[inline(always)]
pub(crate) fn split_columns(map: &Affine3) -> [Quad; 4] {
    let [a, b, c] = load(map);
    [a, a.mix(b, [3, 3, 0, 1]).pick([0, 2, 3, 3]), b.mix(c, [2, 3, 0, 0]), c.rotated(1)]
}

/// The inverse of [`split_columns`].
#[inline(always)]
pub(crate) fn join_columns([x, y, z, shift]: [Quad; 4]) -> Affine3 {
    must_cast([
        x.mix(x.mix(y, [2, 2, 0, 0]), [0, 1, 0, 2]).to_array(),
        y.mix(z, [1, 2, 0, 1]).to_array(),
        z.mix(shift, [2, 2, 0, 0]).mix(shift, [0, 2, 1, 2]).to_array(),
    ])
}

/// Returns the three rows, each of which ends with its part of the translation.
#[inline(always)]
fn rows(map: &Affine3) -> [Quad; 3] {
    let [a, b, c] = load(map);
    let (early, late) = (a.mix(b, [1, 2, 0, 1]), b.mix(c, [2, 3, 1, 2]));
    [a.mix(late, [0, 3, 0, 2]), early.mix(late, [0, 2, 1, 3]), early.mix(c, [1, 3, 0, 3])]
}

/// Returns the columns of the inverse, unless `f32` arithmetic cannot be trusted with it. They are
/// the cross products of the rows, over the determinant.
#[inline(always)]
pub(crate) fn quick_inverse(map: &Affine3) -> Option<[Quad; 4]> {
    let [x, y, z] = rows(map);
    let (a, b, c) = (y.cross(z), z.cross(x), x.cross(y));
    let value = (x * a + y * b + z * c).to_array()[0];
    let [first, second, third, shift] = (x.abs() + y.abs() + z.abs()).to_array();
    let (terms, size) = (first * second * third, first + second + third + shift);
    let factor = 1.0 / Determinant { value, terms, size }.trusted()?;

    let (a, b, c) = (a * factor, b * factor, c * factor);
    Some([a, b, c, -(a * x.pick([3; 4]) + b * y.pick([3; 4]) + c * z.pick([3; 4]))])
}
