//! What one character is to do with one chain.

use crate::{Quat, Vec3, Vec4, math};

/// Where one chain of an [`IkRig`](crate::IkRig) is to reach or to aim, for one character.
///
/// It is in world space if the crowd is [`placed`](crate::Crowd::placed), and otherwise in model space.
/// Directions may have any length. A target whose point is not finite has no effect. Under a placement
/// that is mirrored or unevenly scaled, only positions are exact, and orientations are not.
#[doc(alias = "SetIKPosition", alias = "effector", alias = "goal")]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct IkTarget {
    point: Vec3,
    weight: f32,
    /// Each of these three is zero until it is asked for.
    normal: Vec3,
    pole: Vec3,
    rotation: Vec4,
    is_ground: bool,
}

impl IkTarget {
    /// Leaves the chain as it is animated, whatever weight it is given.
    pub const NONE: Self = Self { weight: 0.0, ..Self::at(Vec3::new(f32::INFINITY, 0.0, 0.0)) };

    /// Brings a limb's last joint to `point`, or aims at it.
    #[inline]
    #[must_use]
    pub const fn at(point: Vec3) -> Self {
        let (normal, pole, rotation) = (Vec3::ZERO, Vec3::ZERO, Vec4::ZERO);
        Self { point, weight: 1.0, normal, pole, rotation, is_ground: false }
    }

    /// Puts a foot on the ground, which is the plane through `point` with this `normal`, as a ray finds it.
    ///
    /// The foot moves only up or down, until it is as high above that plane as the animation has it above
    /// the model's origin, which must be at the soles. The height above the plane is measured along `normal`.
    /// The foot [tilts](Self::tilted) with the plane. So you need not know where the foot is, and one that
    /// is lifted stays lifted. If you have no normal, write `ground(point, Vec3::Y)`, with your world's up.
    ///
    /// A normal of zero has no effect, nor has ground that is steeper than 80 degrees. Ground that is deeper
    /// than the [pelvis](crate::IkRig::with_pelvis) may drop fades out, between a quarter and a half of the
    /// leg's length further down. So a character high in the air keeps its animation.
    #[doc(alias = "foot placement", alias = "plant")]
    #[inline]
    #[must_use]
    pub const fn ground(point: Vec3, normal: Vec3) -> Self {
        Self { normal, is_ground: true, ..Self::at(point) }
    }

    /// Fades the target in, from no effect at 0 or NaN to all of it at 1 or more.
    ///
    /// At 0.1, a hand or the pelvis moves a tenth as far as it does at 1, however far off the target is.
    #[doc(alias = "SetIKPositionWeight")]
    #[inline]
    #[must_use]
    pub fn weighted(self, weight: f32) -> Self {
        Self { weight: math::min(math::max(weight, 0.0), 1.0), ..self }
    }

    /// Tilts a limb's last joint by the turn that takes the character's up to `normal`.
    #[inline]
    #[must_use]
    pub const fn tilted(self, normal: Vec3) -> Self {
        Self { normal, ..self }
    }

    /// Gives a limb's last joint this rotation, as for a hand on a grip.
    #[doc(alias = "SetIKRotation")]
    #[inline]
    #[must_use]
    pub fn rotated(self, rotation: Quat) -> Self {
        Self { rotation: rotation.to_vec4(), ..self }
    }

    /// Points a limb's knee or elbow in the direction `pole`. Otherwise it points as it is animated.
    #[doc(alias = "SetIKHintPosition", alias = "pole vector")]
    #[inline]
    #[must_use]
    pub const fn bent_towards(self, pole: Vec3) -> Self {
        Self { pole, ..self }
    }

    #[inline(always)]
    pub(super) fn to_quads(self) -> [Vec4; 4] {
        let Self { point, weight, normal, pole, rotation, is_ground } = self;
        [point.extend(weight), normal.extend(is_ground.into()), pole.extend(0.0), rotation]
    }
}

impl Default for IkTarget {
    fn default() -> Self {
        Self::NONE
    }
}
