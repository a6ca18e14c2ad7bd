//! The keys of one curve.
//!
//! A clip holds its curves as trait objects, which cannot be downcast. So a curve's kind and times
//! are read from its `Debug` text, and its values are sampled at those times. A curve whose text is
//! not one of the known ones stays with Bevy.

use std::fmt::{self, Write};
use std::sync::Arc;

use bevy_animation::VariableCurve;
use bevy_animation::animatable::Animatable;

pub(super) enum Track<T> {
    Constant(T),
    Keys {
        times: Arc<[f32]>,
        values: Box<[T]>,
        is_stepped: bool,
    },
    /// Bevy's curve samples itself.
    Cubic(VariableCurve),
}

/// Where a time lies among keys.
#[derive(Clone, Copy, Default)]
pub(super) struct Cursor {
    key: usize,
    /// How far it is to the next key, unless it is on this one or beyond the ends.
    share: Option<f32>,
}

impl Cursor {
    #[inline]
    pub(super) fn new(times: &[f32], time: f32) -> Self {
        let key = times.partition_point(|&it| it <= time).saturating_sub(1);
        let share = match times[key..] {
            [from, to, ..] if from < time => Some((time - from) / (to - from)),
            _ => None,
        };
        Self { key, share }
    }
}

/// A time in a clip.
pub(super) struct Moment<'a> {
    pub(super) time: f32,
    /// The times that most tracks have, and where it lies among those.
    pub(super) usual_times: &'a Arc<[f32]>,
    pub(super) cursor: Cursor,
}

impl<T: Animatable + Copy + PartialEq> Track<T> {
    /// `share` may swap a list of times for an equal one.
    pub(super) fn read(
        curve: &VariableCurve,
        share: impl FnOnce(Vec<f32>) -> Arc<[f32]>,
    ) -> Option<Self> {
        let mut start = UpToBracket(String::new());
        _ = write!(start, "{:?}", curve.0);
        let (kind, fields) =
            start.0.strip_prefix("AnimatableCurve { curve: ")?.split_once(" { ")?;
        let first = sample(curve, 0.0)?;
        let is_stepped = match kind {
            "ConstantCurve" => return Some(Self::Constant(first)),
            "CubicKeyframeCurve" | "CubicRotationCurve" => return Some(Self::Cubic(curve.clone())),
            "UnevenSampleAutoCurve" | "AnimatableKeyframeCurve" => false,
            "SteppedKeyframeCurve" => true,
            _ => return None,
        };
        let times = fields.strip_prefix("core: UnevenCore { times: [")?.strip_suffix(']')?;
        let times = share(times.split(", ").map(|it| it.parse().ok()).collect::<Option<_>>()?);
        let values = times.iter().map(|&time| sample(curve, time)).collect::<Option<_>>()?;

        // One sample between keys shows that it interpolates as its name says.
        let &[from, to] = times.get(times.len() / 2..)?.first_chunk().or(times.first_chunk())?;
        let time = from + (to - from) * 0.3;
        let moment = Moment { time, usual_times: &times, cursor: Cursor::new(&times, time) };
        let track = Self::Keys { times: times.clone(), values, is_stepped };
        (track.at(&moment) == sample(curve, time)).then_some(track)
    }

    #[inline(always)]
    pub(super) fn at(&self, moment: &Moment<'_>) -> Option<T> {
        let (times, values, is_stepped) = match self {
            Self::Keys { times, values, is_stepped } => (times, values, *is_stepped),
            Self::Constant(value) => return Some(*value),
            Self::Cubic(curve) => return sample(curve, moment.time),
        };
        let is_usual = Arc::ptr_eq(times, moment.usual_times);
        let Cursor { key, share } =
            if is_usual { moment.cursor } else { Cursor::new(times, moment.time) };
        Some(match share {
            None => values[key],
            Some(share) if is_stepped => values[key + usize::from(share >= 1.0)],
            Some(share) => T::interpolate(&values[key], &values[key + 1], share),
        })
    }
}

fn sample<T: 'static>(curve: &VariableCurve, time: f32) -> Option<T> {
    curve.0.sample_clamped(time).downcast().ok().map(|value| *value)
}

/// Takes text as far as the end of the first list, and so is spared the values.
struct UpToBracket(String);

impl Write for UpToBracket {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.push_str(text);
        if text == "]" { Err(fmt::Error) } else { Ok(()) }
    }
}
