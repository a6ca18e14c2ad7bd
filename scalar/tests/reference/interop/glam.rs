use swathe_scalar::*;

use super::counting;

#[test]
fn vectors_keep_their_components() {
    macro_rules! check {
        ($ours:ty, $theirs:expr) => {
            assert_eq!(<$ours>::from($theirs), counting());
            assert_eq!($theirs, counting::<$ours>().into());
        };
    }
    check!(Vec2, glam::vec2(1.0, 2.0));
    check!(Vec3, glam::vec3(1.0, 2.0, 3.0));
    check!(Vec3, glam::vec3a(1.0, 2.0, 3.0));
    check!(Vec4, glam::vec4(1.0, 2.0, 3.0, 4.0));
    check!(Quat, glam::quat(1.0, 2.0, 3.0, 4.0));
}

#[test]
fn matrices_do_the_same_to_a_vector() {
    macro_rules! check {
        ($ours:ty, $theirs:ty, $apply:ident, $vector:ty) => {
            let (ours, vector) = (counting::<$ours>(), counting::<$vector>());
            let theirs = <$theirs>::from(ours);
            assert_eq!(<$vector>::from(theirs.$apply(vector.into())), ours.$apply(vector));
            assert_eq!(<$ours>::from(theirs), ours);
        };
    }
    check!(Mat2, glam::Mat2, mul_vec2, Vec2);
    check!(Mat3, glam::Mat3, mul_vec3, Vec3);
    check!(Mat3, glam::Mat3A, mul_vec3, Vec3);
    check!(Mat4, glam::Mat4, mul_vec4, Vec4);
    check!(Affine3, glam::Affine3, transform_point3, Vec3);
    check!(Affine3, glam::Affine3A, transform_point3, Vec3);

    let flat = glam::Affine2::from_cols_array(&counting());
    assert_eq!(Mat3::from(flat).transform_point2(Vec2::new(1.0, 2.0)), Vec2::new(12.0, 16.0));
}

#[test]
fn euler_orders_mean_the_same() {
    use EulerRot::*;
    for order in [XYZ, XZY, YXZ, YZX, ZXY, ZYX] {
        let theirs = glam::Quat::from_euler(order.into(), 0.3, 0.7, 1.1);
        assert!(Quat::from_euler(order, 0.3, 0.7, 1.1).abs_diff_eq(theirs.into(), 1e-6));
    }
}

#[test]
fn positions_keep_their_bits() {
    let (ours, theirs) = (DVec3::new(0.1, 2.0, 1e300), glam::dvec3(0.1, 2.0, 1e300));
    assert_eq!((ours, theirs), (theirs.into(), ours.into()));
}
