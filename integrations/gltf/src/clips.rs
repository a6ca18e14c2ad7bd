//! A file's animations as clips.

use std::collections::BTreeMap;

use bytemuck::{cast_slice, cast_slice_mut};
use swathe::{Channel, Clip, Interpolation, Keys, Skeleton};

use crate::budget::{CHANNEL, KEY_NUMBER};
use crate::curve::Curve;
use crate::document::{self, ChannelTarget, Document, Sampler};
use crate::error::{Result, fail};
use crate::file::File;
use crate::json::{Whole, look_up};
use crate::{Animation, Error, nodes};

/// A key that is less than this many seconds earlier than the one before was rounded.
const TIME_ROUNDING: f32 = 1e-3;

/// The curves of some nodes or meshes, by index and property.
type Curves = BTreeMap<(usize, Property), Curve>;

/// Whose property a channel animates.
#[derive(Clone, Copy)]
enum Owner {
    Node(Whole),
    /// A pointer can name a mesh's morph weights.
    Mesh(Whole),
}

/// What a channel animates in its owner.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Property {
    Translation,
    Rotation,
    Scale,
    Weights,
    Weight(usize),
    Visibility,
    Unknown,
}

/// Returns what a channel animates, unless that is something like a material, which is not read.
fn target(target: &ChannelTarget) -> Option<(Owner, Property)> {
    let (owner, path) = match &target.extensions.pointer {
        Some(it) if target.path == "pointer" => {
            let (list, rest) = it.pointer.0.strip_prefix('/')?.split_once('/')?;
            let (index, path) = rest.split_once('/')?;
            let index = Whole(index.parse().unwrap_or(usize::MAX));
            match list {
                "nodes" if !path.starts_with("ext") || path.contains("KHR_node_visibility") => {
                    (Owner::Node(index), path)
                }
                "meshes" if path.starts_with("weights") => (Owner::Mesh(index), path),
                _ => return None,
            }
        }
        _ => (Owner::Node(target.node?), target.path.as_str()),
    };
    let weight = path.strip_prefix("weights/").and_then(|index| index.parse().ok());
    let property = match path {
        "translation" => Property::Translation,
        "rotation" => Property::Rotation,
        "scale" => Property::Scale,
        "weights" => Property::Weights,
        "extensions/KHR_node_visibility/visible" => Property::Visibility,
        _ => weight.map_or(Property::Unknown, Property::Weight),
    };
    Some((owner, property))
}

/// Iterates over the nodes whose transform some channel animates.
pub(crate) fn moved_nodes(document: &Document) -> impl Iterator<Item = usize> {
    let channels = document.animations.iter().flat_map(|it| &it.channels);
    let targets = channels.filter_map(|it| target(&it.target));
    targets.filter_map(|(owner, property)| match owner {
        Owner::Node(node) if property <= Property::Scale => Some(node.0),
        _ => None,
    })
}

pub(crate) struct Clips<'a, 'file> {
    file: &'a File<'file>,
    skeleton: &'a Skeleton,
    /// For each mesh.
    morph_target_counts: Vec<usize>,
    /// For each mesh, the nodes that take its morph weights, since they have none of their own.
    heirs: BTreeMap<usize, Vec<usize>>,
}

impl<'a, 'file> Clips<'a, 'file> {
    pub(crate) fn new(file: &'a File<'file>, skeleton: &'a Skeleton) -> Self {
        let morph_target_counts =
            file.document.meshes.iter().map(|it| it.morph_target_count()).collect();
        let mut heirs = BTreeMap::<_, Vec<_>>::new();
        for (index, node) in file.document.nodes.iter().enumerate() {
            if let (Some(mesh), None) = (node.mesh, &node.weights) {
                heirs.entry(mesh.0).or_default().push(index);
            }
        }
        Self { file, skeleton, morph_target_counts, heirs }
    }

    pub(crate) fn animation(&self, stored: &document::Animation) -> Result<Animation> {
        let (file, mut end) = (self.file, 0.0);
        let (mut curves, mut of_meshes) = (Curves::new(), Curves::new());
        file.each("channel", &stored.channels, |channel| {
            let sampler = look_up("sampler", channel.sampler, &stored.samplers).map(|it| it.1);
            let Some((owner, property, width)) = self.kept_target(&channel.target)? else {
                // A channel that is left out still counts towards the length of a loop.
                let times = sampler.and_then(|it| file.read::<f32>(it.input)).unwrap_or_default();
                end = times.into_iter().filter(|it| it.is_finite()).fold(end, f32::max);
                return Ok(());
            };
            let Some(curve) = self.curve(sampler?, property, width)? else { return Ok(()) };
            end = end.max(curve.times[curve.times.len() - 1]);
            let earlier = match owner {
                Owner::Node(node) => curves.insert((node.0, property), curve),
                Owner::Mesh(mesh) => of_meshes.insert((mesh.0, property), curve),
            };
            if earlier.is_some() {
                file.mend("it replaces an earlier channel with the same target");
            }
            Ok(())
        })?;

        self.inherit_weights(&of_meshes, &mut curves)?;
        self.merge_single_weights(&mut curves)?;
        if curves.values().all(|it| it.times[it.times.len() - 1] < end)
            && let Some(curve) = curves.values_mut().next()
        {
            curve.hold_until(end);
        }
        let channels = curves.into_iter().map(|((node, property), curve)| {
            let keys = match property {
                Property::Translation => Keys::Translations(cast_slice(&curve.numbers).to_vec()),
                Property::Rotation => Keys::Rotations(cast_slice(&curve.numbers).to_vec()),
                Property::Scale => Keys::Scales(cast_slice(&curve.numbers).to_vec()),
                _ => Keys::MorphWeights(curve.numbers),
            };
            Channel::new(node, curve.interpolation, curve.times, keys)
        });
        let clip = Clip::new(self.skeleton, channels).map_err(|it| Error::new(it.reason()))?;
        Ok(Animation { name: stored.name.as_ref().map(|it| it.0.clone()), clip })
    }

    fn morph_target_count(&self, owner: Owner) -> Result<usize> {
        let mesh = match owner {
            Owner::Node(node) => look_up("node", node, &self.file.document.nodes)?.1.mesh,
            Owner::Mesh(mesh) => Some(mesh),
        };
        mesh.map_or(Ok(0), |mesh| Ok(*look_up("mesh", mesh, &self.morph_target_counts)?.1))
    }

    /// Returns a channel's owner and property, and the number of numbers in a value, if a clip can hold it.
    fn kept_target(&self, stored: &ChannelTarget) -> Result<Option<(Owner, Property, usize)>> {
        let Some((owner, property)) = target(stored) else { return Ok(None) };
        if let Owner::Node(node) = owner {
            look_up("node", node, &self.file.document.nodes)?;
        }
        let (width, flaw) = match property {
            Property::Translation | Property::Scale => (3, ""),
            Property::Rotation => (4, ""),
            Property::Weights => (self.morph_target_count(owner)?, "its node has no morph targets"),
            Property::Weight(target) => (
                usize::from(target < self.morph_target_count(owner)?),
                "its node has no such morph target",
            ),
            Property::Visibility => (0, "a clip cannot show or hide a node"),
            Property::Unknown => (0, "its path is not one of glTF's"),
        };
        if width == 0 {
            self.file.mend(format_args!("{flaw}, so it was left out"));
        }
        Ok((width > 0).then_some((owner, property, width)))
    }

    fn curve(&self, sampler: &Sampler, property: Property, width: usize) -> Result<Option<Curve>> {
        let interpolation = match sampler.interpolation.as_deref() {
            Some("STEP") => Interpolation::Step,
            Some("LINEAR") | None => Interpolation::Linear,
            Some("CUBICSPLINE") => Interpolation::Cubic,
            Some(_) => fail!("its interpolation is not one of glTF's"),
        };
        let file = self.file;
        let times: Vec<f32> = file.read(sampler.input)?;
        if times.is_empty() {
            file.mend("it has no keys, so it was left out");
            return Ok(None);
        }
        let numbers = match property {
            Property::Translation | Property::Scale => {
                file.read::<[f32; 3]>(sampler.output)?.into_flattened()
            }
            Property::Rotation => file.read::<[f32; 4]>(sampler.output)?.into_flattened(),
            _ => file.read(sampler.output)?,
        };

        let mut curve = Curve { interpolation, times, numbers, width };
        mend_times(file, &mut curve.times)?;
        mend_values(file, &mut curve, property)?;
        if curve.times[0] < 0.0 {
            file.mend(format_args!(
                "its keys start at {} s, and the part before 0 was cut off",
                curve.times[0]
            ));
            curve.start_at_zero(property == Property::Rotation);
        }
        Ok(Some(curve))
    }

    /// Copies the curves for a mesh's weights to its heirs, but for those that have such a curve already.
    fn inherit_weights(&self, of_meshes: &Curves, curves: &mut Curves) -> Result<()> {
        let mut inherited = Vec::new();
        for (&(mesh, property), curve) in of_meshes {
            let heirs = self.heirs.get(&mesh).map_or(&[][..], Vec::as_slice);
            let price = CHANNEL + (curve.times.len() + curve.numbers.len()) as f64 * KEY_NUMBER;
            self.file.budget.spend(heirs.len() as f64 * price)?;
            for &node in heirs {
                let own = (node, Property::Weights)..(node, Property::Visibility);
                if curves.range(own).next().is_none() {
                    inherited.push(((node, property), curve.clone()));
                }
            }
        }
        curves.extend(inherited);
        Ok(())
    }

    /// A clip has one channel for all of a node's morph weights, but a pointer may name just one.
    fn merge_single_weights(&self, curves: &mut Curves) -> Result<()> {
        let mut singles = BTreeMap::<usize, Vec<_>>::new();
        for ((node, property), curve) in std::mem::take(curves) {
            match property {
                Property::Weight(target) => singles.entry(node).or_default().push((target, curve)),
                _ => _ = curves.insert((node, property), curve),
            }
        }
        for (index, singles) in singles {
            if curves.contains_key(&(index, Property::Weights)) {
                self.file.mend(format_args!(
                    "a channel for all weights of node {index} replaces those for one"
                ));
                continue;
            }
            let node = &self.file.document.nodes[index];
            let given =
                node.morph_weights(look_up("mesh", node.mesh, &self.file.document.meshes)?.1);
            let targets = 0..self.morph_target_count(Owner::Node(Whole(index)))?;
            let rest: Vec<f32> = targets.map(|it| given.get(it).copied().unwrap_or(0.0)).collect();
            curves.insert(
                (index, Property::Weights),
                Curve::merge(&singles, &rest, &self.file.budget)?,
            );
        }
        Ok(())
    }
}

fn mend_times(file: &File, times: &mut [f32]) -> Result<()> {
    if let Some(key) = times.iter().position(|time| !time.is_finite()) {
        fail!("key {key} has a time that is not finite");
    }
    let mut raised = 0;
    for key in 1..times.len() {
        if times[key] < times[key - 1] - TIME_ROUNDING {
            fail!("key {key} is earlier than key {}", key - 1);
        } else if times[key] < times[key - 1] {
            (times[key], raised) = (times[key - 1], raised + 1);
        }
    }
    if raised > 0 {
        file.mend(format_args!(
            "keys that are just earlier than the one before were moved to it ({raised} in all)"
        ));
    }
    Ok(())
}

fn mend_values(file: &File, curve: &mut Curve, property: Property) -> Result<()> {
    let (width, per_key, is_cubic) = (curve.width, curve.numbers_per_key(), curve.is_cubic());
    let (found, needed) = (curve.numbers.len(), curve.times.len().saturating_mul(per_key));
    // Spare numbers may instead be meant for other morph targets, or for another interpolation.
    let may_be_spare = property != Property::Weights && found / 2 < needed;
    if found < needed || found > needed && !may_be_spare {
        fail!("it has {found} numbers, but its {} keys need {needed}", curve.times.len());
    } else if found > needed {
        file.mend("it has more values than keys, and the last were left out");
        curve.numbers.truncate(needed);
    }

    let (mut has_bad_slope, mut has_zero_rotation) = (false, false);
    for (index, numbers) in curve.numbers.chunks_mut(width).enumerate() {
        if is_cubic && index % 3 != 1 {
            for slope in numbers.iter_mut().filter(|it| !it.is_finite()) {
                (*slope, has_bad_slope) = (0.0, true);
            }
        } else if !numbers.iter().all(|it| it.is_finite()) {
            fail!("key {} is not finite", index * width / per_key);
        } else if property == Property::Rotation {
            has_zero_rotation |= nodes::replace_zero_rotations(cast_slice_mut(numbers));
        }
    }
    if has_bad_slope {
        file.mend("tangents that are not finite became 0");
    }
    if has_zero_rotation {
        file.mend("a rotation is zero, and was taken as no rotation");
    }
    Ok(())
}
