//! Characters on levels whose right answers are plain.

use swathe::spatial::WalkerError;
use swathe::{Affine3, Kernels, Level, Mask, Output, Step, Vec3, Walker, WalkerSettings};

use super::levels::{Soup, v};

const FALL: Vec3 = Vec3::new(0.0, -0.01, 0.0);
/// How far a character keeps from a wall, with its skin.
const REACH: f32 = 0.31;
/// From a creep to a bullet, in a step.
const SPEEDS: [f32; 5] = [0.004, 0.03, 0.2, 0.7, 6.0];

fn walker(change: impl FnOnce(&mut WalkerSettings)) -> Walker {
    let mut settings = WalkerSettings::default();
    change(&mut settings);
    Walker::new(Kernels::detect(), settings).unwrap()
}

fn person() -> Walker {
    walker(|_| ())
}

/// Returns the steps of going by `way` at about `speed`, under a little gravity.
fn trip(
    walker: &Walker,
    level: &(impl Level + ?Sized),
    mut position: Vec3,
    way: Vec3,
    speed: f32,
) -> Vec<Step> {
    let count = (way.length() / speed).ceil();
    let steps = (0..count as usize).map(|_| {
        let step = walker.walk(level, position, way / count + FALL);
        position = step.position;
        step
    });
    steps.collect()
}

#[track_caller]
fn assert_ends_at(steps: &[Step], expected: Vec3) {
    let end = steps.last().unwrap().position;
    assert!(end.abs_diff_eq(expected, 1e-3), "{} steps end at {end}, not {expected}", steps.len());
    assert!(
        steps.iter().all(|step| step.ground.is_some()),
        "it left the ground in {} steps",
        steps.len()
    );
}

/// Returns two walls that meet on the Y axis, and open towards -Z by `width` for each unit.
fn corner(width: f32) -> Soup {
    [-width, width].into_iter().fold(Soup::default(), |soup, x| {
        soup.sheet(Vec3::Y * -5.0, v(x, 0.0, -1.0) * 12.0, Vec3::Y * 10.0, 3)
    })
}

#[test]
fn a_ball_comes_to_rest_in_a_wide_corner() {
    let (ball, walls) =
        (walker(|it| (it.radius, it.height, it.skin) = (0.4, 0.8, 0.0)), corner(4.0 / 3.0).mesh());
    let end = ball.walk(&walls, v(0.5, -0.4, -2.0), Vec3::Z * 3.0).position;
    assert!(end.abs_diff_eq(v(0.0, -0.4, -0.5), 1e-6), "{end}");
    assert_eq!(ball.walk(&walls, end, Vec3::Z * 3.0).position, end);
}

#[test]
fn no_corner_shakes_or_holds_a_character() {
    for (width, speed) in [0.1, 0.5, 1.0, 4.0]
        .into_iter()
        .flat_map(|width| [0.03, 0.7, 6.0].map(|speed| (width, speed)))
    {
        let level = corner(width).and(Soup::floor()).mesh();
        let rest = Vec3::Z * -REACH * width.hypot(1.0) / width;
        let steps = trip(
            &person(),
            &level,
            rest + v(0.05 * width, 0.0, -0.4),
            Vec3::Z * 12.0_f32.min(speed * 60.0),
            speed,
        );
        assert_ends_at(&steps, rest);
        let [.., before, last] = steps[..] else { panic!() };
        assert!(before.position == last.position && last.wall.is_some());
        assert_ends_at(&trip(&person(), &level, last.position, -Vec3::Z, speed), rest - Vec3::Z);
    }
}

#[test]
fn a_corner_that_is_nearly_flat_does_not_shake() {
    let far = Affine3::from_translation(v(150.0, 0.0, 90.0));
    for (width, speed) in [(20.0, 0.05), (50.0, 0.25), (200.0, 0.25)] {
        let level = corner(width).and(Soup::floor()).moved(far).mesh();
        let steps = trip(
            &person(),
            &level,
            far.transform_point3(v(0.01, 0.0, -0.4)),
            Vec3::Z * speed * 30.0,
            speed,
        );
        assert!(steps[20..].iter().all(|step| step.position == steps[20].position), "{width}");
    }
}

#[test]
fn a_wall_takes_only_the_motion_into_it() {
    let level = Soup::floor().sheet(v(0.0, 0.0, -4.0), Vec3::Z * 8.0, Vec3::Y * 3.0, 16).mesh();
    for (speed, along) in [(0.03, 2.0), (0.7, 2.0), (6.0, 2.0), (0.2, 0.02)] {
        assert_ends_at(
            &trip(&person(), &level, v(-REACH, 0.0, -0.01), v(3.0, 0.0, along), speed),
            v(-REACH, 0.0, along - 0.01),
        );
    }
}

#[test]
fn steps_are_climbed_up_to_the_limit() {
    for (limit, speed) in
        [0.15, 0.3, 0.6].into_iter().flat_map(|limit| SPEEDS.map(|speed| (limit, speed)))
    {
        let walker = walker(|it| it.step_height = limit);
        let end = |height| {
            let level = Soup::floor().block(v(0.0, 0.0, -5.0), v(5.0, height, 5.0)).mesh();
            trip(&walker, &level, Vec3::X * -0.4, v(0.8, 0.0, 0.2), speed)
        };
        assert_ends_at(&end(limit * 0.5), v(0.4, limit * 0.5, 0.2));
        assert_ends_at(&end(limit), v(0.4, limit, 0.2));
        let over = limit + 0.01;
        assert_ends_at(
            &end(over),
            v(-(REACH * REACH - (REACH - over).max(0.0).powi(2)).sqrt(), 0.0, 0.2),
        );
    }
}

#[test]
fn stairs_are_walked_both_ways_at_full_speed() {
    for (rise, tread, limit) in [(0.18, 0.28, 0.3), (0.2, 0.22, 0.2), (0.3, 0.3, 0.3)] {
        let stair = |soup: Soup, it: u8| {
            soup.block(v(f32::from(it) * tread, 0.0, -2.0), v(9.0, f32::from(it + 1) * rise, 2.0))
        };
        let (level, walker) =
            ((0..5).fold(Soup::floor(), stair).mesh(), walker(|it| it.step_height = limit));
        let (foot, head) = (Vec3::X * -0.5, v(1.5, 5.0 * rise, 0.0));
        for speed in SPEEDS {
            assert_ends_at(&trip(&walker, &level, foot, Vec3::X * 2.0, speed), head);
            assert_ends_at(&trip(&walker, &level, head, Vec3::X * -2.0, speed), foot);
        }
    }
}

#[test]
fn a_sill_is_crossed_under_a_low_lintel_and_a_thin_kerb_is_crossed_too() {
    let door = |top| {
        Soup::floor()
            .block(v(0.0, 0.0, -2.0), v(0.2, 0.15, 2.0))
            .block(v(0.0, top, -2.0), v(0.2, 3.0, 2.0))
    };
    let kerb = Soup::floor().sheet(Vec3::Z * -2.0, Vec3::Z * 4.0, Vec3::Y * 0.25, 1);
    for speed in SPEEDS {
        let cross =
            |soup: &Soup| trip(&person(), &soup.mesh(), Vec3::X * -0.5, Vec3::X * 1.2, speed);
        // At speed its head may brush the lintel.
        assert!(cross(&door(2.0)).last().unwrap().position.abs_diff_eq(Vec3::X * 0.7, 0.01));
        assert_ends_at(&cross(&kerb), Vec3::X * 0.7);
        assert!(cross(&door(1.9)).last().unwrap().position.x < 0.0);
    }
}

#[test]
fn slopes_are_walked_up_to_the_limit() {
    for (degrees, speed) in
        [20.0, 45.0, 46.0, 70.0_f32].into_iter().flat_map(|it| SPEEDS.map(|speed| (it, speed)))
    {
        let (sin, cos) = degrees.to_radians().sin_cos();
        let level =
            Soup::floor().sheet(Vec3::Z * -4.0, Vec3::Z * 8.0, v(cos, sin, 0.0) * 8.0, 8).mesh();
        let (foot, way) = (Vec3::X * -0.4, v(1.4, 0.0, 0.5));
        let on_slope = v(1.0, sin / cos + REACH * (1.0 / cos - 1.0), 0.5);
        let up = trip(&person(), &level, foot, way, speed);
        if degrees <= 45.0 {
            assert_ends_at(&up, on_slope);
            assert_ends_at(&trip(&person(), &level, on_slope, -way, speed), foot);
            assert_eq!(person().walk(&level, on_slope, Vec3::Y * -9.0).position, on_slope);
        } else {
            assert_ends_at(&up, v(-REACH * (1.0 - cos) / sin, 0.0, 0.5));
            let slid = person().walk(&level, on_slope, Vec3::Y * -0.2);
            assert!(
                slid.ground.is_none()
                    && slid.position.abs_diff_eq(on_slope - v(cos, sin, 0.0) * 0.2 * sin, 1e-3)
            );
        }
    }
}

#[test]
fn a_character_leaves_the_ground_at_a_cliff_or_in_a_jump() {
    let level = Soup::floor()
        .block(v(-5.0, 0.0, -5.0), v(0.0, 1.0, 5.0))
        .block(v(-5.0, 3.0, -5.0), v(-2.0, 4.0, 5.0))
        .mesh();
    let off = *trip(&person(), &level, Vec3::Y, Vec3::X * 0.5, 0.05).last().unwrap();
    assert!(off.ground.is_none() && off.position.y > 0.6);
    let hop = person().walk(&level, v(-1.0, 1.0, 0.0), v(0.1, 0.01, 0.0));
    assert!(hop.ground.is_none() && hop.position.abs_diff_eq(v(-0.9, 1.01, 0.0), 1e-6));
    let bump = person().walk(&level, v(-3.0, 1.0, 0.0), v(0.1, 0.5, 0.0));
    assert!(
        bump.ceiling.unwrap().normal == -Vec3::Y
            && bump.position.abs_diff_eq(v(-2.9, 1.19, 0.0), 1e-5)
    );
}

/// Returns the steps of a run along X from a jump, with the guide's gravity.
fn leap(level: &impl Level, mut position: Vec3, mut velocity: Vec3) -> Vec<Step> {
    let steps = (0..70).map(|_| {
        velocity.y -= 9.81 / 60.0;
        let step = person().walk(level, position, velocity / 60.0);
        assert!(velocity.y <= 0.0 || step.ground.is_none(), "it landed while rising: {step:?}");
        (position, velocity.y) = (step.position, step.ground.map_or(velocity.y, |_| 0.0));
        step
    });
    steps.collect()
}

#[test]
fn no_step_is_climbed_in_the_air() {
    let with_crate = |top| Soup::floor().block(v(1.0, 0.0, -2.0), v(9.0, top, 2.0)).mesh();
    let step = person().walk(&with_crate(1.2), v(0.6918, 0.923, 0.0), v(2.0, 2.384, 0.0) / 60.0);
    assert!(step.ground.is_none() && (step.position.y - 0.9627).abs() < 1e-3, "{step:?}");

    // The first jump's apex is at 1.23, and the second's at 0.19.
    let jumps =
        [(5.0, 0.25, 0.25), (5.0, 1.2, 1.2), (5.0, 1.35, 0.0), (5.0, 1.5, 0.0), (2.0, 0.4, 0.0)];
    for (rise, top, end) in jumps {
        for (x, speed) in [(0.5, 2.0), (0.69, 2.0), (0.0, 6.0)] {
            let steps = leap(&with_crate(top), Vec3::X * x, v(speed, rise, 0.0));
            let last = steps.last().unwrap();
            assert!(
                last.ground.is_some() && (last.position.y - end).abs() < 1e-3,
                "{top}: {last:?}"
            );
        }
    }
}

#[test]
fn there_is_room_wherever_a_character_can_stand() {
    let far = Affine3::from_translation(v(150.0, 7.0, 90.0));
    let shelf = Soup::floor().block(v(1.0, 1.5, -4.0), v(4.0, 1.6, 4.0));
    let level = shelf.block(v(-3.0, 0.0, -4.0), v(-2.0, 3.0, 4.0)).moved(far).mesh();
    for skin in [0.0, 0.01] {
        let [tall, low] =
            [1.8, 1.1].map(|height| walker(|it| (it.height, it.skin) = (height, skin)));
        for (way, fits) in [(0.0, true), (-3.0, true), (2.0, false)] {
            let feet = low.walk(&level, far.translation, v(way, -0.1, 0.3)).position;
            assert_eq!((low.has_room(&level, feet), tall.has_room(&level, feet)), (true, fits));
        }
        assert!(!tall.has_room(&level, far.translation - Vec3::Y * 0.005));
        assert!(!tall.has_room(&level, Vec3::NAN));
    }
}

#[test]
fn a_sunken_character_comes_out_on_top() {
    let slab = |thickness: f32| Soup::default().block(v(-4.0, -thickness, -4.0), v(4.0, 0.0, 4.0));
    let fine = Soup::default().sheet(v(-2.0, 0.0, -2.0), Vec3::Z * 4.0, Vec3::X * 4.0, 20);
    for level in [Soup::floor(), fine, slab(0.2), slab(3.0)].map(|soup| soup.mesh()) {
        for depth in [0.1, 0.5, 1.0, 1.45] {
            let step = person().walk(&level, v(0.53, -depth, 0.27), FALL);
            assert_ends_at(&[step], v(0.53, 0.0, 0.27));
        }
    }
}

#[test]
fn a_press_that_stops_when_it_squeezes_never_passes_through() {
    let room = Soup::floor().block(v(-2.0, 0.0, -4.0), v(-1.0, 3.0, 4.0)).mesh();
    let slab = Soup::default().block(v(-3.0, 2.0, -3.0), v(3.0, 2.2, 3.0)).mesh();
    let door = Soup::default().block(v(0.5, 0.0, -3.0), v(0.6, 3.0, 3.0)).mesh();
    for (press, way, rest) in [(&slab, -Vec3::Y, Vec3::ZERO), (&door, -Vec3::X, Vec3::X * -0.69)] {
        for speed in [0.02, 0.25] {
            let (mut feet, mut offset, mut is_squeezed) = (Vec3::ZERO, Vec3::ZERO, false);
            for _ in 0..100 {
                let moved = press.placed(Affine3::from_translation(offset + way * speed));
                let step = person().walk(&[room.view(), moved], feet, FALL);
                is_squeezed = step.is_squeezed;
                if !is_squeezed {
                    (feet, offset) = (step.position, offset + way * speed);
                }
            }
            assert!(is_squeezed && feet.abs_diff_eq(rest, speed + 1e-3), "{feet} at {speed}");
        }
    }
}

#[test]
fn a_character_can_stand_in_a_steep_gully() {
    let sides = [-1.0, 1.0].into_iter().fold(Soup::default(), |soup, x| {
        soup.sheet(Vec3::Z * -4.0, Vec3::Z * 8.0, v(x, 3.0, 0.0), 1)
    });
    let step = person().walk(&sides.mesh(), v(0.1, 2.0, 0.0), Vec3::Y * -9.0);
    assert!(step.ground.unwrap().normal == Vec3::Y && step.position.x.abs() < 1e-4);
}

/// Creeping into these, the play of a cast is worth more than a whole step.
#[test]
fn a_character_rests_in_a_narrow_wedge() {
    for (taper, far) in [(0.002, 0.0), (0.01, 0.0), (0.025, 0.0), (0.01, 1000.0)] {
        // Each wedge closes along `way`, and just fits a character at `rest`.
        let rest = Vec3::splat(far) * v(1.0, 0.0, 1.0);
        let side = |touch: Vec3, outward: Vec3, way: Vec3| {
            let normal = (outward + way * taper).normalize();
            let (along, across) = (way.cross(outward).cross(normal), way.cross(outward));
            let corner = touch + normal * REACH - (along + across) * 4.0;
            Soup::default().sheet(corner, along * 8.0, across * 8.0, 1)
        };
        let (foot, head) = (Vec3::Y * REACH, Vec3::Y * 1.5);
        let walls = |way| side(foot, Vec3::X, way).and(side(foot, -Vec3::X, way));
        let wedges = [
            (walls(-Vec3::Y), -Vec3::Y),
            (walls(Vec3::Z).and(Soup::floor()), Vec3::Z),
            (side(head, Vec3::Y, Vec3::Z).and(Soup::floor()), Vec3::Z),
        ];
        for (soup, way) in wedges {
            let level = soup.moved(Affine3::from_translation(rest)).mesh();
            let steps = trip(&person(), &level, rest - way * 0.1, way * 0.3, 0.002);
            let (end, play) = (steps[100].position, 2e-4 + far * 1e-6);
            assert!(end.distance(rest) < 0.3 * play / taper + 1e-3, "{taper} {way}: {end}");
            for step in &steps[100..] {
                assert!(step.position.distance(end) < 1e-4, "{taper} {way}: {end} to {step:?}");
                assert!(step.ground.is_some() && !step.is_squeezed, "{taper} {way}: {step:?}");
            }
        }
    }
}

#[test]
fn moving_meshes_lift_push_and_squeeze() {
    let (floor, slab) =
        (Soup::floor().mesh(), Soup::default().block(v(-1.0, -0.1, -1.0), v(1.0, 0.0, 1.0)).mesh());
    let with_slab = |at| [floor.view(), slab.placed(Affine3::from_translation(at))];
    let lifted = person().walk(&with_slab(Vec3::Y * 0.2), Vec3::Y * 0.15, FALL);
    assert!(lifted.position.abs_diff_eq(Vec3::Y * 0.2, 1e-6) && lifted.ground.unwrap().mesh == 1);
    let pushed = person().walk(&with_slab(v(1.2, 1.0, 0.0)), Vec3::ZERO, FALL);
    assert!(pushed.position.abs_diff_eq(Vec3::X * -0.11, 1e-6) && pushed.ground.unwrap().mesh == 0);

    let steps = trip(&person(), &with_slab(Vec3::Y * 1.8), Vec3::ZERO, Vec3::X * 2.0, 0.1);
    assert!(steps[0].is_squeezed && !steps[19].is_squeezed && steps[19].position.x > 1.99);
    assert!(steps.iter().all(|step| step.position.y.abs() < 1e-3));
}

#[test]
fn nothing_tunnels_at_any_speed() {
    let room = Soup::default().block(v(-4.0, 0.0, -4.0), Vec3::splat(4.0)).mesh();
    for speed in [1e1, 1e3, 1e9, 1e30] {
        for (start, way) in [
            (0.0, v(1.0, 0.0, 0.3)),
            (1.0, v(-0.2, -1.0, 0.4)),
            (0.0, v(0.5, 1.0, -1.0)),
            (2.0, -Vec3::Y),
        ] {
            let end = person().walk(&room, Vec3::Y * start, way * speed).position;
            assert!(
                end.x.abs().max(end.z.abs()) < 3.691 && (-1e-4..2.191).contains(&end.y),
                "{end}"
            );
        }
    }
    assert_eq!(person().walk(&room, Vec3::Y * 9.0, Vec3::X * 1e6).position.x, 1e6);
}

#[test]
fn any_way_can_be_up() {
    let turn = Affine3::from_axis_angle(v(1.0, 2.0, 3.0).normalize(), 2.0);
    let level = Soup::floor().block(v(0.0, 0.0, -5.0), v(5.0, 0.25, 5.0)).moved(turn).mesh();
    let walker = walker(|it| it.up = turn.transform_vector3(Vec3::Y * 3.0));
    for way in [1.0, -1.0] {
        let ends = [Vec3::X * -1.0, v(1.0, 0.25, 0.0)].map(|end| turn.transform_point3(end));
        let mut position = ends[usize::from(way < 0.0)];
        for _ in 0..20 {
            let step = walker.walk(&level, position, turn.transform_vector3(Vec3::X * 0.1 * way));
            position = step.ground.map(|_| step.position).unwrap();
        }
        assert!(position.abs_diff_eq(ends[usize::from(way > 0.0)], 1e-3));
    }
}

#[test]
fn a_crowd_is_its_characters() {
    let level = Soup::floor().and(corner(1.0)).mesh();
    let walker = Walker::new(super::threaded(), WalkerSettings::default()).unwrap();
    let mut starts: Vec<_> =
        (0..100_u8).map(|it| v(f32::from(it) * 0.1 - 5.0, 0.0, -4.0)).collect();
    starts[7] = Vec3::INFINITY;
    let (mut positions, mut steps) = (starts.clone(), vec![Step::default(); 100]);
    let awake: Mask = (0..100).map(|index| index % 9 != 0).collect();
    walker.walk_each(&level, &mut positions.view_mut().only(&awake), Vec3::Z, &mut steps);
    for (index, &start) in starts.iter().enumerate() {
        let alone = awake.contains(index).then(|| walker.walk(&level, start, Vec3::Z));
        assert_eq!(
            (steps[index], positions[index]),
            (alone.unwrap_or_default(), alone.map_or(start, |it| it.position))
        );
    }
    assert_eq!(
        (positions[7], walker.walk(&level, Vec3::X, Vec3::NAN).position),
        (Vec3::INFINITY, Vec3::X)
    );
    assert_eq!(
        allocation_counter::measure(|| _ = walker.walk(&level, starts[50], Vec3::Z * 9.0))
            .count_total,
        0
    );
}

#[test]
fn senseless_settings_are_named() {
    let usual = WalkerSettings::default();
    let refusals = [
        (WalkerSettings { radius: 0.0, ..usual }, WalkerError::Radius(0.0)),
        (WalkerSettings { height: 0.5, ..usual }, WalkerError::Height(0.5)),
        (WalkerSettings { skin: -1.0, ..usual }, WalkerError::Length { name: "skin", value: -1.0 }),
        (WalkerSettings { max_slope: 45.0, ..usual }, WalkerError::MaxSlope(45.0)),
        (WalkerSettings { up: Vec3::ZERO, ..usual }, WalkerError::Up(Vec3::ZERO)),
    ];
    for (settings, error) in refusals {
        assert_eq!(Walker::new(Kernels::detect(), settings).unwrap_err(), error);
    }
}

#[cfg(feature = "serde")]
#[test]
fn settings_that_are_not_finite_survive_json() {
    let settings = WalkerSettings { snap_distance: f32::INFINITY, ..WalkerSettings::default() };
    let text = serde_json::to_string(&settings).unwrap();
    assert_eq!(serde_json::from_str::<WalkerSettings>(&text).unwrap(), settings);
}
