use swathe::{Affine3, Forest, Hierarchy, Kernels, Mask, Transform};

use crate::bits::Bits;
use crate::data::Data;
use crate::passes::algebra::compose::{affine, rotation, scale, transform};
use crate::plan::Setup;
use crate::store::Store;
use crate::{Pass, Random, Trial};

#[rustfmt::skip]
pub(crate) const PASSES: &[Pass] = &[
    Pass::new("propagate/transforms", |setup| transforms(setup, false), 0xc6b7_845d_b0d9_7be8),
    Pass::new("propagate/reordered", |setup| transforms(setup, true), 0xc6b2_cb63_6ac6_8fec),
    Pass::new("propagate/parts", parts, 0x4e5c_a2e7_065a_0b55),
    Pass::new("propagate/affines", affines, 0xfcc0_e18e_3a19_8999),
    Pass::new("propagate_changed", |setup| changed(setup, false), 0x11eb_fff8_6c7c_b344),
    // The same draws, so the same hash.
    Pass::new("Forest::propagate", |setup| changed(setup, true), 0x11eb_fff8_6c7c_b344),
];

fn transforms(setup: &mut Setup, children_first: bool) -> Trial {
    let (locals, world) = (setup.input(transform), setup.output());
    let hierarchy = forest(&mut setup.random, locals.len().min(world.len()), children_first);
    let expected = reference(&hierarchy, &world, |_| true, |node| locals[node].to_affine3());
    Trial::expect(world, |node, _| expected[node])
        .from(move |kernels, world| kernels.propagate(&hierarchy, &locals, world))
}

fn parts(setup: &mut Setup) -> Trial {
    let (scales, rotations) = (setup.input(scale), setup.input(rotation));
    let (translations, world) = (setup.input(Random::point), setup.output());
    let hierarchy = forest(&mut setup.random, scales.len().min(world.len()), false);
    let local = |node| {
        Affine3::from_scale_rotation_translation(scales[node], rotations[node], translations[node])
    };
    let expected = reference(&hierarchy, &world, |_| true, local);
    Trial::expect(world, |node, _| expected[node]).from(move |kernels, world| {
        kernels.propagate(&hierarchy, (&scales, &rotations, &translations), world);
    })
}

fn affines(setup: &mut Setup) -> Trial {
    let (locals, world) = (setup.input(affine), setup.output());
    let hierarchy = forest(&mut setup.random, locals.len().min(world.len()), false);
    let expected = reference(&hierarchy, &world, |_| true, |node| locals[node]);
    Trial::expect(world, |node, _| expected[node])
        .from(move |kernels, world| kernels.propagate(&hierarchy, &locals, world))
}

/// Ordinarily the root of one tree in a hundred has changed.
fn changed(setup: &mut Setup, is_editable: bool) -> Trial {
    let (locals, mut world): (Data<Transform>, _) = (setup.input(transform), setup.state(affine));
    let mut changed = Mask::clone(&setup.mask());
    let written = Bits::new(Mask::filled(setup.mask().len(), world.limit.is_none()), None);
    let random = &mut setup.random;
    let hierarchy = forest(random, locals.len().min(world.len()), false);
    let odds = random.pick(&[1, 2, 10, 50]);
    for node in 0..changed.len() {
        changed.set(node, node % (100 * TREE) == TREE || random.rarely(odds));
    }

    let moves = |node| ancestry(&hierarchy, node).any(|node| changed.contains(node));
    let moved: Mask = (0..hierarchy.len()).map(moves).collect();
    // Only a forest lets a limit leave out a node that moves.
    if let Some(limit) = world.limit.as_mut().filter(|_| !is_editable) {
        moved.iter_ones().for_each(|node| limit.set(node, true));
    }
    let local = |node: usize| locals[node].to_affine3();
    let expected = reference(&hierarchy, &world, |node| moved.contains(node), local);
    let expectation =
        Trial::expect((world, written), |node, _| (expected[node], moved.contains(node)));
    if !is_editable {
        return expectation.from(move |kernels, (world, written)| {
            kernels.propagate_changed(&hierarchy, &locals, &changed, world, written);
        });
    }
    let mut forest = Forest::from_hierarchy(Kernels::detect(), &hierarchy);
    // After one propagation its nodes are no longer new.
    let (none, len) = (Mask::new(forest.len()), forest.len());
    forest.propagate(Affine3::ZERO, &none, &mut vec![Affine3::ZERO; len], &mut none.clone());
    expectation.from(move |kernels, (world, written)| {
        forest.set_kernels(kernels);
        forest.propagate(&locals, &changed, world, written);
    })
}

const TREE: usize = 64;

/// Draws trees of 64 nodes, each under any earlier one. A hostile source also draws other sizes,
/// chains and stars, trees that are interleaved, and nodes in any order.
fn forest(random: &mut Random, len: usize, children_first: bool) -> Hierarchy {
    let size = if random.rarely(2) { random.pick(&[1, 3, 22, 200, usize::MAX]) } else { TREE };
    let (chain, star, interleaved) = (random.rarely(5), random.rarely(5), random.rarely(5));
    let mut names: Vec<usize> = (0..len).collect();
    if children_first {
        names.chunks_mut(size).for_each(<[usize]>::reverse);
    }
    if random.rarely(3) {
        (1..len).for_each(|index| names.swap(index, random.bits() as usize % (index + 1)));
    }

    let mut parents = vec![None; len];
    for node in (0..len).filter(|node| node % size != 0) {
        let root = if interleaved { 0 } else { node - node % size };
        let any = root + random.bits() as usize % (node - root);
        let parent = [(chain, node - 1), (star, root)].iter().find(|shape| shape.0).map(|s| s.1);
        parents[names[node]] = Some(names[parent.unwrap_or(any)]);
    }
    Hierarchy::new(parents).expect("each node is under an earlier one")
}

fn ancestry(hierarchy: &Hierarchy, node: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(node), |&node| hierarchy.parent(node))
}

/// Returns `world` with the nodes that `moves` picks worked out anew, from parents alone.
fn reference(
    hierarchy: &Hierarchy,
    world: &Data<Affine3>,
    moves: impl Fn(usize) -> bool,
    local: impl Fn(usize) -> Affine3,
) -> Vec<Affine3> {
    let mut stale: Vec<_> =
        (0..hierarchy.len()).map(|node| moves(node) && !world.is_spared(node)).collect();
    let mut world = world.drawn().to_vec();
    let mut line = Vec::new();
    for node in 0..hierarchy.len() {
        line.extend(ancestry(hierarchy, node).take_while(|&node| stale[node]));
        while let Some(node) = line.pop() {
            let parent = hierarchy.parent(node);
            world[node] = parent.map_or(local(node), |parent| world[parent] * local(node));
            stale[node] = false;
        }
    }
    world
}
