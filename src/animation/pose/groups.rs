//! [`Skeleton::local_transform`] for every joint, a layer at a time.

use bytemuck::{Zeroable, must_cast_slice};
use swathe_simd::layout;
use swathe_simd::shared::{MixxN, add_difference, components, components_mut};

use super::{HEAVIEST, Mode, PoseLayer, Source};
use crate::animation::LANES;
use crate::animation::clip::Sampler;
use crate::driver::dispatched;
use crate::{
    Element, Kernels, LaneMask, Lanes, Skeleton, Transform, Transformx8, TransformxN, f32x8,
};

/// Fills `locals`, which has a packet for each group. `totals` is room for their weights.
#[inline]
pub(in crate::animation) fn blend(
    kernels: Kernels,
    skeleton: &Skeleton,
    layers: &[PoseLayer<'_>],
    locals: &mut [Transformx8],
    totals: &mut [f32x8],
) {
    locals.fill(Zeroable::zeroed());
    totals.fill(f32x8::ZERO);
    let layers = layers.iter().filter(|layer| layer.weight > 0.0);
    for layer in layers.clone().filter(|layer| layer.mode == Mode::Averaged) {
        apply(kernels, skeleton, layer, locals, totals);
    }
    average(kernels, skeleton, locals, totals);
    for layer in layers.filter(|layer| layer.mode != Mode::Averaged) {
        apply(kernels, skeleton, layer, locals, totals);
    }
}

dispatched! {
    fn average(skeleton: &Skeleton, locals: &mut [Transformx8], totals: &[f32x8]) {
        for ((local, total), rest) in locals.iter_mut().zip(totals).zip(&skeleton.rest_groups) {
            let mix = MixxN { sum: load::<L>(local), weight: layout::load(components(total)) };
            store(&mix.average(&load(rest)), local);
        }
    }
}

dispatched! {
    fn apply(skeleton: &Skeleton, layer: &PoseLayer<'_>, locals: &mut [Transformx8], totals: &mut [f32x8]) {
        apply_to_groups::<L>(skeleton, layer, locals, totals);
    }
}

#[inline(always)]
fn apply_to_groups<L: Lanes>(
    skeleton: &Skeleton,
    layer: &PoseLayer<'_>,
    locals: &mut [Transformx8],
    totals: &mut [f32x8],
) {
    let (mut sampler, pose) = match layer.source {
        Source::Clip(clip, time) => (Some(Sampler::new(clip, time)), &[][..]),
        Source::Pose(pose) => (None, pose),
    };
    let groups = locals.iter_mut().zip(totals).zip(&skeleton.rest_groups);
    for (group, ((local, total), rest)) in groups.enumerate() {
        let part = match &mut sampler {
            Some(sampler) => {
                let rest =
                    if layer.mode == Mode::Additive { &NO_DIFFERENCE } else { components(rest) };
                sampler.group::<L>(group, &layout::load_packets::<L, _>(rest))
            }
            None => load_group::<L, Transform>(pose, group),
        };
        let weight = match layer.mask {
            Some(mask) => (load_group::<L, f32>(mask, group) * layer.weight).max(0.0).min(HEAVIEST),
            None => L::splat(layer.weight),
        };
        let below = load::<L>(local);
        let mut blended = match layer.mode {
            Mode::Averaged => {
                let mix = MixxN { sum: below, weight: layout::load(components(total)) }
                    .with(part, weight);
                layout::store(mix.weight, components_mut(total));
                mix.sum
            }
            mode => {
                // Out of line, it keeps the stack of an unoptimised build small.
                let mut changed = TransformxN::zeroed();
                let result = &mut changed;
                layout::out_of_line::<L>(
                    #[inline(always)]
                    move || {
                        *result = match mode {
                            Mode::Additive => add_difference(below, part, weight),
                            _ => below.lerp(part, weight.min(1.0)),
                        };
                    },
                );
                changed
            }
        };
        if !weight.cmpgt(0.0).all() {
            blended = TransformxN::select(weight.cmpgt(0.0), blended, below);
        }
        store(&blended, local);
    }
}

/// A packet of [`Transform::IDENTITY`].
static NO_DIFFERENCE: [f32; 10 * LANES] = {
    let identity: [f32; 10] = bytemuck::must_cast(Transform::IDENTITY);
    let (mut packet, mut index) = ([0.0; _], 0);
    while index < 10 * LANES {
        packet[index] = identity[index / LANES];
        index += 1;
    }
    packet
};

/// Loads a group from a list that has a value for each joint.
#[inline(always)]
pub(in crate::animation) fn load_group<L: Lanes, T: Element>(
    values: &[T],
    group: usize,
) -> T::Packet<L> {
    match values[group * LANES..].first_chunk::<LANES>() {
        Some(whole) => layout::load_rows::<L, _>(must_cast_slice(whole)),
        None => layout::load_tail::<L, _>(must_cast_slice(&values[group * LANES..])),
    }
}

#[inline(always)]
pub(in crate::animation) fn load<L: Lanes>(packet: &Transformx8) -> TransformxN<L> {
    layout::load_packets::<L, _>(components(packet))
}

#[inline(always)]
fn store<L: Lanes>(value: &TransformxN<L>, packet: &mut Transformx8) {
    layout::store_packets::<L, _>(value, components_mut(packet));
}
