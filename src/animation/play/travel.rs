//! Blending the layers' root motion, in the shares that they have in the root joint's pose.

use super::MOST_LAYERS;
use super::layers::weigh_overriding;
use super::playable::Mode;
use super::playhead::Layer;
use super::set::ClipSet;
use crate::animation::clip::Rigid;
use crate::{Quat, Vec4, math};

/// A blend of two arcs is not the blend of their chords, so a long step of clips that turn is taken in
/// pieces, up to a limit. A frame at 30 Hz is one piece.
const PIECES_PER_SECOND: f32 = 25.0;
const MOST_PIECES: i64 = 1024;

/// Returns the travel of layers that are about to take `steps`, with these average weights.
#[inline(always)]
pub(super) fn travel(
    clips: &ClipSet,
    layers: &[Layer],
    steps: &[i64; MOST_LAYERS],
    weights: &mut [f32; MOST_LAYERS],
    seconds: f32,
) -> Rigid {
    let Some(root) = clips.root_joint else { return Rigid::IDENTITY };
    let turns = |layer: &Layer| layer.entry(clips).path.as_ref().is_some_and(|path| path.turns);
    let is_blend = layers.len() > 1 || weights[0] != 1.0 || clips.families.len() > 1;
    if seconds * PIECES_PER_SECOND > 1.0 && is_blend && layers.iter().any(turns) {
        return in_pieces(clips, root, layers, steps, seconds);
    }
    blended(clips, root, layers, weights, |it| (layers[it].position, steps[it]))
}

#[cold]
fn in_pieces(clips: &ClipSet, root: usize, layers: &[Layer], steps: &[i64], seconds: f32) -> Rigid {
    let pieces = (math::ceil(seconds * PIECES_PER_SECOND) as i64).min(MOST_PIECES);
    (0..pieces).fold(Rigid::IDENTITY, |so_far, piece| {
        let (middle, mut weights) =
            (seconds * (piece as f32 + 0.5) / pieces as f32, [0.0; MOST_LAYERS]);
        for (weight, layer) in weights.iter_mut().zip(layers) {
            *weight = layer.weight_after(middle);
        }
        let part = |step: i64, done: i64| step / pieces * done + step % pieces * done / pieces;
        let way = |it: usize| {
            let [from, to] = [piece, piece + 1].map(|done| part(steps[it], done));
            (layers[it].entry(clips).timeline.settled(layers[it].position + from), to - from)
        };
        so_far.after(blended(clips, root, layers, &mut weights, way))
    })
}

/// `way` gives the position that a layer starts from, and its step.
#[inline(always)]
fn blended(
    clips: &ClipSet,
    root: usize,
    layers: &[Layer],
    weights: &mut [f32; MOST_LAYERS],
    way: impl Fn(usize) -> (i64, i64),
) -> Rigid {
    let weights = &mut weights[..layers.len()];
    let total = match layers.iter().any(|it| it.entry(clips).family > 0) {
        true => share_out(clips, root, layers, weights),
        false => math::max(weights.iter().sum(), 1.0),
    };
    // The turns are summed as differences from no turn, which is what the rest of the weight has.
    let (mut turn, mut translation, mut turns) = (Quat::IDENTITY * total, Vec4::ZERO, false);
    for (index, (layer, &weight)) in layers.iter().zip(&*weights).enumerate() {
        let entry = layer.entry(clips);
        let Some(path) = entry.path.as_ref().filter(|_| weight > 0.0) else { continue };
        let (from, step) = way(index);
        let (rotation, moved) = path.travel(&entry.timeline, from, step);
        translation += moved * weight;
        if path.turns {
            turn = turn + rotation * weight.copysign(rotation.w) - Quat::IDENTITY * weight;
            turns = true;
        }
    }
    Rigid(
        if turns { turn.normalize() } else { Quat::IDENTITY },
        (translation * (1.0 / total)).truncate(),
    )
}

/// Turns the weights of layers with masks and modes into their shares, and returns the whole of those.
fn share_out(clips: &ClipSet, root: usize, layers: &[Layer], weights: &mut [f32]) -> f32 {
    weigh_overriding(clips, layers, weights);
    let mode = |layer: &Layer| clips.families[layer.entry(clips).family as usize].mode;
    let (mut uncovered, mut averaged) = (1.0, 0.0);
    for (layer, weight) in layers.iter().zip(&mut *weights).rev() {
        let entry = layer.entry(clips);
        if let Some(mask) = &clips.families[entry.family as usize].mask {
            *weight *= mask[entry.path.as_ref().map_or(root, |path| path.joint)].clamp(0.0, 1e6);
        }
        match mode(layer) {
            Mode::Averaged => averaged += *weight,
            Mode::Overriding => {
                *weight = math::min(*weight, 1.0) * uncovered;
                uncovered -= *weight;
            }
            Mode::Additive => *weight = 0.0,
        }
    }
    for (_, weight) in layers.iter().zip(weights).filter(|it| mode(it.0) == Mode::Averaged) {
        *weight *= uncovered / math::max(averaged, 1.0);
    }
    1.0
}
