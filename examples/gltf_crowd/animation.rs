//! Keyframes, and the pose that they give at any time.

use gltf::json::animation::{self as stored, Interpolation};
use swathe::{Quat, Transform, Vec4};

use crate::checked::{Of, known};
use crate::file::File;
use crate::{Context, Result};

#[derive(Default)]
pub struct Animation {
    pub tracks: Vec<Track>,
    /// The time of the last keyframe.
    pub duration: f32,
}

/// The keyframes of one property of one node.
pub struct Track {
    node: usize,
    property: Property,
    interpolation: Interpolation,
    /// At least one, in order.
    times: Vec<f32>,
    /// One for each time, or for a spline three: the slope before, the value, and the slope after.
    values: Vec<Vec4>,
}

#[derive(Clone, Copy, PartialEq)]
enum Property {
    Translation,
    Rotation,
    Scale,
}

impl Animation {
    /// Reads the channels that move one of `nodes`, and skips the rest, such as morph weights.
    pub fn read(file: &File, animation: &stored::Animation, nodes: &[Transform]) -> Result<Self> {
        let mut tracks = Vec::new();
        for (index, channel) in animation.channels.iter().enumerate() {
            let track = Track::read(file, channel, &animation.samplers, nodes);
            tracks.extend(track.context(|| format!("channel {index}"))?);
        }
        let duration = tracks.iter().flat_map(|track| &track.times).fold(0.0, |a, &b| b.max(a));
        Ok(Self { tracks, duration })
    }

    /// Sets each animated property to its value at `time`.
    pub fn pose(&self, time: f32, nodes: &mut [Transform]) {
        for track in &self.tracks {
            let (node, value) = (&mut nodes[track.node], track.sample(time));
            match track.property {
                Property::Translation => node.translation = value.truncate(),
                Property::Rotation => node.rotation = rotation(value),
                Property::Scale => node.scale = value.truncate(),
            }
        }
    }
}

impl Track {
    fn read(
        file: &File,
        channel: &stored::Channel,
        samplers: &[stored::Sampler],
        nodes: &[Transform],
    ) -> Result<Option<Self>> {
        let property = match known("path", channel.target.path)? {
            stored::Property::Translation => Property::Translation,
            stored::Property::Rotation => Property::Rotation,
            stored::Property::Scale => Property::Scale,
            stored::Property::MorphTargetWeights => return Ok(None),
        };
        let node = channel.target.node;
        node.of("node", nodes)?;
        let &stored::Sampler { input, output, interpolation, .. } =
            channel.sampler.of("sampler", samplers)?;
        let interpolation = known("interpolation", interpolation)?;

        let times = file.read::<1>(input)?.into_flattened();
        if times.is_empty() {
            return Err("it has no keyframes".into());
        }
        if let Some(before) = times.windows(2).position(|pair| pair[0] > pair[1]) {
            return Err(format!("keyframe {} is earlier than keyframe {before}", before + 1));
        }
        let values: Vec<Vec4> = if property == Property::Rotation {
            file.read(output)?.into_iter().map(Vec4::from_array).collect()
        } else {
            file.read(output)?.into_iter().map(|[x, y, z]| Vec4::new(x, y, z, 0.0)).collect()
        };
        let needed = times.len() * if interpolation == Interpolation::CubicSpline { 3 } else { 1 };
        if values.len() != needed {
            return Err(format!("it has {} values, where its times need {needed}", values.len()));
        }
        Ok(Some(Self { node: node.value(), property, interpolation, times, values }))
    }

    /// Before the first keyframe and after the last, the value is that keyframe's.
    fn sample(&self, time: f32) -> Vec4 {
        let spline = self.interpolation == Interpolation::CubicSpline;
        let value = |key: usize| self.values[if spline { 3 * key + 1 } else { key }];
        let next = self.times.partition_point(|&key| key <= time);
        let last = next.saturating_sub(1);
        if next == 0 || next == self.times.len() {
            return value(last);
        }

        let (from, to, span) = (value(last), value(next), self.times[next] - self.times[last]);
        let t = (time - self.times[last]) / span;
        match self.interpolation {
            Interpolation::Step => from,
            Interpolation::Linear if self.property == Property::Rotation => {
                Vec4::from_array(rotation(from).slerp(rotation(to), t).to_array())
            }
            Interpolation::Linear => from.lerp(to, t),
            Interpolation::CubicSpline => {
                let (leaving, arriving) = (self.values[3 * last + 2], self.values[3 * next]);
                let bend = (leaving * (1.0 - t) - arriving * t) * (span * t * (1.0 - t));
                from.lerp(to, t * t * (3.0 - 2.0 * t)) + bend
            }
        }
    }
}

/// Splines and rotations stored as integers are not of unit length.
fn rotation(value: Vec4) -> Quat {
    Quat::from_array(value.to_array()).normalize()
}
