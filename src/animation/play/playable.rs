//! What a user says about a clip before it is played.

use alloc::vec::Vec;

use crate::Clip;

/// A [`Clip`] with its events and its way of blending, for [`ClipSet::add`](crate::ClipSet::add) to check.
///
/// ```
/// # use swathe::*;
/// # let skeleton = Skeleton::new([None, Some(0)], [Transform::IDENTITY; 2])?;
/// # let keys = Channel::new(0, Interpolation::Step, vec![1.0], Keys::Scales(vec![Vec3::ONE]));
/// # let walk = Clip::new(&skeleton, [keys])?.with_wrap(Wrap::Loop);
/// # let (wave, arm) = (walk.clone(), 1);
/// let (gait, left, right) = (0, 0, 1);
/// let mut clips = ClipSet::new(&skeleton);
/// clips.add(Playable::new(walk).with_events([(0.1, left), (0.6, right)]).in_step_at(gait, [left, right]))?;
/// clips.add(Playable::new(wave).masked(&skeleton.subtree_mask(arm)).overriding())?;
/// # Ok::<(), AnimationError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Playable {
    pub(super) clip: Clip,
    pub(super) events: Vec<(f32, u32)>,
    pub(super) group: Option<u32>,
    /// The events that are markers.
    pub(super) markers: Vec<u32>,
    pub(super) family: Family,
}

/// How a clip is blended. Clips that agree in it cross-fade with each other.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Family {
    pub(super) mask: Option<Vec<f32>>,
    pub(super) mode: Mode,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Mode {
    #[default]
    Averaged,
    Overriding,
    Additive,
}

impl Playable {
    /// Plays `clip` on the whole body, at its own pace and with no events.
    #[must_use]
    pub fn new(clip: Clip) -> Self {
        Self {
            clip,
            events: Vec::new(),
            group: None,
            markers: Vec::new(),
            family: Family::default(),
        }
    }

    /// Adds events, in any order. Each is a time within the clip and an id of your own. Those at one
    /// time are passed in the order given.
    #[doc(alias = "AnimationEvent", alias = "notify")]
    #[must_use]
    pub fn with_events(mut self, events: impl IntoIterator<Item = (f32, u32)>) -> Self {
        self.events.extend(events);
        self
    }

    /// Keeps a loop at the same phase as the others of `group`, which is a number of your own. A blend
    /// of them takes the weighted average of their durations.
    #[doc(alias = "sync group", alias = "phase")]
    #[must_use]
    pub fn in_step(self, group: u32) -> Self {
        self.in_step_at(group, [])
    }

    /// Like [`in_step`](Self::in_step), but the loops pass the events with these ids together, and keep
    /// the same phase from each to the next. A loop may start at any of them, and have several strides.
    #[doc(alias = "sync marker")]
    #[must_use]
    pub fn in_step_at(self, group: u32, markers: impl IntoIterator<Item = u32>) -> Self {
        Self { group: Some(group), markers: markers.into_iter().collect(), ..self }
    }

    /// Plays it as a [masked](crate::PoseLayer::masked) layer.
    #[must_use]
    pub fn masked(mut self, mask: &[f32]) -> Self {
        self.family.mask = Some(mask.into());
        self
    }

    /// Plays it as an [overriding](crate::PoseLayer::overriding) layer.
    #[must_use]
    pub fn overriding(mut self) -> Self {
        self.family.mode = Mode::Overriding;
        self
    }

    /// Plays it as an [additive](crate::PoseLayer::additive) layer, which has no part in root motion.
    #[must_use]
    pub fn additive(mut self) -> Self {
        self.family.mode = Mode::Additive;
        self
    }
}

impl From<Clip> for Playable {
    fn from(clip: Clip) -> Self {
        Self::new(clip)
    }
}
