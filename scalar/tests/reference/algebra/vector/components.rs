use swathe_scalar::{Vec2, Vec3, Vec4};

#[test]
fn operators_work_on_each_component() {
    let (a, b) = (Vec2::new(6.0, -8.0), Vec2::new(3.0, 2.0));
    let results = [a + b, a - b, a * b, a / b, -a, 12.0 / b, a - 1.0].map(Vec2::to_array);
    let expected = [
        [9.0, -6.0],
        [3.0, -10.0],
        [18.0, -16.0],
        [2.0, -4.0],
        [-6.0, 8.0],
        [4.0, 6.0],
        [5.0, -9.0],
    ];
    assert_eq!(results, expected);
    assert_eq!([a, b, Vec2::ONE].iter().sum::<Vec2>(), Vec2::new(10.0, -5.0));
    assert_eq!(format!("{a:.1}"), "[6.0, -8.0]");
}

#[test]
fn indices_and_conversions_keep_the_order() {
    let mut vector = Vec2::new(1.0, 2.0).extend(3.0).extend(4.0);
    assert_eq!([vector[0], vector[1], vector[2], vector[3]], [1.0, 2.0, 3.0, 4.0]);
    vector[2] = 9.0;
    assert_eq!(vector, Vec4::from([1.0, 2.0, 9.0, 4.0]));
    assert_eq!(vector.truncate().truncate(), Vec2::new(1.0, 2.0));
    assert_eq!(Vec4::AXES.map(|axis| axis.dot(vector)), vector.to_array());
}

#[test]
#[should_panic(expected = "index out of bounds")]
fn an_index_past_the_end_panics() {
    let _ = Vec3::ONE[3];
}

#[test]
fn components_are_compared_and_rounded_alone() {
    let vector = Vec4::new(-1.5, 2.25, 7.0, -3.0);
    assert_eq!(
        (vector.min_element(), vector.max_element(), vector.element_sum()),
        (-3.0, 7.0, 4.75)
    );
    assert_eq!(vector.abs(), Vec4::new(1.5, 2.25, 7.0, 3.0));
    assert_eq!(vector.clamp(Vec4::splat(-2.0), Vec4::splat(3.0)), Vec4::new(-1.5, 2.25, 3.0, -2.0));
    assert_eq!(vector.floor(), Vec4::new(-2.0, 2.0, 7.0, -3.0));
    assert_eq!(vector.ceil(), Vec4::new(-1.0, 3.0, 7.0, -3.0));
    assert_eq!(vector.round(), Vec4::new(-2.0, 2.0, 7.0, -3.0));
}

#[test]
fn one_bad_component_is_noticed() {
    for index in 0..4 {
        let with = |value| {
            let mut vector = Vec4::ZERO;
            vector[index] = value;
            vector
        };
        assert!(with(f32::MAX).is_finite() && !with(f32::INFINITY).is_finite());
        assert!(with(f32::NAN).is_nan() && !with(f32::INFINITY).is_nan());
        assert!(with(0.5).abs_diff_eq(Vec4::ZERO, 0.5) && !with(-0.6).abs_diff_eq(Vec4::ZERO, 0.5));
        assert!(!with(f32::NAN).abs_diff_eq(Vec4::ZERO, f32::INFINITY));
    }
}
