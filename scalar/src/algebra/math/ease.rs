//! Easing curves.

use core::f32::consts::{FRAC_PI_2, TAU};

use super::basic::{max, saturate, sqrt};
use super::coefficients::{BOUNCE_PEAKS, BOUNCE_TIME, EASE_DOUBLINGS, EASE_GROWTH};
use super::exp::exp2;
use super::interpolate::hermite;
use super::trig::cos;

/// A way to get from 0 to 1: Robert Penner's easing families, and the smooth steps.
///
/// ```
/// # use swathe_scalar::math::{Ease, lerp};
/// let (elapsed, duration) = (1.0, 2.0);
/// assert_eq!(lerp(0.0, 80.0, Ease::CubicOut.apply(elapsed / duration)), 70.0);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Ease {
    /// A steady speed.
    #[default]
    Linear,
    /// `3t^2 - 2t^3`, which has no speed at either end.
    SmoothStep,
    /// `6t^5 - 15t^4 + 10t^3`, which has no acceleration there either.
    SmootherStep,
    /// Starts gently: `t^2`.
    QuadraticIn,
    /// Stops as [`QuadraticIn`](Self::QuadraticIn) starts.
    QuadraticOut,
    /// [`QuadraticIn`](Self::QuadraticIn), then [`QuadraticOut`](Self::QuadraticOut).
    QuadraticInOut,
    /// Starts gently: `t^3`.
    CubicIn,
    /// Stops as [`CubicIn`](Self::CubicIn) starts.
    CubicOut,
    /// [`CubicIn`](Self::CubicIn), then [`CubicOut`](Self::CubicOut).
    CubicInOut,
    /// Starts gently: `t^4`.
    QuarticIn,
    /// Stops as [`QuarticIn`](Self::QuarticIn) starts.
    QuarticOut,
    /// [`QuarticIn`](Self::QuarticIn), then [`QuarticOut`](Self::QuarticOut).
    QuarticInOut,
    /// Starts gently: `t^5`.
    QuinticIn,
    /// Stops as [`QuinticIn`](Self::QuinticIn) starts.
    QuinticOut,
    /// [`QuinticIn`](Self::QuinticIn), then [`QuinticOut`](Self::QuinticOut).
    QuinticInOut,
    /// Starts gently: a quarter of a cosine wave.
    SineIn,
    /// Stops as [`SineIn`](Self::SineIn) starts.
    SineOut,
    /// [`SineIn`](Self::SineIn), then [`SineOut`](Self::SineOut).
    SineInOut,
    /// Starts gently: a quarter of a circle.
    CircularIn,
    /// Stops as [`CircularIn`](Self::CircularIn) starts.
    CircularOut,
    /// [`CircularIn`](Self::CircularIn), then [`CircularOut`](Self::CircularOut).
    CircularInOut,
    /// Starts gently: ten doublings, lowered to start at exactly 0.
    ExponentialIn,
    /// Stops as [`ExponentialIn`](Self::ExponentialIn) starts.
    ExponentialOut,
    /// [`ExponentialIn`](Self::ExponentialIn), then [`ExponentialOut`](Self::ExponentialOut).
    ExponentialInOut,
    /// Starts gently: a pull back by a tenth before the run.
    BackIn,
    /// Stops as [`BackIn`](Self::BackIn) starts.
    BackOut,
    /// [`BackIn`](Self::BackIn), then [`BackOut`](Self::BackOut).
    BackInOut,
    /// Starts gently: a swing that grows exponentially.
    ElasticIn,
    /// Stops as [`ElasticIn`](Self::ElasticIn) starts.
    ElasticOut,
    /// [`ElasticIn`](Self::ElasticIn), then [`ElasticOut`](Self::ElasticOut).
    ElasticInOut,
    /// Starts gently: a ball's bounces, played backwards.
    BounceIn,
    /// Stops as [`BounceIn`](Self::BounceIn) starts.
    BounceOut,
    /// [`BounceIn`](Self::BounceIn), then [`BounceOut`](Self::BounceOut).
    BounceInOut,
}

impl Ease {
    /// Every easing, in the order above, as for a menu.
    pub const ALL: &[Self] = &[
        Self::Linear,
        Self::SmoothStep,
        Self::SmootherStep,
        Self::QuadraticIn,
        Self::QuadraticOut,
        Self::QuadraticInOut,
        Self::CubicIn,
        Self::CubicOut,
        Self::CubicInOut,
        Self::QuarticIn,
        Self::QuarticOut,
        Self::QuarticInOut,
        Self::QuinticIn,
        Self::QuinticOut,
        Self::QuinticInOut,
        Self::SineIn,
        Self::SineOut,
        Self::SineInOut,
        Self::CircularIn,
        Self::CircularOut,
        Self::CircularInOut,
        Self::ExponentialIn,
        Self::ExponentialOut,
        Self::ExponentialInOut,
        Self::BackIn,
        Self::BackOut,
        Self::BackInOut,
        Self::ElasticIn,
        Self::ElasticOut,
        Self::ElasticInOut,
        Self::BounceIn,
        Self::BounceOut,
        Self::BounceInOut,
    ];

    /// Returns the progress at time `t`, which is held within `0..=1`. NaN stays NaN.
    ///
    /// Every curve is continuous, exactly 0 at 0 and exactly 1 at 1, and within `2e-6` between.
    /// Only the back and elastic families leave `0..=1`.
    #[inline]
    #[must_use]
    pub fn apply(self, t: f32) -> f32 {
        let (curve, phase) = ease_parts(self);
        let t = saturate(t);
        let rest = 1.0 - t;
        match phase {
            Phase::In => curve.at(t, rest),
            Phase::Out => 1.0 - curve.at(rest, t),
            Phase::InOut if t < 0.5 => 0.5 * curve.at(2.0 * t, 1.0 - 2.0 * t),
            Phase::InOut => 1.0 - 0.5 * curve.at(2.0 * rest, 1.0 - 2.0 * rest),
        }
    }
}

/// How an easing uses its curve.
#[derive(Clone, Copy, Debug)]
pub enum Phase {
    /// As it is.
    In,
    /// Turned half way round.
    Out,
    /// One and then the other, each at half the size.
    InOut,
}

/// The ease-in form of each family.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "`Ease` describes them")]
pub enum Curve {
    Linear,
    SmoothStep,
    HalfSmootherStep,
    Quadratic,
    Cubic,
    Quartic,
    Quintic,
    Sine,
    Circular,
    Exponential,
    Back { pull: f32 },
    Elastic { sweep: f32 },
    Bounce,
}

impl Curve {
    /// `rest` is `1 - t`. The caller knows it better than a subtraction here could.
    #[inline]
    fn at(self, t: f32, rest: f32) -> f32 {
        let square = t * t;
        match self {
            Self::Linear => t,
            Self::SmoothStep => hermite(t),
            Self::HalfSmootherStep => square * t * (2.5 + t * (0.375 * t - 1.875)),
            Self::Quadratic => square,
            Self::Cubic => square * t,
            Self::Quartic => square * square,
            Self::Quintic => square * square * t,
            Self::Sine => 1.0 - cos(t * FRAC_PI_2),
            Self::Circular => 1.0 - sqrt(rest * (1.0 + t)),
            Self::Exponential => growth(t),
            Self::Back { pull } => square * (t - pull * rest),
            Self::Elastic { sweep } => growth(t) * cos(rest * sweep),
            Self::Bounce => {
                let time = rest * BOUNCE_TIME;
                let arcs =
                    BOUNCE_PEAKS.map(|(when, height)| height - (time - when) * (time - when));
                arcs.into_iter().fold(0.0, max)
            }
        }
    }
}

#[inline]
fn growth(t: f32) -> f32 {
    (exp2(t * EASE_DOUBLINGS) - 1.0) / EASE_GROWTH
}

/// Returns what an easing is made of.
#[inline]
#[must_use]
pub fn ease_parts(ease: Ease) -> (Curve, Phase) {
    /// Goes back by a tenth. A curve of half the size pulls harder, to go as far.
    const BACK_PULL: f32 = 1.70158;

    match ease {
        Ease::Linear => (Curve::Linear, Phase::In),
        Ease::SmoothStep => (Curve::SmoothStep, Phase::In),
        // In one piece, rounding would take it past 1.
        Ease::SmootherStep => (Curve::HalfSmootherStep, Phase::InOut),
        Ease::QuadraticIn => (Curve::Quadratic, Phase::In),
        Ease::QuadraticOut => (Curve::Quadratic, Phase::Out),
        Ease::QuadraticInOut => (Curve::Quadratic, Phase::InOut),
        Ease::CubicIn => (Curve::Cubic, Phase::In),
        Ease::CubicOut => (Curve::Cubic, Phase::Out),
        Ease::CubicInOut => (Curve::Cubic, Phase::InOut),
        Ease::QuarticIn => (Curve::Quartic, Phase::In),
        Ease::QuarticOut => (Curve::Quartic, Phase::Out),
        Ease::QuarticInOut => (Curve::Quartic, Phase::InOut),
        Ease::QuinticIn => (Curve::Quintic, Phase::In),
        Ease::QuinticOut => (Curve::Quintic, Phase::Out),
        Ease::QuinticInOut => (Curve::Quintic, Phase::InOut),
        Ease::SineIn => (Curve::Sine, Phase::In),
        Ease::SineOut => (Curve::Sine, Phase::Out),
        Ease::SineInOut => (Curve::Sine, Phase::InOut),
        Ease::CircularIn => (Curve::Circular, Phase::In),
        Ease::CircularOut => (Curve::Circular, Phase::Out),
        Ease::CircularInOut => (Curve::Circular, Phase::InOut),
        Ease::ExponentialIn => (Curve::Exponential, Phase::In),
        Ease::ExponentialOut => (Curve::Exponential, Phase::Out),
        Ease::ExponentialInOut => (Curve::Exponential, Phase::InOut),
        Ease::BackIn => (Curve::Back { pull: BACK_PULL }, Phase::In),
        Ease::BackOut => (Curve::Back { pull: BACK_PULL }, Phase::Out),
        Ease::BackInOut => (Curve::Back { pull: BACK_PULL * 1.525 }, Phase::InOut),
        Ease::ElasticIn => (Curve::Elastic { sweep: TAU / 0.3 }, Phase::In),
        Ease::ElasticOut => (Curve::Elastic { sweep: TAU / 0.3 }, Phase::Out),
        Ease::ElasticInOut => (Curve::Elastic { sweep: TAU / 0.45 }, Phase::InOut),
        Ease::BounceIn => (Curve::Bounce, Phase::In),
        Ease::BounceOut => (Curve::Bounce, Phase::Out),
        Ease::BounceInOut => (Curve::Bounce, Phase::InOut),
    }
}
