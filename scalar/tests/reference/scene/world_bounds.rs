use std::f32::consts::FRAC_PI_4;

use glam::{DMat3, DVec3};
use proptest::prelude::*;
use swathe_scalar::{Aabb, Affine3, Quat, Sphere, Vec3};

use crate::support::{cases, precise, vec3};

const EVERYWHERE: Aabb = Aabb::new(Vec3::NEG_INFINITY, Vec3::INFINITY);
const UNIT_BOX: Aabb = Aabb::new(Vec3::ZERO, Vec3::ONE);
const UNIT_SPHERE: Sphere = Sphere::new(Vec3::ZERO, 1.0);

#[test]
fn a_sphere_under_mirror_or_shear() {
    let mirror = Affine3::from_scale(Vec3::splat(-4.0));
    assert!((4.0..4.0001).contains(&mirror.transform_sphere(UNIT_SPHERE).radius));
    let shear = Affine3::from_scale(Vec3::new(3.0, 1.0, 1.0)) * Affine3::from_rotation_z(FRAC_PI_4);
    assert!((3.0..3.0001).contains(&shear.transform_sphere(UNIT_SPHERE).radius));
}

#[test]
fn odd_boxes() {
    let turn = Affine3::from_rotation_y(1.0);
    assert_eq!(turn.transform_aabb(Aabb::EMPTY), Aabb::EMPTY);
    assert_eq!(turn.transform_aabb(Aabb::new(Vec3::X, Vec3::Y)), Aabb::EMPTY);
    assert_eq!(turn.transform_aabb(EVERYWHERE), EVERYWHERE);
    assert_eq!(Affine3::ZERO.transform_aabb(Aabb::new(Vec3::ZERO, Vec3::INFINITY)), EVERYWHERE);
    assert_eq!(Affine3::from_scale(Vec3::splat(f32::MAX)).transform_aabb(UNIT_BOX), EVERYWHERE);
    assert!(Affine3::ZERO.transform_aabb(UNIT_BOX).size().max_element() < 1e-29);
    assert!(Affine3::NAN.transform_aabb(UNIT_BOX).min.is_nan());
    assert!(turn.transform_aabb(Aabb::new(Vec3::NAN, Vec3::ONE)).max.is_nan());
}

#[test]
fn odd_spheres() {
    let everything = Sphere::new(Vec3::ZERO, f32::INFINITY);
    assert_eq!(Affine3::ZERO.transform_sphere(everything), everything);
    // Two columns overflow, and the third must not pass for the largest.
    let huge = Affine3::from_cols(
        Vec3::new(1e30, 1e30, 0.0),
        Vec3::new(1e30, -1e30, 0.0),
        Vec3::Z,
        Vec3::X,
    );
    assert_eq!(huge.transform_sphere(UNIT_SPHERE), everything);
    assert_eq!(Affine3::ZERO.transform_sphere(Sphere::new(Vec3::X, -2.0)).radius, -2.0);
    assert!(Affine3::ZERO.transform_sphere(UNIT_SPHERE).radius < 2e-18);
    assert!(Affine3::NAN.transform_sphere(UNIT_SPHERE).radius.is_nan());
}

/// Vectors of any size from the subnormals up, and mostly of ordinary ones.
fn any_size(largest: i32) -> impl Strategy<Value = Vec3> {
    let exponent = prop_oneof![4 => -3..5, 1 => -44..largest];
    (vec3(1.0), exponent).prop_map(|(vector, exponent)| vector * 10_f64.powi(exponent) as f32)
}

fn any_map() -> impl Strategy<Value = Affine3> {
    (any_size(17), any_size(17), any_size(17), any_size(30))
        .prop_map(|(x, y, z, translation)| Affine3::from_cols(x, y, z, translation))
}

fn linear(map: &Affine3) -> DMat3 {
    DMat3::from_cols_array(&map.matrix3.to_cols_array().map(f64::from))
}

/// Returns the unit vector that `matrix` stretches most, by repeated squaring.
fn most_stretched(matrix: DMat3) -> DVec3 {
    let mut power = matrix.transpose() * matrix;
    for _ in 0..40 {
        power *= 1.0 / (power.x_axis.x + power.y_axis.y + power.z_axis.z).max(1e-300);
        power *= power;
    }
    let columns = [power.x_axis, power.y_axis, power.z_axis].into_iter();
    columns.max_by(|a, b| a.length().total_cmp(&b.length())).unwrap().normalize_or(DVec3::X)
}

proptest! {
    #![proptest_config(cases(20_000))]

    #[test]
    fn a_box_holds_every_corner_and_little_else(map in any_map(), min in any_size(18), size in any_size(18)) {
        let local = Aabb::new(min, min + size.abs());
        let world = map.transform_aabb(local);
        let (mut low, mut high) = (DVec3::INFINITY, DVec3::NEG_INFINITY);
        for corner in 0..8 {
            let pick = |axis: usize| [local.min, local.max][corner >> axis & 1][axis];
            let corner = Vec3::new(pick(0), pick(1), pick(2));
            let rounded = map.transform_point3(corner);
            prop_assert!(world.min.min(rounded) == world.min && world.max.max(rounded) == world.max);
            let exact = linear(&map) * precise(corner) + precise(map.translation);
            (low, high) = (low.min(exact), high.max(exact));
        }
        let reach = precise(local.min.abs().max(local.max.abs()));
        let allowed = linear(&map).abs() * (reach * 2e-6 + 2e-30) + precise(map.translation).abs() * 2e-6 + 2e-30;
        for spare in [low - precise(world.min), precise(world.max) - high] {
            prop_assert!(spare.min_element() >= 0.0 && spare.cmple(allowed).all(), "{spare} of {allowed}");
        }
    }

    #[test]
    fn a_sphere_holds_the_ellipsoid_and_little_else(map in any_map(), center in any_size(18), size in any_size(18)) {
        let local = Sphere::new(center, size.x.abs());
        let (world, radius) = (map.transform_sphere(local), f64::from(local.radius));
        let stretch = (linear(&map) * most_stretched(linear(&map))).length();
        let exact = linear(&map) * precise(center) + precise(map.translation);
        let needed = stretch * radius + exact.distance(precise(world.center));
        prop_assert!(f64::from(world.radius) >= needed);

        let scale = 1.17 * stretch + 1e-18;
        let sizes = scale * (radius + precise(center).abs().element_sum()) + precise(map.translation).abs().element_sum();
        prop_assert!(f64::from(world.radius) <= scale * radius + 3e-6 * sizes + 2e-30 * (1.0 + scale));
    }

    #[test]
    fn without_shear_a_sphere_grows_by_the_largest_scale(scale in vec3(9.0), axis in vec3(3.0)) {
        let map = Affine3::from_scale_rotation_translation(scale, Quat::from_scaled_axis(axis), Vec3::ZERO);
        let ratio = map.transform_sphere(UNIT_SPHERE).radius / scale.abs().max_element();
        prop_assert!((1.0..1.000_005).contains(&ratio), "{ratio}");
    }
}
