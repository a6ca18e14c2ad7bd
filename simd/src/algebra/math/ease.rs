//! Easing curves.

use core::f32::consts::FRAC_PI_2;

use swathe_scalar::math::Ease;
use swathe_scalar::shared::{
    BOUNCE_PEAKS, BOUNCE_TIME, Curve, EASE_DOUBLINGS, EASE_GROWTH, Phase, ease_parts,
};

use super::basic::{max, saturate};
use super::exp::exp2;
use super::interpolate::hermite;
use super::trig::cos;
use crate::{LaneMask, Lanes};

/// [`Ease::apply`] on each lane.
#[inline(always)]
#[must_use]
pub fn ease<L: Lanes>(ease: Ease, t: L) -> L {
    let (curve, phase) = ease_parts(ease);
    let one = L::splat(1.0);
    let t = saturate(t);
    let rest = one - t;
    let early = t.cmplt(0.5);
    let (from_start, to_end) = match phase {
        Phase::In => (t, rest),
        Phase::Out => (rest, t),
        Phase::InOut => {
            let doubled = early.select(t, rest) * 2.0;
            (doubled, one - doubled)
        }
    };
    let height = curve_at(curve, from_start, to_end);
    match phase {
        Phase::In => height,
        Phase::Out => one - height,
        Phase::InOut => early.select(height * 0.5, one - height * 0.5),
    }
}

#[inline(always)]
fn curve_at<L: Lanes>(curve: Curve, t: L, rest: L) -> L {
    let square = t * t;
    match curve {
        Curve::Linear => t,
        Curve::SmoothStep => hermite(t),
        Curve::HalfSmootherStep => square * t * (t * (t * 0.375 - 1.875) + 2.5),
        Curve::Quadratic => square,
        Curve::Cubic => square * t,
        Curve::Quartic => square * square,
        Curve::Quintic => square * square * t,
        Curve::Sine => L::splat(1.0) - cos(t * FRAC_PI_2),
        Curve::Circular => L::splat(1.0) - (rest * (t + 1.0)).sqrt(),
        Curve::Exponential => growth(t),
        Curve::Back { pull } => square * (t - rest * pull),
        Curve::Elastic { sweep } => growth(t) * cos(rest * sweep),
        Curve::Bounce => {
            let time = rest * BOUNCE_TIME;
            let mut highest = L::splat(0.0);
            for (when, height) in BOUNCE_PEAKS {
                highest = max(highest, L::splat(height) - (time - when) * (time - when));
            }
            highest
        }
    }
}

#[inline(always)]
fn growth<L: Lanes>(t: L) -> L {
    (exp2(t * EASE_DOUBLINGS) - 1.0) / EASE_GROWTH
}
