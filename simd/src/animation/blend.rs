//! Making one local transform of several.

use bytemuck::Zeroable;
use swathe_scalar::shared::{CLUSTERED, SHORT_ARC, TIE_BREAK};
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

/// [`Mix::average`](swathe_scalar::shared::Mix::average) on each lane, of the transforms and weights
/// that `part` gives for `0..count`. Where a weight is zero, the transform must be finite.
#[inline(always)]
#[must_use]
pub fn average<L: Lanes>(
    count: usize,
    part: impl Fn(usize) -> (TransformxN<L>, L),
    rest: impl Fn() -> TransformxN<L>,
) -> TransformxN<L> {
    // Rotations and vectors have a loop each, so that the sums stay in registers.
    let (one, mut total, mut sum) = (L::splat(1.0), L::splat(0.0), QuatxN::zeroed());
    for index in 0..count {
        let (part, weight) = part(index);
        (sum, total) = (sum + towards(sum, part.rotation, weight), total + weight);
    }
    let (shortfall, is_short) = ((one - total).max(0.0), total.cmplt(1.0).any());
    if is_short {
        sum = sum + towards(sum, rest().rotation, shortfall);
    }
    let (count_with_rest, mut rotation) = (count + usize::from(is_short), sum.normalize());
    let mut is_far = L::Mask::splat(false);
    if count_with_rest > 2 {
        for index in 0..count {
            let (part, weight) = part(index);
            is_far |= strays(part.rotation, weight, rotation);
        }
        if is_short {
            is_far |= strays(rest().rotation, shortfall, rotation);
        }
    }
    if is_far.any() {
        let (scattered, is_of_three) = scattered_average(
            count_with_rest,
            #[inline(always)]
            |index| {
                if index == count {
                    return (rest().rotation, shortfall);
                }
                let (part, weight) = part(index);
                (part.rotation, weight)
            },
            rotation,
        );
        rotation = QuatxN::select(is_far & is_of_three, scattered, rotation);
    }

    let (mut translation, mut scale) = (Vec3xN::zeroed(), Vec3xN::zeroed());
    for index in 0..count {
        let (part, weight) = part(index);
        translation += part.translation * weight;
        scale += part.scale * weight;
    }
    if is_short {
        translation += rest().translation * shortfall;
        scale += rest().scale * shortfall;
    }
    let share = one / total.max(1.0);
    TransformxN { translation: translation * share, rotation, scale: scale * share }
}

/// [`average`] of two parts whose weights make up at least 1, before its rotation is normalized. `share`
/// is the reciprocal of their total.
#[inline(always)]
#[must_use]
pub fn sum_of_two<L: Lanes>(
    parts: [&TransformxN<L>; 2],
    weights: [L; 2],
    share: L,
) -> TransformxN<L> {
    let ([a, b], [first, second], zero) = (parts, weights, TransformxN::<L>::zeroed());
    let rotation = zero.rotation + a.rotation * first;
    TransformxN {
        translation: (zero.translation + a.translation * first + b.translation * second) * share,
        rotation: rotation + towards(rotation, b.rotation, second),
        scale: (zero.scale + a.scale * first + b.scale * second) * share,
    }
}

#[inline(always)]
fn strays<L: Lanes>(rotation: QuatxN<L>, weight: L, average: QuatxN<L>) -> L::Mask {
    weight.cmpgt(0.0) & average.dot(rotation).abs().cmplt(CLUSTERED)
}

/// Averages rotations that lie far apart. It also returns which lanes have three or more.
#[inline(always)]
fn scattered_average<L: Lanes>(
    count: usize,
    part: impl Fn(usize) -> (QuatxN<L>, L),
    near: QuatxN<L>,
) -> (QuatxN<L>, L::Mask) {
    let (mut best, mut longest, mut weighted) = (near, L::splat(0.0), L::splat(0.0));
    for index in 0..count {
        let (side, weight) = part(index);
        let sum = sum_towards(side, count, &part);
        let skew = sum.dot(QuatxN::splat(TIE_BREAK));
        let length = sum.dot(sum) + skew * skew;
        let wins = weight.cmpgt(0.0) & length.cmpgt(longest);
        (best, longest) = (QuatxN::select(wins, sum, best), wins.select(length, longest));
        weighted = weight.cmpgt(0.0).select(weighted + 1.0, weighted);
    }
    let sum = sum_towards(towards(near, best, L::splat(1.0)), count, &part);
    (sum.normalize(), weighted.cmpgt(2.0))
}

#[inline(always)]
fn sum_towards<L: Lanes>(
    side: QuatxN<L>,
    count: usize,
    part: &impl Fn(usize) -> (QuatxN<L>, L),
) -> QuatxN<L> {
    let mut sum = QuatxN::zeroed();
    for index in 0..count {
        let (rotation, weight) = part(index);
        sum = sum + towards(side, rotation, weight);
    }
    sum
}

#[inline(always)]
fn towards<L: Lanes>(side: QuatxN<L>, rotation: QuatxN<L>, weight: L) -> QuatxN<L> {
    rotation * side.dot(rotation).cmplt(0.0).select(-weight, weight)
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
