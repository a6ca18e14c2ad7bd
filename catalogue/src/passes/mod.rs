//! The entries, in files named like those of the passes.

mod bezier;
mod bounds;
mod compact;
mod compose;
mod cone;
mod cycle;
mod damp;
mod elementary;
mod frustum;
mod hierarchy;
mod integrate;
mod layers;
mod lod;
mod matrices;
mod motion;
mod noise;
mod normals;
mod origin;
mod pack;
mod parameter;
mod random;
mod remap;
mod rotation;
mod screen;
mod shape;
mod spline;
mod spring;
mod steer;
mod transform;
mod transform2;
mod vector;
mod world_bounds;

use crate::Pass;

const SUBJECTS: &[&[Pass]] = &[
    // One a line, in the order of the reports.
    transform::PASSES,
    transform2::PASSES,
    normals::PASSES,
    matrices::PASSES,
    compose::PASSES,
    hierarchy::PASSES,
    world_bounds::PASSES,
    pack::PASSES,
    origin::PASSES,
    cone::PASSES,
    frustum::PASSES,
    screen::PASSES,
    lod::PASSES,
    layers::PASSES,
    compact::PASSES,
    bounds::PASSES,
    shape::PASSES,
    damp::PASSES,
    vector::PASSES,
    rotation::PASSES,
    spring::PASSES,
    motion::PASSES,
    integrate::PASSES,
    steer::PASSES,
    cycle::PASSES,
    bezier::PASSES,
    spline::PASSES,
    remap::PASSES,
    elementary::PASSES,
    noise::PASSES,
    random::PASSES,
];

/// Returns every pass.
pub fn passes() -> impl Iterator<Item = &'static Pass> + Clone {
    SUBJECTS.iter().copied().flatten()
}

/// Returns the pass of this name.
#[must_use]
pub fn find(name: &str) -> Option<&'static Pass> {
    passes().find(|pass| pass.name == name)
}
