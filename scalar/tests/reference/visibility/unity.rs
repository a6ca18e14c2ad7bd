//! The recipes for Unity's and Vulkan's conventions, against matrices written out by hand.

use swathe_scalar::{
    Camera, DepthRange, Frustum, Handedness, Mat4, Quat, Transform, Vec2, Vec3, Vec4, Viewport,
    YAxis,
};

const EYE: Vec3 = Vec3::new(3.0, 2.0, -7.0);
const FLIP_Z: Mat4 = Mat4::from_scale(Vec3::new(1.0, 1.0, -1.0));

fn turn() -> Quat {
    Quat::from_scaled_axis(Vec3::new(0.2, 0.7, -0.1))
}

/// OpenGL's projection for 90 degrees, twice as wide as high, from 1 to 101.
fn projection_matrix() -> Mat4 {
    Mat4::from_rows(Vec4::X * 0.5, Vec4::Y, Vec4::new(0.0, 0.0, -1.02, -2.02), -Vec4::Z)
}

fn camera(lens: Mat4) -> Camera {
    let screen = Viewport::new(Vec2::ZERO, Vec2::new(800.0, 400.0), YAxis::Up).unwrap();
    Camera::new(EYE, turn(), lens, Handedness::Left, DepthRange::NegOneToOne, screen).unwrap()
}

#[test]
fn a_left_handed_camera_is_unitys() {
    let placed = Transform::from_translation(EYE).with_rotation(turn());
    let world_to_camera_matrix = FLIP_Z * placed.to_mat4().inverse();
    let (fov, depth) = (90_f32.to_radians(), DepthRange::NegOneToOne);
    let made_here = Mat4::perspective(fov, 2.0, 1.0, 101.0, Handedness::Left, depth).unwrap();

    for camera in [made_here, projection_matrix() * FLIP_Z].map(camera) {
        assert!(
            camera
                .view_projection()
                .abs_diff_eq(projection_matrix() * world_to_camera_matrix, 1e-5)
        );
        let up_and_right = placed.transform_point(Vec3::new(10.0, 5.0, 10.0));
        assert!(
            camera.world_to_pixel(up_and_right).unwrap().abs_diff_eq(Vec2::new(600.0, 300.0), 1e-3)
        );
        assert!(Frustum::from_camera(&camera).contains(up_and_right));
    }
}

#[test]
fn flipping_clip_space_changes_only_y() {
    let (matrix, point) =
        (camera(projection_matrix() * FLIP_Z).view_projection(), Vec3::new(9.0, 4.0, 5.0));
    let upright = matrix.project_point3(point);
    assert_eq!(matrix.flip_clip_y().project_point3(point), upright * Vec3::new(1.0, -1.0, 1.0));
}
