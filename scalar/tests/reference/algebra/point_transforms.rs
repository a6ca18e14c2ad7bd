use glam::{DMat4, DQuat};
use proptest::prelude::*;
use swathe_scalar::{Mat4, Quat, Vec3, Vec4};

use crate::support::{assert_near, cases, precise, vec3};

#[test]
fn a_point_is_translated_and_a_vector_is_not() {
    let turn = Quat::from_rotation_y(90_f32.to_radians());
    let model = Mat4::from_scale_rotation_translation(Vec3::splat(2.0), turn, Vec3::X * 10.0);
    assert_near(model.transform_point3(Vec3::Z), [12.0, 0.0, 0.0], 1e-6);
    assert_near(model.transform_vector3(Vec3::Z), [2.0, 0.0, 0.0], 1e-6);
}

#[test]
fn a_point_in_the_plane_of_the_eye_has_no_image() {
    let pinhole = Mat4::from_cols(Vec4::X, Vec4::Y, Vec4::W, Vec4::Z);
    assert_eq!(pinhole.project_point3(Vec3::new(2.0, 4.0, 2.0)), Vec3::new(1.0, 2.0, 0.5));
    assert_eq!(pinhole.try_project_point3(Vec3::X), None);
    assert_eq!(pinhole.project_point3(Vec3::X), Vec3::ZERO);
}

proptest! {
    #![proptest_config(cases(2000))]

    #[test]
    fn transforms_are_within_their_bound(
        cells in prop::array::uniform16(-10.0..10.0_f32),
        point in vec3(1e3),
    ) {
        let matrix = Mat4::from_cols_array(&cells);
        let exact = DMat4::from_cols_array(&cells.map(f64::from));
        let image = exact * precise(point).extend(1.0);
        // A sum is good to 2.4e-7 of the sum of its terms' sizes.
        let slack = exact.abs() * precise(point).abs().extend(1.0) * 2.4e-7;
        let bound = slack.truncate().max_element();

        assert_near(matrix.transform_point3(point), image.truncate().to_array(), bound);
        let direction = exact * precise(point).extend(0.0);
        assert_near(matrix.transform_vector3(point), direction.truncate().to_array(), bound);

        let projected = image.truncate() / image.w;
        let size = projected.abs().max_element();
        let bound = (bound + size * slack.w) / image.w.abs() + size * 6e-8;
        assert_near(matrix.project_point3(point), projected.to_array(), bound);
    }

    #[test]
    fn a_composed_matrix_matches_f64(
        scale in vec3(4.0),
        axis in vec3(4.0),
        angle in -7.0..7.0_f32,
        translation in vec3(1e3),
    ) {
        let rotation = Quat::from_axis_angle(axis, angle);
        let matrix = Mat4::from_scale_rotation_translation(scale, rotation, translation);
        let rotation = DQuat::from_axis_angle(precise(axis).normalize(), angle.into());
        let exact = DMat4::from_scale_rotation_translation(precise(scale), rotation, precise(translation));
        assert_near(matrix.to_cols_array(), exact.to_cols_array(), 4e-6);
    }
}
