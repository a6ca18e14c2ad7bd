use glam::{DMat3, DMat4};
use proptest::prelude::*;
use swathe_scalar::{Affine3, EulerRot, Mat2, Mat3, Mat4, Quat, Vec2, Vec3};

use super::{any_mat4, assert_matrix_near, largest, precise_mat4, precise_quat, rotation};
use crate::support::{assert_near, cases, precise, vec3};

#[test]
fn the_right_hand_map_of_the_plane_acts_first() {
    let step = Mat3::from_translation(Vec2::new(5.0, 0.0));
    let turn = Mat3::from_angle(90_f32.to_radians());
    assert_near((step * turn).transform_point2(Vec2::X), [5.0, 1.0], 1e-6);
    assert_near((turn * step).transform_point2(Vec2::X), [0.0, 6.0], 1e-6);
    assert_near((turn * step).transform_vector2(Vec2::X), [0.0, 1.0], 1e-6);
    assert_eq!([step, turn].into_iter().product::<Mat3>(), step * turn);
    assert_eq!(std::iter::empty::<Mat3>().product::<Mat3>(), Mat3::IDENTITY);
}

#[test]
fn the_right_hand_rotation_acts_first() {
    let quarter = 90_f32.to_radians();
    let (x, y) = (Mat3::from_rotation_x(quarter), Mat3::from_rotation_y(quarter));
    assert_near(y * x * Vec3::Z, [0.0, -1.0, 0.0], 1e-6);
    assert_near(x * y * Vec3::Z, [1.0, 0.0, 0.0], 1e-6);
}

#[test]
fn entries_add_and_scale_one_by_one() {
    let a = Mat2::from_cols_array(&[1.0, 2.0, 3.0, 4.0]);
    let mut b = 3.0 * a - Mat2::IDENTITY;
    assert_eq!(b.to_cols_array(), [2.0, 6.0, 9.0, 11.0]);
    b += -a;
    b /= 2.0;
    assert_eq!(b.to_cols_array(), [0.5, 2.0, 3.0, 3.5]);
    b *= Mat2::from_diagonal(Vec2::new(2.0, 0.0));
    assert_eq!(b.to_cols_array(), [1.0, 4.0, 0.0, 0.0]);

    let bones = [Affine3::from_translation(Vec3::X), Affine3::from_scale(Vec3::splat(3.0))];
    let skin: Affine3 = bones.into_iter().map(|bone| bone * 0.5).sum();
    assert_eq!(skin.transform_point3(Vec3::Y), Vec3::new(0.5, 2.0, 0.0));
}

proptest! {
    #![proptest_config(cases(500))]

    #[test]
    fn products_are_within_their_bound(a in any_mat4(), b in any_mat4(), point in vec3(1e3)) {
        let check = |product: Mat4, a: Mat4, b: Mat4| {
            let (a, b) = (precise_mat4(a), precise_mat4(b));
            assert_matrix_near(product, a * b, largest(a.abs() * b.abs()) * 2.4e-7);
        };
        check(a * b, a, b);

        let (c, d) = (Affine3::from_mat4(a), Affine3::from_mat4(b));
        check((c * d).into(), c.into(), d.into());
        check(a * d, a, d.into());
        check(c * b, c.into(), b);
        assert_eq!(c.transform_point3(point), a.transform_point3(point));
        assert_eq!(c.transform_vector3(point), a.transform_vector3(point));

        let (c, d, pad) = (c.matrix3, d.matrix3, Mat4::from_mat3);
        check(pad(c * d), pad(c), pad(d));

        let (c, d) = (Mat2::from_mat3(c), Mat2::from_mat3(d));
        let pad = |matrix| Mat4::from_mat3(Mat3::from_mat2(matrix));
        check(pad(c * d), pad(c), pad(d));
    }

    #[test]
    fn rotations_match_f64(angle in -7.0..7.0_f32, axis in vec3(4.0)) {
        let exact = f64::from(angle);
        let about_axis = DMat4::from_axis_angle(precise(axis).normalize(), exact);
        for (matrix, affine, expected) in [
            (Mat4::from_rotation_x(angle), Affine3::from_rotation_x(angle), DMat4::from_rotation_x(exact)),
            (Mat4::from_rotation_y(angle), Affine3::from_rotation_y(angle), DMat4::from_rotation_y(exact)),
            (Mat4::from_rotation_z(angle), Affine3::from_rotation_z(angle), DMat4::from_rotation_z(exact)),
            (Mat4::from_axis_angle(axis, angle), Affine3::from_axis_angle(axis, angle), about_axis),
        ] {
            assert_matrix_near(matrix, expected, 1e-6);
            assert_eq!(matrix, affine.into());
        }
        let (Vec3 { x, y, z }, exact) = (axis, precise(axis));
        let unity = DMat4::from_rotation_y(exact.y) * DMat4::from_rotation_x(exact.x) * DMat4::from_rotation_z(exact.z);
        assert_matrix_near(Mat4::from_euler(EulerRot::YXZ, y, x, z), unity, 1e-6);
    }

    #[test]
    fn composition_matches_f64(scale in vec3(4.0), turn in rotation(), offset in vec3(1e3), angle in -7.0..7.0_f32) {
        let (s, r, t) = (precise(scale), precise_quat(turn), precise(offset));
        let affine = Affine3::from_scale_rotation_translation(scale, turn, offset);
        assert_matrix_near(affine, DMat4::from_scale_rotation_translation(s, r, t), 4e-6);
        assert_eq!(affine, Affine3::from_rotation_translation(turn, offset) * Affine3::from_scale(scale));
        assert_eq!(Mat4::from(affine), Mat4::from_rotation_translation(turn, offset) * Mat4::from_scale(scale));
        assert_eq!(Mat4::from(Affine3::from_quat(turn)), Mat4::from_quat(turn));
        assert_eq!(Mat3::from_quat(Quat::IDENTITY), Mat3::IDENTITY);

        let flat = Mat3::from_scale_angle_translation(scale.truncate(), angle, offset.truncate());
        let exact = DMat3::from_scale_angle_translation(s.truncate(), angle.into(), t.truncate());
        assert_near(flat.to_cols_array(), exact.to_cols_array(), 1e-6);
        let parts = Mat3::from_translation(offset.truncate()) * Mat3::from_angle(angle) * Mat3::from_scale(scale.truncate());
        assert_eq!(flat, parts);
    }
}
