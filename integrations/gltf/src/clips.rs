//! A file's animations as clips.

use gltf::json::animation::{self as stored, Property};
use swathe::{Channel, Clip, Interpolation, Keys, Skeleton};

use crate::checked::{Of, each, known};
use crate::error::{Result, fail};
use crate::file::File;
use crate::{Animation, Error, document};

pub(crate) fn animation(
    file: &File,
    skeleton: &Skeleton,
    stored: &document::Animation,
) -> Result<Animation> {
    let channels = each("channel", &stored.channels, |it| channel(file, it, &stored.samplers))?;
    let numbered = channels.into_iter().enumerate().filter_map(|(number, it)| Some((number, it?)));
    let (numbers, channels): (Vec<_>, Vec<_>) = numbered.unzip();
    let clip = Clip::new(skeleton, channels).map_err(|error| match error.channel() {
        Some(index) => Error::new(format_args!("channel {}: {}", numbers[index], error.reason())),
        None => Error::new(error),
    })?;
    Ok(Animation { name: stored.name.clone(), clip })
}

/// A channel with no node is for an extension, and glTF says to leave it out.
fn channel(
    file: &File,
    stored: &document::Channel,
    samplers: &[stored::Sampler],
) -> Result<Option<Channel>> {
    let Some(index) = stored.target.node else { return Ok(None) };
    let node = index.of("node", &file.document.nodes)?;
    let &stored::Sampler { input, output, interpolation, .. } =
        stored.sampler.of("sampler", samplers)?;
    let (interpolation, per_key) = match known("interpolation", interpolation)? {
        stored::Interpolation::Step => (Interpolation::Step, 1),
        stored::Interpolation::Linear => (Interpolation::Linear, 1),
        stored::Interpolation::CubicSpline => (Interpolation::Cubic, 3),
    };
    let times: Vec<f32> = file.read(input)?;
    let keys = match known("path", stored.target.path)? {
        Property::Translation => Keys::Translations(file.read(output)?),
        Property::Rotation => Keys::Rotations(file.read(output)?),
        Property::Scale => Keys::Scales(file.read(output)?),
        Property::MorphTargetWeights => {
            let weights: Vec<f32> = file.read(output)?;
            let mesh = node.mesh.map(|mesh| mesh.of("mesh", &file.document.meshes)).transpose()?;
            let targets = mesh.and_then(|mesh| {
                mesh.primitives.iter().filter_map(|it| Some(it.targets.as_ref()?.len())).max()
            });
            let Some(targets @ 1..) = targets else { return Ok(None) };
            if weights.len() != times.len() * per_key * targets {
                fail!(
                    "it has {} weights, for {} keys of {targets} morph targets",
                    weights.len(),
                    times.len()
                );
            }
            Keys::MorphWeights(weights)
        }
    };
    Ok(Some(Channel::new(index.value(), interpolation, times, keys)))
}
