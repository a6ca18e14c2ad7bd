//! Splitting the root joint's keyed transform into `travel * in_place`.
//!
//! The travel is rigid, and is nothing at time 0. Poses get the second factor, and `Clip::travel` gives
//! differences of the first.

use super::flips::Flips;
use super::{Root, RootMotion};
use crate::animation::clip::track::Part;
use crate::{Clip, Mat3, Quat, Transform, Vec3, math};

/// A turn, and then a move.
#[derive(Clone, Copy)]
pub(in crate::animation) struct Rigid(pub(in crate::animation) Quat, pub(in crate::animation) Vec3);

impl Rigid {
    pub(in crate::animation) const IDENTITY: Self = Self(Quat::IDENTITY, Vec3::ZERO);

    pub(in crate::animation) fn after(self, first: Self) -> Self {
        Self((self.0 * first.0).normalize(), self.0 * first.1 + self.1)
    }

    pub(super) fn inverse(self) -> Self {
        Self(self.0.conjugate(), -(self.0.conjugate() * self.1))
    }

    pub(in crate::animation) fn repeated(self, times: i64) -> Self {
        let step = if times < 0 { self.inverse() } else { self };
        let count = times.unsigned_abs();
        (0..u64::BITS - count.leading_zeros()).rev().fold(Self::IDENTITY, |half, bit| {
            if count >> bit & 1 == 1 { half.after(half).after(step) } else { half.after(half) }
        })
    }
}

impl From<Rigid> for Transform {
    #[inline]
    fn from(Rigid(rotation, translation): Rigid) -> Self {
        Self { translation, rotation, scale: Vec3::ONE }
    }
}

/// A clip's root motion, with what follows from it and the keys. Vectors are in the parent's space.
#[derive(Clone, PartialEq)]
pub(in crate::animation::clip) struct Split {
    pub(super) root: Root,
    /// The ground's normal, or zero if heights are travel too.
    pub(super) up: Vec3,
    /// The move that gains a height of 1 and is upright in model space. It is `up` under an even scale.
    rise: Vec3,
    /// How far the joint has gone over the ground by the clip's end.
    pub(super) way: Vec3,
    duration: f32,
    has_translations: bool,
    has_rotations: bool,
    flips: Flips,
}

impl Split {
    pub(super) fn new(clip: &Clip, root: Root) -> Self {
        let (Root { joint, motion, start, parent }, duration) = (root, clip.duration);
        let (parent, model_up) = (parent.matrix3, motion.up().unwrap_or(Vec3::ZERO));
        // Like a normal, it must stay square to the ground.
        let up = (parent.transpose() * model_up).normalize();
        let upright = parent.inverse() * model_up.normalize();
        let rise = Some(upright / upright.dot(up))
            .filter(|rise| rise.is_finite() && !scales_evenly(parent, &Vec3::AXES))
            .unwrap_or(up);
        let moved = clip.keyed(joint, duration, start).translation - start.translation;

        let mut flips = Flips::default();
        if let RootMotion::GroundAndTurn { .. } = motion {
            let turn = |time| clip.keyed(joint, time, start).rotation * start.rotation.conjugate();
            flips = Flips::new(&clip.fine_times(joint, Part::Rotation), turn, up);
        }
        Self {
            root,
            up,
            rise,
            way: moved - rise * up.dot(moved),
            duration,
            has_translations: clip.channel(joint, Part::Translation).is_some(),
            has_rotations: clip.channel(joint, Part::Rotation).is_some(),
            flips,
        }
    }

    #[inline]
    pub(in crate::animation::clip) fn joint(&self) -> usize {
        self.root.joint
    }

    #[inline]
    pub(in crate::animation::clip) fn turns(&self) -> bool {
        self.root.motion.turns()
    }

    /// Returns the travel so far in the parent's space, and the place that is left to the joint.
    ///
    /// A part with no channel does not travel, whatever rest pose `keyed` has it from.
    pub(super) fn split(&self, keyed: Transform, time: f32) -> (Rigid, Vec3) {
        let (Root { motion, start, .. }, time) = (self.root, math::min(time, self.duration));
        let rotation = if self.has_rotations { keyed.rotation } else { start.rotation };
        let turn = rotation * start.rotation.conjugate();
        let turn = match motion {
            RootMotion::Whole => turn,
            RootMotion::Ground { .. } | RootMotion::SteadyGround { .. } => Quat::IDENTITY,
            RootMotion::GroundAndTurn { .. } => self.flips.heading(time, turn, self.up),
        };
        let place = self.place(keyed.translation, time);
        (Rigid(turn, keyed.translation - turn * place), place)
    }

    /// Returns the place that is left to the joint.
    #[inline(always)]
    pub(in crate::animation::clip) fn place(&self, keyed: Vec3, time: f32) -> Vec3 {
        let (start, time) = (self.root.start.translation, math::min(time, self.duration));
        match self.root.motion {
            _ if !self.has_translations => keyed,
            RootMotion::SteadyGround { .. } => {
                keyed - self.way * math::inverse_lerp(0.0, self.duration, time)
            }
            _ => start + self.rise * self.up.dot(keyed - start),
        }
    }

    /// Returns the travel so far in model space.
    pub(super) fn travel(&self, keyed: Transform, time: f32) -> Rigid {
        let (Rigid(turn, _), place) = self.split(keyed, time);
        let parent = self.root.parent;
        let (axis, half_sine) = turn.to_vec4().truncate().normalize_and_length();
        // A mirror reverses a turn.
        let half_sine = if parent.determinant() < 0.0 { -half_sine } else { half_sine };
        let turn = Quat::from_vec4(
            (parent.transform_vector3(axis).normalize() * half_sine).extend(turn.w),
        );
        let [now, left] = [keyed.translation, place].map(|point| parent.transform_point3(point));
        Rigid(turn, now - turn * left)
    }

    #[inline(never)]
    pub(in crate::animation::clip) fn in_place(&self, keyed: Transform, time: f32) -> Transform {
        let (Rigid(turn, _), translation) = self.split(keyed, time);
        let rotation =
            if self.turns() { turn.conjugate() * keyed.rotation } else { keyed.rotation };
        Transform { translation, rotation, ..keyed }
    }
}

/// Returns whether `matrix` scales some perpendicular unit `axes` alike, and shears none of them.
pub(super) fn scales_evenly(matrix: Mat3, axes: &[Vec3]) -> bool {
    let matrix = matrix * (1.0 / (matrix * axes[0]).length());
    axes.iter().all(|&axis| (matrix.transpose() * (matrix * axis)).abs_diff_eq(axis, 2e-4))
}
