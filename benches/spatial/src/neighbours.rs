//! Filling a grid and listing its pairs, for points that have eight neighbours each.

use std::f32::consts::PI;
use std::ops::ControlFlow;

use fastrand::Rng;
use packed_spatial_index::{Box2D, Index2DBuilder};
use swathe::{Aabb, PointGrid, Vec2, Vec3};

use crate::harness::entrant;
use crate::peers;
use crate::plain_grid::PlainGrid;

/// Rounds take different points by turns, so that no branch predictor learns them.
const SETS: usize = 4;

fn sets<const D: usize>(len: usize, volume_of_ball: f32) -> [Vec<[f32; D]>; SETS] {
    let (side, mut random) =
        ((len as f32 * volume_of_ball / 8.0).powf(1.0 / D as f32), Rng::with_seed(5));
    [(); SETS].map(|()| (0..len).map(|_| [(); D].map(|()| random.f32() * side)).collect())
}

fn push(pairs: &mut Vec<[u32; 2]>) -> impl FnMut(usize, usize) -> ControlFlow<()> {
    pairs.clear();
    |a, b| {
        pairs.push([a as u32, b as u32]);
        ControlFlow::Continue(())
    }
}

pub fn race() {
    let [mut ours, mut twins, mut plains, mut packeds] = [(); 4].map(|()| Vec::new());

    let sets_2d = sets::<2>(20_000, PI);
    let (mut grid, mut plain) =
        (PointGrid::<Vec2>::new(crate::arguments::kernels(), 1.0).unwrap(), PlainGrid::default());
    let mut twin = grid.clone();
    let entrants = vec![
        entrant("swathe", |round| {
            grid.rebuild(&sets_2d[round % SETS]);
            grid.pairs_within(1.0, &mut ours);
            ours.len()
        }),
        entrant("swathe, in any order", |round| {
            twin.rebuild(&sets_2d[round % SETS]);
            twin.in_any_order().pairs_within(1.0, &mut twins);
            twins.len()
        }),
        entrant("plain grid", |round| {
            plain.fill(&sets_2d[round % SETS], 1.0, |&[x, y]| [x, y, 0.0]);
            plain
                .pairs(&mut plains, |&a, &b| glam::Vec2::from(a).distance_squared(b.into()) <= 1.0);
            plains.len()
        }),
        entrant("packed_spatial_index", |round| {
            let mut builder = Index2DBuilder::new(sets_2d[0].len());
            for [x, y] in sets_2d[round % SETS].iter().map(|point| point.map(f64::from)) {
                builder.add(Box2D::new(x, y, x, y));
            }
            let _ = builder.finish_simd().unwrap().pairs_within_each(1.0, push(&mut packeds));
            packeds.len()
        }),
    ];
    crate::harness::race("20,000 points in 2D: fill and list pairs, µs", 1e3, [10, 8], entrants);

    let sets_3d = sets::<3>(100_000, 4.0 / 3.0 * PI);
    let (mut grid, mut plain) =
        (PointGrid::<Vec3>::new(crate::arguments::kernels(), 1.0).unwrap(), PlainGrid::default());
    let mut twin = grid.clone();
    let entrants = vec![
        entrant("swathe", |round| {
            grid.rebuild(&sets_3d[round % SETS]);
            grid.pairs_within(1.0, &mut ours);
            ours.len()
        }),
        entrant("swathe, in any order", |round| {
            twin.rebuild(&sets_3d[round % SETS]);
            twin.in_any_order().pairs_within(1.0, &mut twins);
            twins.len()
        }),
        entrant("plain grid", |round| {
            plain.fill(&sets_3d[round % SETS], 1.0, |&point| point);
            plain
                .pairs(&mut plains, |&a, &b| glam::Vec3::from(a).distance_squared(b.into()) <= 1.0);
            plains.len()
        }),
        entrant("packed_spatial_index", |round| {
            let boxes =
                sets_3d[round % SETS].iter().map(|&point| Aabb::new(point.into(), point.into()));
            let _ = peers::packed(boxes)
                .finish_simd()
                .unwrap()
                .pairs_within_each(1.0, push(&mut packeds));
            packeds.len()
        }),
    ];
    crate::harness::race("100,000 points in 3D: fill and list pairs, µs", 1e3, [4, 4], entrants);
}
