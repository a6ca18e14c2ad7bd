use swathe_scalar::{Quat, Vec2, Vec3};

use super::{HANDS, MAGNITUDES};

#[test]
fn sides_in_2d() {
    for scale in MAGNITUDES {
        let (origin, forward) = (Vec2::new(2.0, 1.0) * scale, Vec2::Y * scale);
        let sides = |x, y| {
            let point = Vec2::new(x, y) * scale;
            [Vec2::is_in_front_of, Vec2::is_behind, Vec2::is_left_of, Vec2::is_right_of]
                .map(|test| test(point, origin, forward))
        };
        assert_eq!(sides(1.0, 2.0), [true, false, true, false]);
        assert_eq!(sides(3.0, 0.0), [false, true, false, true]);
        assert_eq!(sides(2.0, 5.0), [true, false, false, false]);
        assert_eq!(sides(2.0, 1.0), [false; 4]);
    }
}

#[test]
fn local_x_is_on_the_right_for_either_hand() {
    let pose = Quat::from_axis_angle(Vec3::new(1.0, 2.0, 3.0), 2.0);
    for (hand, &scale) in
        HANDS.into_iter().flat_map(|h| MAGNITUDES[1..].iter().map(move |s| (h, s)))
    {
        let [origin, forward, up] =
            [Vec3::ONE, pose * hand.forward(), pose * Vec3::Y].map(|v| v * scale);
        let point = origin + pose * (Vec3::X + hand.forward()) * scale;
        assert!(point.is_right_of(origin, forward, up, hand));
        assert!(!point.is_left_of(origin, forward, up, hand));
        assert!(point.is_in_front_of(origin, forward) && !point.is_behind(origin, forward));
        assert!(
            !point.is_right_of(origin, up, up, hand) && !point.is_left_of(origin, up, up, hand)
        );
    }
}
