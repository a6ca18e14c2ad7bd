//! What the catalogue's entries for the hierarchy leave out: its structure, errors and extremes.

use std::f32::consts::FRAC_PI_2;

use swathe::{
    Affine3, Batch, Hierarchy, HierarchyError, Kernels, Mask, Output, Quat, Transform, Vec3,
};
use swathe_catalogue::Random;

use crate::support::{Cases, all_kernels, cases, panic_of};

#[test]
fn a_child_takes_shear_from_its_parent() {
    let hierarchy = Hierarchy::new([Some(1), None]).unwrap();
    let child = Transform::from_rotation(Quat::from_rotation_z(FRAC_PI_2));
    let parent = Transform::IDENTITY.with_scale(Vec3::new(3.0, 1.0, 1.0));
    for kernels in all_kernels() {
        let mut world = [Affine3::ZERO; 2];
        kernels.propagate(&hierarchy, &[child, parent], &mut world);
        assert!(world[0].transform_point3(Vec3::X).abs_diff_eq(Vec3::Y, 1e-6));
        assert!(world[0].transform_point3(Vec3::Y).abs_diff_eq(Vec3::X * -3.0, 1e-6));
    }
}

#[test]
fn it_knows_its_shape() {
    let hierarchy = Hierarchy::new([None, Some(4), None, Some(0), Some(0), Some(3)]).unwrap();
    assert!(hierarchy.roots().eq([0, 2]));
    assert!(hierarchy.children(0).eq([3, 4]));
    assert_eq!(hierarchy.children(5).count(), 0);
    assert_eq!(hierarchy.subtree(4), [4, 1]);
    assert_eq!([hierarchy.parent(1), hierarchy.parent(2)], [Some(4), None]);
    assert_eq!(hierarchy.depth_first(), [0, 3, 5, 4, 1, 2]);

    let order = hierarchy.depth_first();
    let place = |node: usize| order.iter().position(|&other| other as usize == node).unwrap();
    let sorted = order.iter().map(|&node| hierarchy.parent(node as usize).map(place));
    let sorted = Hierarchy::new(sorted).unwrap();
    assert_eq!(sorted.depth_first(), [0, 1, 2, 3, 4, 5]);
}

#[test]
fn no_nodes_are_no_trouble() {
    let hierarchy = Hierarchy::new([]).unwrap();
    assert_eq!(hierarchy, Hierarchy::default());
    Kernels::detect().propagate(&hierarchy, Transform::IDENTITY, &mut Batch::<Affine3>::new());
}

#[test]
fn errors_name_the_node() {
    let message =
        |parents: &[Option<usize>]| Hierarchy::new(parents.to_vec()).unwrap_err().to_string();
    assert_eq!(message(&[None, Some(2)]), "node 1 has the parent 2, but the last node is 1");
    assert_eq!(message(&[None, Some(1)]), "node 1 is its own ancestor");
    // Node 0 hangs from the cycle, and is not on it.
    assert_eq!(message(&[Some(2), Some(3), Some(3), Some(2)]), "node 2 is its own ancestor");
    for parent in [u32::MAX as usize - 1, u32::MAX as usize, usize::MAX] {
        let error = Hierarchy::new([None, Some(parent), Some(usize::MAX)]).unwrap_err();
        let HierarchyError::ParentOutOfRange { node: 1, parent: named, len: 3, .. } = error else {
            panic!("{error}");
        };
        assert_eq!(named, parent);
    }
}

#[test]
fn any_parents_give_trees_or_a_node_on_a_cycle() {
    let mut random = Random::new(1, false);
    for _ in 0..3000 {
        let len = 1 + random.bits() as usize % 12;
        let parents: Vec<_> = (0..len)
            .map(|_| Some(random.bits() as usize % (len + 3)).filter(|&p| p < len))
            .collect();
        let ancestors =
            |node: usize| std::iter::successors(parents[node], |&up| parents[up]).take(len);
        match Hierarchy::new(parents.clone()) {
            Err(HierarchyError::Cycle { node, .. }) => {
                assert!(ancestors(node).any(|up| up == node))
            }
            Err(error) => panic!("{error}"),
            Ok(hierarchy) => {
                assert!((0..len).all(|node| ancestors(node).count() < len));
                let tops: Mask = (0..len).map(|_| random.bits().is_multiple_of(4)).collect();
                let below =
                    |node| tops.contains(node) || ancestors(node).any(|up| tops.contains(up));
                let mut marked = Mask::filled(len, true);
                hierarchy.mark_subtrees(&tops, &mut marked);
                assert_eq!(marked, (0..len).map(below).collect(), "{parents:?}");
            }
        }
    }
}

/// Each local transform is one step along X, so a node's place counts its ancestors.
fn check_depths(parent: impl Fn(usize) -> Option<usize>, depth: impl Fn(usize) -> usize) {
    let len = million();
    let hierarchy = Hierarchy::new((0..len).map(parent)).unwrap();
    let (step, mut world) = (Affine3::from_translation(Vec3::X), vec![Affine3::ZERO; len]);
    let right = |world: &[Affine3]| {
        (0..len).all(|node| world[node].translation.x == (depth(node) + 1) as f32)
    };
    Kernels::detect().propagate(&hierarchy, step, &mut world);
    assert!(right(&world));

    // With every node changed, marking each one's subtree in turn would never finish.
    let (changed, mut written) = (Mask::filled(len, true), Mask::new(len));
    world.fill(Affine3::ZERO);
    Kernels::detect().propagate_changed(&hierarchy, step, &changed, &mut world, &mut written);
    assert!(right(&world) && written.all());
}

fn million() -> usize {
    if cases() == Cases::Few { 50_000 } else { 1_000_000 }
}

#[test]
fn a_chain_a_million_deep() {
    let len = million();
    check_depths(|node| node.checked_sub(1), |node| node);
    check_depths(|node| Some(node + 1).filter(|&next| next < len), |node| len - 1 - node);
}

#[test]
fn a_root_with_a_million_children() {
    for root in [0, million() / 2] {
        check_depths(|node| (node != root).then_some(root), |node| usize::from(node != root));
    }
}

#[test]
fn a_cycle_a_million_long_is_found() {
    let ring = (0..million()).map(|node| Some((node + 1) % million()));
    assert!(matches!(Hierarchy::new(ring), Err(HierarchyError::Cycle { .. })));
}

#[test]
#[should_panic = "propagate: lengths differ: it writes 3 entities, but an argument has 2"]
fn the_hierarchy_must_match_the_transforms() {
    let hierarchy = Hierarchy::new([None, None]).unwrap();
    Kernels::detect().propagate(&hierarchy, &[Affine3::ZERO; 3], &mut [Affine3::ZERO; 3]);
}

#[test]
fn a_limit_may_not_lose_a_change() {
    let hierarchy = Hierarchy::new([Some(1), None, None]).unwrap();
    let (step, changed) =
        (Affine3::from_translation(Vec3::X), Mask::from_iter([false, true, false]));
    let propagate = |limit: [bool; 3], world: &mut [Affine3; 3]| {
        let limit = Mask::from_iter(limit);
        let (world, written) = (&mut world.view_mut().only(&limit), &mut Mask::new(3));
        Kernels::detect().propagate_changed(&hierarchy, step, &changed, world, written);
    };
    let mut world = [Affine3::ZERO; 3];
    let message = panic_of(|| propagate([false, true, true], &mut world));
    assert!(message.starts_with("propagate_changed: node 0 moves, but the output leaves it out"));
    assert_eq!(world, [Affine3::ZERO; 3]);
    propagate([true, true, false], &mut world);
    assert_eq!(world, [step * step, step, Affine3::ZERO]);
}
