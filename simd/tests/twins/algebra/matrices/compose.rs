use swathe_scalar::{Affine3, Mat3, Mat4, Quat, Vec2, Vec3};
use swathe_simd::{Affine3xN, Mat3xN, Mat4xN, QuatxN};

use super::mat4;

/// Tests constructors, which `$call` reaches through the name `M`.
macro_rules! constructor_twins {
    ($value:ident, $packet:ident, |$($arg:ident: $type:ty),+| -> $result:ty $call:block) => {
        twins!(|r| ($(r.any::<$type>(),)+), |$($arg: $type),+| -> $result {
            use $value as M;
            $call
        } lanes {
            use $packet as M;
            $call
        });
    };
}

macro_rules! placement_twins {
    ($name:ident, $value:ident, $packet:ident) => {
        #[test]
        fn $name() {
            constructor_twins!($value, $packet, |v: Vec3,
                                                 t: f32|
             -> ($value, $value, $value, $value) {
                (
                    M::from_rotation_x(t),
                    M::from_rotation_y(t),
                    M::from_rotation_z(t),
                    M::from_axis_angle(v, t),
                )
            });
            constructor_twins!($value, $packet, |s: Vec3,
                                                 q: Quat,
                                                 t: Vec3|
             -> ($value, $value, $value, $value, $value) {
                let whole = M::from_scale_rotation_translation(s, q, t);
                (
                    M::from_scale(s),
                    M::from_quat(q),
                    M::from_translation(t),
                    M::from_rotation_translation(q, t),
                    whole,
                )
            });
        }
    };
}

placement_twins!(mat4_placements, Mat4, Mat4xN);
placement_twins!(affine3_placements, Affine3, Affine3xN);

#[test]
fn maps_of_the_plane() {
    constructor_twins!(Mat3, Mat3xN, |s: Vec2, angle: f32, t: Vec2| -> (Mat3, Mat3, Mat3, Mat3) {
        let whole = M::from_scale_angle_translation(s, angle, t);
        (M::from_scale(s), M::from_angle(angle), M::from_translation(t), whole)
    });
}

#[test]
fn decomposition() {
    twins!(|r| (mat4(r),), |a: Mat4| -> ((Vec3, Quat, Vec3), Quat) {
        (a.to_scale_rotation_translation(), Quat::from_mat4(&a))
    } lanes {
        (a.to_scale_rotation_translation(), QuatxN::from_mat4(&a))
    });
}
