//! [`Skeleton::local_transform`] for every joint, a layer at a time.

use alloc::vec::Vec;

use bytemuck::{Zeroable, must_cast_slice};
use swathe_simd::layout;
use swathe_simd::shared::{add_difference, average, components, components_mut};

use super::{HEAVIEST, Mode, PoseLayer, Source};
use crate::animation::LANES;
use crate::data::Element;
use crate::engine::dispatched;
use crate::lanes::{Transformx8, TransformxN};
use crate::{Kernels, LaneMask, Lanes, Skeleton, Transform, f32x8};

/// Room for this many layers is made at once, so that a cross-fade does not allocate when it starts.
const USUAL_LAYERS: usize = 4;

/// A character's local transforms, and the memory that working them out needs.
#[derive(Clone, Default)]
pub(in crate::animation) struct Blend {
    /// One for each group.
    pub(in crate::animation) locals: Vec<Transformx8>,
    /// The groups of one layer after another, and their joints' weights.
    sampled: Vec<Transformx8>,
    weights: Vec<f32x8>,
}

impl Blend {
    #[inline]
    pub(in crate::animation) fn resize(&mut self, groups: usize) {
        self.locals.resize(groups, Zeroable::zeroed());
        self.make_room(USUAL_LAYERS * groups);
    }

    #[inline]
    fn make_room(&mut self, groups: usize) {
        if self.sampled.len() < groups {
            self.sampled.resize(groups, Zeroable::zeroed());
            self.weights.resize(groups, f32x8::ZERO);
        }
    }

    /// Each step is a short loop of its own, which keeps its values in registers.
    #[inline]
    pub(in crate::animation) fn run(
        &mut self,
        kernels: Kernels,
        skeleton: &Skeleton,
        layers: &[PoseLayer<'_>],
    ) {
        let (groups, mut count) = (self.locals.len(), 0);
        let layers = layers.iter().filter(|layer| layer.weight > 0.0);
        for layer in layers.clone().filter(|layer| layer.mode == Mode::Averaged) {
            let own = count * groups..(count + 1) * groups;
            self.make_room(own.end);
            sample(
                kernels,
                skeleton,
                layer,
                &mut self.sampled[own.clone()],
                &mut self.weights[own],
            );
            count += 1;
        }
        average_layers(kernels, skeleton, count, self);
        for layer in layers.filter(|layer| layer.mode != Mode::Averaged) {
            sample(
                kernels,
                skeleton,
                layer,
                &mut self.sampled[..groups],
                &mut self.weights[..groups],
            );
            lay_over(kernels, layer.mode, self);
        }
    }
}

dispatched! {
    fn sample(skeleton: &Skeleton, layer: &PoseLayer<'_>, sampled: &mut [Transformx8], weights: &mut [f32x8]) {
        match layer.source {
            Source::Clip(clip, time) => {
                let others = &mut sampled[clip.baked_groups..];
                if layer.mode == Mode::Additive {
                    others.fill(Transformx8::splat(Transform::IDENTITY));
                } else {
                    others.copy_from_slice(&skeleton.rest_groups[clip.baked_groups..]);
                }
                clip.sample_groups::<L>(time, sampled);
            }
            Source::Pose(pose) => {
                for (group, sampled) in sampled.iter_mut().enumerate() {
                    store(&load_group::<L, Transform>(pose, group), sampled);
                }
            }
        }
        let Some(mask) = layer.mask else { return weights.fill(f32x8::splat(layer.weight)) };
        for (group, (sampled, weights)) in sampled.iter_mut().zip(weights).enumerate() {
            let masked = (load_group::<L, f32>(mask, group) * layer.weight).max(0.0).min(HEAVIEST);
            layout::store(masked, components_mut(weights));
            // A weight of zero would not keep a NaN out of a sum.
            if !masked.cmpgt(0.0).all() {
                let identity = TransformxN::<L>::splat(Transform::IDENTITY);
                store(&TransformxN::select(masked.cmpgt(0.0), load(sampled), identity), sampled);
            }
        }
    }
}

dispatched! {
    fn average_layers(skeleton: &Skeleton, count: usize, blend: &mut Blend) {
        let (groups, sampled, weights) = (blend.locals.len(), &blend.sampled[..], &blend.weights[..blend.sampled.len()]);
        for (group, (local, rest)) in blend.locals.iter_mut().zip(&skeleton.rest_groups).enumerate() {
            let averaged = average::<L>(count, #[inline(always)] |layer| {
                let place = layer * groups + group;
                (load(&sampled[place]), layout::load(components(&weights[place])))
            }, #[inline(always)] || load(rest));
            store(&averaged, local);
        }
    }
}

dispatched! {
    fn lay_over(mode: Mode, blend: &mut Blend) {
        for ((local, sampled), weights) in blend.locals.iter_mut().zip(&blend.sampled).zip(&blend.weights) {
            let (below, above, weights) = (load::<L>(local), load(sampled), layout::load(components(weights)));
            let blended = match mode {
                Mode::Additive => add_difference(below, above, weights),
                _ => below.lerp(above, L::min(weights, 1.0)),
            };
            store_where_weighted(weights, &blended, local);
        }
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
