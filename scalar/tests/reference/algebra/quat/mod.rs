//! `Quat`.

mod aim;
mod algebra;
mod euler;
mod interpolation;

use glam::DQuat;
use proptest::prelude::*;
use swathe_scalar::Quat;

use crate::algebra::vector::nudge;

fn precise_quat(rotation: Quat) -> DQuat {
    DQuat::from_array(rotation.to_array().map(f64::from))
}

fn rounded(rotation: DQuat) -> Quat {
    Quat::from_array(rotation.normalize().to_array().map(|component| component as f32))
}

fn rotation() -> impl Strategy<Value = Quat> {
    prop::array::uniform4(-1.0..1.0).prop_map(|components| rounded(DQuat::from_array(components)))
}

/// Two rotations: unrelated, nearly the same with either sign, or nearly a half turn apart.
fn rotations() -> impl Strategy<Value = (Quat, Quat)> {
    (rotation(), rotation(), nudge(), 0..4_usize).prop_map(|(first, other, nudge, kind)| {
        let half_turn = Quat { w: 0.0, ..other } * first;
        let near = [other, first, -first, half_turn][kind];
        (first, rounded(precise_quat(near) + precise_quat(other * nudge)))
    })
}

/// The angle of the turn from one rotation to the other, whatever their signs and lengths.
fn precise_turn(a: DQuat, b: DQuat) -> f64 {
    let turn = a.conjugate() * b;
    2.0 * turn.xyz().length().atan2(turn.w.abs())
}

/// The largest error in a component, for whichever sign of `exact` is nearer.
fn component_error(actual: Quat, exact: DQuat) -> f64 {
    let error = |exact: DQuat| glam::DVec4::from(precise_quat(actual) - exact).abs().max_element();
    assert!(actual.is_finite(), "{actual} is not finite");
    error(exact).min(error(-exact))
}
