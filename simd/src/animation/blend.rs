//! Making one local transform of several.

use bytemuck::Zeroable;
use swathe_scalar::shared::SHORT_ARC;
use swathe_scalar::{Quat, Vec3};

use crate::layout::out_of_line;
use crate::{LaneMask, Lanes, QuatxN, TransformxN, Vec3xN};

/// [`between_keys`](swathe_scalar::shared::between_keys) on each lane.
#[inline(always)]
#[must_use]
pub fn between_keys<L: Lanes>(from: QuatxN<L>, to: QuatxN<L>, t: L) -> QuatxN<L> {
    let (one, cosine) = (L::splat(1.0), from.dot(to));
    let versine = one - cosine.abs();
    let (from_weight, to_weight) =
        (short_arc_weight(one - t, versine), short_arc_weight(t, versine));
    let near = from * from_weight + to * cosine.cmplt(0.0).select(-to_weight, to_weight);
    let is_far = versine.cmpgt(SHORT_ARC);
    if !is_far.any() {
        return near;
    }
    let mut far = QuatxN::zeroed();
    let result = &mut far;
    out_of_line::<L>(
        #[inline(always)]
        move || *result = from.slerp_clamped(to, t),
    );
    QuatxN::select(is_far, far, near)
}

#[inline(always)]
fn short_arc_weight<L: Lanes>(t: L, versine: L) -> L {
    let (first, second) =
        (t * (L::splat(1.0) - t * t) * (1.0 / 3.0), (L::splat(4.0) - t * t) * 0.1);
    t + first * versine * (second * versine + 1.0)
}

/// A [`Mix`](swathe_scalar::shared::Mix) in each lane.
#[derive(Clone, Copy, Debug)]
pub struct MixxN<L: Lanes> {
    /// The weighted sums.
    pub sum: TransformxN<L>,
    /// The sums of their weights.
    pub weight: L,
}

impl<L: Lanes> MixxN<L> {
    /// Adds a transform to each lane.
    #[inline(always)]
    #[must_use]
    pub fn with(self, part: TransformxN<L>, weight: L) -> Self {
        let signed = self.sum.rotation.dot(part.rotation).cmplt(0.0).select(-weight, weight);
        let sum = TransformxN {
            translation: self.sum.translation + part.translation * weight,
            rotation: self.sum.rotation + part.rotation * signed,
            scale: self.sum.scale + part.scale * weight,
        };
        Self { sum, weight: self.weight + weight }
    }

    /// Returns each lane's average.
    #[inline(always)]
    #[must_use]
    pub fn average(self, rest: &TransformxN<L>) -> TransformxN<L> {
        let (one, is_short, mut sum) = (L::splat(1.0), self.weight.cmplt(1.0), self.sum);
        if is_short.any() {
            sum = TransformxN::select(is_short, self.with(*rest, one - self.weight).sum, sum);
        }
        let share = one / self.weight.max(1.0);
        TransformxN {
            translation: sum.translation * share,
            rotation: sum.rotation.normalize(),
            scale: sum.scale * share,
        }
    }
}

/// [`add_difference`](swathe_scalar::shared::add_difference) on each lane.
#[inline(always)]
#[must_use]
pub fn add_difference<L: Lanes>(
    base: TransformxN<L>,
    difference: TransformxN<L>,
    weight: L,
) -> TransformxN<L> {
    TransformxN {
        translation: base.translation + difference.translation * weight,
        rotation: base.rotation * QuatxN::splat(Quat::IDENTITY).slerp(difference.rotation, weight),
        scale: base.scale * Vec3xN::splat(Vec3::ONE).lerp(difference.scale, weight),
    }
}
