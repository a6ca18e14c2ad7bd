//! The clips that characters play, prepared for playing.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

use super::events::{Cue, cues};
use super::path::Path;
use super::playable::{Family, Playable};
use super::timeline::Timeline;
use crate::animation::error::{Cause, Place};
use crate::{AnimationError, Clip, Skeleton, Wrap, math};

/// About 48 days, which leaves positions room for the longest step.
const LONGEST_CLIP: f32 = (1 << 22) as f32;

/// An event may be this fraction late, since the duration of a trimmed clip is rounded.
const SLACK: f32 = 1e-5;

/// The clips that the characters of one skeleton can play, each known by its index.
///
/// It holds no state, so any number of [`Playhead`](crate::Playhead)s and threads can share it.
/// [`Playback`](crate::Playback) has an example.
#[derive(Clone)]
pub struct ClipSet {
    joint_count: usize,
    pub(super) entries: Vec<Entry>,
    /// The first is that of plain clips.
    pub(super) families: Vec<Family>,
    /// For each group: the user's number, and the markers of its first clip in the order of play.
    groups: Vec<(u32, Vec<u32>)>,
    /// The joint of the first clip that has root motion.
    pub(super) root_joint: Option<usize>,
}

/// A clip, with what playing needs of it.
#[derive(Clone)]
pub(super) struct Entry {
    pub(super) clip: Clip,
    pub(super) family: u32,
    pub(super) group: Option<u32>,
    pub(super) timeline: Timeline,
    pub(super) cues: Box<[Cue]>,
    pub(super) path: Option<Path>,
}

impl ClipSet {
    /// Creates a set with no clips yet.
    #[must_use]
    pub fn new(skeleton: &Skeleton) -> Self {
        Self {
            joint_count: skeleton.len(),
            entries: Vec::new(),
            families: vec![Family::default()],
            groups: Vec::new(),
            root_joint: None,
        }
    }

    /// Adds a [`Clip`] or a [`Playable`], and returns its index. Indices count up from 0.
    ///
    /// # Errors
    ///
    /// If the clip or its mask is for another number of joints, the clip lasts over 48 days, or an event
    /// lies outside it. A clip that keeps in step must be a loop, with its markers at different times and
    /// in the same order as the others of its group. The set is then as it was.
    pub fn add(&mut self, clip: impl Into<Playable>) -> Result<usize, AnimationError> {
        self.add_playable(clip.into())
    }

    fn add_playable(&mut self, mut playable: Playable) -> Result<usize, AnimationError> {
        self.prepare(&mut playable)?;
        let mut timeline = Timeline::new(&playable.clip);
        if let Some(group) = playable.group {
            let beats =
                self.join(group, &playable).map_err(|it| Cause::Other(it).at(Place::Whole))?;
            timeline = timeline.in_beats(&beats);
        }

        let Playable { clip, events, group, family, .. } = playable;
        let known = self.families.iter().position(|it| *it == family);
        let family = known.unwrap_or_else(|| {
            self.families.push(family);
            self.families.len() - 1
        });
        let (cues, path) = (cues(&events, clip.duration(), &timeline), Path::new(&clip, &timeline));
        self.root_joint = self.root_joint.or(path.as_ref().map(|path| path.joint));
        self.entries.push(Entry { clip, family: family as u32, group, timeline, cues, path });
        Ok(self.len() - 1)
    }

    /// Checks a clip, and sorts its events.
    fn prepare(&self, playable: &mut Playable) -> Result<(), AnimationError> {
        let (duration, mask) = (playable.clip.duration(), playable.family.mask.as_ref());
        let masked = mask.map_or(self.joint_count, Vec::len);
        Cause::check_count("the clip's joints", playable.clip.joint_count(), self.joint_count)
            .and(Cause::check_count("the mask's weights", masked, self.joint_count))
            .map_err(|cause| cause.at(Place::Whole))?;
        if let Some(joint) = mask.and_then(|mask| mask.iter().position(|it| !it.is_finite())) {
            return Err(Cause::NotFinite("weight in the mask").at(Place::Joint(joint)));
        } else if duration > LONGEST_CLIP {
            return Err(Cause::Other("a clip to play must last under 48 days").at(Place::Whole));
        }
        for (index, (time, _)) in playable.events.iter_mut().enumerate() {
            if !(0.0..=duration * (1.0 + SLACK)).contains(time) {
                let cause = Cause::Other("its time is not between 0 and the clip's duration");
                return Err(cause.at(Place::Event(index)));
            }
            *time = math::min(time.abs(), duration);
        }
        playable.events.sort_by(|a, b| a.0.total_cmp(&b.0));
        Ok(())
    }

    /// Adds a loop to a group, and returns when its beats start. The first is at the marker that the
    /// group starts with, so equal positions are in step.
    fn join(&mut self, group: u32, playable: &Playable) -> Result<Vec<f32>, &'static str> {
        let Playable { clip, events, markers, .. } = playable;
        if Timeline::new(clip).wrap != Wrap::Loop {
            return Err("a clip that keeps in step must have `Wrap::Loop` and a duration");
        } else if markers.iter().any(|&marker| events.iter().all(|&(_, id)| id != marker)) {
            return Err("one of the clip's markers is not among its events");
        }
        let marked = events.iter().filter(|(_, id)| markers.contains(id));
        let mut marked: Vec<_> =
            marked.map(|&(time, id)| (math::repeat(time, clip.duration()), id)).collect();
        marked.sort_by(|a, b| a.0.total_cmp(&b.0));
        if marked.windows(2).any(|pair| pair[0].0 == pair[1].0) {
            return Err("two of the clip's markers are at the same moment of its loop");
        }

        let (mut starts, ids): (Vec<f32>, Vec<u32>) = marked.into_iter().unzip();
        match self.groups.iter().find(|it| it.0 == group) {
            None => self.groups.push((group, ids)),
            Some((_, pattern)) if pattern.is_empty() && ids.is_empty() => {}
            Some((_, pattern)) => {
                // Two cycles that agree for the sum of their lengths agree for ever.
                let fits = |&first: &usize| {
                    let own = ids.iter().cycle().skip(first).take(ids.len() + pattern.len());
                    !pattern.is_empty() && own.zip(pattern.iter().cycle()).all(|(a, b)| a == b)
                };
                let flaw = "the clips of a group must all have the same markers in the same order";
                starts.rotate_left((0..ids.len()).find(fits).ok_or(flaw)?);
            }
        }
        Ok(if starts.is_empty() { vec![0.0] } else { starts })
    }

    /// Returns the number of clips.
    #[inline]
    #[must_use]
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Returns whether it has no clips.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Returns the clip at an index.
    ///
    /// # Panics
    ///
    /// If there is none.
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn clip(&self, index: usize) -> &Clip {
        self.check("ClipSet::clip", index);
        &self.entries[index].clip
    }

    #[inline]
    #[track_caller]
    pub(super) fn check(&self, operation: &str, clip: usize) {
        let len = self.len();
        assert!(clip < len, "{operation}: there is no clip {clip}: the set has {len}");
    }
}

impl fmt::Debug for ClipSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ClipSet").field("len", &self.len()).finish_non_exhaustive()
    }
}
