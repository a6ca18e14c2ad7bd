use proptest::prelude::*;
use swathe_scalar::{Camera, DepthRange, Handedness, Mat4, Quat, Vec2, Vec3, Viewport, YAxis};

use crate::support::{assert_near, cases, vec3};
use crate::visibility::frustum::DEPTHS;

fn camera(turn: Quat, far: f32, depth: DepthRange) -> Camera {
    let window = Viewport::new(Vec2::ZERO, Vec2::new(800.0, 600.0), YAxis::Down).unwrap();
    let lens = Mat4::perspective(90_f32.to_radians(), 1.0, 1.0, far, Handedness::Left, depth);
    Camera::new(Vec3::ZERO, turn, lens.unwrap(), Handedness::Left, depth, window).unwrap()
}

#[test]
fn only_what_is_in_the_viewport_and_the_depth_range_shows() {
    for depth in DEPTHS {
        let camera = camera(Quat::IDENTITY, 100.0, depth);
        for (ndc, ahead, pixel, shows) in [
            ([0.2, 0.7], 10.0, [480.0, 90.0], true),
            ([0.2, 0.7], 0.9, [480.0, 90.0], false),
            ([0.2, 0.7], 101.0, [480.0, 90.0], false),
            ([1.1, 0.0], 10.0, [840.0, 300.0], false),
            ([0.0, 1.1], 10.0, [400.0, -30.0], false),
            ([0.2, 0.7], -10.0, [0.0, 0.0], false),
            ([0.2, 0.7], 0.0, [0.0, 0.0], false),
            ([0.2, 0.7], f32::INFINITY, [0.0, 0.0], false),
            ([f32::NAN, 0.7], 10.0, [0.0, 0.0], false),
        ] {
            let found = camera.world_to_screen(Vec2::from(ndc).extend(1.0) * ahead);
            assert_near(found.0, pixel, 1e-3);
            assert_eq!(found.1, shows, "{ndc:?} at {ahead} in {depth:?}");
        }
    }
}

proptest! {
    #![proptest_config(cases(2000))]

    #[test]
    fn rounding_hides_no_distant_point(turn in vec3(3.0), spot in vec3(0.9), exponent in 3..12) {
        let turn = Quat::from_scaled_axis(turn);
        let point = turn * spot.truncate().extend(1.0) * 10_f32.powi(exponent);
        for (depth, far) in DEPTHS.into_iter().flat_map(|depth| [(depth, f32::INFINITY), (depth, 1.01 * 10_f32.powi(exponent))]) {
            prop_assert!(camera(turn, far, depth).world_to_screen(point).1);
        }
    }
}
