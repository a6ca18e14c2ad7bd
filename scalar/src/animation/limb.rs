//! Aiming one bone, and bending two to reach a point.

use crate::{Quat, Vec3, math};

/// Below this squared sine, a direction is too near an axis to say which way round it lies.
pub const STRAIGHT_SINE_SQUARED: f32 = 1e-6;

impl Quat {
    /// Returns the rotation that points `forward` along `direction`, and then rolls about that to
    /// bring `up` as near to `pole` as it can.
    ///
    /// No vector need be of unit length. If `up` or `pole` is zero, or within 0.06 degrees of its
    /// partner's line, there is no roll: the result is [`from_rotation_arc`](Self::from_rotation_arc).
    ///
    /// ```
    /// # use swathe_scalar::{Quat, Vec3};
    /// // A head whose model looks along +Y, with +Z at its crown.
    /// let head = Quat::aim(Vec3::Y, Vec3::Z, Vec3::X, Vec3::Y);
    /// assert!((head * Vec3::Y).abs_diff_eq(Vec3::X, 1e-6) && (head * Vec3::Z).abs_diff_eq(Vec3::Y, 1e-6));
    /// ```
    #[doc(alias = "align", alias = "AimConstraint", alias = "IKAim")]
    #[inline]
    #[must_use]
    pub fn aim(forward: Vec3, up: Vec3, direction: Vec3, pole: Vec3) -> Self {
        swing_and_roll(forward, up.normalize(), direction.normalize(), pole.normalize())
    }
}

/// [`Quat::aim`] for a `direction` of unit length, and an `up` and a `pole` of no more.
#[inline]
fn swing_and_roll(forward: Vec3, up: Vec3, direction: Vec3, pole: Vec3) -> Quat {
    let swing = Quat::from_rotation_arc(forward, direction);
    let (from, to) = (direction.cross(swing * up), direction.cross(pole));
    if math::min(from.length_squared(), to.length_squared()) >= STRAIGHT_SINE_SQUARED {
        let roll = math::atan2(from.cross(to).dot(direction), from.dot(to));
        Quat::from_axis_angle(direction, roll) * swing
    } else {
        swing
    }
}

/// How two bones, such as an arm or a leg, bend to reach a point.
///
/// ```
/// # use swathe_scalar::{Reach, Vec3};
/// let arm = [0.0, 3.0, 7.0].map(|x| Vec3::X * x);
/// let reach = Reach::new(arm, Vec3::X * 5.0, Vec3::Y);
/// assert!(reach.arrives && reach.middle.abs_diff_eq(Vec3::new(1.8, 2.4, 0.0), 1e-6));
/// ```
#[doc(alias = "two-bone IK", alias = "TwoBoneIKConstraint", alias = "inverse kinematics")]
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reach {
    /// The turn of the upper bone, in the space of the points: its new rotation is `upper_turn * old`.
    pub upper_turn: Quat,
    /// The same for the lower bone. It includes what the upper bone passes on.
    pub lower_turn: Quat,
    /// Where the elbow or the knee comes to.
    pub middle: Vec3,
    /// Where the end comes to: the target, or as near to it as the bones allow.
    pub end: Vec3,
    /// Whether the target is neither too far nor too near.
    pub arrives: bool,
}

impl Reach {
    /// Bends the limb through the points `[root, middle, end]` so that its end comes to `target`.
    ///
    /// The bones keep their lengths, and the middle bends out in the direction `pole`. The upper bone
    /// rolls so that a bent limb goes on bending about the same hinge. If `pole` is zero, is not finite, or points at
    /// the target, the limb keeps the side that it has.
    #[inline]
    #[must_use]
    pub fn new([root, middle, end]: [Vec3; 3], target: Vec3, pole: Vec3) -> Self {
        let (upper, upper_length) = (middle - root).normalize_and_length();
        let (lower, lower_length) = (end - middle).normalize_and_length();
        let (way, distance) = (target - root).normalize_and_length();
        let way = if distance == 0.0 { (end - root).normalize_or(Vec3::X) } else { way };
        let (difference, sum) = (upper_length - lower_length, upper_length + lower_length);
        let span = math::min(sum, math::max(difference.abs(), distance));

        // The law of cosines, in an order that cannot overflow.
        let along = if span == 0.0 { 0.0 } else { (difference / span * sum + span) * 0.5 };
        let along = math::clamp(along, -upper_length, upper_length);
        let across = math::sqrt(upper_length - along) * math::sqrt(upper_length + along);

        let mut hinge = pole.normalize_or_zero().cross(way);
        if hinge.length_squared() < STRAIGHT_SINE_SQUARED {
            hinge = upper.cross(way);
        }
        if hinge.length_squared() < STRAIGHT_SINE_SQUARED {
            hinge = way.any_orthogonal_vector();
        }
        let hinge = hinge.normalize();
        let (to_middle, to_end) = (way * along + way.cross(hinge) * across, way * span);

        let upper_turn = swing_and_roll(upper, upper.cross(lower), to_middle.normalize(), hinge);
        let lower_turn =
            Quat::from_rotation_arc(upper_turn * lower, to_end - to_middle) * upper_turn;
        let arrives = span == distance && sum < f32::INFINITY;
        Self { upper_turn, lower_turn, middle: root + to_middle, end: root + to_end, arrives }
    }
}
