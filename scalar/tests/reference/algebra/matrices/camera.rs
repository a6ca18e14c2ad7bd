use std::f32::consts::FRAC_PI_2;

use glam::DVec3;
use proptest::prelude::*;
use swathe_scalar::{
    Camera, CameraError, DepthRange, Handedness, Mat4, Quat, Vec2, Vec3, Viewport, YAxis,
};

use super::projection::conventions;
use super::{precise_mat4, precise_quat, rotation};
use crate::support::{assert_near, cases, precise, vec3};

fn window(y_axis: YAxis) -> Viewport {
    Viewport::new(Vec2::ZERO, Vec2::new(800.0, 600.0), y_axis).unwrap()
}

fn square_lens() -> Mat4 {
    let (hand, depth) = (Handedness::Right, DepthRange::OneToZero);
    Mat4::perspective(FRAC_PI_2, 1.0, 0.1, f32::INFINITY, hand, depth).unwrap()
}

fn camera_at(position: Vec3) -> Camera {
    let viewport = window(YAxis::Down);
    Camera::new(
        position,
        Quat::IDENTITY,
        square_lens(),
        Handedness::Right,
        DepthRange::ZeroToOne,
        viewport,
    )
    .unwrap()
}

#[test]
fn pixels_run_the_way_the_viewport_says() {
    let ndc = Vec2::new(0.2, 0.7);
    assert_near(window(YAxis::Down).ndc_to_pixel(ndc), [480.0, 90.0], 1e-4);
    assert_near(window(YAxis::Up).ndc_to_pixel(ndc), [480.0, 510.0], 1e-4);

    let inset = Viewport::new(Vec2::new(10.0, 20.0), Vec2::new(100.0, 50.0), YAxis::Down).unwrap();
    assert_eq!(inset.pixel_to_ndc(Vec2::new(10.0, 70.0)), Vec2::NEG_ONE);
    assert_eq!(inset.aspect_ratio(), 2.0);
    assert!(inset.contains(inset.origin()) && inset.contains(Vec2::new(109.9, 69.9)));
    for outside in [[110.0, 30.0], [50.0, 70.0], [9.9, 30.0], [50.0, 19.9], [f32::NAN, 30.0]] {
        assert!(!inset.contains(outside.into()));
    }
}

#[test]
fn picking_is_precise_far_from_the_origin() {
    let camera = camera_at(Vec3::new(1e6, 0.0, 0.0));
    let pixel = camera.viewport().ndc_to_pixel(Vec2::new(0.01, 0.0));
    assert_near(camera.pixel_to_direction(pixel), [0.009_999_5, 0.0, -0.999_95], 1e-7);
    assert_eq!(camera.pixel_to_world(pixel, 100.0), Vec3::new(1_000_001.0, 0.0, -100.0));
    assert_eq!(camera.world_to_pixel(Vec3::new(1_000_001.0, 0.0, -100.0)), Some(pixel));
}

#[test]
fn what_has_no_image_is_none() {
    let camera = camera_at(Vec3::ZERO);
    let grazing = [Vec3::new(1.0, 0.0, -1e-40), Vec3::new(1.0, 0.0, -1e-37)];
    for point in
        [Vec3::ZERO, Vec3::X, Vec3::Z, Vec3::NAN, Vec3::NEG_INFINITY].iter().chain(&grazing)
    {
        assert_eq!(camera.world_to_pixel(*point), None, "{point}");
    }
    for depth in [0.0, -0.5, f32::NAN] {
        assert_eq!(camera.ndc_to_world(Vec3::Z * depth), None);
    }
}

#[test]
fn a_camera_names_its_bad_argument() {
    use CameraError::*;
    use swathe_scalar::Handedness::{Left, Right};
    let camera = |p, r, lens, hand| {
        Camera::new(p, r, lens, hand, DepthRange::ZeroToOne, window(YAxis::Up)).err()
    };
    let viewport = |origin, size| Viewport::new(origin, size, YAxis::Up).err();
    let (lens, turn, no_turn) = (square_lens(), Quat::IDENTITY, Quat::from_array([0.0; 4]));
    for (result, error, words) in [
        (camera(Vec3::INFINITY, turn, lens, Right), Position(Vec3::INFINITY), "position"),
        (camera(Vec3::X, no_turn, lens, Right), Rotation(no_turn), "rotation"),
        (camera(Vec3::X, turn, Mat4::ZERO, Right), Projection, "inverse"),
        (camera(Vec3::X, turn, lens, Left), Handedness(Left), "Left"),
        (viewport(Vec2::INFINITY, Vec2::ONE), ViewportOrigin(Vec2::INFINITY), "origin"),
        (viewport(Vec2::ZERO, Vec2::X), ViewportSize(Vec2::X), "size"),
        (viewport(Vec2::ZERO, Vec2::INFINITY), ViewportSize(Vec2::INFINITY), "size"),
    ] {
        assert_eq!(result, Some(error));
        assert!(error.to_string().contains(words), "{error}");
    }
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn both_ways_match_f64_anywhere(
        position in prop_oneof![vec3(10.0), vec3(1e6)],
        turn in rotation(),
        local in vec3(5.0),
        distance in 5.0..50.0_f32,
    ) {
        for (hand, ahead, depth, _) in conventions() {
            for lens in [
                Mat4::perspective(1.0, 1.5, 1.0, 100.0, hand, depth),
                Mat4::frustum(-0.2, 1.0, -1.0, 0.4, 1.0, f32::INFINITY, hand, depth),
                Mat4::orthographic(-2.0, 8.0, 6.0, -4.0, -1.0, 100.0, hand, depth),
            ] {
                let lens = lens.unwrap();
                let camera = Camera::new(position, turn * 3.0, lens, hand, depth, window(YAxis::Down)).unwrap();
                let point = position + turn * local.truncate().extend(distance * ahead as f32);

                let (turn, offset) = (precise_quat(turn), precise(point) - precise(position));
                let local = turn.inverse() * offset;
                let ndc = precise_mat4(lens).project_point3(local);
                let pixel = [400.0 + 400.0 * ndc.x, 300.0 - 300.0 * ndc.y];
                assert_near(camera.world_to_ndc(point).unwrap(), ndc.to_array(), 1e-5);
                assert_near(camera.world_to_pixel(point).unwrap(), pixel, 4e-3);
                assert_near([camera.distance_ahead(point)], [local.z * ahead], 5e-5);

                let pixel = Vec2::from_array(pixel.map(|x| x as f32));
                let sight = if lens.w_axis.w == 0.0 { offset } else { turn * DVec3::Z * ahead };
                assert_near(camera.pixel_to_direction(pixel), sight.normalize().to_array(), 1e-6);

                // Adding the position may round once more.
                let (world, rounding) = (precise(point).to_array(), precise(point).length() * 1.2e-7);
                assert_near(camera.pixel_to_world(pixel, (local.z * ahead) as f32), world, 5e-5 + rounding);
                let ndc = Vec3::from_array(ndc.to_array().map(|x| x as f32));
                assert_near(camera.ndc_to_world(ndc).unwrap(), world, 5e-4 + rounding);

                if position.length() < 20.0 {
                    assert!(camera.view_projection().project_point3(point).abs_diff_eq(ndc, 1e-5));
                }
            }
        }
    }
}
