//! From playheads to what an animator poses.

use core::ops::Deref;

use super::playable::{Family, Mode};
use super::playhead::{Layer, Playhead};
use super::set::ClipSet;
use crate::{Crowd, PoseLayer, math};

/// The [`PoseLayer`]s of a [`Playhead`]. It dereferences to a slice of them.
#[derive(Clone, Copy, Debug)]
pub struct PoseLayers<'a, const LAYERS: usize> {
    slots: [PoseLayer<'a>; LAYERS],
    len: usize,
}

impl ClipSet {
    /// Describes the characters that `playheads` stand for, to [`Animator::pose_crowd`](crate::Animator::pose_crowd).
    /// They may also be structs of your own that implement `AsRef<Playhead>`.
    #[must_use]
    pub fn crowd<'a, const LAYERS: usize, P: AsRef<Playhead<LAYERS>> + Sync>(
        &'a self,
        playheads: &'a [P],
    ) -> Crowd<'a, impl Fn(usize) -> PoseLayers<'a, LAYERS> + Copy + Sync> {
        // Inlined into the crowd's check, it need not work out the times.
        Crowd::new(
            playheads.len(),
            #[inline(always)]
            move |character: usize| playheads[character].as_ref().layers(self),
        )
    }
}

impl<const LAYERS: usize> Playhead<LAYERS> {
    /// Returns its layers, for [`Animator::pose`](crate::Animator::pose) or
    /// [`Skeleton::morph_weights`](crate::Skeleton::morph_weights). Overriding and additive clips apply
    /// in the order in which the set first met their masks and ways of blending.
    #[inline(always)]
    #[must_use]
    #[track_caller]
    pub fn layers<'a>(&self, clips: &'a ClipSet) -> PoseLayers<'a, LAYERS> {
        self.check("Playhead::layers", clips, None);
        let mut weights = [0.0; LAYERS];
        weights.iter_mut().zip(&self.slots).for_each(|(weight, layer)| *weight = layer.weight);
        if clips.families.len() > 1 {
            weigh_overriding(clips, self.active(), &mut weights);
        }
        let mut slots = [PoseLayer::from_pose(&[]); LAYERS];
        for (index, slot) in slots.iter_mut().enumerate() {
            if index < self.len {
                *slot = self.slots[index].posed(clips).weighted(weights[index]);
            }
        }
        PoseLayers { slots, len: self.len }
    }
}

impl Layer {
    #[inline(always)]
    fn posed<'a>(&self, clips: &'a ClipSet) -> PoseLayer<'a> {
        let entry = self.entry(clips);
        let plain = PoseLayer::new(&entry.clip, entry.timeline.time_at(self.position).1);
        if entry.family == 0 {
            return plain;
        }
        let Family { mask, mode } = &clips.families[entry.family as usize];
        let masked = mask.as_ref().map_or(plain, |mask| plain.masked(mask));
        match mode {
            Mode::Averaged => masked,
            Mode::Overriding => masked.overriding(),
            Mode::Additive => masked.additive(),
        }
    }
}

/// An overriding layer covers those before it, so half way through a cross-fade of two, a quarter of
/// what lies below would show. This raises each weight by as much as the rest of its family covers.
pub(super) fn weigh_overriding(clips: &ClipSet, layers: &[Layer], weights: &mut [f32]) {
    let mut start = 0;
    for family in layers.chunk_by(|a, b| a.entry(clips).family == b.entry(clips).family) {
        let weights = &mut weights[start..][..family.len()];
        start += family.len();
        if clips.families[family[0].entry(clips).family as usize].mode == Mode::Overriding {
            let mut so_far = math::max(1.0 - weights.iter().sum::<f32>(), 0.0);
            for weight in weights.iter_mut().filter(|it| **it > 0.0) {
                so_far += *weight;
                *weight /= so_far;
            }
        }
    }
}

impl<'a, const LAYERS: usize> Deref for PoseLayers<'a, LAYERS> {
    type Target = [PoseLayer<'a>];

    #[inline]
    fn deref(&self) -> &Self::Target {
        &self.slots[..self.len]
    }
}

impl<'a, const LAYERS: usize> AsRef<[PoseLayer<'a>]> for PoseLayers<'a, LAYERS> {
    #[inline]
    fn as_ref(&self) -> &[PoseLayer<'a>] {
        self
    }
}
