use swathe_scalar::shared::{Track, track_by_distance, track_by_parameter};
use swathe_scalar::{CubicBezier, Ends, Spline, Vec2, Vec3};
use swathe_simd::CubicBezierxN;
use swathe_simd::shared::track_pose;

#[test]
fn beziers_match() {
    macro_rules! check {
        ($type:ty) => {
            twins!(
                |r| {
                    let mut last = r.any();
                    let [a, b, c, d] = [(); 4].map(|()| {
                        last = if r.rarely(2) { last } else { r.any() };
                        last
                    });
                    (a, b, c, d, if r.rarely(2) { r.between(0.0, 1.0).round() } else { r.around(0.0, 1.0) })
                },
                |a: $type, b: $type, c: $type, d: $type, t: f32| -> ($type, $type, $type) {
                    let curve = CubicBezier::new(a, b, c, d);
                    (curve.point(t), curve.tangent(t), curve.direction(t))
                } lanes {
                    let curve = CubicBezierxN::<$type, L> { points: [a, b, c, d] };
                    (curve.point(t), curve.tangent(t), curve.direction(t))
                }
            )
        };
    }
    check!(Vec2);
    check!(Vec3);
}

/// The scalar search and the lanes' cells must agree on each side of every joint, at any scale.
#[test]
fn tracks_match_at_their_joints() {
    for (scale, ends) in
        [(1.0, Ends::Open), (1.0, Ends::Closed), (1e-40, Ends::Closed), (1e30, Ends::Open)]
    {
        let points =
            [Vec2::ZERO, Vec2::X, Vec2::X, Vec2::X, Vec2::Y * 5.0].map(|point| point * scale);
        let spline = Spline::catmull_rom(&points, ends).unwrap();
        let track = track_by_distance(&spline);
        twins!(
            |r| {
                let joint = track.spans[r.bits() as usize % track.spans.len()].from;
                let near = [joint.next_down(), joint, joint.next_up(), r.around(-3.0, 3.0) * spline.length()];
                (near[r.bits() as usize % 4],)
            },
            with track: &'a Track<Vec2>,
            |x: f32| -> (Vec2, Vec2) { track.pose(x) } lanes { track_pose::<L, Vec2>(track, x) }
        );
    }
}

#[test]
fn tracks_match_where_they_stand_still() {
    macro_rules! check {
        ($type:ident) => {
            for ends in [Ends::Open, Ends::Closed] {
                let points = [$type::X, $type::X, $type::Y, $type::Y, $type::ONE, $type::ONE];
                let spline = Spline::centripetal_catmull_rom(&points, ends).unwrap();
                let track = track_by_parameter(&spline);
                twins!(|r| (r.around(-1.0, 7.0),), with track: &'a Track<$type>,
                |x: f32| -> ($type, $type) { track.pose(x) } lanes { track_pose::<L, $type>(track, x) });
            }
        };
    }
    check!(Vec2);
    check!(Vec3);
}
