//! Moving one vector towards another.

use super::{Vector, length};
use crate::motion::damp::Damping;

#[inline]
pub(crate) fn damp<V: Vector>(current: V, target: V, step: Option<Damping>) -> V {
    step.map_or(current, |step| current.zip(target, |current, target| step.apply(current, target)))
}

#[inline]
pub(crate) fn move_towards<V: Vector>(current: V, target: V, max_distance: f32) -> V {
    let gap = target - current;
    let distance = length::length(gap);
    if max_distance > 0.0 {
        if distance <= max_distance {
            target
        } else if distance == f32::INFINITY {
            let (direction, _) = length::split(target * 0.5 - current * 0.5, V::ZERO);
            current + direction * max_distance
        } else {
            // A true division makes a step along an axis exact.
            current + gap / distance * max_distance
        }
    } else {
        current
    }
}
