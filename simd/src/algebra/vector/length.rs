//! Lengths and directions, at any finite magnitude.

use swathe_scalar::shared::{GROW, MODERATE_PRODUCT, SHRINK, TINY_SQUARE};

use super::Vector;
use crate::{LaneMask, Lanes, math};

#[inline(always)]
pub(crate) fn is_ordinary<L: Lanes>(size: L) -> L::Mask {
    size.cmpge(TINY_SQUARE) & size.cmplt(f32::INFINITY)
}

/// Returns the directions, or `if_zero`, the lengths, and the lanes that have a direction.
#[inline(always)]
fn measure<L: Lanes, V: Vector<L>>(vector: V, if_zero: V) -> (V, L, L::Mask) {
    let one = L::splat(1.0);
    let square = vector.dot(vector);
    let ordinary = is_ordinary(square);
    if ordinary.all() {
        let length = square.sqrt();
        return (vector * (one / length), length, ordinary);
    }
    let tiny = square.cmplt(TINY_SQUARE);
    let scaled = vector * ordinary.select(one, tiny.select(GROW, SHRINK));
    let unscale = ordinary.select(one, tiny.select(1.0 / GROW, 1.0 / SHRINK));
    let length = scaled.dot(scaled).sqrt();
    let direction = V::select(length.cmpeq(0.0), if_zero, scaled * (one / length));
    (direction, length * unscale, length.cmpgt(0.0) & length.cmplt(f32::INFINITY))
}

#[inline(always)]
pub(crate) fn split<L: Lanes, V: Vector<L>>(vector: V, if_zero: V) -> (V, L) {
    let (direction, length, _) = measure(vector, if_zero);
    (direction, length)
}

#[inline(always)]
pub(crate) fn length<L: Lanes, V: Vector<L>>(vector: V) -> L {
    split(vector, V::zeroed()).1
}

#[inline(always)]
pub(crate) fn try_normalize<L: Lanes, V: Vector<L>>(vector: V) -> (V, L::Mask) {
    let (direction, _, usable) = measure(vector, V::zeroed());
    (direction, usable)
}

#[inline(always)]
pub(crate) fn clamp<L: Lanes, V: Vector<L>>(vector: V, min: L, max: L) -> V {
    let length = length(vector);
    let allowed = math::max(L::splat(0.0), math::clamp(length, min, max));
    let ratio = allowed / length;
    let ordinary = is_ordinary(length) & is_ordinary(ratio);
    if ordinary.all() {
        return vector * ratio;
    }
    let rescued = V::select(allowed.cmpeq(length), vector, split(vector, V::zeroed()).0 * allowed);
    V::select(ordinary, vector * ratio, rescued)
}

#[inline(always)]
pub(crate) fn moderate<L: Lanes, V: Vector<L>>(a: V, b: V) -> (V, V) {
    let product = a.dot(a) * b.dot(b);
    let moderate = product.cmpge(MODERATE_PRODUCT.start) & product.cmplt(MODERATE_PRODUCT.end);
    if moderate.all() {
        return (a, b);
    }
    let (unit_a, unit_b) = (split(a, V::zeroed()).0, split(b, V::zeroed()).0);
    (V::select(moderate, a, unit_a), V::select(moderate, b, unit_b))
}

#[inline(always)]
pub(crate) fn alignment<L: Lanes, V: Vector<L>>(a: V, b: V) -> L {
    let (a, b) = moderate(a, b);
    a.dot(b)
}
