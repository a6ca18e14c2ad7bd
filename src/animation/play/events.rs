//! Which events a step passes.
//!
//! A step passes the positions after its start, up to and with its end, so steps that follow each other
//! share none. It is kept as a *sweep*, from which the events are read out later. So a step of any number
//! of laps takes the same memory.

use alloc::boxed::Box;
use alloc::vec::Vec;

use arrayvec::ArrayVec;

use super::MOST_LAYERS;
use super::playhead::Layer;
use super::set::ClipSet;
use super::timeline::{Timeline, split_laps};
use crate::Wrap;

/// An [event](crate::Playable::with_events) that a character has passed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ClipEvent {
    /// The index of the playhead in its crowd, or 0 for one on its own.
    pub character: usize,
    /// The index of the clip.
    pub clip: usize,
    /// The id that the event was given.
    pub id: u32,
    /// The clip's average weight during the step. For clips in step, it is their sum.
    pub weight: f32,
    /// The seconds from the start of the step to the event, as if the clip kept an even pace.
    pub delay: f32,
}

/// An event at its position in a lap.
#[derive(Clone, Copy)]
pub(super) struct Cue {
    position: i64,
    id: u32,
}

/// Places events, which are sorted by time, in the order of their positions.
pub(super) fn cues(events: &[(f32, u32)], duration: f32, timeline: &Timeline) -> Box<[Cue]> {
    let cue = |&(time, id): &(f32, u32)| {
        // The end of a loop comes just before its start, so that a first step from 0 does not pass it.
        let is_at_seam = timeline.wrap == Wrap::Loop && time == duration;
        Cue { position: timeline.settled(timeline.position_at(time) - i64::from(is_at_seam)), id }
    };
    let mut cues: Vec<_> = events.iter().map(cue).collect();
    if timeline.wrap == Wrap::PingPong {
        let inner = events.iter().rev().map(cue).filter(|it| it.position % timeline.end != 0);
        cues.extend(inner.map(|it| Cue { position: timeline.period - it.position, ..it }));
    }
    cues.sort_by_key(|cue| cue.position);
    cues.into()
}

/// A stretch of one character's time in which no fade ends.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Span {
    pub(super) character: usize,
    /// The seconds from the start of the step to its start, and from there to its end.
    pub(super) delay: f32,
    pub(super) seconds: f32,
}

/// One layer's way through a span.
#[derive(Clone, Copy)]
pub(super) struct Sweep {
    pub(super) span: Span,
    clip: u32,
    weight: f32,
    from: i64,
    step: i64,
    /// The lowest and the highest position that it passes.
    passed: [i64; 2],
}

impl Sweep {
    /// Returns the sweep of a layer that is about to take a step, unless it surely has no event.
    #[inline]
    pub(super) fn new(
        clips: &ClipSet,
        layer: &Layer,
        step: i64,
        weight: f32,
        span: Span,
    ) -> Option<Self> {
        let (entry, from) = (layer.entry(clips), layer.position);
        if entry.cues.is_empty() || step == 0 || weight == 0.0 {
            return None;
        }
        let (to, skipped) = (entry.timeline.limited(from + step), i64::from(!layer.fresh));
        let [low, high] = if step > 0 { [from + skipped, to] } else { [to, from - skipped] };
        let next = entry.cues.get(entry.cues.partition_point(|cue| cue.position < low));
        let may_have_event =
            low < 0 || next.map_or(entry.timeline.period, |it| it.position) <= high;
        may_have_event.then_some(Self {
            span,
            clip: layer.clip,
            weight,
            from,
            step,
            passed: [low, high],
        })
    }

    /// Returns the `index`th event that it passes.
    fn event(&self, clips: &ClipSet, index: i64) -> Option<ClipEvent> {
        let Self { span, clip, weight, from, step, passed: [low, high] } = *self;
        let (cues, period) = {
            let entry = &clips.entries[clip as usize];
            (&entry.cues, entry.timeline.period)
        };
        let (laps, edge) = split_laps(if step > 0 { low } else { high + 1 }, period);
        let below = cues.partition_point(|cue| cue.position < edge) as i64;
        let (more_laps, cue) =
            split_laps(if step > 0 { below + index } else { below - 1 - index }, cues.len() as i64);
        let Cue { position, id } = cues[cue as usize];
        let position = position + (laps + more_laps) * period;
        (low..=high).contains(&position).then(|| {
            let delay = span.delay + span.seconds * ((position - from) as f64 / step as f64) as f32;
            ClipEvent { character: span.character, clip: clip as usize, id, weight, delay }
        })
    }
}

/// Iterates over the events of one span's sweeps, in the order of time.
pub(super) fn merged(clips: &ClipSet, sweeps: &[Sweep]) -> impl Iterator<Item = ClipEvent> {
    let mut taken: ArrayVec<i64, MOST_LAYERS> = sweeps.iter().map(|_| 0).collect();
    core::iter::from_fn(move || {
        let next = sweeps.iter().zip(&mut taken);
        let next = next.filter_map(|(sweep, taken)| Some((sweep.event(clips, *taken)?, taken)));
        let (event, taken) = next.min_by(|a, b| a.0.delay.total_cmp(&b.0.delay))?;
        *taken += 1;
        Some(event)
    })
}

/// Returns whether one layer can take over from another as the speaker of their run.
///
/// A walk may put a foot down a little before a jog does. Between the two, a change of speaker would
/// give that footstep twice or never, so it waits.
pub(super) fn can_hand_over(clips: &ClipSet, from: &Layer, to: &Layer) -> bool {
    let (old, new) = (from.entry(clips), to.entry(clips));
    let short_way = |way: i64, period: i64| (way + period / 2).rem_euclid(period) - period / 2;
    old.cues.iter().all(|cue| {
        let ahead = short_way(cue.position - from.position, old.timeline.period);
        let namesakes = new.cues.iter().filter(|it| it.id == cue.id);
        let gaps =
            namesakes.map(|it| short_way(it.position - to.position - ahead, new.timeline.period));
        gaps.min_by_key(|gap| gap.abs()).is_none_or(|gap| (ahead + gap).signum() == ahead.signum())
    })
}
