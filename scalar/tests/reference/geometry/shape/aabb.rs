use proptest::prelude::*;
use swathe_scalar::{Aabb, Vec3};

use crate::support::{cases, vec3};

#[test]
fn points_that_are_not_finite_are_skipped_whole() {
    let bad = [Vec3::new(9.0, f32::NAN, 9.0), Vec3::new(-9.0, -9.0, f32::INFINITY)];
    assert_eq!(Aabb::from_points(bad), None);
    assert_eq!(Aabb::from_points([]), None);
    let bounds = Aabb::from_points([bad[0], Vec3::ONE, bad[1]]);
    assert_eq!(bounds, Some(Aabb { min: Vec3::ONE, max: Vec3::ONE }));
}

#[test]
fn the_order_of_signed_zeros_does_not_show() {
    let bits = |points| bytemuck::cast::<_, [u32; 6]>(Aabb::from_points(points).unwrap());
    assert_eq!(bits([Vec3::ZERO, -Vec3::ZERO]), bits([-Vec3::ZERO, Vec3::ZERO]));
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn bounds_are_the_extremes_of_each_component(points in prop::collection::vec(vec3(1e6), 1..40)) {
        let bounds = Aabb::from_points(points.iter().copied()).unwrap();
        for axis in 0..3 {
            let values = points.iter().map(|point| point.to_array()[axis]);
            prop_assert_eq!(Some(bounds.min.to_array()[axis]), values.clone().reduce(f32::min));
            prop_assert_eq!(Some(bounds.max.to_array()[axis]), values.reduce(f32::max));
        }
    }
}
