//! Starting, stopping and weighting a playhead's clips.
//!
//! A weight goes straight to its target. The fades of a family end together, so weights that add up to 1
//! before and after do so all the way, however often a fade is interrupted.

use arrayvec::ArrayVec;

use super::playhead::{Layer, Playhead};
use super::set::ClipSet;
use crate::{Wrap, math};

/// No sum of weights up to this overflows, and no fade up to this many seconds.
pub(super) const LARGEST: f32 = 1e6;

/// NaN gives 0.
fn usable(number: f32) -> f32 {
    math::min(math::max(number, 0.0), LARGEST)
}

impl<const LAYERS: usize> Playhead<LAYERS> {
    /// Fades a clip in over `seconds`, and fades out the others that have its mask and its way of blending.
    ///
    /// A clip that is playing goes on from where it is, so this may be called in every frame. Any other
    /// starts from time 0, or in step with its group. So does a clamped clip that is fading out.
    ///
    /// # Panics
    ///
    /// As [`blend`](Self::blend) does.
    #[doc(alias = "CrossFade", alias = "play", alias = "transition")]
    #[track_caller]
    pub fn cross_fade(&mut self, clips: &ClipSet, clip: usize, seconds: f32) {
        self.fade_to("Playhead::cross_fade", clips, &[(clip, 1.0)], seconds);
    }

    /// Like [`cross_fade`](Self::cross_fade), to several clips with their weights, as of a blend space.
    ///
    /// Give new weights in every frame if you like: clips that are on their way out still end on time.
    /// A weight or a time that is negative or NaN counts as 0.
    ///
    /// # Panics
    ///
    /// If more clips are to stay than the playhead has room for. It is then as it was.
    #[doc(alias = "blend tree", alias = "blend space", alias = "set_weight")]
    #[track_caller]
    pub fn blend(&mut self, clips: &ClipSet, weights: &[(usize, f32)], seconds: f32) {
        self.fade_to("Playhead::blend", clips, weights, seconds);
    }

    /// Like [`cross_fade`](Self::cross_fade), but always from time 0, as for a second blow. If the clip is
    /// playing, it fades from that to its new start. One that keeps in step jumps there with its group.
    ///
    /// # Panics
    ///
    /// As [`blend`](Self::blend) does.
    #[track_caller]
    pub fn restart(&mut self, clips: &ClipSet, clip: usize, seconds: f32) {
        self.check("Playhead::restart", clips, Some(clip));
        self.check_room("Playhead::restart", clips, &[(clip, 1.0)]);
        let (entry, seconds) = (&clips.entries[clip], usable(seconds));
        if entry.group.is_some() {
            self.cross_fade(clips, clip, seconds);
            self.set_time(clips, clip, 0.0);
            return;
        }
        self.family_mut(clips, entry.family).for_each(|layer| layer.target = 0.0);
        self.start(clips, clip, 1.0);
        self.time_fades(clips, entry.family, seconds);
        self.drop_silent(clips);
    }

    /// Fades one clip out and leaves the others alone, as at the end of a wave over a walk.
    #[doc(alias = "stop")]
    #[track_caller]
    pub fn fade_out(&mut self, clips: &ClipSet, clip: usize, seconds: f32) {
        self.check("Playhead::fade_out", clips, Some(clip));
        for layer in self.active_mut().iter_mut().filter(|it| it.clip as usize == clip) {
            let left = if layer.target == 0.0 { layer.fade } else { LARGEST };
            layer.target = 0.0;
            layer.arrive_in(math::min(usable(seconds), left));
        }
        self.drop_silent(clips);
    }

    #[track_caller]
    fn fade_to(&mut self, name: &str, clips: &ClipSet, weights: &[(usize, f32)], seconds: f32) {
        self.check(name, clips, None);
        for &(clip, _) in weights {
            clips.check(name, clip);
        }
        self.check_room(name, clips, weights);

        // Every target is set before a clip starts, since that may end one which has none.
        let (before, seconds) = (*self, usable(seconds));
        let families = weights.iter().map(|&(clip, _)| clips.entries[clip].family);
        for family in families.clone() {
            self.family_mut(clips, family).for_each(|layer| layer.target = 0.0);
        }
        let mut starting = ArrayVec::<_, LAYERS>::new();
        for (clip, weight) in wanted(weights) {
            let has_ends = clips.entries[clip].timeline.wrap == Wrap::Clamp;
            match self.newest(clip).filter(|&it| !has_ends || before.slots[it].target > 0.0) {
                Some(layer) => self.slots[layer].target = weight,
                None => starting.push((clip, weight)),
            }
        }
        let after = *self;
        for &(clip, weight) in &starting {
            self.start(clips, clip, weight);
        }
        for family in families {
            let gains = starting.iter().any(|&(clip, _)| clips.entries[clip].family == family);
            let pairs = before.active().iter().zip(after.active());
            let own = pairs.filter(|(layer, _)| layer.entry(clips).family == family);
            let deadline = if gains { LARGEST } else { deadline(own) };
            self.time_fades(clips, family, math::min(seconds, deadline));
        }
        self.drop_silent(clips);
    }

    #[track_caller]
    fn check_room(&self, name: &str, clips: &ClipSet, weights: &[(usize, f32)]) {
        let is_named = |family| weights.iter().any(|it| clips.entries[it.0].family == family);
        let stays = |layer: &&Layer| layer.target > 0.0 && !is_named(layer.entry(clips).family);
        let needed = self.active().iter().filter(stays).count() + wanted(weights).count();
        assert!(
            needed <= LAYERS,
            "{name}: {needed} clips are to play at once, but a `Playhead<{LAYERS}>` has room for {LAYERS}"
        );
    }

    fn family_mut(&mut self, clips: &ClipSet, family: u32) -> impl Iterator<Item = &mut Layer> {
        self.active_mut().iter_mut().filter(move |layer| layer.entry(clips).family == family)
    }

    fn time_fades(&mut self, clips: &ClipSet, family: u32, seconds: f32) {
        let is_fading = self.family_mut(clips, family).any(|it| it.weight != it.target);
        let seconds = if is_fading { seconds } else { 0.0 };
        self.family_mut(clips, family).for_each(|layer| layer.arrive_in(seconds));
    }

    /// Adds a layer with no weight yet.
    fn start(&mut self, clips: &ClipSet, clip: usize, target: f32) {
        let entry = &clips.entries[clip];
        let is_in_step =
            |it: &&Layer| entry.group.is_some() && it.entry(clips).group == entry.group;
        let (position, speed, fresh) = match self.active().iter().find(is_in_step) {
            Some(other) => (entry.timeline.settled(other.position), other.speed, other.fresh),
            None => (entry.timeline.position_at(0.0), 1.0, true),
        };
        let ended = (self.len == LAYERS).then(|| self.remove_faintest());

        let rank = (entry.family, entry.group);
        let place = (self.active())
            .partition_point(|it| (it.entry(clips).family, it.entry(clips).group) <= rank);
        self.slots[self.len] =
            Layer { clip: clip as u32, position, speed, target, fresh, ..Layer::default() };
        self.len += 1;
        self.active_mut()[place..].rotate_right(1);

        // Its family keeps its weight, or the rest pose would show through.
        if let Some(ended) = ended {
            let family = self.family_mut(clips, ended.entry(clips).family);
            if let Some(heir) = family.max_by(|a, b| a.weight.total_cmp(&b.weight)) {
                heir.weight = usable(heir.weight + ended.weight);
                heir.fade = math::max(heir.fade, ended.fade);
            }
        }
    }

    fn remove_faintest(&mut self) -> Layer {
        let leaving = self.active().iter().enumerate().filter(|(_, layer)| layer.target == 0.0);
        let (index, &faintest) =
            leaving.min_by(|a, b| a.1.weight.total_cmp(&b.1.weight)).expect("the room was checked");
        self.active_mut()[index..].rotate_left(1);
        self.len -= 1;
        faintest
    }
}

impl Layer {
    fn arrive_in(&mut self, seconds: f32) {
        self.fade = seconds;
        self.weight = self.weight_after(0.0);
    }
}

/// Iterates over the clips that have any weight. One that is named twice gets the sum.
fn wanted(weights: &[(usize, f32)]) -> impl Iterator<Item = (usize, f32)> {
    let given = weights.iter().filter(|it| it.1 > 0.0);
    given.clone().enumerate().filter_map(move |(index, &(clip, _))| {
        let is_first = given.clone().take(index).all(|it| it.0 != clip);
        is_first
            .then(|| (clip, usable(given.clone().filter(|it| it.0 == clip).map(|it| it.1).sum())))
    })
}

/// Returns the seconds within which a family's fade must end, given each layer before and after it got
/// its new target. If every call started the fade again, one that is made in every frame would never end.
fn deadline<'a>(layers: impl Iterator<Item = (&'a Layer, &'a Layer)> + Clone) -> f32 {
    let is_repeated = layers.clone().all(|(old, new)| old.target == new.target);
    let has_same_clips = layers.clone().all(|(old, new)| (old.target > 0.0) == (new.target > 0.0));
    let has_leaver = layers.clone().any(|(old, _)| old.target == 0.0 && old.weight > 0.0);
    match is_repeated || has_same_clips && has_leaver {
        true => layers.fold(0.0, |latest, (old, _)| math::max(old.fade, latest)),
        false => LARGEST,
    }
}
