//! A mesh's vertices, in the form that they are given in.

use alloc::vec::Vec;

use crate::animation::error::{Cause, Place};
use crate::{AnimationError, Vec3, Vec4};

/// What a [`SkinnedMesh`](crate::SkinnedMesh) is made from. Set the optional fields after [`new`](Self::new).
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Vertices {
    /// Each vertex's position, as it was bound.
    pub positions: Vec<Vec3>,
    /// The same number of joints for each vertex, such as four or eight, as places in the palette.
    /// With none, the palette's first matrix moves the whole mesh.
    pub joints: Vec<u16>,
    /// A weight for each of those. A vertex's are scaled to add up to 1, and a joint with a weight of 0
    /// may be any number. If all are 0, the vertex follows its first joint, or joint 0 if there is no such.
    #[cfg_attr(feature = "serde", serde(with = "crate::interop::serde::floats"))]
    pub weights: Vec<f32>,
    /// A normal for each vertex, or none.
    pub normals: Vec<Vec3>,
    /// A tangent for each vertex, or none. `w` is the sign of the bitangent.
    pub tangents: Vec<Vec4>,
    /// Changes of shape that are mixed in before skinning.
    pub morph_targets: Vec<MorphTarget>,
}

/// What a morph target adds to each vertex at a weight of 1. Each list has a value for each vertex, or none.
#[doc(alias = "blend shape", alias = "shape key")]
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct MorphTarget {
    /// What it adds to the positions.
    pub positions: Vec<Vec3>,
    /// What it adds to the normals.
    pub normals: Vec<Vec3>,
    /// What it adds to the tangents.
    pub tangents: Vec<Vec3>,
}

impl MorphTarget {
    /// Makes a target that changes only positions.
    #[must_use]
    pub fn new(positions: Vec<Vec3>) -> Self {
        Self { positions, ..Self::default() }
    }

    pub(super) fn lists(&self) -> [&[Vec3]; 3] {
        [&self.positions, &self.normals, &self.tangents]
    }
}

/// One vertex's joints, rising and each once, with weights that add up to 1.
pub(super) type Influences = Vec<(u16, f32)>;

impl Vertices {
    /// Makes vertices with no normals, tangents or morph targets.
    #[must_use]
    pub fn new(positions: Vec<Vec3>, joints: Vec<u16>, weights: Vec<f32>) -> Self {
        Self { positions, joints, weights, ..Self::default() }
    }

    /// Checks everything, and returns each vertex's influences.
    pub(super) fn check(&self, palette_len: usize) -> Result<Vec<Influences>, AnimationError> {
        let len = self.positions.len();
        let each_or_none =
            |of, found| if found == 0 { Ok(()) } else { Cause::check_count(of, found, len) };
        let whole = |cause: Cause| cause.at(Place::Whole);
        u32::try_from(len)
            .map_err(|_| whole(Cause::Other("a mesh must have under 2^32 vertices")))?;
        each_or_none("normals", self.normals.len()).map_err(whole)?;
        each_or_none("tangents", self.tangents.len()).map_err(whole)?;
        Cause::check_count("weights", self.weights.len(), self.joints.len()).map_err(whole)?;
        if !self.joints.len().is_multiple_of(len) {
            return Err(whole(Cause::NoMultiple {
                of: "joints",
                found: self.joints.len(),
                unit: len,
            }));
        }
        for (index, target) in self.morph_targets.iter().enumerate() {
            for (of, list) in ["positions", "normals", "tangents"].into_iter().zip(target.lists()) {
                each_or_none(of, list.len())
                    .map_err(|cause| cause.at(Place::MorphTarget(index)))?;
            }
        }
        let offsets = self.morph_targets.iter().flat_map(MorphTarget::lists);
        let offsets: Vec<_> = offsets.filter(|list| !list.is_empty()).collect();
        let vertex = |vertex| {
            self.check_vertex(vertex, &offsets, palette_len)
                .map_err(|it| it.at(Place::Vertex(vertex)))
        };
        (0..len).map(vertex).collect()
    }

    fn check_vertex(
        &self,
        vertex: usize,
        offsets: &[&[Vec3]],
        palette_len: usize,
    ) -> Result<Influences, Cause> {
        let is_finite = |list: &[Vec3]| list.get(vertex).is_none_or(|value| value.is_finite());
        let parts = [
            ("position", is_finite(&self.positions)),
            ("normal", is_finite(&self.normals)),
            ("tangent", self.tangents.get(vertex).is_none_or(|tangent| tangent.is_finite())),
            ("offset in a morph target", offsets.iter().copied().all(is_finite)),
        ];
        if let Some((part, _)) = parts.iter().find(|part| !part.1) {
            return Err(Cause::NotFinite(part));
        }

        let slots = self.joints.len() / self.positions.len();
        let (joints, weights) =
            (&self.joints[vertex * slots..][..slots], &self.weights[vertex * slots..][..slots]);
        if !weights.iter().all(|weight| (0.0..f32::INFINITY).contains(weight)) {
            return Err(Cause::Other("a weight is negative or not finite"));
        }
        let mut weighted: Vec<_> =
            joints.iter().copied().zip(weights.iter().copied()).filter(|it| it.1 > 0.0).collect();
        if weighted.is_empty() {
            let first = joints.first().copied().filter(|&joint| usize::from(joint) < palette_len);
            weighted.push((first.unwrap_or(0), 1.0));
        }
        weighted
            .iter()
            .try_for_each(|&(joint, _)| Cause::check_joint(joint.into(), palette_len))?;

        weighted.sort_by_key(|&(joint, _)| joint);
        let total = |some: &[(u16, f32)]| some.iter().map(|it| f64::from(it.1)).sum::<f64>();
        let whole = total(&weighted);
        let share = |same: &[(u16, f32)]| (same[0].0, (total(same) / whole) as f32);
        Ok(weighted.chunk_by(|a, b| a.0 == b.0).map(share).collect())
    }
}
