use glam::DVec3;
use proptest::prelude::*;
use swathe_scalar::{CubicBezier, CurveError, Ends, Spline, Vec2, Vec3};

use crate::support::{assert_near, cases, precise, vec3};

type Make = fn(&[Vec2], Ends) -> Result<Spline<Vec2>, CurveError>;

const KINDS: [Make; 3] = [Spline::catmull_rom, Spline::centripetal_catmull_rom, Spline::bezier];
const SQUARE: [Vec2; 4] = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];

#[test]
fn senseless_points_are_errors() {
    for make in KINDS {
        assert_eq!(make(&[], Ends::Open), Err(CurveError::Empty));
        assert_eq!(make(&[], Ends::Closed), Err(CurveError::Empty));
        for bad in [f32::NAN, f32::INFINITY] {
            let points = [Vec2::ZERO, Vec2::X, Vec2::new(0.0, bad), Vec2::Y];
            assert_eq!(make(&points, Ends::Open), Err(CurveError::NotFinite(2)));
        }
        let huge = SQUARE.map(|corner| (corner - Vec2::splat(0.5)) * f32::MAX * 2.0);
        assert_eq!(make(&huge, Ends::Open), Err(CurveError::TooLarge));
    }
    assert_eq!(Spline::bezier(&SQUARE, Ends::Closed), Err(CurveError::PointCount(4)));
    let error = Spline::bezier(&SQUARE[..3], Ends::Open).unwrap_err();
    assert!(error.to_string().ends_with("not 3 in all"));
}

#[test]
fn a_spline_of_no_length_stays_put() {
    let spot = Vec2::new(0.1, -7.3);
    for make in KINDS {
        for (count, ends) in [(1, Ends::Open), (4, Ends::Open), (3, Ends::Closed)] {
            let spline = make(&[spot; 4][..count], ends).unwrap();
            assert_eq!((spline.length(), spline.ends()), (0.0, ends));
            for x in [-1.0, 0.0, 0.5, 1e9] {
                assert_eq!([spline.point(x), spline.point_at_distance(x)], [spot; 2]);
                assert_eq!([spline.direction(x), spline.direction_at_distance(x)], [Vec2::ZERO; 2]);
                assert_eq!(spline.advance(0.0, x, 0.1), 0.0);
            }
        }
    }
    assert_eq!(Spline::catmull_rom(&[spot], Ends::Closed).unwrap().point(0.5), spot);
}

#[test]
fn open_splines_stop_and_closed_ones_go_round() {
    let [open, closed] =
        [Ends::Open, Ends::Closed].map(|ends| Spline::catmull_rom(&SQUARE, ends).unwrap());
    assert_eq!((open.segment_count(), closed.segment_count()), (3, 4));
    assert_eq!(
        [-1.0, 9.0, f32::INFINITY].map(|t| open.point(t)),
        [SQUARE[0], SQUARE[3], SQUARE[3]]
    );
    assert_eq!([-1.0, 4.0, 9.0].map(|t| closed.point(t)), [SQUARE[3], SQUARE[0], SQUARE[1]]);
    assert_eq!((open.direction(0.0), open.direction(7.0)), (Vec2::X, -Vec2::X));
    assert!(open.direction_at_distance(99.0).abs_diff_eq(-Vec2::X, 1e-6));
    assert_near(closed.tangent(0.0), [0.5, -0.5], 1e-7);
    assert_near(closed.tangent(4.0), [0.5, -0.5], 1e-7);
    assert!(open.point(f32::NAN).is_nan() && closed.point_at_distance(f32::INFINITY).is_nan());

    let lap = closed.length();
    assert_eq!([9.0, -9.0].map(|speed| open.advance(1.0, speed, 1.0)), [open.length(), 0.0]);
    assert_eq!(
        [lap, -2.0].map(|speed| closed.advance(1.0, speed, 1.0)).map(|d| (d * 1e4).round()),
        [1e4, ((lap - 1.0) * 1e4).round()]
    );
    assert_eq!([0.0, -1.0, f32::NAN].map(|dt| closed.advance(77.0, 1.0, dt)), [77.0; 3]);
}

#[test]
fn a_bezier_spline_is_its_segments() {
    let [a, b, c, d] = SQUARE;
    let spline = Spline::bezier(&[a, b, c, d, d, a], Ends::Closed).unwrap();
    assert_eq!(spline.point(0.25), CubicBezier::new(a, b, c, d).point(0.25));
    assert_eq!(spline.point(1.75), CubicBezier::new(d, d, a, a).point(0.75));
    assert_eq!([1.0, 2.0].map(|t| spline.direction(t)), [-Vec2::Y; 2]);
}

#[test]
fn centripetal_splines_do_not_double_back() {
    let stops = [0.0, 10.0, 10.1, 10.1, 30.0].map(|x| Vec2::X * x);
    assert!(Spline::catmull_rom(&stops, Ends::Open).unwrap().length() > 31.0);
    assert_near(
        [Spline::centripetal_catmull_rom(&stops, Ends::Open).unwrap().length()],
        [30.0],
        1e-5,
    );
}

/// Barry and Goldman's pyramid, between the middle two points.
fn pyramid(points: [DVec3; 4], exponent: f64, t: f64) -> DVec3 {
    let mut knots = [0.0; 4];
    for index in 1..4 {
        knots[index] = knots[index - 1] + points[index].distance(points[index - 1]).powf(exponent);
    }
    let x = knots[1] + (knots[2] - knots[1]) * t;
    let blend = |a: DVec3, b, from: usize, to: usize| {
        a.lerp(b, (x - knots[from]) / (knots[to] - knots[from]))
    };
    let [a, b, c] =
        [0, 1, 2].map(|index| blend(points[index], points[index + 1], index, index + 1));
    blend(blend(a, b, 0, 2), blend(b, c, 1, 3), 1, 2)
}

proptest! {
    #![proptest_config(cases(100))]

    #[test]
    fn catmull_rom_matches_f64(points in prop::array::uniform5(vec3(100.0)), t in 0..1024) {
        let t = t as f32 / 1024.0;
        let uniform = Spline::<Vec3>::catmull_rom(&points, Ends::Closed).unwrap();
        let centripetal = Spline::centripetal_catmull_rom(&points, Ends::Closed).unwrap();
        for (spline, exponent) in [(uniform, 0.0), (centripetal, 0.5)] {
            for index in 0..5 {
                prop_assert_eq!(spline.point(index as f32), points[index]);
                let around = [4, 5, 6, 7].map(|step| precise(points[(index + step) % 5]));
                assert_near(spline.point(index as f32 + t), pyramid(around, exponent, t.into()).to_array(), 1e-4);
            }
        }
    }
}

#[test]
fn repeated_points_face_the_way_that_the_path_goes() {
    let (corner, end) = (Vec3::X * 4.0, Vec3::new(4.0, 0.0, 3.0));
    let path = |points: &[Vec3], ends| Spline::centripetal_catmull_rom(points, ends).unwrap();
    assert_eq!(path(&[Vec3::ZERO, corner, end, end], Ends::Open).direction(3.0), Vec3::Z);

    let doubled = [Vec3::ZERO, Vec3::ZERO, corner, corner, end, end];
    let at_rests = |ends| [0.0, 0.5, 2.5, 4.5, 5.0].map(|t| path(&doubled, ends).direction(t));
    assert_eq!(at_rests(Ends::Open), [Vec3::X, Vec3::X, Vec3::Z, Vec3::Z, Vec3::Z]);
    assert!(at_rests(Ends::Closed)[3].abs_diff_eq(-end.normalize(), 1e-6));
    assert_eq!(path(&[Vec3::ZERO, corner, Vec3::ZERO], Ends::Closed).direction(2.5), Vec3::X);
    assert_eq!(path(&[end; 3], Ends::Open).direction(1.0), Vec3::ZERO);
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn a_spline_with_any_length_has_a_direction_everywhere(
        runs in prop::collection::vec((vec3(9.0), 1..6_usize), 2..5),
        ends in prop::sample::select(&[Ends::Open, Ends::Closed][..]),
    ) {
        let points: Vec<_> = runs.into_iter().flat_map(|(point, count)| vec![point.truncate(); count]).collect();
        for spline in KINDS.into_iter().flat_map(|make| make(&points, ends)) {
            for step in 0..=4 * spline.segment_count() {
                let (t, share) = (step as f32 / 4.0, step as f32 / (4 * spline.segment_count()) as f32);
                prop_assert!(spline.direction(t).is_normalized());
                prop_assert!(spline.direction_at_distance(share * spline.length()).is_normalized());
            }
        }
    }
}

#[test]
fn too_many_segments_are_refused() {
    let most = Spline::<Vec2>::MAX_SEGMENTS;
    let points = vec![Vec2::ONE; 3 * (most + 1)];
    let refusal = Err(CurveError::TooManySegments(most + 1));
    assert_eq!(Spline::catmull_rom(&points[..most + 2], Ends::Open), refusal);
    assert_eq!(Spline::centripetal_catmull_rom(&points[..=most], Ends::Closed), refusal);
    assert_eq!(Spline::bezier(&points, Ends::Closed), refusal);
    assert_eq!(Spline::catmull_rom(&points[..most], Ends::Closed).unwrap().segment_count(), most);
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn no_place_is_nearer_than_the_closest(
        points in prop::collection::vec(vec3(10.0), 1..8),
        targets in prop::array::uniform8(vec3(12.0)),
        ends in prop_oneof![Just(Ends::Open), Just(Ends::Closed)],
    ) {
        let spline = Spline::catmull_rom(&points, ends).unwrap();
        let places: Vec<_> = (0..=2000_u16).map(|it| spline.point_at_distance(spline.length() * f32::from(it) / 2000.0)).collect();
        for target in targets.into_iter().chain([places[777], places[0], places[2000]]) {
            let sampled = places.iter().map(|place| place.distance(target)).fold(f32::MAX, f32::min);
            prop_assert!(spline.closest_point(target).distance(target) <= sampled + 1e-6 * (spline.length() + 12.0));
            prop_assert!((0.0..=spline.length()).contains(&spline.closest_distance_along(target)));
        }
        prop_assert!(spline.closest_distance_along(Vec3::INFINITY).is_nan());
    }
}
