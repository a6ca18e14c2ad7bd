//! Blending the weights of morph targets.

use super::{Mode, PoseLayer, Source};
use crate::{Skeleton, math};

impl Skeleton {
    /// Blends the [morph weights](crate::Keys::MorphWeights) that `layers` give the mesh at `joint`.
    ///
    /// `weights` must start as the mesh's own, on every call. They stand in for the rest pose, and for
    /// a layer that has no channel for them.
    ///
    /// # Panics
    ///
    /// If there is no such joint, or a clip, a pose or a mask is for another number of joints.
    #[doc(alias = "blend shapes", alias = "shape keys")]
    #[track_caller]
    pub fn morph_weights(&self, layers: &[PoseLayer<'_>], joint: usize, weights: &mut [f32]) {
        self.check_joint("morph_weights", joint);
        for layer in layers {
            layer.check("morph_weights", self);
        }
        let weighted = layers.iter().filter_map(|layer| Some((layer, layer.weight_at(joint)?)));
        let averaged = weighted.clone().filter(|(layer, _)| layer.mode == Mode::Averaged);
        let total = math::max(averaged.clone().map(|(_, weight)| weight).sum(), 1.0);

        for (target, value) in weights.iter_mut().enumerate() {
            let rest = *value;
            let keyed = |layer: &PoseLayer<'_>| match layer.source {
                Source::Clip(clip, time) => clip.morph_weight(joint, target, time),
                Source::Pose(_) => None,
            };
            let pull = |(layer, weight)| keyed(layer).map_or(0.0, |keyed| (keyed - rest) * weight);
            let average = rest + averaged.clone().map(pull).sum::<f32>() / total;
            *value = weighted.clone().fold(average, |below, (layer, weight)| match layer.mode {
                Mode::Averaged => below,
                Mode::Overriding => {
                    math::lerp(below, keyed(layer).unwrap_or(rest), math::min(weight, 1.0))
                }
                Mode::Additive => below + keyed(layer).unwrap_or(0.0) * weight,
            });
        }
    }
}
