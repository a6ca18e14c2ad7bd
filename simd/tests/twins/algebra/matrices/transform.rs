use swathe_scalar::{
    Affine3, Camera, DepthRange, Handedness, Mat4, Quat, Space, Transform, Vec2, Vec3, Viewport,
    YAxis,
};
use swathe_simd::TransformxN;

use super::{mat4, transform};
use crate::support::Random;

#[test]
fn to_the_world_and_back() {
    twins!(|r| (transform(r), r.any()), |t: Transform,
                                         v: Vec3|
     -> (Vec3, Vec3, Vec3, Vec3, Vec3, Vec3) {
        (
            t.transform_point(v),
            t.transform_vector(v),
            t.transform_direction(v),
            t.inverse_transform_point(v),
            t.inverse_transform_vector(v),
            t.inverse_transform_direction(v),
        )
    });
}

#[test]
fn to_matrices_and_back() {
    twins!(|r| (transform(r), transform(r), mat4(r)), |a: Transform, b: Transform, m: Mat4| -> (Affine3, Mat4, bool, Transform) {
        (a * b, a.to_mat4(), a.is_finite(), Transform::from_mat4(m))
    } lanes {
        (a * b, a.to_mat4(), a.is_finite(), TransformxN::from_mat4(m))
    });
}

#[test]
fn moves() {
    for space in [Space::Local, Space::World] {
        twins!(|r| (transform(r), r.any(), r.any()), with space: Space, |t: Transform, v: Vec3, q: Quat| -> (Transform, Transform) {
            let (mut moved, mut swung) = (t, t);
            moved.translate(v, space);
            moved.rotate(q, space);
            swung.rotate_around(v, q);
            (moved, swung)
        });
    }
}

#[test]
fn facing() {
    let inputs = |r: &mut Random| {
        let t = transform(r);
        let target = if r.rarely(4) { t.translation } else { r.any() };
        (t, target, if r.rarely(4) { target - t.translation } else { r.any() })
    };
    for hand in [Handedness::Left, Handedness::Right] {
        twins!(inputs, with hand: Handedness, |t: Transform, target: Vec3, up: Vec3| -> (Transform, Vec3, Vec3, Vec3) {
            let mut turned = t;
            turned.look_at(target, up, hand);
            (turned, t.right(), t.up(), t.forward(hand))
        });
    }
}

#[test]
fn points_to_pixels() {
    let (hand, depth) = (Handedness::Right, DepthRange::OneToZero);
    let perspective = Mat4::perspective(1.0, 1.5, 0.1, f32::INFINITY, hand, depth).unwrap();
    let ortho = Mat4::orthographic(-1.0, 2.0, -3.0, 4.0, 0.0, 9.0, hand, depth).unwrap();
    for (lens, y_axis, eye, turn) in [
        (perspective, YAxis::Down, Vec3::ZERO, Quat::IDENTITY),
        (perspective, YAxis::Up, Vec3::ONE, Quat::from_axis_angle(Vec3::ONE, 1.0)),
        (ortho, YAxis::Down, Vec3::X, Quat::from_rotation_y(2.0)),
    ] {
        let viewport = Viewport::new(Vec2::ONE, Vec2::new(800.0, 600.0), y_axis).unwrap();
        let camera = Camera::new(eye, turn, lens, hand, DepthRange::ZeroToOne, viewport).unwrap();
        twins!(|r| (r.any(),), with camera: Camera, |point: Vec3| -> (Option<Vec3>, Option<Vec2>) {
            (camera.world_to_ndc(point), camera.world_to_pixel(point))
        } lanes {
            (point.to_ndc(&camera), point.to_pixel(&camera))
        });
    }
}

#[test]
fn blends() {
    twins!(|r| (transform(r), transform(r), r.around(-0.5, 1.5)), |a: Transform,
                                                                   b: Transform,
                                                                   t: f32|
     -> Transform {
        a.lerp(b, t)
    });
}
