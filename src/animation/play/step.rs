//! Advancing one character.
//!
//! A time step is cut into spans wherever a fade ends, so that a clip gives no event and no travel once
//! it has faded out. In each span every run finds its step, which gives the events and the travel, and
//! then the layers move.

use arrayvec::ArrayVec;

use super::MOST_LAYERS;
use super::events::{ClipEvent, Span, Sweep, can_hand_over, merged};
use super::playhead::{Layer, Playhead, drop_silent};
use super::set::ClipSet;
use super::timeline::{LONGEST_STEP, ONE, ticks};
use super::travel::travel;
use crate::animation::clip::Rigid;
use crate::{Transform, math};

impl<const LAYERS: usize> Playhead<LAYERS> {
    /// Does for one character what [`Playback::advance`](crate::Playback::advance) does for a crowd. It
    /// hands each event to `on_event`, and returns the [travel](crate::animation::Advanced::travels).
    #[track_caller]
    pub fn advance(
        &mut self,
        clips: &ClipSet,
        dt: f32,
        mut on_event: impl FnMut(ClipEvent),
    ) -> Transform {
        self.check("Playhead::advance", clips, None);
        let mut travel = Transform::IDENTITY;
        let passed = &mut |sweeps: &[Sweep]| merged(clips, sweeps).for_each(&mut on_event);
        step(clips, &mut self.slots, &mut self.len, 0, dt, passed, &mut travel);
        travel
    }
}

/// Advances the first `len` of `slots`, and writes their travel. `passed` gets the sweeps of each span
/// that has any.
pub(super) fn step(
    clips: &ClipSet,
    slots: &mut [Layer],
    len: &mut usize,
    character: usize,
    dt: f32,
    passed: &mut dyn FnMut(&[Sweep]),
    travel: &mut Transform,
) {
    *travel = Transform::IDENTITY;
    if !dt.is_finite() || dt == 0.0 {
        return;
    }
    let (whole, mut done) = (f64::from(dt.abs()), 0.0);
    loop {
        let (layers, left) = (&mut slots[..*len], whole - done);
        let mut seconds = left;
        for layer in &mut *layers {
            // A loaded position may be from a version of the clip with another length.
            layer.position = layer.entry(clips).timeline.settled(layer.position);
            if layer.fade > 0.0 && f64::from(layer.fade) < seconds {
                seconds = layer.fade.into();
            }
        }
        let span = Span { character, delay: done as f32, seconds: seconds as f32 };
        let signed = seconds.copysign(dt.into());
        // The usual counts get copies whose loops are unrolled.
        let moved = match layers.len() {
            1 => cross(clips, &mut layers[..1], span, signed, passed),
            2 => cross(clips, &mut layers[..2], span, signed, passed),
            _ => cross(clips, layers, span, signed, passed),
        };
        if done == 0.0 {
            Rigid(travel.rotation, travel.translation) = moved;
        } else {
            *travel = Rigid(travel.rotation, travel.translation).after(moved).into();
        }
        if layers.iter().any(Layer::is_silent) {
            *len = drop_silent(clips, layers);
        }
        if seconds == left {
            return;
        }
        done += seconds;
    }
}

/// Takes the layers through a span, forwards or back by the sign of `seconds`, and returns the travel.
#[inline(always)]
fn cross(
    clips: &ClipSet,
    layers: &mut [Layer],
    span: Span,
    seconds: f64,
    passed: &mut dyn FnMut(&[Sweep]),
) -> Rigid {
    let (mut steps, mut weights) = ([0; MOST_LAYERS], [0.0; MOST_LAYERS]);
    for (weight, layer) in weights.iter_mut().zip(&*layers) {
        *weight = layer.mean_weight(span.seconds);
    }
    let (mut sweeps, mut start) = (ArrayVec::<_, MOST_LAYERS>::new(), 0);
    while let Some(first) = layers.get(start) {
        let others = layers[start + 1..].iter().take_while(|it| first.runs_with(it, clips));
        let (run, group) = (start..start + 1 + others.count(), first.entry(clips).group);
        let (own, weights) = (seconds * f64::from(first.speed), &weights[run.clone()]);
        let (step, speaker) = if group.is_none() {
            (ticks(own), start)
        } else {
            // The group's first family sets the pace, so arms follow legs.
            let leader = layers[..start].iter().position(|it| it.entry(clips).group == group);
            let run = &mut layers[run.clone()];
            let step = leader.map_or_else(|| beats_in(own, clips, run, weights), |it| steps[it]);
            (step, start + choose_speaker(clips, run, weights))
        };
        sweeps.extend(Sweep::new(clips, &layers[speaker], step, weights.iter().sum(), span));
        start = run.end;
        steps[run].iter_mut().for_each(|it| *it = step);
    }
    if !sweeps.is_empty() {
        passed(&sweeps);
    }

    let moved = travel(clips, layers, &steps, &mut weights, span.seconds);
    for (layer, step) in layers.iter_mut().zip(steps) {
        layer.position = layer.entry(clips).timeline.settled(layer.position + step);
        layer.fresh &= step == 0;
        layer.weight = layer.weight_after(span.seconds);
        layer.fade = math::max(layer.fade - span.seconds, 0.0);
    }
    moved
}

/// Returns the step that a run takes in `seconds`. Each beat lasts the weighted average of its layers'.
#[inline(always)]
fn beats_in(seconds: f64, clips: &ClipSet, run: &[Layer], weights: &[f32]) -> i64 {
    let (mut total, mut length) = (0.0, 0.0);
    for (layer, &weight) in run.iter().zip(weights) {
        total += say(weight);
        length += say(weight) * layer.entry(clips).timeline.beat_length(layer.position);
    }
    let (step, into_beat) = (ticks(seconds * total / length), run[0].position & (ONE - 1));
    match (0..=ONE).contains(&(into_beat + step)) {
        true => step,
        false => across_beats(seconds * total, clips, run, weights) - into_beat,
    }
}

/// Returns a layer's say in the pace of its run. A run with no weight at all keeps the average pace.
#[inline]
fn say(weight: f32) -> f64 {
    math::max(weight, 1e-20).into()
}

/// Returns how far past the start of its present beat a run is when the weighted sum of its layers'
/// times has grown by `seconds`.
#[cold]
fn across_beats(seconds: f64, clips: &ClipSet, run: &[Layer], weights: &[f32]) -> i64 {
    let layers = || {
        let with_timelines = run.iter().map(|it| (it.position, &it.entry(clips).timeline));
        with_timelines.zip(weights.iter().map(|&weight| say(weight)))
    };
    let until = |beats: i64| -> f64 {
        let each = layers().map(|((position, timeline), say)| {
            let there = (position & !(ONE - 1)) + beats * ONE;
            say * (timeline.seconds_to(there) - timeline.seconds_to(position))
        });
        each.sum()
    };
    // The average beat gives a guess that is less than a lap out.
    let mean: f64 = layers().map(|((_, timeline), say)| say * timeline.mean_beat_length()).sum();
    let seconds = seconds.clamp(-mean * LONGEST_STEP, mean * LONGEST_STEP);
    let mut beats = (seconds / mean) as i64;
    let (mut start, mut end) = (until(beats), until(beats + 1));
    while seconds < start {
        (beats, start, end) = (beats - 1, until(beats - 1), start);
    }
    while seconds >= end {
        (beats, start, end) = (beats + 1, end, until(beats + 2));
    }
    beats * ONE + ticks((seconds - start) / (end - start))
}

/// Returns the layer that speaks for a run: the heaviest, as soon as it can take over.
#[inline(always)]
fn choose_speaker(clips: &ClipSet, run: &mut [Layer], weights: &[f32]) -> usize {
    let heaviest =
        (1..run.len()).fold(0, |best, it| if weights[it] > weights[best] { it } else { best });
    if run[heaviest].speaks {
        return heaviest;
    }
    if let Some(old) = run.iter().position(|it| it.speaks) {
        if !can_hand_over(clips, &run[old], &run[heaviest]) {
            return old;
        }
        run[old].speaks = false;
    }
    run[heaviest].speaks = true;
    heaviest
}
