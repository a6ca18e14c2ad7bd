//! The best loops found for each peer, under the names of the catalogue's passes.

mod algebra;
mod geometry;
mod motion;
mod procedural;
mod visibility;
mod wide;

use swathe_catalogue::{Pass, find};

use super::Race;

type Peers = (&'static str, fn(&mut Race));

/// The headings of the performance page, each with its peers.
#[rustfmt::skip]
const SUBJECTS: &[(&str, &[&[Peers]])] = &[
    ("Transforms", &[
        algebra::transform::PEERS,
        algebra::affine::PEERS,
        algebra::matrices::PEERS,
        algebra::compose::PEERS,
    ]),
    ("Vectors, rotations and numbers", &[
        algebra::vector::PEERS,
        algebra::interpolate::PEERS,
        algebra::rotation::PEERS,
        algebra::turn::PEERS,
        algebra::elementary::PEERS,
    ]),
    ("Visibility and queries", &[
        visibility::cone::PEERS,
        visibility::frustum::PEERS,
        visibility::lists::PEERS,
        geometry::shape::PEERS,
    ]),
    ("Motion, noise and random numbers", &[
        motion::damp::PEERS,
        motion::spring::PEERS,
        motion::integrate::PEERS,
        motion::steer::PEERS,
        geometry::bezier::PEERS,
        procedural::noise::PEERS,
        procedural::random::PEERS,
    ]),
];

/// Returns each heading, with its passes that have a peer.
#[allow(dead_code, reason = "only the tables of ratios go by subject")]
pub fn subjects() -> impl Iterator<Item = (&'static str, Vec<&'static Pass>)> {
    SUBJECTS.iter().map(|&(heading, lists)| (heading, lists.concat().iter().map(pass_of).collect()))
}

/// Adds the peers of `pass`, if it has any.
pub(super) fn enter(pass: &str, race: &mut Race) {
    let all = SUBJECTS.iter().flat_map(|(_, lists)| lists.iter().copied()).chain([wide::PEERS]);
    all.flatten().filter(|peers| pass_of(peers).name == pass).for_each(|(_, enter)| enter(race));
}

fn pass_of((name, _): &Peers) -> &'static Pass {
    find(name).unwrap_or_else(|| panic!("{name} is not in the catalogue"))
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
