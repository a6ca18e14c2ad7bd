//! A character's own state.

use core::fmt;

use super::MOST_LAYERS;
use super::set::{ClipSet, Entry};
use crate::Wrap;

/// Where one character is in the clips of a [`ClipSet`], and how it blends them.
///
/// It is a plain value of 136 bytes, so a copy is a snapshot to roll back to. Its times are integers, and
/// as fine after days of play as in the first second. [`Playback`](crate::Playback) advances a crowd of them.
///
/// It has room for four clips at once. For up to 16, start from `Playhead::<8>::default()` or the like,
/// which plays nothing. If a new clip finds it full, the faintest clip that is fading out stops early.
///
/// A method that takes a `ClipSet` panics if the set lacks a clip that is named or playing.
///
/// ```
/// # use swathe::*;
/// # let skeleton = Skeleton::new([None], [Transform::IDENTITY])?;
/// # let keys = Channel::new(0, Interpolation::Step, vec![1.0], Keys::Scales(vec![Vec3::ONE]));
/// # let (mut clips, clip) = (ClipSet::new(&skeleton), Clip::new(&skeleton, [keys])?);
/// # let (idle, jump) = (clips.add(clip.clone())?, clips.add(clip)?);
/// let mut playhead = Playhead::new(&clips, idle);
/// playhead.cross_fade(&clips, jump, 0.5);
/// playhead.advance(&clips, 0.125, |_event| {});
/// assert_eq!((playhead.weight(idle), playhead.weight(jump)), (0.75, 0.25));
///
/// playhead.advance(&clips, 2.0, |_event| {});
/// assert!(playhead.has_finished(&clips, jump));
/// # Ok::<(), AnimationError>(())
/// ```
#[doc(alias = "AnimationPlayer", alias = "AnimationState")]
#[derive(Clone, Copy)]
pub struct Playhead<const LAYERS: usize = 4> {
    /// Sorted by family and then by group, and otherwise from old to new.
    pub(super) slots: [Layer; LAYERS],
    pub(super) len: usize,
}

/// One clip that is playing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Layer {
    pub(super) clip: u32,
    pub(super) position: i64,
    pub(super) speed: f32,
    pub(super) weight: f32,
    /// The weight that it fades to, and the seconds until it is there.
    pub(super) target: f32,
    pub(super) fade: f32,
    /// It has not moved yet, so the events at its position are still to come.
    pub(super) fresh: bool,
    /// It gives the events of its run.
    pub(super) speaks: bool,
}

impl Layer {
    #[inline]
    pub(super) fn entry<'a>(&self, clips: &'a ClipSet) -> &'a Entry {
        &clips.entries[self.clip as usize]
    }

    /// Returns its average weight over the next `seconds`, which do not pass the end of its fade.
    #[inline]
    pub(super) fn mean_weight(&self, seconds: f32) -> f32 {
        self.weight_after(0.5 * seconds)
    }

    #[inline]
    pub(super) fn weight_after(&self, seconds: f32) -> f32 {
        if seconds >= self.fade {
            return self.target;
        }
        self.weight + (self.target - self.weight) * (seconds / self.fade)
    }

    #[inline]
    pub(super) fn is_silent(&self) -> bool {
        self.weight == 0.0 && self.target == 0.0
    }

    /// Returns whether the two are of one run.
    #[inline]
    pub(super) fn runs_with(&self, other: &Self, clips: &ClipSet) -> bool {
        let (own, other) = (self.entry(clips), other.entry(clips));
        own.group.is_some() && (own.family, own.group) == (other.family, other.group)
    }
}

impl Playhead {
    /// Starts to play one clip from time 0.
    #[must_use]
    #[track_caller]
    pub fn new(clips: &ClipSet, clip: usize) -> Self {
        clips.check("Playhead::new", clip);
        let mut playhead = Self::default();
        playhead.cross_fade(clips, clip, 0.0);
        playhead
    }
}

impl<const LAYERS: usize> Playhead<LAYERS> {
    /// Iterates over the clips that are playing, with their weights.
    pub fn playing(&self) -> impl Iterator<Item = (usize, f32)> + use<'_, LAYERS> {
        let heard = self.active().iter().filter(|it| !it.is_silent());
        heard.map(|it| (it.clip as usize, it.weight))
    }

    /// Returns the weight of a clip, which is 0 if it is not playing.
    #[must_use]
    pub fn weight(&self, clip: usize) -> f32 {
        self.playing().filter(|it| it.0 == clip).fold(0.0, |sum, (_, weight)| sum + weight)
    }

    /// Returns whether any weight is still changing.
    #[must_use]
    pub fn is_fading(&self) -> bool {
        self.active().iter().any(|it| it.weight != it.target)
    }

    /// Returns the time within a clip, if it is playing.
    #[must_use]
    #[track_caller]
    pub fn time(&self, clips: &ClipSet, clip: usize) -> Option<f32> {
        self.check("Playhead::time", clips, Some(clip));
        let layer = self.newest(clip).map(|it| &self.slots[it]).filter(|it| !it.is_silent())?;
        Some(layer.entry(clips).timeline.time_at(layer.position).1)
    }

    /// Returns whether a clamped clip is playing and has come to its end, or to its start if its
    /// [speed](Self::set_speed) is negative. It holds that pose until it is faded out.
    #[must_use]
    #[track_caller]
    pub fn has_finished(&self, clips: &ClipSet, clip: usize) -> bool {
        self.check("Playhead::has_finished", clips, Some(clip));
        self.newest(clip).map(|it| &self.slots[it]).is_some_and(|layer| {
            let timeline = &layer.entry(clips).timeline;
            let last = if layer.speed < 0.0 { 0 } else { timeline.end };
            timeline.wrap == Wrap::Clamp && timeline.limited(layer.position) == last && !layer.fresh
        })
    }

    /// Moves a clip to `time`, along with those in step with it. That gives no travel, and no events
    /// but those at `time` itself, which the next step gives.
    ///
    /// Returns `false` and changes nothing if the clip is not playing, or `time` is not finite.
    #[doc(alias = "seek")]
    #[track_caller]
    pub fn set_time(&mut self, clips: &ClipSet, clip: usize, time: f32) -> bool {
        self.check("Playhead::set_time", clips, Some(clip));
        let Some(own) = self.newest(clip).filter(|_| time.is_finite()) else { return false };
        let position = clips.entries[clip].timeline.position_at(time);
        for layer in self.in_step_with(clips, own) {
            layer.position = layer.entry(clips).timeline.settled(position);
            (layer.fresh, layer.speaks) = (true, false);
        }
        self.drop_silent(clips);
        true
    }

    /// Sets how fast a clip plays, along with those in step with it. It starts at 1, and a negative speed
    /// plays backwards. Fades keep their pace.
    ///
    /// Returns `false` and changes nothing if the clip is not playing, or `speed` is not finite.
    #[track_caller]
    pub fn set_speed(&mut self, clips: &ClipSet, clip: usize, speed: f32) -> bool {
        self.check("Playhead::set_speed", clips, Some(clip));
        let Some(own) = self.newest(clip).filter(|_| speed.is_finite()) else { return false };
        self.in_step_with(clips, own).for_each(|layer| layer.speed = speed);
        true
    }

    /// Returns whether a set has every clip that it plays. Ask this of one that was loaded from a file.
    #[inline]
    #[must_use]
    pub fn suits(&self, clips: &ClipSet) -> bool {
        self.active().iter().all(|it| (it.clip as usize) < clips.len())
    }

    #[inline]
    #[track_caller]
    pub(super) fn check(&self, operation: &str, clips: &ClipSet, named: Option<usize>) {
        for clip in self.active().iter().map(|it| it.clip as usize).chain(named) {
            clips.check(operation, clip);
        }
    }

    #[inline]
    pub(super) fn active(&self) -> &[Layer] {
        &self.slots[..self.len]
    }

    #[inline]
    pub(super) fn active_mut(&mut self) -> &mut [Layer] {
        &mut self.slots[..self.len]
    }

    /// Returns the layer that last started a clip.
    pub(super) fn newest(&self, clip: usize) -> Option<usize> {
        self.active().iter().rposition(|it| it.clip as usize == clip)
    }

    /// Iterates over a layer and the others of its group.
    fn in_step_with(&mut self, clips: &ClipSet, own: usize) -> impl Iterator<Item = &mut Layer> {
        let group = self.slots[own].entry(clips).group;
        self.active_mut().iter_mut().enumerate().filter_map(move |(index, layer)| {
            (index == own || group.is_some() && layer.entry(clips).group == group).then_some(layer)
        })
    }

    pub(super) fn drop_silent(&mut self, clips: &ClipSet) {
        self.len = drop_silent(clips, self.active_mut());
    }
}

/// Removes the layers that have faded out, and returns how many are left. One that speaks for a run
/// stays until it has handed that over.
pub(super) fn drop_silent(clips: &ClipSet, layers: &mut [Layer]) -> usize {
    let mut len = layers.len();
    for index in (0..len).rev() {
        let layer = layers[index];
        let relies_on_it = |other: &Layer| !other.is_silent() && layer.runs_with(other, clips);
        if layer.is_silent() && !(layer.speaks && layers[..len].iter().any(relies_on_it)) {
            layers[index..len].rotate_left(1);
            len -= 1;
        }
    }
    len
}

impl<const LAYERS: usize> Default for Playhead<LAYERS> {
    fn default() -> Self {
        const { assert!(0 < LAYERS && LAYERS <= MOST_LAYERS, "a playhead has 1 to 16 layers") };
        Self { slots: [Layer::default(); LAYERS], len: 0 }
    }
}

impl<const LAYERS: usize> PartialEq for Playhead<LAYERS> {
    fn eq(&self, other: &Self) -> bool {
        self.active() == other.active()
    }
}

impl<const LAYERS: usize> AsRef<Self> for Playhead<LAYERS> {
    fn as_ref(&self) -> &Self {
        self
    }
}

impl<const LAYERS: usize> AsMut<Self> for Playhead<LAYERS> {
    fn as_mut(&mut self) -> &mut Self {
        self
    }
}

impl<const LAYERS: usize> fmt::Debug for Playhead<LAYERS> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Playhead").field("layers", &self.active()).finish()
    }
}
