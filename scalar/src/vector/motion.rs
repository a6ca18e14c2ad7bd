//! Moving one vector towards another.

use super::Vector;
use crate::math::damp::Damping;

#[inline]
pub(crate) fn damp<V: Vector>(current: V, target: V, step: Option<Damping>) -> V {
    step.map_or(current, |step| current.zip(target, |current, target| step.apply(current, target)))
}
