//! The part of one vector along another.

use super::thresholds::MODERATE_SQUARE;
use super::{Vector, length};

#[inline]
pub(crate) fn onto<V: Vector>(vector: V, line: V) -> V {
    let square = line.dot(line);
    let ratio = vector.dot(line) / square;
    if MODERATE_SQUARE.contains(&square) && ratio.is_finite() {
        return line * ratio;
    }
    let (direction, _) = length::split(line, V::ZERO);
    direction * vector.dot(direction)
}
