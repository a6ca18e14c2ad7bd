use proptest::prelude::*;
use swathe_scalar::{Line2, Ray2, Segment2, Vec2};

use super::{SCALES, points, spoiled};
use crate::support::cases;

fn segment([a, b, c, d]: [f32; 4]) -> Segment2 {
    Segment2::new(Vec2::new(a, b), Vec2::new(c, d))
}

fn ray([x, y, dx, dy]: [f32; 4]) -> Ray2 {
    Ray2::new(Vec2::new(x, y), Vec2::new(dx, dy)).unwrap()
}

fn line(numbers: [f32; 4]) -> Line2 {
    ray(numbers).into()
}

#[test]
fn each_kind_reaches_as_far_as_it_should() {
    for (x, on_ray, on_segment) in
        [(-2.0, false, false), (0.0, true, true), (4.0, true, true), (6.0, true, false)]
    {
        let (upright, level) = (line([x, 3.0, 0.0, 1.0]), [0.0, 0.0, 4.0, 0.0]);
        assert_eq!(line(level).intersect(upright), Some(x));
        assert_eq!(ray(level).intersect(upright), on_ray.then_some(x));
        assert_eq!(segment(level).intersect(upright), on_segment.then_some(x / 4.0));
        assert_eq!(upright.intersect(ray(level)), on_ray.then_some(-3.0));
        assert_eq!(upright.intersect(segment(level)), on_segment.then_some(-3.0));
    }
}

#[test]
fn parallel_shapes_meet_only_in_line() {
    assert_eq!(line([0.0, 0.0, 1.0, 3.0]).intersect(line([1.0, 0.0, 7.0, 21.0])), None);
    let (east, west) = (|x| [x, 0.0, 1.0, 0.0], |x| [x, 0.0, -1.0, 0.0]);
    assert_eq!(line(east(0.0)).intersect(line(west(5.0))), Some(0.0));
    assert_eq!(line(east(0.0)).intersect(ray(west(-5.0))), Some(-5.0));
    let from_zero = [east(5.0), west(5.0), east(-5.0), west(-5.0)]
        .map(|other| ray(east(0.0)).intersect(ray(other)));
    assert_eq!(from_zero, [Some(5.0), Some(0.0), Some(0.0), None]);
    assert_eq!(ray(east(0.0)).intersect(segment([9.0, 0.0, 7.0, 0.0])), Some(7.0));
    assert_eq!(segment([-2.0, 0.0, -2.0, 0.0]).intersect(line(east(0.0))), Some(0.0));
    assert_eq!(segment([-2.0, 0.0, -2.0, 0.0]).intersect(ray(east(0.0))), None);
}

#[test]
fn shapes_that_are_not_finite_miss() {
    let (wall, shot) = (segment([1.0, -1.0, 1.0, 1.0]), ray([0.0, 0.0, 1.0, 0.0]));
    assert!(spoiled(wall).all(|bad| shot.intersect(bad).or(bad.intersect(shot)).is_none()));
    assert!(spoiled(shot).all(|bad| wall.intersect(bad).or(bad.intersect(wall)).is_none()));
}

/// Covers every way to cross, touch, overlap and shrink to a point.
#[test]
fn segments_on_a_grid_meet_at_their_first_shared_point() {
    let ends = |code: i32| [code % 3, code / 3 % 3, code / 9 % 3, code / 27];
    for (own, other) in (0..81 * 81).map(|code| (ends(code % 81), ends(code / 81))) {
        // Every crossing on this grid is at a multiple of 1/840.
        let is_shared = |&step: &i32| {
            let [x, y] = [0, 1].map(|axis| own[axis] * (840 - step) + own[axis + 2] * step);
            let [ax, ay, bx, by] = other.map(|coordinate| coordinate * 840);
            (x - ax) * (y - by) == (y - ay) * (x - bx)
                && (x - ax) * (x - bx) + (y - ay) * (y - by) <= 0
        };
        let expected = (0..=840).find(is_shared).map(|step| step as f32 / 840.0);
        for scale in SCALES {
            let [own, other] = [own, other].map(|ends| segment(ends.map(|end| end as f32 * scale)));
            assert_eq!(own.intersect(other), expected, "{own:?} {other:?}");
        }
    }
}

proptest! {
    #![proptest_config(cases(2000))]

    #[test]
    fn nothing_slips_through_a_joint(corners in points::<4>()) {
        let [origin, joint, a, b] = corners.map(|corner| corner.truncate());
        let walls = [Segment2::new(a, joint), Segment2::new(joint, b)];
        prop_assert_eq!(walls[0].intersect(walls[1]), Some(1.0));
        let shot = Ray2::from_points(origin, joint).unwrap();
        let is_left = |point| Line2::from(shot).signed_distance(point) > 0.0;
        if is_left(a) != is_left(b) {
            prop_assert!(walls.iter().any(|&wall| shot.intersect(wall).is_some()));
        }
    }
}
