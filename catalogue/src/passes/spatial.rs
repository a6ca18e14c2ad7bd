//! The tree and the grid, against brute force. The world is a long street, so that brute force need only
//! look a little way along it.

use swathe::geometry::Nearest;
use swathe::{Aabb, AabbTree, Frustum, Handedness, Kernels, Mask, PointGrid, Quat, Ray, Vec3};

use crate::plan::Setup;
use crate::store::{Found, Plain};
use crate::{Pass, Random, Trial};

#[rustfmt::skip]
pub(crate) const PASSES: &[Pass] = &[
    Pass::new("AabbTree::rebuild", |setup| cull(setup, true), 0xa70e_20c5_08d2_40b2),
    // The same draws, so the same hash.
    Pass::new("AabbTree::in_frustum", |setup| cull(setup, false), 0xa70e_20c5_08d2_40b2),
    Pass::new("AabbTree::nearest_hit_of_each", nearest_hits, 0x5d07_0270_726d_d320),
    Pass::new("AabbTree::overlapping_pairs", overlapping_pairs, 0x9b53_e4a2_cdb3_0007),
    Pass::new("PointGrid::pairs_within", pairs_within, 0x0fd3_ba90_a996_bc9a),
];

/// The street has room for this many entities in each unit of its length.
const DENSITY: f32 = 4.0;

/// Draws a place in the street, or now and then one that is not finite, or a common one.
pub(crate) fn in_street(random: &mut Random, len: usize) -> Vec3 {
    let place = Vec3::new(
        random.between(0.0, len as f32 / DENSITY),
        random.between(0.0, 8.0),
        random.between(0.0, 8.0),
    );
    if random.rarely(12) {
        random.pick(&[Vec3::NAN, Vec3::INFINITY, Vec3::ONE, place.floor()])
    } else {
        place
    }
}

/// No box is more than 3 across.
fn boxes(random: &mut Random, len: usize) -> Vec<Aabb> {
    let draw = |_| {
        let half_size = if random.rarely(12) {
            Vec3::splat(random.pick(&[0.0, -1.0]))
        } else {
            random.direction() * 0.5 + 1.0
        };
        Aabb::from_center_half_size(in_street(random, len), half_size)
    };
    (0..len).map(draw).collect()
}

/// Returns in order the pairs that `are_near` accepts, among those whose `places` are within `reach`.
fn sweep(places: &[f32], reach: f32, are_near: impl Fn(usize, usize) -> bool) -> Vec<[u32; 2]> {
    let mut order: Vec<_> = (0..places.len()).filter(|&index| places[index].is_finite()).collect();
    order.sort_by(|&a, &b| places[a].total_cmp(&places[b]));
    let mut pairs = Vec::new();
    for (position, &a) in order.iter().enumerate() {
        let ahead = order[position + 1..].iter().take_while(|&&b| places[b] - places[a] <= reach);
        pairs.extend(
            ahead.filter(|&&b| are_near(a, b)).map(|&b| [a.min(b) as u32, a.max(b) as u32]),
        );
    }
    pairs.sort_unstable();
    pairs
}

/// The view takes in about a fifth of the street.
pub(crate) fn view(random: &mut Random, len: usize) -> Frustum {
    let (eye, turn) = (Vec3::splat(4.0), Quat::from_rotation_y(random.between(1.4, 1.7)));
    Frustum::perspective(
        eye,
        turn,
        1.0,
        1.5,
        0.1,
        1.0 + len as f32 / DENSITY / 5.0,
        Handedness::Left,
    )
    .expect("it is a lens")
}

fn cull(setup: &mut Setup, rebuilds: bool) -> Trial {
    let (len, random) = (setup.plain_argument(size_of::<Aabb>()), &mut setup.random);
    let (boxes, view) = (boxes(random, len), view(random, len));
    let expected =
        Vec::from_iter((0..len as u32).filter(|&it| view.intersects_aabb(boxes[it as usize])));
    let mut tree = AabbTree::new(Kernels::detect(), &boxes);
    Trial::expect(Found::default(), |_, _| expected.clone()).from_warm(move |kernels, found| {
        tree.set_kernels(kernels);
        if rebuilds {
            tree.rebuild(&boxes);
        }
        tree.in_frustum(&view, &mut found.0);
    })
}

/// An entity is a ray, and the tree is small enough for brute force.
fn nearest_hits(setup: &mut Setup) -> Trial {
    const BOXES: usize = 128;
    let (len, random) = (setup.plain_argument(size_of::<Ray>()), &mut setup.random);
    let (boxes, limit) = (boxes(random, BOXES), random.number(5.0, 20.0));
    let ray = |_| Ray {
        origin: in_street(random, BOXES),
        direction: if random.rarely(6) { Vec3::X } else { random.direction() },
    };
    let rays: Vec<_> = (0..len).map(ray).collect();
    let stored = |hit: Option<Nearest>| {
        hit.map_or([u32::MAX; 2], |hit| [hit.index as u32, hit.distance.to_bits()])
    };
    let (mut tree, mut hits) = (AabbTree::new(Kernels::detect(), &boxes), vec![None; len]);
    Trial::expect(Plain::new(vec![[0; 2]; len]), |i, _| {
        stored(Kernels::detect().nearest_hit(&rays[i], limit, &boxes))
    })
    .from(move |kernels, out| {
        tree.set_kernels(kernels);
        tree.nearest_hit_of_each(&rays, limit, &mut hits);
        out.current.iter_mut().zip(&hits).for_each(|(out, &hit)| *out = stored(hit));
    })
}

/// Every box is given again, as in a frame where all move.
fn overlapping_pairs(setup: &mut Setup) -> Trial {
    let len = setup.plain_argument(size_of::<Aabb>());
    let boxes = boxes(&mut setup.random, len);
    let expected = sweep(&Vec::from_iter(boxes.iter().map(|it| it.min.x)), 3.5, |a, b| {
        boxes[a].overlaps(boxes[b])
    });
    let (mut tree, moved) = (AabbTree::new(Kernels::detect(), &boxes), Mask::filled(len, true));
    Trial::expect(Found::default(), |_, _| expected.clone()).from_warm(move |kernels, pairs| {
        tree.set_kernels(kernels);
        tree.update(&boxes, &moved);
        tree.overlapping_pairs(&mut pairs.0);
    })
}

fn pairs_within(setup: &mut Setup) -> Trial {
    let (len, random) = (setup.plain_argument(size_of::<Vec3>()), &mut setup.random);
    let points: Vec<_> = (0..len).map(|_| in_street(random, len)).collect();
    let radius = if random.rarely(2) { random.pick(&[0.0, 1.0, 7.0]) } else { 3.0 };
    let places = Vec::from_iter(points.iter().map(|point| point.x));
    let expected = sweep(&places, radius + 0.5, |a, b| points[a].is_in_range(points[b], radius));
    let mut grid = PointGrid::<Vec3>::new(Kernels::detect(), 3.0).expect("it is a length");
    Trial::expect(Found::default(), |_, _| expected.clone()).from_warm(move |kernels, pairs| {
        grid.set_kernels(kernels);
        grid.rebuild(&points);
        grid.pairs_within(radius, &mut pairs.0);
    })
}
