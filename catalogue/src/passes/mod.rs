//! The entries, in files named like those of the passes.

mod algebra;
mod animation;
mod draw;
mod frames;
mod geometry;
mod mesh;
mod motion;
mod parameter;
mod procedural;
mod scene;
mod spatial;
mod stealth;
mod visibility;

use crate::Pass;

const SUBJECTS: &[&[Pass]] = &[
    // One a line, in the order of the reports.
    algebra::transform::PASSES,
    algebra::transform2::PASSES,
    algebra::affine::PASSES,
    algebra::normals::PASSES,
    algebra::matrices::PASSES,
    algebra::compose::PASSES,
    scene::hierarchy::PASSES,
    scene::world_bounds::PASSES,
    draw::pack::PASSES,
    draw::instances::PASSES,
    scene::origin::PASSES,
    scene::positions::PASSES,
    visibility::cone::PASSES,
    visibility::frustum::PASSES,
    visibility::occlusion::PASSES,
    visibility::screen::PASSES,
    visibility::lod::PASSES,
    visibility::layers::PASSES,
    draw::compact::PASSES,
    draw::remove::PASSES,
    draw::draw_list::PASSES,
    geometry::bounds::PASSES,
    geometry::shape::PASSES,
    geometry::shape2::PASSES,
    geometry::convex::PASSES,
    spatial::PASSES,
    mesh::PASSES,
    scene::graph::PASSES,
    animation::pose::PASSES,
    animation::skin::PASSES,
    animation::limbs::PASSES,
    motion::damp::PASSES,
    algebra::vector::PASSES,
    algebra::rotation::PASSES,
    algebra::orient::PASSES,
    algebra::turn::PASSES,
    algebra::angles::PASSES,
    motion::angles::PASSES,
    motion::spring::PASSES,
    algebra::interpolate::PASSES,
    motion::integrate::PASSES,
    motion::ballistics::PASSES,
    motion::steer::PASSES,
    motion::cycle::PASSES,
    geometry::bezier::PASSES,
    geometry::spline::PASSES,
    geometry::curves::PASSES,
    algebra::remap::PASSES,
    algebra::ease::PASSES,
    algebra::compare::PASSES,
    algebra::elementary::PASSES,
    procedural::noise::PASSES,
    procedural::random::PASSES,
    procedural::bits::PASSES,
    frames::PASSES,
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
