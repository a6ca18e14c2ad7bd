//! What a scene allocates.

use allocation_counter::measure;
use fastrand::Rng;
use swathe::{Aabb, DrawLists, DrawView, Frustum, Node, NodeId, Scene, Transform, Vec3};

use super::model::vector;

const LEN: usize = 20_000;

fn spawn(scene: &mut Scene, random: &mut Rng) -> NodeId {
    let local = Transform::from_translation(vector(300.0, random));
    scene
        .spawn(Node::new(local).with_mesh(random.u32(..9), Aabb::new(-Vec3::ONE, Vec3::ONE)))
        .unwrap()
}

#[test]
fn a_node_takes_at_most_200_bytes_and_gives_them_back() {
    let (random, mut scene, mut nodes) =
        (&mut Rng::with_seed(1), Scene::default(), Vec::with_capacity(LEN));
    let mut bytes = 0;
    let mut step = |len: usize, edit: &mut dyn FnMut(&mut Scene)| {
        bytes += measure(|| (edit(&mut scene), _ = scene.update()).0).bytes_current;
        assert!(
            scene.len() == len && bytes <= 200 * len as i64 + 60_000,
            "{len} nodes take {bytes} bytes"
        );
    };
    step(LEN, &mut |scene| nodes.extend((0..LEN).map(|_| spawn(scene, random))));
    step(LEN / 100, &mut |scene| {
        _ = scene.despawn_all(nodes.iter().filter(|it| it.index() % 100 != 99))
    });
}

#[test]
fn a_steady_frame_and_a_rollback_allocate_nothing() {
    let (random, mut scene) = (&mut Rng::with_seed(2), Scene::default());
    let nodes = Vec::from_iter((0..1000).map(|_| spawn(&mut scene, random)));
    let view =
        [DrawView::new(Frustum::from_planes([]).unwrap(), Vec3::ZERO).front_to_back(Vec3::Z)];
    let (mut lists, mut instances, mut moved) =
        (DrawLists::default(), Vec::<u8>::new(), Vec::new());
    let mut saved = Scene::default();
    let mut frame = |way: f32| {
        saved.clone_from(&scene);
        scene.advance(&nodes, Vec3::X * way, 1.0).unwrap();
        let bullet = scene.spawn(Node::default()).unwrap();
        scene.update().draw(&view, &mut lists, &mut instances).unwrap();
        scene.despawn(bullet).unwrap();
        scene.take_moved(&mut moved);
    };
    let mut frames = || (0..5).for_each(|_| [3.0, -3.0].into_iter().for_each(&mut frame));
    frames();
    assert_eq!(measure(frames).count_total, 0);
}
