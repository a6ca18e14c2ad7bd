use std::f32::consts::{FRAC_PI_2, PI};

use proptest::prelude::*;
use swathe_scalar::{CameraError, DepthRange, Handedness, Mat4, Quat, Vec3};

use super::{assert_matrix_near, precise_mat4};
use crate::support::{assert_near, cases, precise, vec3};

/// Each handedness with its forward `z`, and each depth range with its near and far depths.
pub fn conventions() -> impl Iterator<Item = (Handedness, f64, DepthRange, [f64; 2])> {
    [(Handedness::Left, 1.0), (Handedness::Right, -1.0)].into_iter().flat_map(|(hand, ahead)| {
        [
            (hand, ahead, DepthRange::ZeroToOne, [0.0, 1.0]),
            (hand, ahead, DepthRange::OneToZero, [1.0, 0.0]),
            (hand, ahead, DepthRange::NegOneToOne, [-1.0, 1.0]),
            (hand, ahead, DepthRange::OneToNegOne, [1.0, -1.0]),
        ]
    })
}

/// Applies the matrix in `f64`, so that only its own error shows.
#[track_caller]
fn assert_projects(lens: Mat4, point: [f64; 3], ndc: [f64; 3]) {
    let found = precise_mat4(lens).project_point3(point.into());
    assert!(found.abs_diff_eq(ndc.into(), 1e-6), "{point:?} goes to {found}, not {ndc:?}");
}

#[test]
fn the_infinite_reversed_projection_has_its_known_rows() {
    let (hand, depth) = (Handedness::Right, DepthRange::OneToZero);
    let lens = Mat4::perspective(FRAC_PI_2, 1.0, 0.1, f32::INFINITY, hand, depth).unwrap();
    let rows = [1., 0., 0., 0., 0., 1., 0., 0., 0., 0., 0., 0.1, 0., 0., -1., 0.];
    assert_eq!(lens.to_rows_array(), rows);
}

#[test]
fn extreme_planes_still_give_a_projection() {
    for (hand, ahead, depth, [near_depth, _]) in conventions() {
        for (near, far) in [(0.05, 1e7), (1e-30, 1e30), (1e20, f32::MAX), (1e-3, f32::INFINITY)] {
            let lens = Mat4::perspective(1.0, 1.0, near, far, hand, depth).unwrap();
            assert_projects(lens, [0.0, 0.0, f64::from(near) * ahead], [0.0, 0.0, near_depth]);
        }
        let (low, high) = (-3e38, 3e38);
        assert!(Mat4::orthographic(low, high, low, high, 0.0, high, hand, depth).is_ok());
    }
}

#[test]
fn a_projection_names_its_bad_argument() {
    use CameraError::*;
    let (hand, depth, inf) =
        (swathe_scalar::Handedness::Left, DepthRange::ZeroToOne, f32::INFINITY);
    let perspective =
        |[fov, aspect, n, f]: [f32; 4]| Mat4::perspective(fov, aspect, n, f, hand, depth);
    let frustum = |[l, r, b, t, n, f]: [f32; 6]| Mat4::frustum(l, r, b, t, n, f, hand, depth);
    let ortho = |[l, r, b, t, n, f]: [f32; 6]| Mat4::orthographic(l, r, b, t, n, f, hand, depth);
    for (result, error, words) in [
        (perspective([0.0, 1.0, 1.0, 2.0]), FieldOfView(0.0), "field of view"),
        (perspective([PI, 1.0, 1.0, 2.0]), FieldOfView(PI), "3.14"),
        (perspective([1.0, 0.0, 1.0, 2.0]), AspectRatio(0.0), "aspect"),
        (perspective([1.0, inf, 1.0, 2.0]), AspectRatio(inf), "inf"),
        (perspective([1.0, 1.0, 0.0, 2.0]), Near(0.0), "near distance"),
        (perspective([1.0, 1.0, 2.0, 2.0]), Far(2.0), "far distance"),
        (perspective([1e-40, 1.0, 1.0, 2.0]), OutOfRange, "range"),
        (frustum([1.0, 1.0, 0.0, 1.0, 1.0, 2.0]), Width(1.0, 1.0), "left and right"),
        (frustum([0.0, 1.0, 0.0, 1.0, -1.0, 2.0]), Near(-1.0), "-1"),
        (ortho([0.0, 1.0, 0.0, inf, 1.0, 2.0]), Height(0.0, inf), "bottom and top"),
        (ortho([0.0, 1.0, 0.0, 1.0, -inf, 2.0]), Near(-inf), "near distance"),
        (ortho([0.0, 1.0, 0.0, 1.0, 1.0, inf]), Far(inf), "far distance"),
        (ortho([0.0, 1.0, 0.0, 1.0, 1.0, 0.5]), Far(0.5), "0.5"),
        (ortho([0.0, 1e-42, 0.0, 1.0, 1.0, 2.0]), OutOfRange, "range"),
    ] {
        assert_eq!(result, Err(error));
        assert!(error.to_string().contains(words), "{error}");
    }
    for index in 0..6 {
        let mut bounds = [0.5, 1.0, 1.5, 2.0, 2.5, 3.0];
        bounds[index] = f32::NAN;
        let four = perspective(*bounds.first_chunk().unwrap()).err().filter(|_| index < 4);
        let errors = [frustum(bounds).unwrap_err(), ortho(bounds).unwrap_err()];
        assert_eq!(four.is_some(), index < 4);
        assert!(errors.into_iter().chain(four).all(|error| error.to_string().contains("NaN")));
    }
}

#[test]
fn a_view_names_its_bad_argument() {
    let look = |eye, target, up| Mat4::look_at(eye, target, up, Handedness::Right).unwrap_err();
    assert_eq!(look(Vec3::INFINITY, Vec3::X, Vec3::Y), CameraError::Position(Vec3::INFINITY));
    assert_eq!(look(Vec3::X, Vec3::X, Vec3::Y), CameraError::Direction(Vec3::ZERO));
    assert_eq!(look(Vec3::X, Vec3::Z, Vec3::ZERO), CameraError::Up(Vec3::ZERO));
    assert_eq!(look(Vec3::splat(3e38), Vec3::ZERO, Vec3::Y), CameraError::OutOfRange);
}

#[test]
fn a_view_straight_down_is_a_proper_rotation() {
    for hand in [Handedness::Left, Handedness::Right] {
        let view = Mat4::look_at(Vec3::Y, Vec3::ZERO, Vec3::Y, hand).unwrap();
        assert!(view.transform_point3(Vec3::ZERO).abs_diff_eq(hand.forward(), 1e-6));
        let pose =
            Mat4::from_rotation_translation(Quat::look_rotation(-Vec3::Y, Vec3::Y, hand), Vec3::Y);
        assert!((view * pose).abs_diff_eq(Mat4::IDENTITY, 1e-6));
    }
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn corners_reach_the_corners_of_clip_space(
        fov in 0.001..PI - 0.001,
        aspect in 0.2..5.0_f32,
        near in 0.01..10.0_f32,
        ratio in 2.0..1e4_f32,
        low in prop::array::uniform2(-4.0..-1.0_f32),
        high in prop::array::uniform2(0.0..4.0_f32),
    ) {
        let far = near * ratio;
        let ([left, bottom], [right, top]) = (low, high);
        let slope = (f64::from(fov) / 2.0).tan();
        for (hand, ahead, depth, depths) in conventions() {
            let finite = Mat4::perspective(fov, aspect, near, far, hand, depth).unwrap();
            let endless = Mat4::perspective(fov, aspect, near, f32::INFINITY, hand, depth).unwrap();
            let skewed = Mat4::frustum(left, right, bottom, top, near, far, hand, depth).unwrap();
            let ortho = Mat4::orthographic(left, right, bottom, top, near, far, hand, depth).unwrap();
            for (end, side) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
                let sign = [-1.0, 1.0][side];
                let ndc = [sign, sign, depths[end]];
                let corner = |d: f64| [sign * d * slope * f64::from(aspect), sign * d * slope, d * ahead];
                let distance = f64::from([near, far][end]);
                assert_projects(finite, corner(distance), ndc);
                assert_projects(endless, corner([distance, 1e30][end]), ndc);

                let [x, y] = [low, high][side].map(f64::from);
                let spread = distance / f64::from(near);
                assert_projects(skewed, [x * spread, y * spread, distance * ahead], ndc);
                assert_projects(ortho, [x, y, distance * ahead], ndc);
            }
        }
    }

    #[test]
    fn views_match_f64(eye in vec3(10.0), direction in vec3(1.0), up in vec3(1.0), size in super::factor(30.0)) {
        let size = size.abs();
        for (hand, ahead, ..) in conventions().step_by(4) {
            let view = Mat4::look_to(eye, direction * size, up / size, hand).unwrap();
            let z = precise(direction).normalize() * ahead;
            let x = precise(up).normalize().cross(z);
            let axes = glam::DMat3::from_cols(x.normalize(), z.cross(x.normalize()), z);
            let pose = glam::DMat4::from_mat3_translation(axes, precise(eye));
            assert_matrix_near(view, pose.inverse(), 5e-6 / x.length());
            assert_near(view.row(2).truncate(), z.to_array(), 3e-7);
        }
    }
}
