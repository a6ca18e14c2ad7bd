//! Known answers through the passes over matrices. `N` entities fill lanes and a tail.

use std::array::from_fn;
use std::f32::consts::FRAC_PI_2;

use swathe::{Affine3, Mat3, Mat4, Quat, Vec2, Vec3};

use crate::support::all_kernels;

const N: usize = 37;

#[test]
fn the_right_hand_map_of_the_plane_acts_first() {
    let (step, turn) = (Mat3::from_translation(Vec2::X * 5.0), Mat3::from_angle(FRAC_PI_2));
    for kernels in all_kernels() {
        for (matrix, expected) in [(step * turn, [5.0, 1.0]), (turn * step, [0.0, 6.0])] {
            let (mut points, mut vectors) = ([Vec2::X; N], [Vec2::X; N]);
            kernels.transform_points2_in_place(&matrix, &mut points);
            kernels.transform_vectors2_in_place(&matrix, &mut vectors);
            assert!(points.iter().all(|point| point.abs_diff_eq(expected.into(), 1e-6)));
            assert!(vectors.iter().all(|vector| vector.abs_diff_eq(Vec2::Y, 1e-6)));
        }
    }
}

#[test]
fn a_normal_leans_away_from_a_stretch() {
    let expected = Vec3::new(0.447_213_6, -0.894_427_2, 0.0);
    for kernels in all_kernels() {
        let mut normals = [Vec3::new(1.0, -1.0, 0.0); N];
        kernels
            .transform_normals_in_place(&Mat4::from_scale(Vec3::new(2.0, 1.0, 1.0)), &mut normals);
        assert!(normals.iter().all(|normal| normal.abs_diff_eq(expected, 2e-7)));
    }
}

#[test]
fn a_child_is_sheared_by_its_parent() {
    let (parent, child) =
        (Mat4::from_scale(Vec3::new(3.0, 1.0, 1.0)), Mat4::from_rotation_z(FRAC_PI_2));
    for kernels in all_kernels() {
        let (mut full, mut affine) = ([Mat4::ZERO; N], [Affine3::from_mat4(child); N]);
        kernels.mul_matrices(parent, &[child; N], &mut full);
        kernels.premul_matrices_in_place(Affine3::from_mat4(parent), &mut affine);
        for world in full.into_iter().chain(affine.map(Mat4::from)) {
            assert!(world.transform_point3(Vec3::X).abs_diff_eq(Vec3::Y, 1e-6));
            assert!(world.transform_point3(Vec3::Y).abs_diff_eq(Vec3::X * -3.0, 1e-6));
        }
    }
}

#[test]
fn every_scale_but_zero_has_an_inverse() {
    let scales = [(1e-3, 1e3), (0.0, 0.0), (1e-30, 1e30), (1e30, 1e-30), (-2.0, -0.5)];
    let offset = Vec3::new(1.0, 2.0, 3.0);
    let map = |scale, offset| {
        Affine3::from_scale_rotation_translation(Vec3::splat(scale), Quat::IDENTITY, offset)
    };
    for kernels in all_kernels() {
        let mut maps: [_; N] = from_fn(|index| map(scales[index % 5].0, offset));
        kernels.invert_affines_in_place(&mut maps);
        for (found, &(_, scale)) in maps.iter().zip(scales.iter().cycle()) {
            assert!(found.abs_diff_eq(map(scale, offset * -scale), scale.abs() * 1e-6), "{found}");
        }
    }
}
