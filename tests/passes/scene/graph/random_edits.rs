//! Scenes of every shape, edited at random.

use swathe::{Affine3, Forest, Kernels, Mask, Node, Scene, Transform, Vec3};

use super::brute_force::{bits, check};
use super::model::{Pair, Shape};
use crate::support::{Cases, Spawn, all_kernels, cases};

fn play(pair: &mut Pair, rounds: usize) {
    for round in 0..rounds {
        check(pair);
        (0..pair.random.usize(..80)).for_each(|_| pair.edit());
        match round % 8 {
            2 => pair.advance(pair.scene.len(), 150.0),
            4 => pair.shift_origin(),
            6 => pair.advance(pair.scene.len() / 2, 10.0),
            _ => {}
        }
    }
    check(pair);
}

/// Returns a size, or a fifth of it under an emulator.
pub fn scaled(len: usize) -> usize {
    if cases() == Cases::Few { len / 5 } else { len }
}

#[test]
fn every_shape_matches_the_model_on_every_backend() {
    let seeds = if cases() == Cases::All { 20 } else { 1 };
    for (number, kernels) in all_kernels().enumerate() {
        for (step, shape) in Shape::ALL.into_iter().cycle().take(6 * seeds).enumerate() {
            println!("{shape:?}, step {step}, on {}", kernels.backend());
            let len = scaled([0, 150, 500][(number + step + step / 6) % 3]);
            play(&mut Pair::new(kernels, shape, len, (number + 10 * step) as u64), 7);
        }
    }
}

/// The jumps are of some nodes or of all, and come once or again and again, with no search between.
#[test]
fn jumps_lose_no_node() {
    for shape in [Shape::SmallTrees, Shape::OneTree] {
        let mut pair = Pair::new(Kernels::detect(), shape, scaled(1500), 5);
        for (updates, count) in [(1, 0), (3, 1500), (1, 1500), (1, 20)] {
            for _ in 0..updates {
                pair.scene.update();
                pair.advance(scaled(count), 20_000.0);
            }
            check(&mut pair);
        }
    }
}

#[test]
fn a_scene_shrinks_to_nothing_and_grows_again() {
    let mut pair = Pair::new(Kernels::detect(), Shape::SmallTrees, scaled(1200), 1);
    while !pair.scene.is_empty() {
        check(&mut pair);
        for _ in 0..pair.scene.len().div_ceil(4) {
            pair.any().inspect(|&node| pair.despawn(node));
        }
        (0..pair.scene.len() / 50).for_each(|_| pair.edit());
    }
    play(&mut pair, 6);
}

#[cfg(feature = "std")]
#[test]
fn threads_change_nothing() {
    for shape in [Shape::SmallTrees, Shape::OneTree] {
        let mut pair = Pair::new(Kernels::detect().with_threads(&Spawn(3)), shape, 0, 2);
        (0..scaled(10_000)).for_each(|_| pair.spawn());
        pair.scene.update();
        pair.advance(scaled(3000), 100.0);
        check(&mut pair);
    }
}

#[test]
fn a_rollback_goes_on_as_the_first_did() {
    let mut pair = Pair::new(Kernels::detect(), Shape::OneTree, 150, 3);
    play(&mut pair, 2);
    (0..50).for_each(|_| pair.edit());
    let mut saved = pair.clone();
    play(&mut pair, 3);
    let later = Vec::from_iter(pair.scene.nodes());

    // The scene that is overwritten may be larger or smaller.
    (0..500).for_each(|_| pair.spawn());
    for mut scene in [pair.scene, Scene::default()] {
        // A scene that is followed also lists what the rollback moved, which the model knows nothing of.
        let is_followed = !scene.is_empty();
        scene.clone_from(&saved.scene);
        let mut again = saved.clone();
        again.scene = scene;
        if is_followed {
            again.scene.take_moved(&mut Vec::new());
            again.plain.iter_mut().flatten().for_each(|plain| plain.has_moved = false);
        }
        play(&mut again, 3);
        assert!(again.scene.nodes().eq(later.iter().copied()));
    }
    check(&mut saved);
}

/// Each link is far from the last, so that every product crosses a page.
#[test]
fn a_long_chain_has_the_bits_of_a_forest() {
    const LEN: usize = 5000;
    let (kernels, random) = (Kernels::detect(), &mut fastrand::Rng::with_seed(4));
    let mut locals = Vec::from_iter(
        (0..LEN).map(|_| Transform::from_translation(super::model::vector(99.0, random))),
    );
    locals[0].translation = Vec3::splat(-0.0);
    let mut scene = Scene::new(kernels);
    let nodes = Vec::from_iter(locals.iter().map(|&local| scene.spawn(Node::new(local)).unwrap()));
    nodes.windows(2).rev().for_each(|two| scene.set_parent(two[1], Some(two[0])).unwrap());
    let mut forest = Forest::new(kernels, (0..LEN).map(|node| node.checked_sub(1))).unwrap();
    let mut world = vec![Affine3::ZERO; LEN];
    for angle in [0.0, 1.0] {
        locals.iter_mut().for_each(|local| local.rotation = swathe::Quat::from_rotation_y(angle));
        scene.set_locals(&nodes, &locals).unwrap();
        forest.propagate(&locals, &Mask::filled(LEN, true), &mut world, &mut Mask::new(LEN));
        assert_eq!(bits(&scene.world(nodes[LEN - 1]).unwrap()), bits(&world[LEN - 1]));
        scene.update();
        assert!(
            nodes
                .iter()
                .zip(&world)
                .all(|(&node, map)| bits(&scene.world(node).unwrap()) == bits(map))
        );
    }
    scene.set_hidden(nodes[0], true).unwrap();
    assert_eq!(scene.is_shown(nodes[LEN - 1]), Ok(false));
    assert_eq!(scene.despawn(nodes[0]), Ok(LEN));
}
