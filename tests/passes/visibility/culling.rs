//! Known answers of the visibility passes, and what the catalogue cannot draw for them.

use std::sync::atomic::{AtomicUsize, Ordering};

use swathe::data::MaskMut;
use swathe::*;
use swathe_catalogue::Random;

use crate::support::all_kernels;

/// Enough copies of each case to fill the widest lanes and leave a tail.
const COPIES: usize = 19;

#[track_caller]
fn assert_bits<T: Copy>(cases: &[(T, bool)], pass: impl Fn(Kernels, &[T], &mut Mask)) {
    let (inputs, expected): (Vec<T>, Mask) = cases.repeat(COPIES).into_iter().unzip();
    for kernels in all_kernels() {
        let mut found = !&expected;
        pass(kernels, &inputs, &mut found);
        assert_eq!(found, expected, "{kernels:?}");
    }
}

fn ball([x, y, z, radius]: [f32; 4]) -> Sphere {
    Sphere::new(Vec3::new(x, y, z), radius)
}

fn infinite_reversed() -> Frustum {
    let matrix = Mat4::from_rows(Vec4::X, Vec4::Y, Vec4::W * 0.1, -Vec4::Z);
    Frustum::from_view_projection(&matrix, DepthRange::OneToZero).unwrap()
}

fn random_mask(len: usize, share: f32, random: &mut Random) -> Mask {
    (0..len).map(|_| random.between(0.0, 1.0) < share).collect()
}

#[test]
fn spheres_in_an_infinite_reversed_frustum() {
    let cases = [
        (ball([0.0, 0.0, -1e6, 1.0]), true),
        (ball([0.0, 0.0, 5.0, 1.0]), false),
        (ball([12.0, 0.0, -10.0, 1.0]), false),
        (ball([12.0, 0.0, -10.0, 1.5]), true),
        (ball([0.0, 0.0, f32::INFINITY, 1.0]), true),
        (ball([0.0, 0.0, -10.0, -1.0]), false),
    ];
    let view = infinite_reversed();
    assert_bits(&cases, |kernels, spheres, out| kernels.spheres_in_frustum(&view, spheres, out));
}

#[test]
fn odd_boxes() {
    let at = |min: [f32; 3], max: [f32; 3]| Aabb { min: min.into(), max: max.into() };
    let cases = [
        (at([-1.0, 0.0, -5.0], [1.0, 0.0, -4.0]), true),
        (at([f32::NEG_INFINITY; 3], [f32::INFINITY; 3]), true),
        (at([1.0; 3], [2.0; 3]), false),
        (at([f32::NAN; 3], [f32::NAN; 3]), true),
        (at([1.0, 0.0, -5.0], [-1.0, 0.0, -4.0]), false),
        (Aabb::EMPTY, false),
    ];
    let view = infinite_reversed();
    assert_bits(&cases, |kernels, aabbs, out| kernels.aabbs_in_frustum(&view, aabbs, out));
    assert_bits(&cases, |kernels, aabbs, out| {
        kernels.local_aabbs_in_frustum(&view, Affine3::IDENTITY, aabbs, out);
    });
    // Without the boxes that are not finite, the rough test settles every group.
    for cases in [&cases[..], &cases[4..]] {
        let views = [view.clone()];
        assert_bits(cases, |kernels, aabbs, out| {
            kernels.aabbs_in_frusta(&views, aabbs, std::slice::from_mut(out));
        });
        assert_bits(cases, |kernels, aabbs, out| {
            let out = std::slice::from_mut(out);
            kernels.local_aabbs_in_frusta(&views, Affine3::IDENTITY, aabbs, out);
        });
    }
}

#[test]
fn a_far_plane_lost_to_rounding() {
    let (hand, depth) = (Handedness::Left, DepthRange::ZeroToOne);
    let lens = Mat4::perspective(1.0, 1.0, 0.05, 1e7, hand, depth).unwrap();
    let view = Frustum::from_view_projection(&lens, depth).unwrap();
    let cases = [(Vec3::Z * 1000.0, true), (Vec3::Z * 0.04, false)];
    assert_bits(&cases, |kernels, points, out| kernels.points_in_frustum(&view, points, out));
}

#[test]
fn a_sphere_and_a_wide_cone() {
    let cone = Cone::new(Vec3::ZERO, Vec3::Z, 80_f32.to_radians(), 100.0).unwrap();
    let cases = [(ball([2.0, 0.0, -0.5, 0.9]), true), (ball([2.0, 0.0, -0.5, 0.8]), false)];
    assert_bits(&cases, |kernels, spheres, out| kernels.spheres_in_cone(&cone, spheres, out));
}

#[test]
fn each_of_many_views_can_have_a_limit_of_its_own() {
    let mut random = Random::new(0, false);
    let points: Vec<Vec3> = (0..1000).map(|_| random.point()).collect();
    let limits = [0.3, 0.6].map(|share| random_mask(points.len(), share, &mut random));
    let limit_of =
        |view: usize| [None, Some(&limits[0]), Some(&limits[0]), Some(&limits[1])][view % 4];
    let cones: Vec<Cone> =
        (0..21).map(|_| Cone::new(Vec3::ZERO, random.direction(), 1.0, 99.0).unwrap()).collect();
    for kernels in all_kernels() {
        let mut masks = vec![Mask::new(points.len()); cones.len()];
        let mut views: Vec<MaskMut<'_>> = (masks.iter_mut().enumerate())
            .map(|(view, mask)| match limit_of(view) {
                Some(rows) => mask.view_mut().only(rows),
                None => mask.view_mut(),
            })
            .collect();
        kernels.points_in_cones(&cones, &points, &mut views);
        for (view, mask) in masks.iter().enumerate() {
            let inside: Mask = points.iter().map(|&point| cones[view].contains(point)).collect();
            assert_eq!(*mask, limit_of(view).map_or(inside.clone(), |rows| rows & &inside));
        }
    }
}

#[test]
fn no_views_is_nothing_to_do() {
    let reads = AtomicUsize::new(0);
    let points = [Vec3::X; COPIES];
    let read = |point: &Vec3| {
        reads.fetch_add(1, Ordering::Relaxed);
        *point
    };
    for views in [&[][..], &[infinite_reversed()]] {
        for kernels in all_kernels() {
            let mut masks = vec![Mask::new(COPIES); views.len()];
            kernels.points_in_frusta(views, Field::new(&points, read), &mut masks);
            assert_eq!(reads.swap(0, Ordering::Relaxed) == 0, views.is_empty(), "{kernels:?}");
        }
    }
}

#[test]
#[should_panic = "points_in_frusta: lengths differ: it writes 1 masks, but has 2"]
fn each_view_needs_one_mask() {
    let mut masks = vec![Mask::new(3); 2];
    Kernels::detect().points_in_frusta(&[infinite_reversed()], &[Vec3::X; 3], &mut masks);
}

#[test]
fn indices_and_values_fill_exactly_the_room_that_they_need() {
    let mut random = Random::new(0, false);
    let mut list = vec![7; 9];
    for len in [0, 1, 63, 64, 65, 72, 136, 1024, 1025, 5000] {
        for share in [0.0, 0.01, 0.04, 0.5, 1.0] {
            let mask = random_mask(len, share, &mut random);
            let expected: Vec<u32> = mask.iter_ones().map(|index| index as u32).collect();
            mask.indices_into(&mut list);
            assert_eq!(list, expected);
            list.fill(0);
            assert_eq!((mask.write_indices(&mut list), &list), (expected.len(), &expected));
            list.fill(0);
            let count = Kernels::detect().compact(Vec::from_iter(0..len as u32), &mask, &mut list);
            assert_eq!((count, &list), (expected.len(), &expected));
        }
    }
}

#[test]
#[should_panic = "Mask::write_indices: 5 bits are set, but the output holds 4"]
fn a_list_must_have_room() {
    Mask::filled(5, true).write_indices(&mut [0; 4]);
}

#[test]
#[should_panic = "compact: 5 bits are set, but the output holds 4"]
fn a_compacted_batch_must_have_room() {
    Kernels::detect().compact(Vec3::X, &Mask::filled(5, true), &mut Vec3Batch::zeros(4));
}

#[test]
fn who_entered_and_who_left() {
    let mut random = Random::new(0, false);
    for len in [0, 1, 64, 130] {
        let [now, before, mut entered, mut left] =
            [0.5; 4].map(|share| random_mask(len, share, &mut random));
        now.changes_since(&before, &mut entered, &mut left);
        for index in 0..len {
            let (is, was) = (now.contains(index), before.contains(index));
            assert_eq!((entered.contains(index), left.contains(index)), (is && !was, was && !is));
        }
    }
}

#[test]
#[should_panic = "changes_since: lengths differ: it writes 3 entities, but an argument has 2"]
fn changes_need_masks_of_one_length() {
    Mask::new(3).changes_since(&Mask::new(2), &mut Mask::new(3), &mut Mask::new(3));
}

#[test]
fn a_lopsided_lens_culls_on_both_sides() {
    let depth = DepthRange::ZeroToOne;
    let lens = Mat4::frustum(0.05, 0.25, -0.05, 0.1, 0.1, 100.0, Handedness::Right, depth).unwrap();
    let view = Frustum::from_view_projection(&lens, depth).unwrap();
    let cases = [(-50.0, false), (10.0, true), (26.0, false)]
        .map(|(x, seen)| (Vec3::new(x, 0.0, -10.0), seen));
    assert_bits(&cases, |kernels, points, seen| kernels.points_in_frustum(&view, points, seen));
}

/// The rough test answers only for a whole vector, so each shape fills one. They cross a plane in steps
/// that grow, from far less than a rounding, at every scale and distance from the origin.
#[test]
fn shapes_that_cross_a_plane_get_the_scalar_answer() {
    let random = &mut Random::new(7, false);
    let mut counts = [0; 2];
    for case in 0..400 {
        let scale = random.pick(&[1e-44, 1e-41, 1e-36, 1e-20, 1.0, 1.0, 1.0, 1e20, 1e33, 3e36]);
        let (turn, far) = (random.rotation(), random.pick(&[f32::INFINITY, 50.0 * scale]));
        let normals = Vec::from_iter((0..1 + case % 8).map(|_| random.direction()));
        let view_from = |eye: Vec3| {
            let lens =
                Frustum::perspective(eye, turn, 1.2, 1.5, 0.1 * scale, far, Handedness::Left);
            let sides =
                normals.iter().map(|&normal| Plane::from_point_normal(eye, normal).unwrap());
            lens.ok().filter(|_| case % 3 != 0).unwrap_or(Frustum::from_planes(sides).unwrap())
        };
        let planes = Vec::from_iter(view_from(Vec3::ZERO).planes());
        let plane = random.pick(&planes);
        let inner = planes.iter().map(|plane| plane.normal).sum::<Vec3>().normalize();
        let ahead = inner * scale * random.between(1.0, 40.0);
        let ahead = ahead - plane.normal * plane.signed_distance(ahead);
        let spot = random.direction() * scale * random.pick(&[0.0, 1.0, 60.0]);
        let spot = if scale == 1.0 { spot * random.pick(&[1.0, 700.0]) } else { spot };
        let view = view_from(spot - ahead);
        let half = random.direction().abs() * scale * random.pick(&[0.0, 1e-6, 1.0]);
        let radius = half.x;

        let centers = |reach: f32| {
            let sizes = (-90..4).map(|power| 1.25_f32.powi(power));
            let steps = sizes.flat_map(|size| [-size, size]);
            let center = |step: f32| spot - plane.normal * (reach + step * scale);
            steps.flat_map(|step| [center(step); 16]).collect::<Vec<_>>()
        };
        let points = centers(0.0);
        let spheres: Vec<_> = centers(radius).iter().map(|&at| Sphere::new(at, radius)).collect();
        let around = |&at: &Vec3| Aabb { min: at - half, max: at + half };
        let boxes: Vec<_> = centers(plane.normal.abs().dot(half)).iter().map(around).collect();
        let expected: [Mask; 3] = [
            points.iter().map(|&point| view.contains(point)).collect(),
            spheres.iter().map(|&sphere| view.intersects_sphere(sphere)).collect(),
            boxes.iter().map(|&aabb| view.intersects_aabb(aabb)).collect(),
        ];
        for kernels in all_kernels() {
            let mut found = expected.each_ref().map(|mask| !mask);
            kernels.points_in_frustum(&view, &points, &mut found[0]);
            kernels.spheres_in_frustum(&view, &spheres, &mut found[1]);
            kernels.aabbs_in_frustum(&view, &boxes, &mut found[2]);
            assert_eq!(found, expected, "case {case}, {kernels:?}");
        }
        counts[usize::from(expected.iter().all(|mask| mask.any() && !mask.all()))] += 1;
    }
    assert!(counts[1] > counts[0], "too few cases cross a plane: {counts:?}");
}

#[test]
fn many_views_of_many_local_boxes_are_those_of_each_alone() {
    let (mut random, len) = (swathe_catalogue::Random::new(3, false), 33_001);
    let maps = Vec::from_iter((0..len).map(|_| Affine3::from_translation(random.point())));
    let views = Vec::from_iter((0..11).map(|_| {
        let (eye, facing) = (random.point(), random.rotation());
        Frustum::perspective(eye, facing, 1.2, 1.5, 0.1, 900.0, swathe::Handedness::Right).unwrap()
    }));
    let (kernels, aabb) = (Kernels::detect(), Aabb::new(-Vec3::ONE, Vec3::ONE));
    let mut masks = vec![Mask::new(len); views.len()];
    kernels
        .with_threads(&crate::support::Spawn(3))
        .local_aabbs_in_frusta(&views, &maps, aabb, &mut masks);
    for (view, mask) in views.iter().zip(&masks) {
        let mut alone = Mask::new(len);
        kernels.local_aabbs_in_frustum(view, &maps, aabb, &mut alone);
        assert_eq!(*mask, alone);
    }
    assert!(masks[8..].iter().any(|mask| mask.any() && !mask.all()));
}
