//! Known answers for the passes over shapes.

use swathe::geometry::Nearest;
use swathe::{Aabb, Batch, Mask, Plane, Ray, Segment, Sphere, Triangle, Vec2, Vec3};

use crate::support::{Cases, all_kernels, cases};

/// Two groups of the widest lanes, and a tail.
const LEN: usize = 37;
const ANY: f32 = f32::INFINITY;

fn along_x(x: f32, y: f32, z: f32) -> Ray {
    Ray { origin: Vec3::new(x, y, z), direction: Vec3::new(1.0, -0.0, 0.0) }
}

/// Returns `value` at `first` and every third index after it, among copies of `other`.
fn from<T: swathe::data::Element>(first: usize, value: T, other: T) -> Batch<T> {
    (0..LEN)
        .map(|i| if i >= first && (i - first).is_multiple_of(3) { value } else { other })
        .collect()
}

#[test]
fn the_first_of_equal_hits_wins_wherever_it_is() {
    for (kernels, index) in all_kernels().flat_map(|kernels| (0..LEN).map(move |i| (kernels, i))) {
        let at = |distance| Some(Nearest { index, distance });
        let cubes = from(index, Aabb::new(Vec3::ZERO, Vec3::ONE), Aabb::new(Vec3::NAN, Vec3::ONE));
        assert_eq!(kernels.nearest_hit(&along_x(-1.0, 0.0, 0.5), ANY, &cubes), at(1.0));
        assert_eq!(kernels.nearest_hit(&along_x(-1.0, 2.0, 0.5), ANY, &cubes), None);
        assert_eq!(kernels.nearest_hit(&along_x(0.5, 0.5, 0.5), 0.0, &cubes), at(0.0));

        let beads = from(index, Sphere::new(Vec3::ZERO, 0.1), Sphere::new(Vec3::X, 0.1));
        assert_eq!(kernels.nearest_hit(&along_x(-5000.0, 0.05, 0.0), ANY, &beads), at(4999.9136));
        assert_eq!(kernels.nearest_hit(&along_x(-5000.0, 0.5, 0.0), ANY, &beads), None);

        // The squares of the last two distances underflow and overflow.
        for near in [1.0, 1e-30, 1e30] {
            let points = from(index, Vec3::X * near, Vec3::Y * near * 1.001);
            assert_eq!(kernels.nearest_point(Vec3::ZERO, ANY, &points), at(near));
        }
    }
}

#[test]
fn a_search_keeps_to_its_distance_and_its_candidates() {
    let points: Batch<Vec2> = (0..LEN).map(|i| Vec2::X * (40 - i) as f32).collect();
    let early: Mask = (0..LEN).map(|i| i < 11).collect();
    for kernels in all_kernels() {
        let within = |max| kernels.nearest_point(Vec2::ZERO, max, &points).map(|found| found.index);
        assert_eq!([4.0, 3.999, -1.0, f32::NAN].map(within), [Some(36), None, None, None]);
        let found = kernels.nearest_point_among(Vec2::ZERO, ANY, &points, &early);
        assert_eq!(found, Some(Nearest { index: 10, distance: 30.0 }));
        assert_eq!(
            kernels.nearest_point(Vec2::ZERO, ANY, &from(9, Vec2::NAN, Vec2::INFINITY)),
            None
        );
        assert_eq!(kernels.nearest_point(Vec2::ZERO, ANY, &points.slice(..0)), None);
    }
}

#[test]
fn an_index_that_no_float_holds_is_exact() {
    let index = (1 << 24) + 1;
    let mut points = vec![[0.0_f32; 2]; index + 99];
    points[index] = [1.0, 0.0];
    for kernels in all_kernels().take(if cases() == Cases::Few { 1 } else { usize::MAX }) {
        let found = kernels.nearest_point(Vec2::X, ANY, &points);
        assert_eq!(found, Some(Nearest { index, distance: 0.0 }));
    }
}

#[test]
fn touching_counts_and_distances_are_exact() {
    let (mut mask, mut distances) = (Mask::new(LEN), [0.0; LEN]);
    let every_third = || (0..LEN).step_by(3);
    let center = Vec3::new(3.0, 4.0, 0.0);
    let spheres = from(0, Sphere::new(center, 3.0), Sphere::new(center, 2.999));
    let points = from(0, Vec3::new(4.0, 3.0, 0.0), Vec3::new(13.0, -4.0, 0.0));
    for kernels in all_kernels() {
        kernels.shapes_in_sphere(&Sphere::new(Vec3::ZERO, 2.0), &spheres, &mut mask);
        assert!(mask.iter_ones().eq(every_third()));
        kernels.shapes_in_aabb(
            &Aabb::new(Vec3::ZERO, Vec3::new(4.0, 1.0, 0.0)),
            &spheres,
            &mut mask,
        );
        assert!(mask.iter_ones().eq(every_third()));

        kernels.distance_to_segment(
            &Segment::new(Vec3::ZERO, Vec3::X * 10.0),
            &points,
            &mut distances,
        );
        assert_eq!(distances[..2], [3.0, 5.0]);
        kernels.signed_distance_to_plane(
            &Plane { normal: Vec3::Y, d: 0.0 },
            &points,
            &mut distances,
        );
        assert_eq!(distances[..2], [3.0, -4.0]);
    }
}

#[test]
fn a_stray_index_is_refused_before_anything_is_written() {
    let vertices = [Vec3::ZERO, Vec3::X * 4.0, Vec3::Y * 3.0];
    for kernels in all_kernels() {
        let (mut normals, mut areas) = ([Vec3::ONE; LEN], [1.0; LEN]);
        for (face, index) in [(0, 3), (20, u32::MAX), (LEN - 1, 1 << 31)] {
            let mut faces = [[0, 1, 2]; LEN];
            faces[face][face % 3] = index;
            let error = kernels.face_normals(&vertices, &faces, &mut normals).unwrap_err();
            assert_eq!((error.face, error.index, error.vertex_count), (face, index, 3));
            assert_eq!(kernels.face_areas(&vertices, &faces, &mut areas), Err(error));
        }
        assert!(kernels.face_areas(&vertices[..0], &[[0_u16; 3]; LEN], &mut areas).is_err());
        assert_eq!((normals, areas), ([Vec3::ONE; LEN], [1.0; LEN]));

        kernels.face_normals(&vertices, &[[0_u32, 1, 2]; LEN], &mut normals).unwrap();
        kernels.face_areas(&vertices, &[[0_u16, 1, 2]; LEN], &mut areas).unwrap();
        assert_eq!((normals, areas), ([Vec3::Z; LEN], [6.0; LEN]));
    }
}

#[test]
fn a_shared_value_is_found_as_the_first_candidate() {
    let candidates: Mask = [false, true, true].into_iter().collect();
    for kernels in all_kernels() {
        let among = |mask: &Mask| kernels.nearest_point_among(Vec2::ZERO, ANY, Vec2::X, mask);
        assert_eq!(among(&candidates), Some(Nearest { index: 1, distance: 1.0 }));
        assert_eq!(among(&Mask::new(3)), None);
    }
}

#[cfg(feature = "rayon")]
#[test]
fn threads_find_the_first_of_equal_points() {
    let kernels = swathe::Kernels::detect().parallel();
    for index in [0, 49_983, 49_984, 99_999] {
        let mut points = vec![Vec2::Y * 2.0; 100_000];
        points[index..].fill(Vec2::X);
        let found = kernels.nearest_point(Vec2::ZERO, ANY, &points);
        assert_eq!(found, Some(Nearest { index, distance: 1.0 }));
    }
}

#[test]
fn triangles_of_no_area_are_missed() {
    let line = Triangle::new(
        Vec3::new(1.0, 2.0, 4.0),
        Vec3::new(3.0, -2.0, 0.0),
        Vec3::new(5.0, -6.0, -4.0),
    );
    let shot = Ray::from_points(Vec3::new(-5.0, -3.0, 2.0), Vec3::new(2.0, 0.0, 2.0)).unwrap();
    for kernels in all_kernels() {
        for triangle in [line, Triangle::default()] {
            assert_eq!(kernels.nearest_hit(&shot, ANY, &[triangle; LEN]), None);
        }
    }
}
