//! Aiming bones, and bending pairs of them to reach points.

use bytemuck::Zeroable;
use swathe_scalar::Vec3;
use swathe_scalar::shared::STRAIGHT_SINE_SQUARED;

use crate::layout::out_of_line;
use crate::{LaneMask, Lanes, QuatxN, Vec3xN, math};

impl<L: Lanes> QuatxN<L> {
    /// [`Quat::aim`](swathe_scalar::Quat::aim) on each lane.
    #[inline(always)]
    #[must_use]
    pub fn aim(forward: Vec3xN<L>, up: Vec3xN<L>, direction: Vec3xN<L>, pole: Vec3xN<L>) -> Self {
        let direction = direction.normalize();
        let swing = Self::from_rotation_arc(forward, direction);
        rolled(swing, up.normalize(), direction, pole.normalize())
    }
}

/// Follows `swing` with the roll about `direction` that brings `up` nearest to `pole`.
#[inline(always)]
fn rolled<L: Lanes>(
    swing: QuatxN<L>,
    up: Vec3xN<L>,
    direction: Vec3xN<L>,
    pole: Vec3xN<L>,
) -> QuatxN<L> {
    let (from, to) = (direction.cross(swing * up), direction.cross(pole));
    let rolls = from.length_squared().min(to.length_squared()).cmpge(STRAIGHT_SINE_SQUARED);
    let roll = math::atan2(from.cross(to).dot(direction), from.dot(to));
    QuatxN::select(rolls, QuatxN::from_axis_angle(direction, roll) * swing, swing)
}

/// A [`Reach`](swathe_scalar::Reach) in each lane.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ReachxN<L: Lanes> {
    /// The turns of the upper bones.
    pub upper_turn: QuatxN<L>,
    /// The turns of the lower bones.
    pub lower_turn: QuatxN<L>,
    /// Where the elbows or the knees come to.
    pub middle: Vec3xN<L>,
    /// Where the ends come to.
    pub end: Vec3xN<L>,
    /// Which targets are neither too far nor too near.
    pub arrives: L::Mask,
}

impl<L: Lanes> ReachxN<L> {
    /// [`Reach::new`](swathe_scalar::Reach::new) on each lane.
    #[inline(always)]
    #[must_use]
    pub fn new([root, middle, end]: [Vec3xN<L>; 3], target: Vec3xN<L>, pole: Vec3xN<L>) -> Self {
        let (upper, upper_length) = (middle - root).normalize_and_length();
        let (lower, lower_length) = (end - middle).normalize_and_length();
        let (mut way, distance) = (target - root).normalize_and_length();
        if distance.cmpeq(0.0).any() {
            way =
                Vec3xN::select(distance.cmpeq(0.0), (end - root).normalize_or(Vec3::X.into()), way);
        }
        let (difference, sum) = (upper_length - lower_length, upper_length + lower_length);
        let span = sum.min(difference.abs().max(distance));

        let along = span.cmpeq(0.0).select(0.0, (difference / span * sum + span) * 0.5);
        let along = along.clamp(-upper_length, upper_length);
        let across = (upper_length - along).sqrt() * (upper_length + along).sqrt();

        let hinge = or_if_short(pole.normalize_or_zero().cross(way), upper.cross(way));
        let hinge = or_if_short(hinge, way.any_orthogonal_vector()).normalize();
        let (to_middle, to_end) = (way * along + way.cross(hinge) * across, way * span);

        // With these inlined, an unoptimised build would need over 256 KiB of stack.
        let (mut upper_turn, mut lower_turn) = (QuatxN::zeroed(), QuatxN::zeroed());
        let mut direction = to_middle;
        out_of_line::<L>(
            #[inline(always)]
            || {
                direction = direction.normalize();
                upper_turn = QuatxN::from_rotation_arc(upper, direction);
            },
        );
        out_of_line::<L>(
            #[inline(always)]
            || upper_turn = rolled(upper_turn, upper.cross(lower), direction, hinge),
        );
        out_of_line::<L>(
            #[inline(always)]
            || {
                lower_turn =
                    QuatxN::from_rotation_arc(upper_turn * lower, to_end - to_middle) * upper_turn;
            },
        );
        let arrives = span.cmpeq(distance) & sum.cmplt(f32::INFINITY);
        Self { upper_turn, lower_turn, middle: root + to_middle, end: root + to_end, arrives }
    }
}

#[inline(always)]
fn or_if_short<L: Lanes>(hinge: Vec3xN<L>, fallback: Vec3xN<L>) -> Vec3xN<L> {
    Vec3xN::select(hinge.length_squared().cmplt(STRAIGHT_SINE_SQUARED), fallback, hinge)
}
