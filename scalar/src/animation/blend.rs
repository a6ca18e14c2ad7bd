//! Making one local transform of several.

use crate::{Quat, Transform, Vec3, math};

/// Rotations whose dot product is within this of 1 are less than 23 degrees apart.
pub const SHORT_ARC: f32 = 0.02;

/// [`Quat::slerp`] for `t` in `0..=1`, as accurate, but quicker for keys that are close, as most are.
///
/// With `v = 1 - cos(arc)`, the weight `sin(t * arc) / sin(arc)` is a series in `v`, and on a short
/// arc its first three terms are enough.
#[inline]
#[must_use]
pub fn between_keys(from: Quat, to: Quat, t: f32) -> Quat {
    let cosine = from.dot(to);
    let versine = 1.0 - cosine.abs();
    if versine > SHORT_ARC {
        return from.slerp_clamped(to, t);
    }
    let weight = |t: f32| {
        let (first, second) = (t * (1.0 - t * t) * (1.0 / 3.0), (4.0 - t * t) * 0.1);
        t + first * versine * (1.0 + second * versine)
    };
    from * weight(1.0 - t) + to * if cosine < 0.0 { -weight(t) } else { weight(t) }
}

/// A weighted sum of transforms, on its way to being their average.
#[derive(Clone, Copy, Debug)]
pub struct Mix {
    sum: Transform,
    weight: f32,
}

impl Mix {
    /// The sum of nothing.
    pub const EMPTY: Self = {
        let rotation = Quat::from_xyzw(0.0, 0.0, 0.0, 0.0);
        Self {
            sum: Transform { translation: Vec3::ZERO, rotation, scale: Vec3::ZERO },
            weight: 0.0,
        }
    };

    /// Adds a transform, with the sign of its rotation that is nearer to the sum.
    #[inline]
    #[must_use]
    pub fn with(self, part: Transform, weight: f32) -> Self {
        let signed = if self.sum.rotation.dot(part.rotation) < 0.0 { -weight } else { weight };
        let sum = Transform {
            translation: self.sum.translation + part.translation * weight,
            rotation: self.sum.rotation + part.rotation * signed,
            scale: self.sum.scale + part.scale * weight,
        };
        Self { sum, weight: self.weight + weight }
    }

    /// Returns the average. `rest` gets whatever the weights fall short of 1 by.
    #[inline]
    #[must_use]
    pub fn average(self, rest: Transform) -> Transform {
        let sum = if self.weight < 1.0 { self.with(rest, 1.0 - self.weight).sum } else { self.sum };
        let share = 1.0 / math::max(self.weight, 1.0);
        Transform {
            translation: sum.translation * share,
            rotation: sum.rotation.normalize(),
            scale: sum.scale * share,
        }
    }
}

/// Applies `weight` times a difference: its move, its turn about the joint's own axes, and its scaling.
#[inline]
#[must_use]
pub fn add_difference(base: Transform, difference: Transform, weight: f32) -> Transform {
    Transform {
        translation: base.translation + difference.translation * weight,
        rotation: base.rotation * Quat::IDENTITY.slerp(difference.rotation, weight),
        scale: base.scale * Vec3::ONE.lerp(difference.scale, weight),
    }
}
