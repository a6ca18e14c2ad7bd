//! The grid against the brute-force passes.

use proptest::prelude::*;
use swathe::geometry::Point;
use swathe::lanes::Packet;
use swathe::spatial::GridPoint;
use swathe::visibility::InRange;
use swathe::{
    Batch, Field, IntLanes, Kernels, Lanes, Mask, NeighborKernel, PointGrid, Vec2, Vec3, Vec3xN,
};

use super::layouts::{LAYOUTS, Layout, Scene};
use super::tree::in_order;
use super::{config, ones, scaled, sorted};
use crate::support::all_kernels;

/// Counts the neighbours, and sums a mix of the two indices. Neither depends on the order.
struct Tally;

impl<P: GridPoint> NeighborKernel<P> for Tally {
    type Data = u32;
    type Total = (u32, u32);

    const START: (u32, u32) = (1, 0);

    #[inline(always)]
    fn add<L: Lanes>(
        &self,
        _: Packet<P, L>,
        own: L::Bits,
        other: L::Bits,
        total: &mut (L::Bits, L::Bits),
    ) {
        total.0 += L::Bits::splat(1);
        total.1 += (other * other) ^ own;
    }
}

/// A sum of floats, whose bits do depend on the order.
pub struct Offsets;

impl NeighborKernel<Vec3> for Offsets {
    type Data = ();
    type Total = Vec3;

    const START: Vec3 = Vec3::ZERO;

    #[inline(always)]
    fn add<L: Lanes>(&self, offset: Vec3xN<L>, (): (), (): (), total: &mut Vec3xN<L>) {
        *total += offset;
    }
}

/// `flatten` and `lift` take a point to the grid's dimension and back.
fn check<P: GridPoint + InRange + Point>(
    scene: &mut Scene,
    flatten: fn(Vec3) -> P,
    lift: fn(P) -> Vec3,
) {
    let brute = Kernels::detect();
    let len = scene.random.usize(..scaled(if scene.layout == Layout::Equal { 150 } else { 400 }));
    let points: Vec<P> = (0..len).map(|_| flatten(scene.any_point())).collect();
    let lifted: Vec<_> = points.iter().map(|&point| lift(point)).collect();
    let cell_size = scene.unit() * [1e-9, 0.05, 1.0, 1.0, 2.0, 3.0, 30.0][scene.random.usize(..7)];
    let grids = all_kernels().zip(0..).map(|(kernels, layout)| {
        let mut grid = PointGrid::<P>::new(kernels, cell_size).unwrap();
        grid.rebuild(&[flatten(Vec3::ZERO), flatten(Vec3::splat(1e9))][..]);
        match layout {
            0 => grid.rebuild(&Batch::from(&points[..])),
            _ => grid.rebuild(&points[..]),
        }
        grid
    });
    let grids: Vec<_> = grids.collect();
    let (mut near, all) = (Mask::new(len), Mask::filled(len, true));

    let radius = scene.length();
    let (mut pairs, mut tallies) = (Vec::new(), Vec::new());
    for (own, &point) in (0..).zip(&points) {
        brute.points_in_range::<P>(&points[..], point, radius, &mut near);
        let others = ones(&near).into_iter().filter(|&other| other != own);
        pairs.extend(others.clone().filter(|&other| other > own).map(|other| [own, other]));
        tallies.push(
            others.fold((1, 0), |(count, sum), other| (count + 1, sum + ((other * other) ^ own))),
        );
    }
    let (mut first, mut found, mut totals) = (vec![[1, 1]], Vec::new(), vec![(9, 9); len]);
    grids[0].in_any_order().pairs_within(radius, &mut first);
    assert!(sorted(&first) == pairs);
    for grid in &grids {
        grid.pairs_within(radius, &mut found);
        assert!(found == pairs);
    }
    let grid = &grids[scene.random.usize(..grids.len())];
    grid.sum_neighbors(radius, &Tally, |index| index as u32, &mut totals);
    assert_eq!(totals, tallies);

    for _ in 0..6 {
        let (center, radius, k) =
            (flatten(scene.ray().origin), scene.length(), scene.random.usize(..20));
        brute.points_in_range::<P>(&points[..], center, radius, &mut near);
        let mut in_range = in_order(&near, |index| Some(lifted[index].distance(lift(center))));
        in_range.truncate(k);
        let odd: Mask = (0..len).map(|index| index % 2 == 1).collect();

        let (cone, mut seen) = (scene.cone(), all.clone());
        brute.points_in_cone(&cone, &lifted, &mut seen);
        let nearest_of =
            |seen: &Mask| brute.nearest_point_among(cone.apex(), f32::INFINITY, &lifted, seen);
        for grid in &grids {
            let (mut list, mut several, mut one) = (vec![7], Vec::new(), [None]);
            grid.within(center, radius, &mut list);
            assert_eq!(list, ones(&near));
            grid.in_any_order().within(center, radius, &mut list);
            assert_eq!(sorted(&list), ones(&near));
            grid.k_nearest(center, radius, k, &mut several);
            assert_eq!(several, in_range);
            assert_eq!(
                grid.nearest(center, radius),
                brute.nearest_point(center, radius, &points[..])
            );
            let expected = brute.nearest_point_among(center, radius, &points[..], &odd);
            assert_eq!(grid.nearest_where(center, radius, |index| index % 2 == 1), expected);
            grid.nearest_in_cones(&[cone], &mut one);
            assert_eq!(one, [nearest_of(&seen)]);
            grid.nearest_in_cones_where(&[cone], |observer, index| index % 2 != observer, &mut one);
            assert_eq!(one, [nearest_of(&(&seen & &odd))]);
        }
    }
}

proptest! {
    #![proptest_config(config(6))]

    #[test]
    fn a_grid_answers_as_brute_force_does(seed: u64) {
        for layout in LAYOUTS {
            let scene = &mut Scene::new(layout, seed ^ layout as u64);
            check::<Vec3>(scene, |point| point, |point| point);
            check::<Vec2>(scene, Vec3::truncate, |point| point.extend(0.0));
        }
    }
}

#[test]
fn a_sum_has_the_same_bits_on_any_backend_and_whatever_lies_far_away() {
    let mut scene = Scene::new(Layout::Even, 1);
    let mut points: Vec<_> = (0..scaled(1000)).map(|_| scene.point() * 0.3).collect();
    let len = points.len();
    let sums = |kernels, points: &[Vec3]| {
        let (mut grid, mut sums) =
            (PointGrid::new(kernels, 2.0).unwrap(), vec![Vec3::NAN; points.len()]);
        grid.rebuild(Field::new(points, |point: &Vec3| *point));
        grid.sum_neighbors(2.5, &Offsets, |_| (), &mut sums);
        sums
    };
    let first = sums(Kernels::detect(), &points);
    for (&point, sum) in points.iter().zip(&first).take(50) {
        let near = points.iter().filter(|other| other.is_in_range(point, 2.5));
        assert!(sum.abs_diff_eq(near.fold(Vec3::ZERO, |sum, &other| sum + (other - point)), 1e-4));
    }
    points.extend([Vec3::NAN, Vec3::new(-1e30, 77.0, 1e5)]);
    for kernels in all_kernels() {
        assert_eq!(sums(kernels, &points), [&first[..len], &[Vec3::ZERO; 2]].concat());
    }
}
