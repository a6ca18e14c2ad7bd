//! Entities that come and go: none is lost, and none leaves a trace.

use allocation_counter::measure;
use swathe::{
    Aabb, Aabb2, Aabb2Tree, AabbTree, Batch, Flags, Forest, Frustum, Kernels, Mask, PointGrid,
    Triangle, Vec2, Vec3,
};

use super::layouts::{Layout, Scene};
use super::scaled;

const UNIT: Aabb = Aabb::new(Vec3::ZERO, Vec3::ONE);

fn everything() -> Frustum {
    Frustum::from_planes([]).unwrap()
}

fn seen(tree: &AabbTree) -> Vec<u32> {
    let mut list = Vec::new();
    tree.in_frustum(&everything(), &mut list);
    list
}

#[test]
fn any_update_adds_the_indices_that_are_new() {
    let updates: [fn(&mut AabbTree, &[Aabb]); 5] = [
        |tree, boxes| tree.update_all(boxes),
        |tree, boxes| tree.update_all(&Batch::from(boxes)),
        |tree, boxes| tree.update(boxes, &Mask::filled(boxes.len(), true)),
        |tree, boxes| tree.update(boxes, &(0..boxes.len()).map(|it| it > 0).collect()),
        |tree, boxes| tree.update_indices(boxes, &Vec::from_iter(1..boxes.len() as u32)),
    ];
    for (update, len) in updates.into_iter().flat_map(|it| [(it, 2), (it, 300)]) {
        let mut tree = AabbTree::new(Kernels::detect(), &[UNIT]);
        tree.resize(len / 2 + 1);
        tree.insert(len - 1, Aabb::EMPTY);
        assert_eq!(seen(&tree), [0]);
        update(&mut tree, &vec![UNIT; len]);
        assert!(seen(&tree).into_iter().eq(0..len as u32));
    }
}

#[test]
fn a_node_that_takes_a_removed_index_is_found() {
    let mut forest = Forest::new(Kernels::detect(), [None; 40]).unwrap();
    let mut tree = AabbTree::new(Kernels::detect(), &[UNIT; 40]);
    tree.set_layers(7, 1);
    tree.remove(7);
    forest.remove_subtree(7).unwrap();
    tree.update_all(&[UNIT; 40]);
    assert_eq!(tree.get(7), None);

    let node = forest.insert(None).unwrap();
    tree.update(&[UNIT; 40], &(0..40).map(|it| it == node).collect());
    assert_eq!((seen(&tree).len(), tree.layers(node)), (40, Flags::ALL));
}

#[test]
fn an_empty_box_is_culled_and_a_nan_box_is_kept() {
    let (nan, inside_out) = (Aabb::new(Vec3::NAN, Vec3::NAN), Aabb::new(Vec3::ONE, Vec3::ZERO));
    let mut boxes = [Aabb::EMPTY, nan, UNIT, inside_out];
    let mut tree = AabbTree::new(Kernels::detect(), &boxes);
    for expected in [[1, 2], [0, 1], [0, 3], [2, 3]] {
        assert_eq!(seen(&tree), expected);
        boxes.rotate_left(1);
        tree.update_all(&boxes);
    }

    let (mut flat, mut list) = (Aabb2Tree::new(Kernels::detect(), &[Aabb2::EMPTY]), Vec::new());
    flat.resize(2);
    flat.update_all(&[Aabb2::EMPTY, Aabb2::new(Vec2::ZERO, Vec2::ONE)]);
    flat.in_frustum(&everything(), &mut list);
    assert_eq!((list, flat.get(0)), (vec![1], Some(Aabb2::EMPTY)));
}

#[test]
fn an_entity_that_comes_back_has_its_old_place_in_each_list() {
    let (mut tree, mut pairs) = (AabbTree::new(Kernels::detect(), &[UNIT; 3]), Vec::new());
    tree.remove(0);
    tree.insert(0, UNIT);
    tree.overlapping_pairs(&mut pairs);
    assert_eq!((seen(&tree), pairs), (vec![0, 1, 2], vec![[0, 1], [0, 2], [1, 2]]));
    assert_eq!(tree.nearest(Vec3::NEG_ONE, 9.0).unwrap().index, 0);
}

#[test]
fn layers_end_with_their_index_even_if_it_never_had_a_box() {
    let ends: [fn(&mut AabbTree); 3] =
        [|tree| tree.resize(0), |tree| _ = tree.swap_remove(0), |tree| _ = tree.remove(0)];
    for (end, len) in ends.into_iter().flat_map(|it| [(it, 1), (it, 500)]) {
        let mut tree = AabbTree::empty(Kernels::detect());
        tree.resize(len);
        tree.set_all_layers(&vec![Flags::bit(1); len]);
        end(&mut tree);
        let index = if tree.len() < len { tree.push(UNIT) } else { 0 };
        tree.insert(index, UNIT);
        assert_eq!(tree.layers(index), Flags::ALL);
        assert_eq!(tree.in_layers(4).nearest(Vec3::ZERO, 1.0).map(|it| it.index), Some(index));
    }
}

#[test]
fn narrowings_add_up_and_reach_every_query() {
    let (mut tree, mut pairs) = (AabbTree::new(Kernels::detect(), &[UNIT; 9]), Vec::new());
    tree.set_all_layers(&[3_u32, 3, 3, 3, 3, 1, 2, 3, 3]);
    let last = tree.except(0).except(1).except(2).except(3).except(4).in_layers(1).in_layers(2);
    last.overlapping_pairs(&mut pairs);
    assert_eq!(pairs, [[7, 8]]);
    last.filtered(|index| index != 7).overlapping_pairs_with(&tree.in_layers(!1), &mut pairs);
    assert_eq!(pairs, [0, 1, 2, 3, 4, 6, 7, 8].map(|other| [8, other]));

    let face = Triangle::new(Vec3::X * 9.0, Vec3::Y * 9.0, Vec3::Z * 9.0);
    let tree = AabbTree::new(Kernels::detect(), &[Aabb::new(Vec3::ZERO, Vec3::splat(9.0))]);
    let nearest = |max| {
        tree.nearest_refined(Vec3::ZERO, max, |_| Some(face.closest_point(Vec3::ZERO).length()))
    };
    assert_eq!(nearest(1.0), None);
    assert!((nearest(6.0).unwrap().distance - 5.196).abs() < 1e-3);
}

#[test]
fn an_index_gives_back_the_memory_of_what_has_gone() {
    let (mut scene, len) = (Scene::new(Layout::Even, 8), scaled(30_000));
    let boxes: Vec<_> = (0..len).map(|_| scene.aabb()).collect();
    let kept = |edit: &dyn Fn(&mut AabbTree)| {
        let mut tree = AabbTree::empty(Kernels::detect());
        let bytes = measure(|| {
            tree = AabbTree::new(Kernels::detect(), &boxes);
            edit(&mut tree);
        });
        bytes.bytes_current
    };
    let (whole, few) = (kept(&|_| ()), 40_000);
    assert!(kept(&|tree| tree.resize(100)) < few);
    assert!(kept(&|tree| tree.rebuild(&boxes[..100])) < few);
    assert!(kept(&|tree| (100..len).for_each(|_| _ = tree.swap_remove(0))) < few);

    let jump = |tree: &mut AabbTree| {
        let far =
            |(index, it): (usize, &Aabb)| Aabb::new(it.min + index as f32, it.max + index as f32);
        let after = Vec::from_iter(boxes.iter().enumerate().map(far));
        tree.update_all(&after);
    };
    assert!(kept(&jump) < whole * 3 / 2);
    let rest = |tree: &mut AabbTree| (0..20).for_each(|_| tree.update_indices(&boxes, &[]));
    assert!(kept(&|tree| (tree.rebuild(&boxes), rest(tree)).1) < whole + few / 10);

    let points = Batch::from_iter(boxes.iter().map(|aabb| aabb.min));
    let mut grid = PointGrid::<Vec3>::new(Kernels::detect(), 1.0).unwrap();
    let bytes = measure(|| {
        grid.rebuild(&points);
        grid.rebuild(&[Vec3::ONE; 100]);
    });
    assert!(bytes.bytes_current < few / 4);
}
