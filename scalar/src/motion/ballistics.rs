//! Jumps and projectiles, without drag.
//!
//! Where `gravity` is a number, it is the downward acceleration, such as 9.8. Angles are above the
//! horizontal. The squares of speeds and times must fit in an `f32`.
//!
//! ```
//! # use swathe_scalar::{Vec3, ballistics};
//! let (gun, target) = (Vec3::ZERO, Vec3::new(18.0, 5.0, 24.0));
//! let gravity = Vec3::new(0.0, -9.8, 0.0);
//! let [direct, lob] = ballistics::launch_velocities(gun, target, 25.0, gravity).unwrap();
//! assert!(direct.y < lob.y);
//! let hit = ballistics::position(gun, lob, gravity, 18.0 / lob.x);
//! assert!(hit.abs_diff_eq(target, 1e-3));
//! ```

use crate::{Vec2, Vec3, math};

/// A target at the very limit of reach must not be lost to rounding.
const REACH_SLACK: f64 = 1e-6;

/// Returns how high a jump at `speed` rises. It is 0 unless both arguments are positive.
#[inline]
#[must_use]
pub fn jump_height(speed: f32, gravity: f32) -> f32 {
    if speed <= 0.0 || gravity <= 0.0 { 0.0 } else { speed / gravity * speed * 0.5 }
}

/// Returns the time that a jump at `speed` takes to its peak: half of its time in the air. It is 0
/// unless both arguments are positive.
#[inline]
#[must_use]
pub fn jump_time(speed: f32, gravity: f32) -> f32 {
    if speed <= 0.0 || gravity <= 0.0 { 0.0 } else { speed / gravity }
}

/// Returns the speed of a jump that rises to `height`. It is 0 unless both arguments are positive.
#[inline]
#[must_use]
pub fn jump_speed(height: f32, gravity: f32) -> f32 {
    if height <= 0.0 || gravity <= 0.0 { 0.0 } else { math::sqrt(2.0 * gravity * height) }
}

/// Returns how fast something thrown upwards at `speed` is moving when it is `height` above its
/// start. Both may be negative, so this is also the speed after a fall from a moving start.
///
/// It is `None` if gravity turns it back below that height. Within `2e-7` of itself.
///
/// ```
/// # use swathe_scalar::ballistics::impact_speed;
/// assert_eq!(impact_speed(-0.8, -3.0, 10.0), Some(5.0));
/// ```
#[inline]
#[must_use]
pub fn impact_speed(height: f32, speed: f32, gravity: f32) -> Option<f32> {
    let at_start = f64::from(speed) * f64::from(speed);
    let square = at_start - 2.0 * f64::from(gravity) * f64::from(height);
    (square >= -REACH_SLACK * at_start).then(|| math::sqrt(math::max(square as f32, 0.0)))
}

/// Returns the time at which something thrown upwards at `speed` falls past `height` above its
/// start. Both may be negative.
///
/// It is `None` if that never happens, or if `gravity` is not positive. A peak that falls short
/// by no more than rounding, as that of [`jump_speed`] may, counts as reaching the height.
#[inline]
#[must_use]
pub fn flight_time(height: f32, speed: f32, gravity: f32) -> Option<f32> {
    let impact = impact_speed(height, speed, gravity)?;
    // Each form adds two numbers of one sign.
    let time =
        if speed >= 0.0 { (speed + impact) / gravity } else { -2.0 * height / (impact - speed) };
    (gravity > 0.0 && time >= 0.0).then_some(time)
}

/// Returns the velocity of a launch at `speed` and `angle`, with `x` forwards and `y` up.
#[inline]
#[must_use]
pub fn launch_velocity(speed: f32, angle: f32) -> Vec2 {
    Vec2::from_angle(angle) * speed
}

/// Returns how far forwards a launch lands on level ground. It is 0 unless the launch is upwards
/// and `gravity` is positive.
#[inline]
#[must_use]
pub fn range(speed: f32, angle: f32, gravity: f32) -> f32 {
    let velocity = launch_velocity(speed, angle);
    velocity.x * 2.0 * jump_time(velocity.y, gravity)
}

/// Returns where a projectile is `time` seconds after it left `origin`.
#[inline]
#[must_use]
pub fn position(origin: Vec3, launch: Vec3, gravity: Vec3, time: f32) -> Vec3 {
    origin + (launch + gravity * (time * 0.5)) * time
}

/// Returns a projectile's velocity `time` seconds after its launch.
#[inline]
#[must_use]
pub fn velocity(launch: Vec3, gravity: Vec3, time: f32) -> Vec3 {
    launch + gravity * time
}

/// Returns the launch velocity that reaches `target` after `time` seconds, or `None` if the time is
/// not positive or the velocity is not finite.
#[inline]
#[must_use]
pub fn velocity_to_hit(origin: Vec3, target: Vec3, gravity: Vec3, time: f32) -> Option<Vec3> {
    let launch = (target - origin) / time - gravity * (time * 0.5);
    (time > 0.0 && launch.is_finite()).then_some(launch)
}

/// Returns the direct and the lobbed angle at which a launch at `speed` hits a target that is
/// `distance` forwards and `height` up.
///
/// At the limit of reach, and without gravity, the two are the same. It is `None` if the target is
/// out of reach, `speed` is not positive, `gravity` is negative, or an argument is NaN.
#[inline]
#[must_use]
pub fn launch_angles(distance: f32, height: f32, speed: f32, gravity: f32) -> Option<[f32; 2]> {
    let [x, y, v, g] = [distance, height, speed, gravity].map(f64::from);
    let bend = g / (v * v);
    let rise = bend * x * x + 2.0 * y;
    let spare = 1.0 - bend * rise;
    // For a target far below, `spare` is the difference of two large terms, and rounds as they do.
    let slack = REACH_SLACK * (bend * x * bend * x).clamp(1.0, f64::MAX);
    (speed > 0.0 && gravity >= 0.0 && spare >= -slack).then(|| {
        let sum = 1.0 + math::sqrt(math::max(spare as f32, 0.0));
        // The textbook's `1 - root` would cancel for a fast, flat shot.
        let direct = math::atan2((rise / f64::from(sum)) as f32, distance);
        [direct, if gravity == 0.0 { direct } else { math::atan2(sum, (bend * x) as f32) }]
    })
}

/// Returns the two velocities of length `speed` that have the [`launch_angles`] for `target`.
/// Gravity may point any way.
#[inline]
#[must_use]
pub fn launch_velocities(
    origin: Vec3,
    target: Vec3,
    speed: f32,
    gravity: Vec3,
) -> Option<[Vec3; 2]> {
    let offset = target - origin;
    let (up, strength) = (-gravity).normalize_and_length();
    let height = offset.dot(up);
    // For a target straight above, one rejection leaves only rounding, which need not be level.
    let level = (offset - up * height).reject_from_normalized(up);
    let (forward, distance) = level.normalize_and_length();
    let angles = launch_angles(distance, height, speed, strength)?;
    Some(angles.map(|angle| {
        let launch = launch_velocity(speed, angle);
        forward * launch.x + up * launch.y
    }))
}
