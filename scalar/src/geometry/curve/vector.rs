//! A vector or a colour that changes with time.

use alloc::vec::Vec;
use core::fmt::{self, Debug};
use core::slice;

use bytemuck::{must_cast_slice, must_cast_slice_mut};

use super::cubic::Cubic;
use super::error::try_collect;
use super::keyframes::track_by_time;
use super::track::{Track, TrackBuilder};
use super::{AnimationCurve, CurveError, Keyframe, Wrap};
use crate::algebra::linear::Linear;
use crate::{Vec2, Vec3, Vec4};

/// What a [`VectorCurve`] or a [`BakedCurve`](crate::BakedCurve) can give: `f32`, [`Vec2`], [`Vec3`]
/// or [`Vec4`].
pub trait CurveValue: Linear + Sealed + Debug + PartialEq {}

pub trait Sealed {}

macro_rules! curve_values {
    ($($value:ty),+) => {$(
        impl Sealed for $value {}
        impl CurveValue for $value {}
    )+};
}

curve_values!(f32, Vec2, Vec3, Vec4);

/// A vector or a colour that follows cubic Hermite curves from key to key. Each component has the
/// bits of an [`AnimationCurve`] of its own, but one search serves them all.
///
/// ```
/// # use swathe_scalar::{Vec4, VectorCurve};
/// let (yellow, faded_red) = (Vec4::new(1.0, 1.0, 0.0, 1.0), Vec4::X);
/// let flame = VectorCurve::linear(&[(0.0, yellow), (3.0, faded_red)])?;
/// assert!(flame.evaluate(1.5).abs_diff_eq(Vec4::new(1.0, 0.5, 0.0, 0.5), 1e-6));
/// # Ok::<(), swathe_scalar::CurveError>(())
/// ```
#[doc(alias = "Gradient", alias = "colour", alias = "color")]
#[derive(Clone, PartialEq)]
pub struct VectorCurve<V: CurveValue> {
    components: Vec<AnimationCurve>,
    track: Track<V>,
}

impl<V: CurveValue> VectorCurve<V> {
    /// Creates a curve from `(time, value, in_tangent, out_tangent)` keys, as a [`Keyframe`] has
    /// them. It is clamped at both ends.
    ///
    /// # Errors
    ///
    /// As for [`AnimationCurve::new`], which all constructors share.
    pub fn new(keys: &[(f32, V, V, V)]) -> Result<Self, CurveError> {
        Self::by_component(|index| {
            let key = |&(time, value, into, out): &(f32, V, V, V)| {
                let [value, into, out] = [value, into, out].map(|vector| floats(&vector)[index]);
                Keyframe::new(time, value, into, out)
            };
            AnimationCurve::new(&try_collect(keys.iter().map(key))?)
        })
    }

    /// Creates a curve of straight lines between `(time, value)` pairs.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    pub fn linear(points: &[(f32, V)]) -> Result<Self, CurveError> {
        Self::by_component(|index| AnimationCurve::linear(&component_of(points, index)?))
    }

    /// Creates a smooth curve through `(time, value)` pairs, in which no component overshoots them.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    pub fn smooth(points: &[(f32, V)]) -> Result<Self, CurveError> {
        Self::by_component(|index| AnimationCurve::smooth(&component_of(points, index)?))
    }

    /// The curves that `component` makes must have their keys at the same times.
    fn by_component(
        component: impl Fn(usize) -> Result<AnimationCurve, CurveError>,
    ) -> Result<Self, CurveError> {
        let components: Vec<_> =
            (0..floats(&V::zeroed()).len()).map(component).collect::<Result<_, _>>()?;
        let piece = |piece: usize| {
            let number =
                |part: usize, index: usize| track_by_time(&components[index]).pieces[piece].0[part];
            Cubic([0, 1, 2, 3].map(|part| from_floats(|index| number(part, index))))
        };
        let keys = components[0].keys();
        let mut track = TrackBuilder::new(keys[0].time);
        for (index, end) in keys[1..].iter().enumerate() {
            track.push(piece(index), end.time)?;
        }
        let track = track.finish(piece(keys.len() - 1).0[0], Wrap::Clamp)?;
        Ok(Self { components, track })
    }

    /// Sets what the curve does before its first key and after its last.
    #[must_use]
    pub fn with_wrap(mut self, before: Wrap, after: Wrap) -> Self {
        (self.track.domain.before, self.track.domain.after) = (before, after);
        self.components =
            self.components.into_iter().map(|curve| curve.with_wrap(before, after)).collect();
        self
    }

    /// Returns what the curve does before its first key and after its last.
    #[must_use]
    pub fn wrap(&self) -> (Wrap, Wrap) {
        self.components[0].wrap()
    }

    /// Iterates over the keys, as [`new`](Self::new) takes them.
    #[must_use]
    pub fn keys(&self) -> impl ExactSizeIterator<Item = (f32, V, V, V)> + Clone {
        self.components[0].keys().iter().enumerate().map(|(key, first)| {
            let part = |part: fn(Keyframe) -> f32| {
                from_floats(|index| part(self.components[index].keys()[key]))
            };
            (first.time, part(|k| k.value), part(|k| k.in_tangent), part(|k| k.out_tangent))
        })
    }

    /// Returns the curve of each component.
    #[must_use]
    pub fn components(&self) -> &[AnimationCurve] {
        &self.components
    }

    /// Returns the value at `time`: see [`AnimationCurve::evaluate`].
    #[doc(alias = "Evaluate")]
    #[inline]
    #[must_use]
    pub fn evaluate(&self, time: f32) -> V {
        self.track.point(time)
    }
}

impl<V: CurveValue> Debug for VectorCurve<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("VectorCurve").field(&self.components).finish()
    }
}

/// Returns a curve as a function of time.
#[inline]
#[must_use]
pub fn vector_track<V: CurveValue>(curve: &VectorCurve<V>) -> &Track<V> {
    &curve.track
}

fn component_of<V: CurveValue>(
    points: &[(f32, V)],
    index: usize,
) -> Result<Vec<(f32, f32)>, CurveError> {
    try_collect(points.iter().map(|(time, value)| (*time, floats(value)[index])))
}

pub(super) fn floats<V: CurveValue>(value: &V) -> &[f32] {
    must_cast_slice(slice::from_ref(value))
}

pub(super) fn from_floats<V: CurveValue>(float: impl Fn(usize) -> f32) -> V {
    let mut value = V::zeroed();
    let slots: &mut [f32] = must_cast_slice_mut(slice::from_mut(&mut value));
    slots.iter_mut().enumerate().for_each(|(index, slot)| *slot = float(index));
    value
}
