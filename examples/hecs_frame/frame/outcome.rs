//! Comparing the two worlds.

use super::{FRAMES_A_ROUND, ROUNDS, Sight};
use glam::{Affine3A, Vec3};

/// At a steady speed a position can round the other way in every frame. Within 256 metres of the
/// origin, each time is worth this much at most.
const PLACE_TOLERANCE: f32 = (ROUNDS * FRAMES_A_ROUND) as f32 * 128.0 * f32::EPSILON;
const AXIS_TOLERANCE: f32 = 1e-4;

/// What the systems have made of one entity. Movement and damping show in its matrix.
#[derive(Debug)]
pub struct Outcome {
    pub model: Affine3A,
    pub bounds: [Vec3; 2],
    pub visible: bool,
    pub seen_by: Option<u32>,
}

/// Describes the first entity that differs by more than rounding.
pub fn compare(plain: &[Outcome], swathe: &[Outcome], sight: &Sight) -> Result<(), String> {
    if plain.len() != swathe.len() {
        return Err(format!("{} entities against {}", plain.len(), swathe.len()));
    }
    match plain.iter().zip(swathe).find(|(plain, swathe)| !plain.matches(swathe, sight)) {
        Some((plain, swathe)) => Err(format!("\n plain: {plain:?}\nswathe: {swathe:?}")),
        None => Ok(()),
    }
}

impl Outcome {
    /// A yes or no may differ only where a nudge changes the plain test's answer too.
    fn matches(&self, other: &Self, sight: &Sight) -> bool {
        let nudged = Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]).map(|direction| {
            Affine3A::from_translation(direction * (3.0 * PLACE_TOLERANCE)) * self.model
        });
        let shown = |model: Affine3A| sight.shows(&model, self.bounds);
        let seen_by = |model: Affine3A| Some(sight.guards_who_see(model.translation.into()));

        self.model.translation.abs_diff_eq(other.model.translation, PLACE_TOLERANCE)
            && self.model.matrix3.abs_diff_eq(other.model.matrix3, AXIS_TOLERANCE)
            && (self.visible == other.visible || nudged.clone().any(|m| shown(m) == other.visible))
            && (self.seen_by == other.seen_by
                || nudged.clone().any(|m| seen_by(m) == other.seen_by))
    }
}
