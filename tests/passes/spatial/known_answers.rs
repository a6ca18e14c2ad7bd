//! Answers that are known without the brute-force passes.

use swathe::geometry::Nearest;
use swathe::{Aabb, AabbTree, Kernels, PointGrid, Ray, Vec2, Vec3};

use super::scaled;
use crate::support::all_kernels;

const UNIT: Aabb = Aabb::new(Vec3::ZERO, Vec3::ONE);

#[test]
fn equal_boxes_all_pair() {
    let len = scaled(1000);
    for kernels in all_kernels() {
        let (mut tree, mut pairs) = (AabbTree::new(kernels, &vec![UNIT; len]), Vec::new());
        let mut count = |tree: &AabbTree| {
            tree.overlapping_pairs(&mut pairs);
            pairs.len()
        };
        assert_eq!(count(&tree), len * (len - 1) / 2);
        tree.push(Aabb::new(Vec3::NAN, Vec3::NAN));
        assert_eq!(count(&tree), len * (len - 1) / 2);
        tree.push(Aabb::new(Vec3::splat(-1.7e38), Vec3::splat(1.7e38)));
        assert_eq!(count(&tree), len * (len - 1) / 2 + len);

        let ray = Ray { origin: Vec3::new(0.0, 1.0, -2.0), direction: Vec3::Z };
        assert_eq!(
            tree.except(len + 1).nearest_hit(&ray, 2.0),
            Some(Nearest { index: 0, distance: 2.0 })
        );
    }
}

#[test]
fn points_in_negative_cells_are_found_once() {
    for kernels in all_kernels() {
        let (mut grid, mut found) = (PointGrid::new(kernels, 1.0).unwrap(), Vec::new());
        grid.rebuild(&[[1.5, 1.5, 1.1], [1.5, 1.5, -0.1]]);
        grid.within(Vec3::new(1.5, 1.5, 0.5), 0.7, &mut found);
        assert_eq!(found, [0, 1]);
    }
}

#[test]
fn an_index_of_nothing_finds_nothing() {
    let (kernels, mut pairs, mut found) = (Kernels::detect(), vec![[0, 1]], vec![0]);
    let tree = AabbTree::empty(kernels);
    tree.overlapping_pairs(&mut pairs);
    tree.in_aabb(&UNIT, &mut found);
    assert!(tree.is_empty() && pairs.is_empty() && found.is_empty());
    assert_eq!(tree.nearest(Vec3::ZERO, f32::INFINITY), None);

    let (grid, mut pairs) = (PointGrid::new(kernels, 1.0).unwrap(), vec![[0, 1]]);
    grid.pairs_within(f32::INFINITY, &mut pairs);
    assert!(grid.is_empty() && pairs.is_empty());
    assert_eq!(grid.nearest(Vec2::ZERO, f32::INFINITY), None);
}

#[test]
fn a_new_entity_is_in_every_layer_whatever_was_there_before() {
    let mut tree = AabbTree::new(Kernels::detect(), &[[0.0, 0.0, 0.0, 1.0, 1.0, 1.0]]);
    tree.set_layers(0, 1);
    assert_eq!(tree.in_layers(2).nearest(Vec3::ZERO, 0.0), None);
    tree.rebuild(&[UNIT]);
    assert_eq!(tree.layers(0).to_bits(), 1);
    tree.swap_remove(0);
    tree.push(UNIT);
    assert!(tree.in_layers(2).nearest(Vec3::ZERO, 0.0).is_some());
}

#[test]
fn a_tree_follows_the_arrays_that_entities_leave() {
    let at = |x: usize| Aabb::from_center_half_size(Vec3::X * (3 * x) as f32, Vec3::ONE);
    for (kernels, keeps_order) in
        all_kernels().flat_map(|kernels| [true, false].map(|it| (kernels, it)))
    {
        let (mut boxes, mut layers) = (
            Vec::from_iter((0..300).map(at)),
            Vec::from_iter((0..300).map(|it| 1_u32 << (it % 3))),
        );
        boxes[298] = Aabb::EMPTY;
        let mut tree = AabbTree::new(kernels, &boxes);
        tree.set_all_layers(&layers);
        let (dead, arrays) =
            ((0..300).map(|it| it % 7 == 1).collect(), (&mut boxes, &mut layers, &mut tree));
        let left = if keeps_order {
            kernels.remove(&dead, arrays)
        } else {
            kernels.swap_remove(&dead, arrays)
        };

        tree.resize(left + 2);
        assert_eq!((tree.len(), tree.get(left)), (259, None));
        for (index, &aabb) in boxes.iter().enumerate() {
            let found =
                tree.in_layers(layers[index]).nearest(aabb.center(), 0.0).map(|it| it.index);
            assert_eq!((tree.get(index), found), (Some(aabb), aabb.is_finite().then_some(index)));
        }
    }
}

#[test]
fn exceptions_add_up() {
    let boxes =
        [1.0, 2.0, 3.0].map(|x| Aabb::from_center_half_size(Vec3::X * x, Vec3::splat(0.25)));
    let tree = AabbTree::new(swathe::Kernels::detect(), &boxes);
    assert_eq!(tree.except(0).except(1).nearest(Vec3::ZERO, 9.0).unwrap().index, 2);
}
