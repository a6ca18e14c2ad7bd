//! [`Skeleton::local_transform`] for every joint, a layer at a time.

use alloc::vec::Vec;

use bytemuck::{Zeroable, must_cast_slice};
use swathe_simd::layout;
use swathe_simd::shared::{MixxN, add_difference, components, components_mut};

use super::{HEAVIEST, Mode, PoseLayer, Source};
use crate::animation::LANES;
use crate::data::Element;
use crate::engine::dispatched;
use crate::lanes::{Transformx8, TransformxN};
use crate::{Kernels, LaneMask, Lanes, Skeleton, Transform, f32x8};

/// A character's local transforms, and the memory that working them out needs. Each list has an entry for each group.
#[derive(Clone, Default)]
pub(in crate::animation) struct Blend {
    pub(in crate::animation) locals: Vec<Transformx8>,
    /// The sum of each joint's weights so far.
    totals: Vec<f32x8>,
    /// The pose of the layer in hand.
    sampled: Vec<Transformx8>,
}

impl Blend {
    #[inline]
    pub(in crate::animation) fn resize(&mut self, groups: usize) {
        self.locals.resize(groups, Zeroable::zeroed());
        self.totals.resize(groups, f32x8::ZERO);
        self.sampled.resize(groups, Zeroable::zeroed());
    }

    /// Each step is a short loop of its own, which keeps its values in registers.
    #[inline]
    pub(in crate::animation) fn run(
        &mut self,
        kernels: Kernels,
        skeleton: &Skeleton,
        layers: &[PoseLayer<'_>],
    ) {
        self.locals.fill(Zeroable::zeroed());
        self.totals.fill(f32x8::ZERO);
        let layers = layers.iter().filter(|layer| layer.weight > 0.0);
        for layer in layers.clone().filter(|layer| layer.mode == Mode::Averaged) {
            sample(kernels, skeleton, layer, &mut self.sampled);
            add_to_mix(kernels, layer, self);
        }
        average(kernels, skeleton, self);
        for layer in layers.filter(|layer| layer.mode != Mode::Averaged) {
            sample(kernels, skeleton, layer, &mut self.sampled);
            lay_over(kernels, layer, self);
        }
    }
}

dispatched! {
    fn sample(skeleton: &Skeleton, layer: &PoseLayer<'_>, sampled: &mut [Transformx8]) {
        match layer.source {
            Source::Clip(clip, time) => {
                if layer.mode == Mode::Additive {
                    sampled.fill(Transformx8::splat(Transform::IDENTITY));
                } else {
                    sampled.copy_from_slice(&skeleton.rest_groups);
                }
                clip.sample_groups::<L>(time, sampled);
            }
            Source::Pose(pose) => {
                for (group, sampled) in sampled.iter_mut().enumerate() {
                    store(&load_group::<L, Transform>(pose, group), sampled);
                }
            }
        }
    }
}

dispatched! {
    fn add_to_mix(layer: &PoseLayer<'_>, blend: &mut Blend) {
        let groups = blend.locals.iter_mut().zip(&mut blend.totals).zip(&blend.sampled);
        for (group, ((local, total), sampled)) in groups.enumerate() {
            let weights = weights::<L>(layer, group);
            let mix = MixxN { sum: load::<L>(local), weight: layout::load(components(total)) };
            let mix = mix.with(load(sampled), weights);
            layout::store(mix.weight, components_mut(total));
            store_where_weighted(weights, &mix.sum, local);
        }
    }
}

dispatched! {
    fn average(skeleton: &Skeleton, blend: &mut Blend) {
        for ((local, total), rest) in blend.locals.iter_mut().zip(&blend.totals).zip(&skeleton.rest_groups) {
            let mix = MixxN { sum: load::<L>(local), weight: layout::load(components(total)) };
            store(&mix.average(&load(rest)), local);
        }
    }
}

dispatched! {
    fn lay_over(layer: &PoseLayer<'_>, blend: &mut Blend) {
        for (group, (local, sampled)) in blend.locals.iter_mut().zip(&blend.sampled).enumerate() {
            let (below, above, weights) = (load::<L>(local), load(sampled), weights::<L>(layer, group));
            let blended = match layer.mode {
                Mode::Additive => add_difference(below, above, weights),
                _ => below.lerp(above, weights.min(1.0)),
            };
            store_where_weighted(weights, &blended, local);
        }
    }
}

#[inline(always)]
fn weights<L: Lanes>(layer: &PoseLayer<'_>, group: usize) -> L {
    match layer.mask {
        Some(mask) => (load_group::<L, f32>(mask, group) * layer.weight).max(0.0).min(HEAVIEST),
        None => L::splat(layer.weight),
    }
}

/// A joint with no weight keeps its bits.
#[inline(always)]
fn store_where_weighted<L: Lanes>(weights: L, blended: &TransformxN<L>, local: &mut Transformx8) {
    let is_weighted = weights.cmpgt(0.0);
    if is_weighted.all() {
        store(blended, local);
    } else {
        store(&TransformxN::select(is_weighted, *blended, load(local)), local);
    }
}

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
