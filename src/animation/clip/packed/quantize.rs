//! Turning values into words, with as few to a joint as the budget allows.

use alloc::vec::Vec;
use core::array;

use super::curve::Curve;
use super::single::{in_range, level, levels, unproject};
use super::tolerance::Budget;
use super::{Format, Packed};
use crate::animation::LANES;
use crate::animation::clip::track::Part;
use crate::{Vec3, Vec4, math};

/// `curves` are in the order of their ranks, and `spent` has how far each joint's skin strays already.
///
/// Every track starts with one word a joint. While some skin strays too far, the tracks above it get
/// another: first those that cost the most, and then ever more of them.
pub(super) fn pack(
    curves: &[&Curve],
    times: Vec<f32>,
    budget: &Budget<'_>,
    spent: &[f32],
) -> Option<Packed> {
    let runs = curves.chunk_by(|a, b| (a.joint / LANES, a.part) == (b.joint / LANES, b.part));
    let mut tracks = Vec::from_iter(runs.map(|curves| Quantized::new(curves, &times, 1)));
    let mut costly = budget.total;
    loop {
        let mut errors = alloc::vec![0.0; spent.len()];
        tracks.iter().flat_map(Quantized::errors).for_each(|(joint, it)| errors[joint] += it);
        let errors = budget.summed(&errors).into_iter().zip(spent);
        let mut is_sound =
            Vec::from_iter(errors.map(|(error, spent)| error + spent <= budget.total));
        if !is_sound.contains(&false) {
            break;
        }
        for &[joint, parent] in budget.skeleton.steps.iter().rev() {
            is_sound[parent as usize] &= is_sound[joint as usize];
        }
        costly *= 0.75;
        if costly <= 1e-3 * budget.share {
            return None;
        }
        for track in tracks.iter_mut().filter(|track| track.format.words < 3) {
            if track.errors().any(|(joint, error)| !is_sound[joint] && error > costly) {
                *track = Quantized::new(track.curves, &times, track.format.words + 1);
            }
        }
    }

    tracks.sort_by_key(|track| track.format.order());
    let (formats, count) = (Vec::from_iter(tracks.iter().map(|it| it.format)), times.len());
    let ranges = tracks.iter().flat_map(|track| &track.ranges);
    let keys = (0..count).flat_map(|key| tracks.iter().flat_map(move |track| track.key(key)));
    Some(Packed::new(times, &formats, ranges.chain(keys).copied()))
}

/// One track's words.
struct Quantized<'a> {
    curves: &'a [&'a Curve],
    /// What the rounding costs each of them.
    errors: Vec<f32>,
    format: Format,
    ranges: Vec<u32>,
    keys: Vec<u32>,
}

impl<'a> Quantized<'a> {
    fn new(curves: &'a [&'a Curve], times: &[f32], words: u8) -> Self {
        let (group, part) = ((curves[0].joint / LANES) as u32, curves[0].part);
        let values = Vec::from_iter(curves.iter().map(|curve| values_at(curve, times)));
        let project = |value: &Vec4| value.truncate() / (1.0 + value.w);
        let spans = Vec::from_iter(values.iter().map(|it| spans_of(it.iter().map(project))));
        let bits = share_bits(words, |axis| {
            let steps = spans.iter().map(|it| f32::from_bits(range_of(it[axis], u32::MAX) << 16));
            steps.zip(curves).map(|(step, curve)| step * curve.lever).fold(0.0, math::max)
        });
        let above = [bits[0] % 32, if words == 1 { bits[0] + bits[1] } else { 0 }];
        let masks = above.map(|bits| u32::MAX >> bits);
        let lanes = curves.iter().map(|curve| 1 << (curve.joint % LANES)).sum();
        let format = Format { group, part, lanes, words, masks };

        let (width, words) = (format.width(), usize::from(words));
        let mut track = Self {
            curves,
            errors: Vec::new(),
            format,
            ranges: alloc::vec![0; 3 * width],
            keys: alloc::vec![0; times.len() * words * width],
        };
        for ((curve, values), spans) in curves.iter().zip(&values).zip(spans) {
            let ranges = array::from_fn(|axis| range_of(spans[axis], format.mask(axis)));
            let (column, mut error) = (curve.joint % LANES - format.first_lane(), 0.0);
            (0..3).for_each(|axis| track.ranges[axis * width + column] = ranges[axis]);
            for (key, value) in track.keys.chunks_mut(words * width).zip(values) {
                let (own, point) = encode(project(value), ranges, format, bits);
                (0..words).for_each(|word| key[word * width + column] = own[word]);
                let read = match part {
                    Part::Rotation => unproject(point).to_vec4(),
                    _ => point.extend(0.0),
                };
                error = math::max(error, curve.distance(read, *value));
            }
            track.errors.push(error);
        }
        track
    }

    fn errors(&self) -> impl Iterator<Item = (usize, f32)> {
        self.curves.iter().map(|curve| curve.joint).zip(self.errors.iter().copied())
    }

    fn key(&self, key: usize) -> &[u32] {
        let len = usize::from(self.format.words) * self.format.width();
        &self.keys[key * len..][..len]
    }
}

/// Returns a curve's keys. Rotations get the signs that keep their projections close together.
fn values_at(curve: &Curve, times: &[f32]) -> Vec<Vec4> {
    /// The projection grows without bound as `w` nears -1.
    const LOWEST_W: f32 = -0.5;
    let value = |(key, &time)| match times.get(key + 1) == Some(&time) {
        true => curve.arriving(time),
        false => curve.leaving(time),
    };
    let mut values = Vec::from_iter(times.iter().enumerate().map(value));
    if curve.part == Part::Rotation {
        for key in 1..values.len() {
            values[key] = values[key] * 1_f32.copysign(values[key].dot(values[key - 1]));
        }
        let sign = 1_f32.copysign(values.iter().map(|it| it.w).sum());
        let spins = values.iter().any(|it| it.w * sign < LOWEST_W);
        values.iter_mut().for_each(|it| *it *= if spins { 1_f32.copysign(it.w) } else { sign });
    }
    values
}

/// Returns the least and the greatest of each number.
fn spans_of(points: impl Iterator<Item = Vec3> + Clone) -> [[f32; 2]; 3] {
    let low = points.clone().fold(Vec3::INFINITY, Vec3::min).to_array();
    let high = points.fold(Vec3::NEG_INFINITY, Vec3::max).to_array();
    array::from_fn(|axis| [low[axis], high[axis]])
}

/// Returns a range in which the levels that `mask` lets through cover a span.
fn range_of([low, high]: [f32; 2], mask: u32) -> u32 {
    /// The step takes the base's low half, which moves that by less than this share of itself.
    const DRIFT: f32 = 1.0 / 126.0;
    // This and the least size of a base keep the arithmetic clear of subnormal numbers.
    if low.abs() + high.abs() < 2e-12 {
        return 0;
    }
    let [least, greatest] = levels(mask);
    let base = if least < 0 { 0.5 * (low + high) } else { low - DRIFT * (low.abs() + high - low) };
    let base = if base.abs() < (high - low) / 512.0 { (low - high) / 512.0 } else { base };
    let step = (1.01 * (high - base) + DRIFT * base.abs()) / greatest as f32;
    base.to_bits() & 0xffff_0000 | ((step.to_bits() >> 16) + 1)
}

/// Returns each number's bits. Those that share the first word get them by how much a `step` costs.
fn share_bits(words: u8, step: impl Fn(usize) -> f32) -> [u8; 3] {
    let sharers = 4 - usize::from(words);
    let mut bits = array::from_fn(|axis| if axis < sharers { 1 } else { 32 });
    let mut steps: [f32; 3] = array::from_fn(step);
    for _ in sharers..32 {
        let worst =
            (1..sharers).fold(0, |best, it| if steps[it] > steps[best] { it } else { best });
        bits[worst] += 1;
        steps[worst] *= 0.5;
    }
    bits
}

/// Returns a point's words, and the point that they give.
///
/// A level is read with the later numbers of its word still below it. So those are written first, and
/// it is rounded to allow for them.
fn encode(point: Vec3, ranges: [u32; 3], format: Format, bits: [u8; 3]) -> ([u32; 3], Vec3) {
    let (places, masks, mut words) =
        (format.word_of_axes(), [0, 1, 2].map(|axis| format.mask(axis)), [0_u32; 3]);
    for axis in (0..3).rev() {
        let [base, step] =
            [ranges[axis], ranges[axis] << 16].map(|it| f64::from(f32::from_bits(it)));
        let wanted = ((f64::from(point.to_array()[axis]) - base) / step) as i32;
        let (below, spare) =
            (words[places[axis]], masks[axis].count_ones() - u32::from(bits[axis]));
        let rounded = i64::from(wanted) - i64::from(below) + (1 << spare >> 1);
        let [least, greatest] = levels(masks[axis]).map(i64::from);
        words[places[axis]] |= rounded.clamp(least, greatest) as u32 >> spare << spare;
    }
    let read = |axis: usize| in_range(ranges[axis], level(words[places[axis]], masks[axis]));
    (words, Vec3::from(array::from_fn(read)))
}
