//! The tracks of the clips that have been played. They are read a few at a time, so that no frame
//! takes long, and Bevy does each target until its turn has come.

use std::ops::Index;
use std::sync::Arc;

use bevy_animation::animation_curves::AnimatableProperty;
use bevy_animation::{AnimationClip, AnimationTargetId, VariableCurve, animated_field};
use bevy_asset::{AssetId, Assets};
use bevy_math::{Quat, Vec3};
use bevy_platform::collections::HashMap;
use bevy_platform::hash::NoOpHash;
use bevy_reflect::structs::Struct;
use bevy_transform::components::Transform;

use super::track::Track;

/// About how many keys are read in one frame.
const KEYS_A_FRAME: usize = 2000;
/// Reading a target takes as long as this many keys, besides its own.
const KEYS_FOR_A_TARGET: usize = 10;

#[derive(Default)]
pub(super) struct Tracks {
    pub(super) translation: Option<Track<Vec3>>,
    pub(super) rotation: Option<Track<Quat>>,
    pub(super) scale: Option<Track<Vec3>>,
}

pub(super) struct Clip {
    id: AssetId<AnimationClip>,
    /// A target that Bevy must do has `None`.
    pub(super) targets: HashMap<AnimationTargetId, Option<Tracks>, NoOpHash>,
    /// Those targets, by whether that is for good.
    refused: Vec<AnimationTargetId>,
    unread: Vec<AnimationTargetId>,
    /// The longest list of times, which a baked clip has for nearly every track.
    pub(super) usual_times: Arc<[f32]>,
}

#[derive(Default)]
pub(super) struct Clips {
    list: Vec<Clip>,
    numbers: HashMap<AssetId<AnimationClip>, usize>,
    /// How many from the start of the list have been read in full.
    finished: usize,
}

impl Clips {
    pub(super) fn number(
        &mut self,
        id: AssetId<AnimationClip>,
        asset: &AnimationClip,
    ) -> Option<usize> {
        if let Some(&number) = self.numbers.get(&id) {
            return Some(number);
        }
        let refused = targets_with_events(asset)?;
        let unread =
            Vec::from_iter(asset.curves().keys().copied().filter(|it| !refused.contains(it)));
        let targets = refused.iter().chain(&unread).map(|&target| (target, None)).collect();
        self.numbers.insert(id, self.list.len());
        self.list.push(Clip { id, targets, refused, unread, usual_times: Arc::default() });
        Some(self.list.len() - 1)
    }

    pub(super) fn read_more(&mut self, assets: &Assets<AnimationClip>) {
        let mut keys = 0;
        while let Some(clip) = self.list.get_mut(self.finished).filter(|_| keys < KEYS_A_FRAME) {
            let Some(target) = clip.unread.pop() else {
                self.finished += 1;
                continue;
            };
            keys += KEYS_FOR_A_TARGET;
            let curves = assets.get(clip.id).and_then(|it| it.curves_for_target(target));
            match curves.and_then(|curves| clip.read(curves, &mut keys)) {
                Some(tracks) => _ = clip.targets.insert(target, Some(tracks)),
                None => clip.refused.push(target),
            }
        }
    }
}

impl Index<usize> for Clips {
    type Output = Clip;

    #[inline]
    fn index(&self, number: usize) -> &Clip {
        &self.list[number]
    }
}

impl Clip {
    pub(super) fn left_to_bevy(&self) -> impl Iterator<Item = &AnimationTargetId> {
        self.refused.iter().chain(&self.unread)
    }

    pub(super) fn count_left(&self) -> usize {
        self.refused.len() + self.unread.len()
    }

    /// Returns `None` unless each curve is a plain one, for a field of its own of `Transform`.
    fn read(&mut self, curves: &[VariableCurve], keys: &mut usize) -> Option<Tracks> {
        let mut share = |times: Vec<f32>| {
            *keys += times.len();
            if times.len() > self.usual_times.len() {
                self.usual_times = times.as_slice().into();
            }
            if *times == *self.usual_times { self.usual_times.clone() } else { times.into() }
        };
        let mut tracks = Tracks::default();
        for curve in curves {
            let field = curve.0.evaluator_id();
            let is_first = if field == animated_field!(Transform::translation).evaluator_id() {
                tracks.translation.replace(Track::read(curve, &mut share)?).is_none()
            } else if field == animated_field!(Transform::rotation).evaluator_id() {
                tracks.rotation.replace(Track::read(curve, &mut share)?).is_none()
            } else {
                field == animated_field!(Transform::scale).evaluator_id()
                    && tracks.scale.replace(Track::read(curve, &mut share)?).is_none()
            };
            is_first.then_some(())?;
        }
        Some(tracks)
    }
}

/// The events are private, so this asks by reflection.
fn targets_with_events(clip: &AnimationClip) -> Option<Vec<AnimationTargetId>> {
    let mut targets = Vec::new();
    for (key, _) in clip.field("events")?.reflect_ref().as_map().ok()?.iter() {
        // The player's own events have a key with no field.
        if let Some(target) = key.reflect_ref().as_enum().ok()?.field_at(0) {
            targets.push(*target.try_downcast_ref()?);
        }
    }
    Some(targets)
}
