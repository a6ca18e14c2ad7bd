//! Characters that wander at random, and what must hold after each of their steps.

use swathe::{Capsule, Kernels, Step, TriMesh, Vec3, Walker, WalkerSettings};
use swathe_catalogue::Random;

use super::levels::{Soup, v, within};
use super::scaled;
use crate::support::all_kernels;

/// No player would see a move this small.
const UNSEEN: f32 = 2e-3;

/// Walks, runs, jumps and is thrown from `start` for some spells, each in one direction. It gives
/// `watch` each start, motion and step, and whatever is wrong with them.
pub fn wander(
    (walker, level): (&Walker, &TriMesh),
    random: &mut Random,
    mut position: Vec3,
    spells: usize,
    mut watch: impl FnMut(Vec3, Vec3, &Step, Option<&str>),
) {
    let (mut rise, mut was_grounded) = (0.0, false);
    for _ in 0..spells {
        let speed = random.pick(&[0.0, 0.005, 0.03, 0.03, 0.1, 0.1, 0.25, 3.0]);
        let heading = (random.direction() * v(1.0, 0.0, 1.0)).normalize();
        if was_grounded && random.pick(&[true, false, false, false]) {
            rise = random.between(0.02, 0.12);
        }
        let mut trail = Vec::new();
        for _ in 0..if speed > 1.0 { 2 } else { 24 } {
            rise = (rise - 0.004_f32).max(-0.25);
            let motion = heading * speed + Vec3::Y * rise;
            let step = walker.walk(level, position, motion);
            let Capsule { a, b, radius } = walker.capsule(step.position);
            let (moved, before) = (step.position - position, walker.capsule(position));
            let is_back_again =
                |&earlier: &Vec3| earlier.distance(step.position) < moved.length() * 0.05;
            let faults = [
                (
                    step.is_squeezed || level.overlaps(Capsule::new(a, b, radius - UNSEEN)),
                    "overlaps",
                ),
                (
                    speed < radius
                        && level.any_hit_between(before.a.lerp(before.b, 0.5), a.lerp(b, 0.5)),
                    "tunnels",
                ),
                (moved.x.hypot(moved.z) > motion.length() + radius, "is thrown"),
                (was_grounded && speed == 0.0 && rise < 0.0 && moved.length() > UNSEEN, "drifts"),
                (moved.length() > UNSEEN && trail.iter().any(is_back_again), "shakes"),
                (rise < -0.1 && moved.length() < 1e-5 && step.ground.is_none(), "hangs"),
            ];
            watch(
                position,
                motion,
                &step,
                faults.iter().find(|fault| fault.0).map(|fault| fault.1),
            );
            if rise < 0.0 && was_grounded {
                trail.push(position);
            }
            (position, was_grounded) = (step.position, step.ground.is_some());
            if was_grounded || step.ceiling.is_some() {
                rise = if was_grounded { 0.0 } else { rise.min(0.0) };
            }
        }
    }
}

#[test]
fn wanderers_in_a_junkyard_stay_clear_and_steady_on_every_backend() {
    let mut paths = all_kernels().map(|kernels| {
        let random = &mut Random::new(1, false);
        let (level, mut path) = (Soup::junkyard(random, 60).mesh_on(kernels), Vec::new());
        for skin in [0.01, 0.0].into_iter().cycle().take(scaled(20)) {
            let walker =
                Walker::new(kernels, WalkerSettings { skin, ..WalkerSettings::default() }).unwrap();
            let start = within(random, 7.0) * v(1.0, 0.0, 1.0) + Vec3::Y * 4.5;
            wander((&walker, &level), random, start, 12, |from, motion, step, fault| {
                assert_eq!(fault, None, "from {from:?} by {motion:?}: {step:?}");
                assert!(level.bounds().expanded(Vec3::splat(UNSEEN)).contains(step.position));
                path.push(*step);
            });
        }
        path
    });
    let first = paths.next().unwrap();
    assert!(first.iter().filter(|step| step.wall.is_some()).count() > first.len() / 20);
    assert!(paths.all(|path| path == first));
}

#[test]
fn a_character_keeps_its_footing_among_tumbled_boxes() {
    // The first stands in a wedge of three boxes. The second walks up an edge that grows too steep.
    for (seed, skin, mut position, push) in [
        (1450, 0.01, v(6.697_001, 0.285_141, -1.390_244), Vec3::ZERO),
        (500, 0.0, v(-7.7, 0.151_767, 5.393_735), v(-0.004_56, 0.0, 0.002_05)),
    ] {
        let level = Soup::junkyard(&mut Random::new(seed, false), 120).mesh();
        let settings = WalkerSettings { skin, ..WalkerSettings::default() };
        let walker = Walker::new(Kernels::detect(), settings).unwrap();
        for _ in 0..12 {
            let step = walker.walk(&level, position, push - Vec3::Y * 0.004);
            assert!(step.ground.is_some() && step.position.y > position.y - 1e-4, "{step:?}");
            assert!(step.position.distance(position) < push.length() + 1e-4, "{step:?}");
            position = step.position;
        }
    }
}
