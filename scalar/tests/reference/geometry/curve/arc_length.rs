use glam::DVec3;
use proptest::prelude::*;
use swathe_scalar::{Ends, Spline, Vec3};

use super::bezier_point;
use crate::support::{cases, precise, vec3};

/// Checks the length, the points and the speed against a fine polyline in `f64`.
#[track_caller]
fn check(points: &[Vec3]) {
    let spline = Spline::bezier(points, Ends::Open).unwrap();
    let mut line: Vec<(f64, DVec3)> = vec![(0.0, precise(points[0]))];
    for segment in points.windows(4).step_by(3) {
        let exact = [0, 1, 2, 3].map(|index| precise(segment[index]));
        for step in 1..=2000 {
            let ((travelled, last), next) =
                (line[line.len() - 1], bezier_point(exact, f64::from(step) / 2000.0));
            line.push((travelled + last.distance(next), next));
        }
    }
    let length = line[line.len() - 1].0;
    assert!((f64::from(spline.length()) - length).abs() <= 1e-5 * length, "{points:?}");
    assert_eq!(spline.point_at_distance(spline.length()), points[points.len() - 1]);

    let at = |distance: f64| precise(spline.point_at_distance(distance as f32));
    for stride in line.windows(10).step_by(9) {
        let [(from, start), (to, end)] = [stride[0], stride[9]];
        assert!(at(from).distance(start) <= 1e-4 * length, "{points:?} misses at {from}");
        let excess = at(from).distance(at(to)) - start.distance(end);
        assert!(excess.abs() <= 1e-3 * (to - from) + 2e-6 * length, "{points:?} jerks at {from}");
        assert!(spline.direction_at_distance(from as f32).is_normalized());
    }
}

fn flat<const N: usize>(points: [[f32; 2]; N]) -> [Vec3; N] {
    points.map(|[x, y]| Vec3::new(x, y, 0.0))
}

#[test]
fn cusps_loops_and_doubled_points() {
    let cusp = flat([[0.0, 0.0], [1.0, 1.0], [0.0, 1.0], [1.0, 0.0]]);
    check(&cusp);
    check(&cusp.map(|point| point * 1e-20));
    check(&cusp.map(|point| point * 1e30));
    // A cusp at a third, which halving never reaches.
    check(&flat([[0.0, 0.0], [1.0, -1.0], [-1.0, -0.5], [3.0, 1.5]]));
    for nudge in [1e-2, 1e-4, -1e-3] {
        check(&flat([[0.0, 0.0], [1.0 + nudge, 1.0], [0.0, 1.0], [1.0, 0.0]]));
    }
    check(&flat([[0.0, 0.0], [3.0, 2.0], [-3.0, 2.0], [0.0, 0.0]]));
    check(&flat([[0.0, 0.0], [5.0, 0.0], [-4.0, 0.0], [1.0, 0.0]]));
    check(&flat([[0.0, 0.0], [-0.05, 0.0], [1.0, 0.0], [1.0, 0.0]]));
    check(&flat([[0.0, 0.0], [0.0, 0.0], [0.0, 0.0], [3.0, 4.0]]));
    check(&flat([[0.0, 0.0], [0.0, 0.0], [3.0, 4.0], [9.0, 4.0]]));
    let [a, b, c] = flat([[0.0, 0.0], [1e-3, 0.0], [40.0, 9.0]]);
    check(&[a, a, a, a, a, b, b, b, b, b, c, a, c, c, c, c]);
}

#[test]
fn a_circle_far_from_the_origin_keeps_its_length_and_directions() {
    let around =
        |step: i32| Vec3::Z.rotate_axis(Vec3::Y, step as f32 * std::f32::consts::TAU / 64.0);
    let points: Vec<_> = (0..64).map(|step| around(step) * 100.0 + Vec3::X * 1e4).collect();
    let circle = Spline::catmull_rom(&points, Ends::Closed).unwrap();
    assert!((circle.length() / 628.3185 - 1.0).abs() < 1e-5);
    for step in -70..200 {
        let direction = circle.direction_at_distance(circle.length() * step as f32 / 64.0);
        assert!(direction.abs_diff_eq(around(step + 16), 2e-4));
    }
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn any_curve(points in prop::array::uniform4(vec3(10.0)), dimensions in 1..=3_usize, doubled in 0..6_usize) {
        // On a line nearly every curve has cusps.
        let mut points = points.map(|point| point - points[0]);
        points.iter_mut().for_each(|point| (dimensions..3).for_each(|axis| point[axis] = 0.0));
        if doubled < 3 {
            points[doubled] = points[doubled + 1];
        }
        check(&points.map(|point| point - points[0]));
    }
}
