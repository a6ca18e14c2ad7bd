//! Indexes that are large enough for threads give what they give on one.

use fastrand::Rng;
use swathe::{Aabb, AabbTree, Kernels, PointGrid, Vec3};

use super::{scaled, sorted, threaded};

/// An even crowd, one too spread out for a table of cells, one too spread out for short keys, and
/// one that is mostly nowhere.
fn crowds(len: usize) -> [Vec<Vec3>; 4] {
    let mut random = Rng::with_seed(1);
    let mut point =
        || Vec3::new(random.f32(), random.f32(), 0.1 * random.f32()) * (10.0 * len as f32).cbrt();
    let even = Vec::from_iter((0..len).map(|_| point()));
    let moved = |every: usize, by: f32| {
        let far = |index: usize| if index.is_multiple_of(every) { 0.0 } else { by };
        Vec::from_iter(even.iter().enumerate().map(|(index, &point)| point + far(index)))
    };
    let stray = |far| Vec::from_iter(even.iter().copied().chain([Vec3::splat(far)]));
    [even.clone(), stray(1e4), stray(1e9), moved(9, f32::NAN)]
}

#[test]
fn a_grid_is_the_same_on_threads() {
    let mut grids = [Kernels::detect(), threaded()].map(|it| PointGrid::new(it, 1.0).unwrap());
    for points in crowds(33_003) {
        let [alone, shared] = grids.each_mut().map(|grid| {
            let (mut pairs, mut unsorted, mut near) = (Vec::new(), Vec::new(), Vec::new());
            grid.rebuild(&points);
            grid.pairs_within(1.0, &mut pairs);
            grid.in_any_order().pairs_within(1.0, &mut unsorted);
            assert_eq!(sorted(&unsorted), pairs);
            // In the order of the cells, which shows that they were filled alike.
            grid.in_any_order().within(Vec3::ZERO, f32::INFINITY, &mut near);
            (pairs, near)
        });
        assert!(alone == shared && alone.0.len() > 300);
    }
}

#[test]
fn a_tree_is_the_same_on_threads() {
    let [even, .., holed] = crowds(scaled(263_000));
    let boxes = |points: &[Vec3]| Vec::from_iter(points.iter().map(|&it| Aabb::new(it, it + 0.6)));
    let stepped =
        Vec::from_iter(even.iter().enumerate().map(|(index, &point)| match index % 500 {
            0 => even[even.len() - 1 - index],
            turn => point + Vec3::X * (turn % 7) as f32 * 0.15,
        }));
    let mut tree = AabbTree::new(Kernels::detect(), &boxes(&even));
    let mut twin = tree.clone();
    twin.set_kernels(threaded());
    for points in [stepped, holed] {
        let (now, [mut expected, mut pairs]) = (boxes(&points), [Vec::new(), Vec::new()]);
        AabbTree::new(Kernels::detect(), &now).overlapping_pairs(&mut expected);
        assert!(expected.len() > 100);
        for tree in [&mut tree, &mut twin] {
            tree.update_all(&now);
            tree.overlapping_pairs(&mut pairs);
            assert!(pairs == expected);
        }
        twin.filtered(|index| index % 2 == 0).overlapping_pairs(&mut pairs);
        expected.retain(|[a, b]| (a | b) % 2 == 0);
        assert!(pairs == expected);
    }
}
