//! Moving vectors towards others.

use swathe_scalar::shared::Rate;

use super::{Vector, length};
use crate::motion::damp::DampingxN;
use crate::packet::{components, components_mut};
use crate::{LaneMask, Lanes};

#[inline(always)]
pub(crate) fn damp<L: Lanes, V: Vector<L>>(
    mut current: V,
    target: V,
    kind: Rate,
    rate: L,
    dt: L,
) -> V {
    let (step, moves) = DampingxN::new(kind, rate, dt);
    let target = components::<L, V>(&target);
    for (index, lanes) in components_mut::<L, V>(&mut current).iter_mut().enumerate() {
        *lanes = moves.select(step.apply(*lanes, target[index]), *lanes);
    }
    current
}

#[inline(always)]
pub(crate) fn move_towards<L: Lanes, V: Vector<L>>(current: V, target: V, max_distance: L) -> V {
    let gap = target - current;
    let distance = length::length(gap);
    let mut direction = gap / distance;
    let too_far = distance.cmpeq(f32::INFINITY);
    if too_far.any() {
        let half = L::splat(0.5);
        let (rescued, _) = length::split(target * half - current * half, V::zeroed());
        direction = V::select(too_far, rescued, direction);
    }
    let moved = V::select(distance.cmple(max_distance), target, current + direction * max_distance);
    V::select(max_distance.cmpgt(0.0), moved, current)
}
