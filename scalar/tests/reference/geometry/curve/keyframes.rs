use proptest::prelude::*;
use swathe_scalar::{AnimationCurve, CurveError, Keyframe, Wrap};

use crate::support::{assert_near, cases};

#[test]
fn senseless_keys_are_errors() {
    for make in [AnimationCurve::linear, AnimationCurve::smooth] {
        assert_eq!(make(&[]), Err(CurveError::Empty));
        assert_eq!(make(&[(0.0, 0.0), (2.0, 0.0), (1.0, 0.0)]), Err(CurveError::Unsorted(2)));
        assert_eq!(make(&[(0.0, 0.0), (-0.0, 1.0)]), Err(CurveError::Unsorted(1)));
        assert_eq!(make(&[(0.0, 0.0), (f32::NAN, 1.0)]), Err(CurveError::NotFinite(1)));
        assert_eq!(make(&[(0.0, -3e38), (1.0, 3e38)]), Err(CurveError::TooLarge));
        assert_eq!(make(&[(-3e38, 0.0), (3e38, 1.0)]), Err(CurveError::TooLarge));
    }
    assert_eq!(AnimationCurve::new(&[]), Err(CurveError::Empty));
    for field in 0..4 {
        let mut numbers = [1.0; 4];
        numbers[field] = f32::INFINITY;
        let error =
            AnimationCurve::new(&[Keyframe::default(), bytemuck::cast(numbers)]).unwrap_err();
        assert_eq!(error.to_string(), "a curve's keys must be finite, but key 1 is not");
    }
}

#[test]
fn each_end_wraps_in_its_own_way() {
    let ramp = AnimationCurve::linear(&[(2.0, 0.0), (6.0, 12.0)]).unwrap();
    let times = [-3.0, 1.0, 2.0, 6.0, 7.0, 11.0, 400_003.0];
    for (before, after, expected) in [
        (Wrap::Clamp, Wrap::Loop, [0.0, 0.0, 0.0, 12.0, 3.0, 3.0, 3.0]),
        (Wrap::Loop, Wrap::PingPong, [9.0, 9.0, 0.0, 12.0, 9.0, 3.0, 3.0]),
        (Wrap::PingPong, Wrap::Clamp, [9.0, 3.0, 0.0, 12.0, 12.0, 12.0, 12.0]),
    ] {
        let curve = ramp.clone().with_wrap(before, after);
        assert_eq!(
            (times.map(|time| curve.evaluate(time)), curve.wrap()),
            (expected, (before, after))
        );
        assert!(curve.evaluate(f32::NAN).is_nan());

        let constant = AnimationCurve::new(&[Keyframe::new(2.0, 7.0, 1.0, 1.0)])
            .unwrap()
            .with_wrap(before, after);
        assert_eq!(times.map(|time| constant.evaluate(time)), [7.0; 7]);
    }
}

#[test]
fn keys_a_float_apart_make_a_step() {
    for edge in [1.0_f32, 0.0] {
        let step = AnimationCurve::smooth(&[
            (-1.0, 0.0),
            (edge.next_down(), 0.0),
            (edge, 5.0),
            (9.0, 5.0),
        ])
        .unwrap();
        assert_eq!(
            [-0.5, edge.next_down(), edge, 3.0].map(|time| step.evaluate(time)),
            [0.0, 0.0, 5.0, 5.0]
        );
    }
}

fn keys() -> impl Strategy<Value = Vec<Keyframe>> {
    prop::collection::vec((-4.0..1_f32, prop::array::uniform3(-9.0..9_f32)), 2..9).prop_map(
        |draws| {
            let mut time = -3.0;
            let key = |(gap, [value, arriving, leaving]): (f32, [f32; 3])| {
                time += 10_f32.powf(gap);
                Keyframe::new(time, value, arriving, leaving)
            };
            draws.into_iter().map(key).collect()
        },
    )
}

proptest! {
    #![proptest_config(cases(2000))]

    #[test]
    fn curves_match_the_hermite_basis(keys in keys(), part in 0.0..1_f32) {
        let curve = AnimationCurve::new(&keys).unwrap();
        prop_assert!(curve.keys().iter().all(|key| curve.evaluate(key.time) == key.value));
        for pair in keys.windows(2) {
            let time = pair[0].time + (pair[1].time - pair[0].time) * part;
            let [[t0, v0, _, m0], [t1, v1, m1, _]] = [0, 1].map(|i| bytemuck::cast::<_, [f32; 4]>(pair[i]).map(f64::from));
            let (u, m0, m1) = ((f64::from(time) - t0) / (t1 - t0), m0 * (t1 - t0), m1 * (t1 - t0));
            let exact = v0 + (v1 - v0) * u * u * (3.0 - 2.0 * u) + u * (1.0 - u) * (m0 * (1.0 - u) - m1 * u);
            let travel = (m0.abs() + m1.abs() + (3.0 * (v1 - v0) - m0 - m1).abs()) / 3.0;
            assert_near([curve.evaluate(time)], [exact], 1e-6 * travel + 6e-8 * exact.abs());
        }
    }

    #[test]
    fn smooth_curves_do_not_overshoot(keys in keys(), part in 0.0..1_f32) {
        let points: Vec<_> = keys.iter().map(|key| (key.time, key.value)).collect();
        let curve = AnimationCurve::smooth(&points).unwrap();
        prop_assert!(curve.keys().iter().all(|key| key.in_tangent == key.out_tangent));
        for pair in keys.windows(2) {
            let value = curve.evaluate(pair[0].time + (pair[1].time - pair[0].time) * part);
            prop_assert!((value - pair[0].value) * (value - pair[1].value) <= 1e-4);
        }
    }
}
