use swathe_scalar::{Affine3, Mat3, Mat4, Vec2, Vec3, Vec4};
use swathe_simd::{Affine3xN, Mat3xN, Mat4xN};

use super::{affine3, mat3, mat4};

/// Tests what all three types have.
macro_rules! matrix_twins {
    ($name:ident, $draw:ident, $value:ident, $packet:ident) => {
        #[test]
        fn $name() {
            twins!(|r| ($draw(r), $draw(r), r.any()), |a: $value, b: $value, t: f32| -> ($value, $value, bool, bool, bool) {
                (a * b, (a * t + -b * 0.5 - a) / t, a.is_finite(), a.is_nan(), a.abs_diff_eq(b, t * 3.0))
            });
            twins!(|r| ($draw(r), r.any()), |a: $value, v: Vec3| -> (Option<$value>, $value, f32, Mat3, Vec3, $value) {
                (a.try_inverse(), a.inverse(), a.determinant(), a.normal_matrix(), a.transform_normal3(v), a.orthonormalize())
            });
            let shared = $value::from_rotation_x(1.0);
            twins!(|r| ($draw(r), $draw(r)), with shared: $value, |a: $value, b: $value| -> ($value, $value, $value) {
                (shared * a * shared, a.in_basis(&b), $value::change_of_basis(&a, &b))
            } lanes {
                (shared * a * shared, a.in_basis(&b), $packet::change_of_basis(&a, &b))
            });
        }
    };
}

matrix_twins!(mat3_arithmetic_and_inverses, mat3, Mat3, Mat3xN);
matrix_twins!(mat4_arithmetic_and_inverses, mat4, Mat4, Mat4xN);
matrix_twins!(affine3_arithmetic_and_inverses, affine3, Affine3, Affine3xN);

#[test]
fn products_with_vectors() {
    twins!(|r| (mat3(r), r.any(), r.any()), |a: Mat3,
                                             v: Vec3,
                                             p: Vec2|
     -> (Vec3, Vec2, Vec2, Mat3) {
        (a * v, a.transform_point2(p), a.transform_vector2(p), a.transpose())
    });
    twins!(|r| (mat4(r), r.any()), |a: Mat4, v: Vec4| -> (Vec4, Option<Vec3>, Mat4) {
        (a * v, a.try_project_point3(v.truncate()), a.transpose())
    });
    twins!(|r| (affine3(r), r.any()), |a: Affine3, v: Vec3| -> (Vec3, Vec3, Vec3, Vec3) {
        (
            a.transform_point3(v),
            a.transform_vector3(v),
            a.inverse_transform_point3(v),
            a.inverse_transform_vector3(v),
        )
    });
}
