//! The jobs of a world that moves.

use std::ops::ControlFlow;

use fastrand::Rng;
use parry3d::partitioning::BvhWorkspace;
use swathe::{Aabb, AabbTree, Mask};

use crate::harness::{entrant, race};
use crate::peers;
use crate::plain_grid::PlainGrid;
use crate::scene::{Scene, shifted, step};

/// Each frame another hundredth of the boxes take a step of up to half a metre each way.
pub fn few(Scene { boxes, .. }: &Scene) {
    const FRAMES: [usize; 2] = [4, 10];
    let (random, len) = (&mut Rng::with_seed(3), boxes.len());
    // So that no round has to move the boxes, each box moves in only one.
    let after: &Vec<_> = &boxes.iter().map(|&aabb| shifted(aabb, step(random, 0.5))).collect();
    let turns: Vec<_> = (0..len).map(|_| random.usize(..100)).collect();
    let masks: &Vec<Mask> = &(0..FRAMES[0] * FRAMES[1])
        .map(|round| turns.iter().map(|&it| it == round).collect())
        .collect();
    let lists: &Vec<Vec<_>> =
        &masks.iter().map(|mask| mask.iter_ones().map(|it| it as u32).collect()).collect();

    let mut tree = AabbTree::new(crate::arguments::kernels(), boxes);
    let (mut parry, mut workspace) = (peers::parry(boxes), BvhWorkspace::default());
    parry.refit(&mut workspace);
    let mut growing = parry.clone();
    let mut obvhs =
        peers::obvhs_binary(&Vec::from_iter(boxes.iter().map(|&it| peers::obvhs_aabb(it))));
    obvhs.init_parents_if_uninit();
    obvhs.init_primitives_to_nodes_if_uninit();

    // An update finds nothing, so the indexes are checked after the race.
    let entrants = vec![
        entrant("swathe", |round| {
            tree.update(after, &masks[round]);
            0
        }),
        entrant("parry3d, refit_partial", |round| {
            for &index in &lists[round] {
                parry.insert_or_update_partially(
                    peers::parry_aabb(after[index as usize]),
                    index,
                    0.0,
                );
            }
            parry.refit_partial(&[], &lists[round]);
            0
        }),
        entrant("parry3d, insert", |round| {
            lists[round]
                .iter()
                .for_each(|&it| growing.insert(peers::parry_aabb(after[it as usize]), it));
            0
        }),
        entrant("obvhs, resize_node", |round| {
            for &index in &lists[round] {
                let node = obvhs.primitives_to_nodes[index as usize];
                obvhs.resize_node(node as usize, peers::obvhs_aabb(after[index as usize]));
            }
            0
        }),
    ];
    race("1% moved, µs", 1e3, FRAMES, entrants);

    // Each must find what a fresh tree finds at the corners of moved boxes, which are mostly new ground.
    let mut now = boxes.clone();
    lists.iter().flatten().for_each(|&index| now[index as usize] = after[index as usize]);
    let (fresh, mut expected) = (AabbTree::new(crate::arguments::kernels(), &now), Vec::new());
    let sample = lists.iter().flat_map(|list| list.iter().step_by(10));
    for corner in sample.flat_map(|&index| [now[index as usize].min, now[index as usize].max]) {
        let (point, mut ours, mut obvhss) = (Aabb::new(corner, corner), Vec::new(), Vec::new());
        fresh.in_aabb(&point, &mut expected);
        tree.in_aabb(&point, &mut ours);
        obvhs.aabb_traverse(peers::obvhs_aabb(point), |obvhs, node| {
            let leaf = obvhs.nodes[node as usize];
            let (first, count) = (leaf.first_index as usize, leaf.prim_count as usize);
            obvhss.extend_from_slice(&obvhs.primitive_indices[first..first + count]);
            true
        });
        let [refitted, grown] = [&parry, &growing]
            .map(|parry| Vec::from_iter(parry.intersect_aabb(&peers::parry_aabb(point))));
        for (name, mut found) in
            [("swathe", ours), ("refit_partial", refitted), ("insert", grown), ("obvhs", obvhss)]
        {
            found.sort_unstable();
            assert_eq!(found, expected, "{name} is wrong at {corner}");
        }
    }
}

/// Every box goes its own way, at up to 6 m/s along each axis.
pub fn all() {
    const FRAMES: [usize; 2] = [12, 5];
    let (scene, random) = (Scene::crowded(100_000), &mut Rng::with_seed(4));
    let steps: Vec<_> = scene.boxes.iter().map(|_| step(random, 0.1)).collect();
    let frame = |round| {
        scene
            .boxes
            .iter()
            .zip(&steps)
            .map(|(&aabb, &step)| shifted(aabb, step * round as f32))
            .collect()
    };
    let frames: &Vec<Vec<Aabb>> = &(1..=FRAMES[0] * FRAMES[1]).map(frame).collect();

    let [mut ours, mut twins, mut parrys, mut packeds, mut plains] = [(); 5].map(|()| Vec::new());
    let mut tree = AabbTree::new(crate::arguments::kernels(), &scene.boxes);
    let (mut parry, mut workspace) = (peers::parry(&scene.boxes), BvhWorkspace::default());
    let (mut twin, mut grid) = (tree.clone(), PlainGrid::default());
    let entrants = vec![
        entrant("swathe", |round| {
            tree.update_all(&frames[round]);
            tree.overlapping_pairs(&mut ours);
            ours.len()
        }),
        entrant("swathe, in any order", |round| {
            twin.update_all(&frames[round]);
            twin.in_any_order().overlapping_pairs(&mut twins);
            twins.len()
        }),
        entrant("parry3d", |round| {
            for (index, &aabb) in (0..).zip(&frames[round]) {
                parry.insert_or_update_partially(peers::parry_aabb(aabb), index, 0.0);
            }
            parry.refit(&mut workspace);
            parry.optimize_incremental(&mut workspace);
            parrys.clear();
            parry.traverse_bvtt_single_tree::<false>(&mut workspace, &mut |a, b| {
                parrys.push([a, b])
            });
            parrys.len()
        }),
        entrant("packed_spatial_index", |round| {
            let index =
                peers::packed(frames[round].iter().copied()).finish_simd().expect("they are sound");
            packeds.clear();
            let _ = index.pairs_each(|a, b| {
                packeds.push([a as u32, b as u32]);
                ControlFlow::<()>::Continue(())
            });
            packeds.len()
        }),
        entrant("plain grid", |round| {
            // No box is wider than a cell.
            grid.fill(&frames[round], 4.0, |aabb| aabb.min.to_array());
            grid.pairs(&mut plains, |a, b| {
                (0..3).fold(true, |all, axis| {
                    all & (a.min[axis] <= b.max[axis]) & (b.min[axis] <= a.max[axis])
                })
            });
            plains.len()
        }),
    ];
    race("100,000 moving boxes: update and list pairs, µs", 1e3, FRAMES, entrants);
}
