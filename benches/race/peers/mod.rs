//! The best loops found for each peer, under the names of the catalogue's passes.

mod algebra;
mod geometry;
mod motion;
mod procedural;
mod visibility;

use super::Race;

type Peers = (&'static str, fn(&mut Race));

const SUBJECTS: &[&[Peers]] = &[
    // One a line.
    algebra::transform::PEERS,
    algebra::affine::PEERS,
    algebra::matrices::PEERS,
    algebra::compose::PEERS,
    visibility::cone::PEERS,
    visibility::frustum::PEERS,
    visibility::lists::PEERS,
    geometry::shape::PEERS,
    motion::damp::PEERS,
    algebra::vector::PEERS,
    algebra::rotation::PEERS,
    algebra::turn::PEERS,
    motion::spring::PEERS,
    algebra::interpolate::PEERS,
    motion::integrate::PEERS,
    motion::steer::PEERS,
    geometry::bezier::PEERS,
    algebra::elementary::PEERS,
    procedural::noise::PEERS,
    procedural::random::PEERS,
];

/// Adds the peers of `pass`, if it has any.
pub(super) fn enter(pass: &str, race: &mut Race) {
    for (name, enter) in SUBJECTS.iter().copied().flatten() {
        assert!(swathe_catalogue::find(name).is_some(), "{name} is not in the catalogue");
        if *name == pass {
            enter(race);
        }
    }
}

/// Pads each vector to 16 bytes, where glam uses SSE2 or NEON.
fn aligned(vectors: &[glam::Vec3]) -> Vec<glam::Vec3A> {
    vectors.iter().map(|&vector| vector.into()).collect()
}

fn packets(vectors: &[glam::Vec3]) -> Vec<ultraviolet::Vec3x8> {
    let eights = vectors.as_chunks::<8>().0.iter();
    eights
        .map(|eight| eight.map(|vector| ultraviolet::Vec3::from(vector.to_array())).into())
        .collect()
}
