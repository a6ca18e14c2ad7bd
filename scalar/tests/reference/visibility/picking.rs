//! What a camera shows, its rays can pick.

use proptest::prelude::*;
use swathe_scalar::{
    Camera, DepthRange, Handedness, Mat4, Quat, Sphere, Vec2, Vec3, Viewport, YAxis,
};

use super::frustum::DEPTHS;
use crate::support::{cases, vec3};

fn camera(eye: Vec3, turn: Quat, lens: Mat4, hand: Handedness, depth: DepthRange) -> Camera {
    let window = Viewport::new(Vec2::ZERO, Vec2::new(800.0, 600.0), YAxis::Down).unwrap();
    Camera::new(eye, turn, lens, hand, depth, window).unwrap()
}

fn flat_lens(near: f32, hand: Handedness, depth: DepthRange) -> Mat4 {
    Mat4::orthographic(-400.0, 400.0, -300.0, 300.0, near, 1000.0, hand, depth).unwrap()
}

#[test]
fn a_sprite_behind_the_eye_is_picked_first() {
    let (hand, depth) = (Handedness::Right, DepthRange::ZeroToOne);
    let camera = camera(Vec3::ZERO, Quat::IDENTITY, flat_lens(-1000.0, hand, depth), hand, depth);
    let sprites = [5.0, -5.0].map(|z| Sphere::new(Vec3::new(100.0, 50.0, z), 1.0));
    let ray = camera.pixel_to_ray(camera.world_to_pixel(sprites[0].center).unwrap());
    assert_eq!(
        sprites.map(|sprite| ray.intersect_sphere(sprite).unwrap().round()),
        [994.0, 1004.0]
    );
}

proptest! {
    #![proptest_config(cases(2000))]

    #[test]
    fn a_ray_starts_at_the_eye_or_at_a_near_plane_behind_it(
        (eye, turn, spot) in (vec3(99.0), vec3(3.0), vec3(300.0)),
        near in prop_oneof![Just(0.0), -900.0..900.0_f32],
        hand in prop::sample::select(&[Handedness::Left, Handedness::Right][..]),
        depth in prop::sample::select(&DEPTHS[..]),
    ) {
        let (turn, pixel) = (Quat::from_scaled_axis(turn), spot.truncate() + 300.0);
        let flat = camera(eye, turn, flat_lens(near, hand, depth), hand, depth);
        let origin = flat.pixel_to_ray(pixel).origin;
        if near >= 0.0 {
            prop_assert_eq!(origin, flat.pixel_to_world(pixel, 0.0));
        } else {
            prop_assert!(origin.abs_diff_eq(flat.pixel_to_world(pixel, near), 1e-3));
        }

        for far in [1e3, f32::INFINITY] {
            let mut lens = Mat4::perspective(1.0, 1.3, near.abs() + 0.01, far, hand, depth).unwrap();
            // The second is oblique: some lines of sight meet its near plane behind the eye.
            for tilt in [0.0, 5.0] {
                lens.x_axis.z = tilt;
                let deep = camera(eye, turn, lens, hand, depth);
                prop_assert_eq!(deep.pixel_to_ray(pixel).origin, deep.pixel_to_world(pixel, 0.0));
            }
        }
    }
}
