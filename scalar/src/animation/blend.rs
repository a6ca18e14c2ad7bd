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

/// Rotations whose dot products with their average are at least this lie within 90 degrees of it. Any
/// two are then less than a half turn apart, so there is no doubt about their signs.
pub const CLUSTERED: f32 = 0.71;

/// A sum's part along this short, skew axis adds a little to its length. That settles a draw, as among
/// three rotations evenly spaced round a circle, which rounding would otherwise settle by their order.
pub const TIE_BREAK: Quat = Quat::from_xyzw(0.0013, 0.0029, 0.0047, 0.01);

const NO_ROTATIONS: Quat = Quat::from_xyzw(0.0, 0.0, 0.0, 0.0);

/// A weighted sum of transforms, on its way to being their average.
#[derive(Clone, Copy, Debug)]
pub struct Mix {
    sum: Transform,
    weight: f32,
    count: usize,
}

impl Mix {
    /// The sum of nothing.
    pub const EMPTY: Self = Self {
        sum: Transform { translation: Vec3::ZERO, rotation: NO_ROTATIONS, scale: Vec3::ZERO },
        weight: 0.0,
        count: 0,
    };

    /// Adds a transform with a positive weight, and the sign of its rotation that is nearer to the sum.
    #[inline]
    #[must_use]
    pub fn with(self, part: Transform, weight: f32) -> Self {
        let sum = Transform {
            translation: self.sum.translation + part.translation * weight,
            rotation: self.sum.rotation + towards(self.sum.rotation, part.rotation, weight),
            scale: self.sum.scale + part.scale * weight,
        };
        Self { sum, weight: self.weight + weight, count: self.count + 1 }
    }

    /// Returns the average, whatever the order of the parts. `rest` gets what the weights fall short
    /// of 1 by. `rotations` gives the parts' rotations and weights again, for when there are three or more.
    #[inline]
    #[must_use]
    pub fn average(
        self,
        rest: Transform,
        rotations: impl Iterator<Item = (Quat, f32)> + Clone,
    ) -> Transform {
        let shortfall = (self.weight < 1.0).then_some(1.0 - self.weight);
        let Self { sum, count, .. } = shortfall.map_or(self, |weight| self.with(rest, weight));
        let mut rotation = sum.rotation.normalize();
        if count > 2 {
            let rotations = rotations.chain(shortfall.map(|weight| (rest.rotation, weight)));
            if rotations.clone().any(|(part, _)| rotation.dot(part).abs() < CLUSTERED) {
                rotation = scattered_average(rotations, rotation);
            }
        }
        let share = 1.0 / math::max(self.weight, 1.0);
        Transform { translation: sum.translation * share, rotation, scale: sum.scale * share }
    }
}

/// Averages rotations that lie far apart. The result has the sign that is nearer to `near`.
///
/// `q` and `-q` are one rotation, so each must be given a sign before they are added. Taking the sign
/// that is nearer to the sum so far would let the first few decide. So each rotation in turn has all
/// the others take its side, and the longest of those sums, in which the least has cancelled, wins.
fn scattered_average(rotations: impl Iterator<Item = (Quat, f32)> + Clone, near: Quat) -> Quat {
    let sum_towards = |side| {
        let add = |sum, (rotation, weight)| sum + towards(side, rotation, weight);
        rotations.clone().fold(NO_ROTATIONS, add)
    };
    let (mut best, mut longest) = (near, 0.0);
    for (side, _) in rotations.clone() {
        let sum = sum_towards(side);
        let length = sum.dot(sum) + sum.dot(TIE_BREAK) * sum.dot(TIE_BREAK);
        if length > longest {
            (best, longest) = (sum, length);
        }
    }
    sum_towards(towards(near, best, 1.0)).normalize()
}

/// Returns `rotation * weight`, with the sign that is nearer to `side`.
#[inline]
fn towards(side: Quat, rotation: Quat, weight: f32) -> Quat {
    rotation * if side.dot(rotation) < 0.0 { -weight } else { weight }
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
