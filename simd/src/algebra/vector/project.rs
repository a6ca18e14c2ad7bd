//! The parts of vectors along others.

use swathe_scalar::shared::MODERATE_SQUARE;

use super::{Vector, length};
use crate::{LaneMask, Lanes};

#[inline(always)]
pub(crate) fn onto<L: Lanes, V: Vector<L>>(vector: V, line: V) -> V {
    let square = line.dot(line);
    let ratio = vector.dot(line) / square;
    let moderate = square.cmpge(MODERATE_SQUARE.start) & square.cmplt(MODERATE_SQUARE.end);
    let ordinary = moderate & ratio.abs().cmplt(f32::INFINITY);
    if ordinary.all() {
        return line * ratio;
    }
    let (direction, _) = length::split(line, V::zeroed());
    V::select(ordinary, line * ratio, direction * vector.dot(direction))
}
