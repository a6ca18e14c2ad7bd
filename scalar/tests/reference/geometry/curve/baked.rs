//! Curves of vectors against their components, and tables against their curves.

use swathe_scalar::{AnimationCurve, CurveError, Keyframe, Vec3, VectorCurve, Wrap};

fn colours(start: f32, length: f32) -> [(f32, Vec3); 4] {
    [(0.0, 1.0, 0.2), (0.137, 0.0, 0.9), (0.61, 0.5, 0.1), (1.0, 0.25, 0.0)]
        .map(|(share, red, blue)| (start + share * length, Vec3::new(red, 100.0 + red, blue)))
}

#[test]
fn each_component_is_a_curve_of_its_own() {
    let points = colours(-2.0, 5.0);
    let curve = VectorCurve::smooth(&points).unwrap().with_wrap(Wrap::Loop, Wrap::PingPong);
    for index in 0..3 {
        let alone = AnimationCurve::smooth(&points.map(|(time, value)| (time, value[index])));
        let alone = alone.unwrap().with_wrap(Wrap::Loop, Wrap::PingPong);
        assert_eq!(curve.components()[index], alone);
        for time in (-100..100).map(|step| step as f32 * 0.125) {
            assert_eq!(curve.evaluate(time)[index].to_bits(), alone.evaluate(time).to_bits());
        }
    }
    let again = VectorCurve::new(&curve.keys().collect::<Vec<_>>()).unwrap();
    assert_eq!(again.with_wrap(Wrap::Loop, Wrap::PingPong), curve);
}

#[test]
fn the_stated_error_holds_and_is_not_far_off() {
    for (start, length) in [(0.0, 1.0), (-7.0, 0.01), (1000.0, 90.0)] {
        for build in [VectorCurve::linear, VectorCurve::smooth] {
            let curve = build(&colours(start, length)).unwrap().with_wrap(Wrap::Clamp, Wrap::Loop);
            for tolerance in [0.1, 1.0 / 255.0, 3e-4] {
                let table = curve.bake(tolerance).unwrap();
                let even = (-500..9000).map(|step| start + length * step as f32 / 7001.0);
                let times = even.chain(curve.keys().map(|key| key.0));
                let gap = |time| (table.evaluate(time) - curve.evaluate(time)).abs().max_element();
                let (worst, stated) = (times.map(gap).fold(0.0, f32::max), table.error());
                assert!(worst <= stated && stated <= tolerance, "{worst} {stated} {tolerance}");
                assert!(stated <= 2.0 * worst + 5e-5, "{worst} {stated}");
            }
        }
    }
}

#[test]
fn a_spike_between_two_borders_is_not_missed() {
    let points = [(0.0, 0.0), (0.5031, 0.0), (0.5032, 1.0), (0.5033, 0.0), (1.0, 0.0)];
    let spike = AnimationCurve::linear(&points).unwrap();
    assert!(spike.bake(2.0).unwrap().error() >= 1.0);
    assert_eq!(spike.bake(1e-3), Err(CurveError::Tolerance));
}

#[test]
fn degenerate_curves_and_times() {
    let constant = AnimationCurve::new(&[Keyframe::flat(3.0, 7.0)]).unwrap();
    let table = constant.bake(1e-3).unwrap();
    assert_eq!([f32::NEG_INFINITY, 3.0, 1e30].map(|time| table.evaluate(time)), [7.0; 3]);
    assert!(table.evaluate(f32::NAN).is_nan());
    for tolerance in [0.0, -1.0, f32::NAN] {
        assert_eq!(constant.bake(tolerance), Err(CurveError::Tolerance));
    }
    assert_eq!(VectorCurve::<Vec3>::linear(&[]), Err(CurveError::Empty));
    let spoilt = [(0.0, Vec3::ONE), (1.0, Vec3::new(0.0, 0.0, f32::NAN))];
    assert_eq!(VectorCurve::linear(&spoilt), Err(CurveError::NotFinite(1)));
}
