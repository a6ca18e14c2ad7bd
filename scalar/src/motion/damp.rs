//! Exponential damping.

use core::f32::consts::LN_2;

use crate::math::coefficients::ARRIVAL_GAP;
use crate::math::exp::decayed_fraction;

/// Moves `current` towards `target` so that the gap shrinks by `e^(-sharpness * dt)`.
///
/// Many short steps end where one long step does, so the motion is the same at any frame rate.
///
/// - The result is within `3e-7 * |target - current|` of the exact one, plus its own rounding. A
///   step too small to change an `f32` is lost, so the value can rest just short of its target.
/// - A gap of `1e-30` or less closes at once: a decay to zero ends at exactly zero.
/// - If `sharpness` or `dt` is zero, negative or NaN, the result is `current`.
/// - The gap itself must fit in an `f32`.
///
/// ```
/// # use swathe_scalar::math::damp;
/// let mut zoom = 0.0;
/// for _ in 0..30 {
///     zoom = damp(zoom, 10.0, 5.0, 1.0 / 60.0);
/// }
/// assert!((zoom - damp(0.0, 10.0, 5.0, 0.5)).abs() < 1e-4);
/// ```
#[inline]
#[must_use]
pub fn damp(current: f32, target: f32, sharpness: f32, dt: f32) -> f32 {
    Damping::new(Rate::Sharpness, sharpness, dt).map_or(current, |step| step.apply(current, target))
}

/// Like [`damp`], but the gap halves every `half_life` seconds.
///
/// A half-life of zero arrives at once. One that is negative, infinite or NaN gives `current`.
#[inline]
#[must_use]
pub fn damp_half_life(current: f32, target: f32, half_life: f32, dt: f32) -> f32 {
    Damping::new(Rate::HalfLife, half_life, dt).map_or(current, |step| step.apply(current, target))
}

/// How the speed of a damping is stated.
#[derive(Clone, Copy, Debug)]
pub enum Rate {
    /// The gap shrinks by a factor of e this many times a second.
    Sharpness,
    /// The gap halves in this many seconds.
    HalfLife,
}

/// One time step of damping, ready to apply to any number of values.
#[derive(Clone, Copy, Debug)]
pub struct Damping {
    /// The part of the gap that the step closes.
    pub fraction: f32,
    /// A gap no wider than this closes entirely.
    pub arrival_gap: f32,
}

impl Damping {
    /// Returns `None` if the step leaves every value as it is.
    #[inline]
    #[must_use]
    pub fn new(kind: Rate, rate: f32, dt: f32) -> Option<Self> {
        let decay = match kind {
            Rate::Sharpness => rate * dt,
            // Adding zero turns a half-life of -0 into +0.
            Rate::HalfLife => dt / (rate + 0.0) * LN_2,
        };
        (dt > 0.0 && decay > 0.0).then(|| {
            let fraction = decayed_fraction(decay);
            // `current + gap` can round to beside the target, so a whole step assigns it.
            let arrival_gap = if fraction < 1.0 { ARRIVAL_GAP } else { f32::INFINITY };
            Self { fraction, arrival_gap }
        })
    }

    /// Returns `current` after the step.
    #[inline]
    #[must_use]
    pub fn apply(self, current: f32, target: f32) -> f32 {
        let gap = target - current;
        if gap.abs() <= self.arrival_gap { target } else { current + gap * self.fraction }
    }
}
