//! Where a layer is in its clip, as an integer.
//!
//! A *position* counts ticks and stays within one lap, so a step is as fine after a week as at the
//! start, and no rounding decides whether an event was passed. [`ONE`] is a second, except in a loop that
//! keeps in step. There it is a *beat*: the way from one marker to the next, or the whole loop if it has
//! none. Loops then stay in step by taking equal steps.

use alloc::boxed::Box;

use crate::{Clip, Wrap, math};

/// Any `f32` from a tenth of a millisecond up is a whole number of ticks.
pub(super) const ONE: i64 = 1 << 36;

/// The seconds or beats in the longest step, which is over a year. No sum of positions overflows.
pub(super) const LONGEST_STEP: f64 = (1 << 25) as f64;

/// Rounds seconds or beats to ticks.
#[inline]
pub(super) fn ticks(units: f64) -> i64 {
    // A sum this large has no fraction, so adding it rounds, and in half the time of a cast.
    const LARGE: f64 = (3_u64 << 51) as f64;
    match units.abs() < 16_384.0 {
        true => (units * ONE as f64 + LARGE).to_bits() as i64 - LARGE.to_bits() as i64,
        false => (units.clamp(-LONGEST_STEP, LONGEST_STEP) * ONE as f64) as i64,
    }
}

#[inline]
pub(super) fn units(ticks: i64) -> f64 {
    ticks as f64 * (1.0 / ONE as f64)
}

/// Returns the whole laps in `position`, and what is left.
#[inline]
pub(super) fn split_laps(position: i64, period: i64) -> (i64, i64) {
    match (0..period).contains(&position) {
        true => (0, position),
        false => (position.div_euclid(period), position.rem_euclid(period)),
    }
}

#[derive(Clone)]
pub(super) struct Timeline {
    pub(super) wrap: Wrap,
    /// The position of the clip's end.
    pub(super) end: i64,
    /// The number of positions. A ping-pong has them for the way back too.
    pub(super) period: i64,
    duration: f64,
    /// The latest time that the clip does not wrap to 0.
    latest: f32,
    /// If it keeps in step: when each beat starts and the last ends. They rise, past the seam.
    beats: Box<[f64]>,
}

impl Timeline {
    pub(super) fn new(clip: &Clip) -> Self {
        let (duration, end) = (clip.duration(), ticks(clip.duration().into()));
        let (wrap, period, latest) = match clip.wrap() {
            Wrap::Loop if end > 0 => (Wrap::Loop, end, duration.next_down()),
            Wrap::PingPong if end > 0 => (Wrap::PingPong, 2 * end, duration),
            _ => (Wrap::Clamp, end + 1, duration),
        };
        Self { wrap, end, period, duration: duration.into(), latest, beats: Box::default() }
    }

    /// Makes a loop count in beats. `starts` are times in the clip, in the order of play from any one.
    pub(super) fn in_beats(self, starts: &[f32]) -> Self {
        let first = f64::from(starts[0]);
        let rising = starts.iter().map(|&start| self.next_at(first, start));
        let beats = rising.chain([first + self.duration]).collect();
        let period = starts.len() as i64 * ONE;
        Self { end: period, period, beats, ..self }
    }

    /// Returns when a loop is at `time`, from `first` on.
    fn next_at(&self, first: f64, time: f32) -> f64 {
        f64::from(time) + if f64::from(time) < first { self.duration } else { 0.0 }
    }

    pub(super) fn is_in_beats(&self) -> bool {
        !self.beats.is_empty()
    }

    /// Stops a position at the ends of a clamped clip. Any other runs on through laps.
    #[inline]
    pub(super) fn limited(&self, position: i64) -> i64 {
        if self.wrap == Wrap::Clamp { position.clamp(0, self.end) } else { position }
    }

    /// Brings any position within the first lap.
    #[inline]
    pub(super) fn settled(&self, position: i64) -> i64 {
        split_laps(self.limited(position), self.period).1
    }

    /// Returns how often a loop has passed its seam at any position, and the time in the clip.
    #[inline(always)]
    pub(super) fn time_at(&self, position: i64) -> (i64, f32) {
        let (laps, position) = split_laps(self.limited(position), self.period);
        let (laps, time) = if self.wrap == Wrap::PingPong {
            (0, units(position.min(self.period - position)))
        } else if self.beats.is_empty() {
            (laps, units(position))
        } else {
            let time = self.in_lap(position);
            let more = i64::from(time >= self.duration);
            (laps + more, time - self.duration * more as f64)
        };
        (laps, math::min(time as f32, self.latest))
    }

    /// Returns the first position at a finite `time`, which wraps as the clip does.
    pub(super) fn position_at(&self, time: f32) -> i64 {
        let Some(&first) = self.beats.first() else { return self.settled(ticks(time.into())) };
        let time = self.next_at(first, math::repeat(time, self.duration as f32));
        let beat = self.beats[..self.beats.len() - 1].partition_point(|&start| start <= time) - 1;
        let fraction = (time - self.beats[beat]) / (self.beats[beat + 1] - self.beats[beat]);
        let nearest = beat as i64 * ONE + ticks(fraction);
        // A tick short of time 0 would be the end of the clip.
        self.settled(nearest + i64::from(self.seconds_to(nearest) < time))
    }

    /// Returns the seconds that the beat at a settled position takes.
    #[inline]
    pub(super) fn beat_length(&self, position: i64) -> f64 {
        let beat = (position as u64 / ONE as u64) as usize;
        self.beats[beat + 1] - self.beats[beat]
    }

    pub(super) fn mean_beat_length(&self) -> f64 {
        self.duration / (self.period / ONE) as f64
    }

    /// Returns the time of any position in beats, running on through laps.
    pub(super) fn seconds_to(&self, position: i64) -> f64 {
        let (laps, position) = split_laps(position, self.period);
        laps as f64 * self.duration + self.in_lap(position)
    }

    #[inline]
    fn in_lap(&self, position: i64) -> f64 {
        let (beat, into) = (position as u64 / ONE as u64, position & (ONE - 1));
        self.beats[beat as usize] + self.beat_length(position) * units(into)
    }
}
