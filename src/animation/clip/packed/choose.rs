//! Packing a clip in a few ways, and keeping the smallest.
//!
//! The budget can buy fewer keys or shorter ones. And a jump costs every track two keys, so the channels
//! that jump may be better left as they are. Which way wins depends on the clip.

use alloc::vec::Vec;

use super::curve::Curve;
use super::tolerance::Budget;
use super::{Packed, quantize, timeline};
use crate::animation::clip::track::Part;
use crate::animation::clip::{Channel, Clip};

/// A packed clip may always have this many values, and a larger one [`GROWTH`] times its source's.
const MOST_VALUES: usize = 1 << 22;
const GROWTH: usize = 4;

/// The shares of the budget that are tried for leaving keys out. Quantizing gets the rest.
const SHARES_FOR_TIMES: [f32; 3] = [0.2, 0.5, 0.9];

/// `channels` are those of `clip`.
pub(super) fn smallest(clip: &Clip, channels: &[Channel], budget: &Budget<'_>) -> Option<Clip> {
    let values = channels.iter().map(|channel| channel.times.len()).sum::<usize>();
    let most_values = MOST_VALUES.max(values.saturating_mul(GROWTH));
    let (mut exact, mut moving) = (Vec::new(), Vec::new());
    let mut errors = alloc::vec![0.0; clip.joint_count];
    for channel in channels {
        let is_root = clip.root.as_ref().is_some_and(|root| root.joint() == channel.joint);
        if is_root || channel.keys.part() == Part::MorphWeights {
            exact.push(channel.clone());
            continue;
        }
        let curve = Curve::new(clip, channel, budget)?;
        match curve.as_constant() {
            Some(constant) => {
                errors[curve.joint] += curve.error;
                exact.push(constant);
            }
            None => moving.push((curve, channel)),
        }
    }
    moving.sort_by_key(|(curve, _)| curve.part.rank(curve.joint));

    let pack = |exact: Vec<Channel>, moving: &[(Curve, &Channel)]| {
        let curves = Vec::from_iter(moving.iter().map(|it| &it.0));
        let packed = smallest_keys(&curves, clip.duration, budget, errors.clone(), most_values)?;
        let Clip { tracks, timeline_starts, times, floats, .. } =
            Clip::from_channels(clip.joint_count, exact).ok()?;
        Some(Clip { tracks, timeline_starts, times, floats, ..clip.clone() }.with_packed(packed))
    };
    let with_jumps = pack(exact.clone(), &moving);
    let count = exact.len();
    let jumping = moving.extract_if(.., |(curve, _)| curve.jumps().next().is_some());
    exact.extend(jumping.map(|it| it.1.clone()));
    let without_jumps = if exact.len() > count { pack(exact, &moving) } else { None };
    with_jumps.into_iter().chain(without_jumps).min_by_key(Clip::size_in_bytes)
}

/// `errors` has what each joint's other channels cost.
fn smallest_keys(
    curves: &[&Curve],
    duration: f32,
    budget: &Budget<'_>,
    mut errors: Vec<f32>,
    most_values: usize,
) -> Option<Packed> {
    curves.iter().for_each(|curve| errors[curve.joint] += curve.error);
    let (most_keys, mut fewest) = (most_values / curves.len().max(1), usize::MAX);
    let pack = |share: f32| {
        let (times, spent) = timeline::choose(curves, duration, budget, share, &errors, most_keys)?;
        let keys = Some(times.len()).filter(|&keys| keys < fewest)?;
        let packed =
            quantize::pack(curves, times, budget, &spent).filter(Packed::has_sound_ranges)?;
        fewest = keys;
        Some(packed)
    };
    SHARES_FOR_TIMES.into_iter().filter_map(pack).min_by_key(Packed::heap_bytes)
}
