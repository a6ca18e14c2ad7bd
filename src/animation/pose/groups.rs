//! [`Skeleton::local_transform`] for every joint, a layer at a time.

use alloc::vec::Vec;

use bytemuck::{Zeroable, must_cast_slice};
use swathe_simd::layout;
use swathe_simd::shared::{add_difference, average, sum_of_two};

use super::{HEAVIEST, Mode, PoseLayer, Source};
use crate::animation::clip::Cue;
use crate::animation::{LANES, Slot, load, local_mut, store};
use crate::data::Element;
use crate::engine::dispatched;
use crate::lanes::{Transformx8, TransformxN};
use crate::{Clip, Kernels, LaneMask, Lanes, QuatxN, Skeleton, Transform, f32x8, math};

/// Room for this many layers is made at once, so that a cross-fade does not allocate when it starts.
const USUAL_LAYERS: usize = 4;

/// The memory that working out local transforms needs.
#[derive(Clone, Default)]
pub(in crate::animation) struct Blend {
    /// One for each layer of a bunch. Only those of layers that play a clip are up to date.
    cues: Vec<Cue>,
    samples: Samples,
}

/// The groups of one layer after another, and their joints' weights.
#[derive(Clone, Default)]
struct Samples {
    groups: Vec<Transformx8>,
    weights: Vec<f32x8>,
}

impl Blend {
    #[inline]
    pub(in crate::animation) fn resize(&mut self, groups: usize) {
        self.cues.resize(self.cues.len().max(USUAL_LAYERS * LANES), Cue::NONE);
        self.samples.make_room(USUAL_LAYERS * groups);
    }

    /// Gives each character its slot of every tile.
    ///
    /// All the keys are found first, so that one character's can be fetched while another is blended.
    #[inline]
    pub(in crate::animation) fn run(
        &mut self,
        kernels: Kernels,
        skeleton: &Skeleton,
        characters: &[&[PoseLayer<'_>]],
        tiles: &mut [[Slot; LANES]],
    ) {
        if kernels.dispatcher.is_scalar() {
            return blend_singly(skeleton, characters, tiles);
        }
        let all = characters.iter().copied().flatten();
        if characters.len() > 1 {
            all.clone().filter_map(PoseLayer::clip).for_each(|(clip, _)| clip.prefetch_times());
        }
        let count = characters.iter().map(|layers| layers.len()).sum();
        self.cues.resize(self.cues.len().max(count), Cue::NONE);
        for (layer, cue) in all.zip(&mut self.cues) {
            if let Some((clip, time)) = layer.clip() {
                *cue = clip.cue(time);
            }
        }
        let mut cues = &self.cues[..];
        for (lane, &layers) in characters.iter().enumerate() {
            let next = characters.get(lane + 1).copied().unwrap_or_default();
            self.samples.blend(kernels, skeleton, Cued { layers, next, cues }, tiles, lane);
            cues = &cues[layers.len()..];
        }
    }
}

/// A character's layers and those of the next, with the cues of both.
#[derive(Clone, Copy)]
struct Cued<'a> {
    layers: &'a [PoseLayer<'a>],
    next: &'a [PoseLayer<'a>],
    cues: &'a [Cue],
}

impl<'a> Cued<'a> {
    /// Returns the next character's clip and cue in the place of a layer.
    #[inline(always)]
    fn after(self, layer: usize) -> Option<(&'a Clip, &'a Cue)> {
        Some((self.next.get(layer)?.clip()?.0, &self.cues[self.layers.len() + layer]))
    }
}

fn blend_singly(skeleton: &Skeleton, characters: &[&[PoseLayer<'_>]], tiles: &mut [[Slot; LANES]]) {
    for (lane, layers) in characters.iter().enumerate() {
        for joint in 0..skeleton.len() {
            let local = skeleton.local_transform(layers, joint);
            local_mut(&mut tiles[joint / LANES][lane]).set_lane(joint % LANES, local);
        }
    }
}

impl Samples {
    #[inline]
    fn make_room(&mut self, groups: usize) {
        if self.groups.len() < groups {
            self.groups.resize(groups, Zeroable::zeroed());
            self.weights.resize(groups, f32x8::ZERO);
        }
    }

    /// Each step is a short loop of its own, which keeps its values in registers.
    #[inline]
    fn blend(
        &mut self,
        kernels: Kernels,
        skeleton: &Skeleton,
        cued: Cued<'_>,
        tiles: &mut [[Slot; LANES]],
        lane: usize,
    ) {
        let (groups, mut count, mut is_masked, mut weights) = (tiles.len(), 0, false, [0.0; 2]);
        let layers = cued.layers.iter().enumerate().filter(|(_, layer)| layer.weight > 0.0);
        for (index, layer) in layers.clone().filter(|(_, layer)| layer.mode == Mode::Averaged) {
            self.make_room((count + 1) * groups);
            sample(kernels, skeleton, &cued, index, self, count);
            weights[count.min(1)] = layer.weight;
            (count, is_masked) = (count + 1, is_masked || layer.mask.is_some());
        }
        // Nearly every character has two parts to average: two clips, or one and the rest pose.
        let total = weights[0] + weights[1];
        if count == 1 && !is_masked {
            let weights = [total, math::max(1.0 - total, 0.0)];
            average_two(
                kernels,
                [&self.groups, &skeleton.rest_groups],
                weights,
                total,
                tiles,
                lane,
            );
        } else if count == 2 && !is_masked && total >= 1.0 {
            average_two(
                kernels,
                [&self.groups, &self.groups[groups..]],
                weights,
                total,
                tiles,
                lane,
            );
        } else {
            average_layers(kernels, skeleton, count, self, tiles, lane);
        }
        for (index, layer) in layers.filter(|(_, layer)| layer.mode != Mode::Averaged) {
            sample(kernels, skeleton, &cued, index, self, 0);
            lay_over(kernels, layer.mode, self, tiles, lane);
        }
    }
}

dispatched! {
    /// Puts the layer at `index` in a `place` among the samples.
    fn sample(skeleton: &Skeleton, cued: &Cued<'_>, index: usize, samples: &mut Samples, place: usize) {
        let (layer, groups) = (&cued.layers[index], skeleton.rest_groups.len());
        let (sampled, weights) = (&mut samples.groups[place * groups..][..groups], &mut samples.weights[place * groups..][..groups]);
        match layer.source {
            Source::Clip(clip, _) => {
                let others = &mut sampled[clip.full_groups..];
                if layer.mode == Mode::Additive {
                    others.fill(Transformx8::splat(Transform::IDENTITY));
                } else if !others.is_empty() {
                    others.copy_from_slice(&skeleton.rest_groups[clip.full_groups..]);
                }
                clip.sample_groups::<L>(&cued.cues[index], cued.after(index), sampled);
                if layer.mode != Mode::Averaged {
                    clip.normalize_groups::<L>(sampled);
                }
            }
            Source::Pose(pose) => {
                for (group, sampled) in sampled.iter_mut().enumerate() {
                    store::<L, _>(&load_group::<L, Transform>(pose, group), sampled);
                }
            }
        }
        let Some(mask) = layer.mask else { return weights.fill(f32x8::splat(layer.weight)) };
        for (group, (sampled, weights)) in sampled.iter_mut().zip(weights).enumerate() {
            let masked = (load_group::<L, f32>(mask, group) * layer.weight).max(0.0).min(HEAVIEST);
            store::<L, L>(&masked, weights);
            // A weight of zero would not keep a NaN out of a sum.
            if !masked.cmpgt(0.0).all() {
                let identity = TransformxN::<L>::splat(Transform::IDENTITY);
                store::<L, _>(&TransformxN::select(masked.cmpgt(0.0), load::<L, _>(sampled), identity), sampled);
            }
        }
    }
}

dispatched! {
    fn average_two(parts: [&[Transformx8]; 2], weights: [f32; 2], total: f32, tiles: &mut [[Slot; LANES]], lane: usize) {
        let (weights, share) = ([L::splat(weights[0]), L::splat(weights[1])], L::splat(1.0 / math::max(total, 1.0)));
        for ((tile, a), b) in tiles.iter_mut().zip(parts[0]).zip(parts[1]) {
            store::<L, _>(&sum_of_two([&load::<L, _>(a), &load::<L, _>(b)], weights, share), &mut tile[lane]);
        }
        for tile in tiles {
            let rotation = &mut local_mut(&mut tile[lane]).rotation;
            store::<L, _>(&load::<L, QuatxN<L>>(rotation).normalize(), rotation);
        }
    }
}

dispatched! {
    fn average_layers(skeleton: &Skeleton, count: usize, samples: &Samples, tiles: &mut [[Slot; LANES]], lane: usize) {
        let (groups, sampled, weights) = (tiles.len(), &samples.groups[..], &samples.weights[..samples.groups.len()]);
        for (group, (tile, rest)) in tiles.iter_mut().zip(&skeleton.rest_groups).enumerate() {
            let averaged = average::<L>(count, #[inline(always)] |layer| {
                let place = layer * groups + group;
                (load::<L, _>(&sampled[place]), load::<L, L>(&weights[place]))
            }, #[inline(always)] || load::<L, _>(rest));
            store::<L, _>(&averaged, &mut tile[lane]);
        }
    }
}

dispatched! {
    fn lay_over(mode: Mode, samples: &Samples, tiles: &mut [[Slot; LANES]], lane: usize) {
        for ((tile, sampled), weights) in tiles.iter_mut().zip(&samples.groups).zip(&samples.weights) {
            let (local, weights) = (&mut tile[lane], load::<L, L>(weights));
            let (below, above) = (load::<L, TransformxN<L>>(local), load::<L, _>(sampled));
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
fn store_where_weighted<L: Lanes>(weights: L, blended: &TransformxN<L>, local: &mut Slot) {
    let is_weighted = weights.cmpgt(0.0);
    if is_weighted.all() {
        store::<L, _>(blended, local);
    } else {
        store::<L, _>(&TransformxN::select(is_weighted, *blended, load::<L, _>(local)), local);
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
