//! Scenes of a million nodes in shapes that could each be a cliff.

use fastrand::Rng;
use swathe::{Node, NodeId, Scene, Transform, Vec3};

use super::MILLION;
use super::world::{MESH_BOX, around};
use crate::arguments::kernels;
use crate::harness::time;

/// Gives a node its parent and its place, from its index.
type Shape = fn(usize, &mut Rng) -> (Option<usize>, Vec3);

const SHAPES: [(&str, Shape); 7] = [
    ("roots, scattered", |_, random| (None, around(2000.0, 10.0, random))),
    ("roots, row by row", |node, _| {
        (None, Vec3::new((node % 1000) as f32, 0.0, (node / 1000) as f32))
    }),
    ("roots, in one spot", |_, _| (None, Vec3::ZERO)),
    ("roots, at every scale", |_, random| {
        (None, around(2_f32.powi(random.i32(-20..40)), 0.0, random))
    }),
    ("a random tree", |node, random| {
        ((node > 0).then(|| random.usize(..node)), around(300.0, 0.0, random))
    }),
    ("a chain", |node, random| (node.checked_sub(1), around(3.0, 0.0, random))),
    ("a chain of NaN", |node, _| (node.checked_sub(1), Vec3::NAN)),
];

pub fn run() {
    println!(
        "\n{:>24} {:>12} {:>12} {:>12}",
        "Milliseconds", "to build", "to move all", "to despawn"
    );
    for (name, shape) in SHAPES {
        let (mut scene, random) = (Scene::new(kernels()), &mut Rng::with_seed(1));
        let mut roots: Vec<NodeId> = Vec::new();
        let (building, _) = time(|| {
            for (parent, place) in (0..MILLION).map(|node| shape(node, random)) {
                let node = Node::new(Transform::from_translation(place)).with_mesh(0, MESH_BOX);
                let node = scene.spawn(node.with_parent(parent.and_then(|it| scene.node_at(it))));
                roots.extend(node.ok().filter(|_| parent.is_none()));
            }
            scene.update().scene().len()
        });
        let (moving, _) =
            time(|| (scene.advance(&roots, Vec3::X, 0.1), scene.update().scene().len()));
        let (despawning, (gone, _)) =
            time(|| (scene.despawn_all(&roots), scene.update().scene().len()));
        assert_eq!(gone, Ok(MILLION));
        println!(
            "{name:>24} {:>12.0} {:>12.0} {:>12.0}",
            building / 1e6,
            moving / 1e6,
            despawning / 1e6
        );
    }
}
